"""`play` and `replay`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rogueboard.cli.options import Force, Json, Seed, Set, read_settings

if TYPE_CHECKING:
    from rogueboard.renderers.request import Request
    from rogueboard.scenarios.arena.stored import DuelReplay
    from rogueboard.scenarios.game import Game
    from rogueboard.scenarios.replay import Replay

DIFFERS = 1

_EXPORTS = {".json": "replay", ".pgn": "pgn", ".png": "png", ".gif": "gif"}
_FACES = "window, terminal or a mod's. Without a display, the terminal takes over."
Renderer = Annotated[str, typer.Option(metavar="NAME", parser=str.lower, help=_FACES)]


def play(
    scenario: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A built-in name, a TOML file or a save (.json).")
    ] = None,
    renderer: Renderer = "window",
    watch: Annotated[bool, typer.Option("--watch", help="Start again whenever the file is saved.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the newest save.")] = False,
    game: Annotated[int, typer.Option(metavar="N", help="Play this game of the seed's batch.")] = 0,
    seed: Seed = None,
    settings: Set = None,
) -> None:
    """Play a scenario, or choose one from the menu."""
    from rogueboard.cli import output
    from rogueboard.renderers.request import Request
    from rogueboard.scenarios import misspellings

    changes = read_settings(settings)
    request = Request.of(scenario, changes, seed, game, watch, resume)
    _allow_named_memory(changes)
    for complaint in misspellings.find(request.scenario.source) if request.scenario else ():
        output.warn(str(complaint))
    if not _in_window(renderer, request):
        _in_terminal(renderer, request)


def replay(
    source: Annotated[Path, typer.Argument(metavar="FILE|DIR", help="A replay, a PGN file or the folder of a batch.")],
    game: Annotated[int | None, typer.Option(metavar="N", help="Which game of the batch or PGN file, from 0.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Play it again, and exit 1 if it differs.")] = False,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a .gif, .png, .pgn or .json file.")] = None,
    step: Annotated[int | None, typer.Option(metavar="N", min=0, help="The last step to export.")] = None,
    force: Force = False,
    renderer: Renderer = "window",
    as_json: Json = False,
) -> None:
    """Watch, verify or export a recorded game."""
    from rogueboard.cli import output
    from rogueboard.lab.retracing import play_again
    from rogueboard.lab.workshop import compiling
    from rogueboard.renderers.request import Request
    from rogueboard.scenarios import files, loading, pgn
    from rogueboard.scenarios.errors import FileError
    from rogueboard.scenarios.game import Game
    from rogueboard.scenarios.souls.run import Run

    facts: dict[str, object] = {}
    difference, played = None, None
    record: Replay | DuelReplay
    if step is not None and not export:
        raise FileError("--step says where an export ends, so it needs --export")
    if not source.exists():
        raise FileError(f"{source}: there is no such file or folder")
    if export:
        _check_export(export, source, force)
    is_pgn = source.suffix.lower() == ".pgn" and not source.is_dir()
    if source.is_dir() != (game is not None) and not is_pgn:
        problem = "say which game, as in --game 0" if game is None else "--game needs a folder or a PGN file"
        raise FileError(f"{source}: {problem}")
    if is_pgn:
        with output.progress() as report:
            played = pgn.read_one(source, game or 0, compiling(report))
        record, facts = played.replay(), {"fen": played.fen(), "tags": played.tags}
        if game is None and pgn.has_more(source):
            output.warn(f"{source}: this is the first of several games; --game 1 opens the next")
    elif game is None:
        record = loading.read_replay(source)
    else:
        with output.progress() as report:
            again, difference = play_again(source, game, compiling(report))
        record, facts = again.replay(), {"digest": again.digest()}
        played = again if isinstance(again, Game) else None
        if isinstance(again, Run):
            facts["run"] = {"seed": again.seed, "floor": again.journey.floor, "beaten": again.journey.beaten}
            output.warn(f"{source}: this is the run's last fight, on floor {again.journey.floor}")
        if difference and not verify:
            output.warn(f"{source}: {difference}")

    steps, outcome = record.length, record.outcome
    facts |= {"scenario": record.scenario, "seed": record.seed, "game": record.game, "steps": steps}
    facts |= {"outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason}}
    lines = []
    if verify:
        with output.progress() as report, files.reading(source, "replay"):
            difference = difference or record.verify(compiling(report))
        facts |= {"verified": not difference, "difference": difference}
        lines.append(f"{source}: {difference or f'all {steps:,} steps play as recorded'}")
    if export:
        if step is not None:
            record, played = record.cut(step), None
        _export(record, export, source, played, force)
        lines.append(f"Wrote {export}")

    if as_json:
        output.print_json(facts)
    elif lines:
        output.say("\n".join(lines))
    elif not _in_window(renderer, Request(replay=record)):
        _in_terminal(renderer, Request(replay=record))
    raise typer.Exit(DIFFERS if verify and difference else 0)


def _allow_named_memory(changes: dict[str, Any]) -> None:
    """Let the game write to a memory file that `--set` names. No file has that say."""
    from rogueboard.scenarios.playable import flatten
    from rogueboard.scenarios.souls import memory_file

    for key, value in flatten((), changes):
        parts = [part.strip().strip('"') for part in ".".join(key).split(".")]
        if parts[-2:] == ["souls", "memory"] and isinstance(value, str):
            memory_file.allow(memory_file.locate(value))


def _check_export(path: Path, source: Path, force: bool) -> None:
    """Refuse a bad name, or a file that may not be replaced, before any game is played again."""
    from rogueboard.lab.folder import files_of
    from rogueboard.scenarios import files
    from rogueboard.scenarios.errors import FileError

    if (suffix := path.suffix.lower()) not in _EXPORTS:
        raise FileError(f"{path}: the name must end in .gif, .png, .pgn or .json")
    inputs = [source / name for name in files_of("summary")] if source.is_dir() else [source]
    files.check_output(path, _EXPORTS[suffix], force=force, inputs=inputs)


def _export(record: "Replay | DuelReplay", path: Path, source: Path, imported: "Game | None", force: bool) -> None:
    """Write the record in the format that the path's suffix names. An `imported` game has tags that it lacks."""
    from rogueboard.renderers.images import ImageRenderer, save_film
    from rogueboard.scenarios import files
    from rogueboard.scenarios.replay import Replay

    if path.suffix.lower() == ".json":
        record.save(path, force=force)
    elif not isinstance(record, Replay):
        save_film(record.film, path, force=force)
    elif path.suffix.lower() == ".pgn":
        with files.reading(source, "replay"):
            game = imported or record.retrace()
        files.export(path, "pgn", game.pgn().encode(errors="replace"), force=force)
    else:
        record.watch(images := ImageRenderer())
        images.save(path, force=force)


def _in_window(renderer: str, request: "Request") -> bool:
    """Answers False if the terminal must do it."""
    from rogueboard.cli import output
    from rogueboard.renderers.window import NoDisplay, run

    if renderer == "window":
        try:
            run(request)
            return True
        except NoDisplay as error:
            output.warn(f"No window can be opened ({error}), so the terminal takes over.")
    return False


def _in_terminal(renderer: str, request: "Request") -> None:
    from rogueboard.cli import output
    from rogueboard.lab.workshop import compiling
    from rogueboard.renderers.console import fights, prompt, start
    from rogueboard.renderers.console.modded import terminal_for
    from rogueboard.scenarios.replay import Replay
    from rogueboard.scenarios.souls.scenario import Practice

    screen = terminal_for(renderer)
    if request.replay:
        if isinstance(record := request.read_replay(), Replay):
            prompt.watch_replay(record, screen, pause=sys.stdin.isatty())
        else:
            fights.watch(record.film, screen)
        return
    if request.wants_menu and not prompt.choose(request, screen):
        return
    with output.progress() as report:
        game = request.start(compiling(report))
    if isinstance(game.scenario, Practice) and not request.save:
        screen.warn(game.scenario.recall()[1])
    start.play(game, request, screen)
