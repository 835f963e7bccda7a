"""The `play` and `replay` commands. Their imports are inside the functions, so that `--help` starts quickly."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rogueboard.cli.options import Force, Json, Seed, Set, read_settings
from rogueboard.editor import start_analyst

if TYPE_CHECKING:
    from rogueboard.renderers.launch_request import LaunchRequest
    from rogueboard.scenarios.modes import AnyReplay, AnySession

EXIT_REPLAY_DIFFERS = 1

_EXPORTS = {".json": "replay", ".pgn": "pgn", ".png": "png", ".gif": "gif"}
_RENDERER_HELP = "window, terminal or a mod's. Without a display, the terminal takes over."
Renderer = Annotated[str, typer.Option(metavar="NAME", parser=str.lower, help=_RENDERER_HELP)]


def play(
    scenario: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A built-in name, a TOML file, a pack or a save.")
    ] = None,
    renderer: Renderer = "window",
    watch: Annotated[bool, typer.Option("--watch", help="Start again whenever the file is saved.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the newest save.")] = False,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's run of rogue, whose seed is the date.")] = False,
    game: Annotated[int, typer.Option(metavar="N", help="Play this game of the seed's batch.")] = 0,
    seed: Seed = None,
    settings: Set = None,
) -> None:
    """Play a scenario, or choose one from the menu."""
    from rogueboard.renderers.launch_request import LaunchRequest
    from rogueboard.scenarios.config import misspellings

    changes = read_settings(settings)
    if scenario and not (watch or resume):
        scenario = _add_if_pack(scenario)
    make_request = LaunchRequest.of_daily if daily else LaunchRequest.of
    request = make_request(scenario, changes, seed, game, watch, resume)
    _allow_named_memory(changes)
    for complaint in misspellings.find(request.scenario.source) if request.scenario else ():
        _warn(str(complaint))
    if not _try_window(renderer, request):
        _run_in_terminal(renderer, request)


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
    """Watch, verify or export a recorded or saved game."""
    from rogueboard.cli import output
    from rogueboard.lab.execution.rerun import rerun_stored_game
    from rogueboard.lab.execution.study_runner import compile_progress
    from rogueboard.renderers.launch_request import LaunchRequest
    from rogueboard.scenarios import modes
    from rogueboard.scenarios.chess import pgn_import
    from rogueboard.scenarios.errors import FileError
    from rogueboard.scenarios.persist import files

    facts: dict[str, object] = {}
    difference = None
    played: AnySession | None = None  # The game that `record` is the whole of, if it is at hand
    record: AnyReplay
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
            played = imported = pgn_import.read_game(source, game or 0, compile_progress(report))
        record, facts = imported.replay(), {"fen": imported.fen(), "tags": imported.tags}
        if game is None and pgn_import.has_several_games(source):
            output.warn(f"{source}: this is the first of several games; --game 1 opens the next")
    elif game is None and files.is_own_output(source, "save"):
        with output.progress() as report:
            record = modes.restore(source, compile_progress(report)).replay()
    elif game is None:
        record = modes.read_replay(source)
    else:
        with output.progress() as report:
            again, difference = rerun_stored_game(source, game, compile_progress(report))
        record, facts = again.replay(), {"digest": again.digest(), **again.replay_facts()}
        played = again if again.mode == record.mode else None
        if again.replay_note:
            output.warn(f"{source}: {again.replay_note}")
        if difference and not verify:
            output.warn(f"{source}: {difference}")

    steps, outcome = record.length, record.outcome
    facts |= {"scenario": record.scenario, "seed": record.seed, "game": record.game, "steps": steps}
    facts |= {"outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason}}
    lines = []
    if verify:
        with output.progress() as report, files.reading(source, "replay"):
            difference = difference or record.verify(compile_progress(report))
        facts |= {"verified": not difference, "difference": difference}
        lines.append(f"{source}: {difference or f'all {steps:,} steps play as recorded'}")
    if export:
        from rogueboard.renderers.export.replays import export_replay

        if step is not None:
            record, played = record.cut(step), None
        export_replay(record, export, source=source, session=played, force=force)
        lines.append(f"Wrote {export}")

    if as_json:
        output.print_json(facts)
    elif lines:
        output.say("\n".join(lines))
    elif not _try_window(renderer, LaunchRequest(replay=record)):
        _run_in_terminal(renderer, LaunchRequest(replay=record))
    raise typer.Exit(EXIT_REPLAY_DIFFERS if verify and difference else 0)


def _add_if_pack(name: str) -> str:
    """Put a pack in the player's menu, and return the name of that copy. Any other name is returned as it is."""
    from rogueboard.scenarios.app import packs
    from rogueboard.scenarios.errors import FileError
    from rogueboard.scenarios.persist import pack_file

    try:
        return str(packs.add_to_menu(name)[0]) if pack_file.is_pack(name) else name
    except FileError as error:
        _warn(f"The pack can be played, but not added to your menu: {error}")
        return name


def _warn(text: str) -> None:
    """Print a warning. The window starts sooner for not importing the terminal's library until there is one."""
    from rogueboard.cli import output

    output.warn(text)


def _allow_named_memory(changes: dict[str, Any]) -> None:
    """Allow writes to a memory file that `--set` names. A scenario file alone cannot grant that."""
    from rogueboard.scenarios.config.scenario_base import flatten
    from rogueboard.scenarios.souls import memory_file

    for key, value in flatten((), changes):
        parts = [part.strip().strip('"') for part in ".".join(key).split(".")]
        if parts[-2:] == ["souls", "memory"] and isinstance(value, str):
            memory_file.allow_writes(memory_file.locate(value))


def _check_export(path: Path, source: Path, force: bool) -> None:
    """Refuse a bad name, or a file that may not be replaced, before any game is played again."""
    from rogueboard.lab.execution.study_folder import study_file_names
    from rogueboard.scenarios.errors import FileError
    from rogueboard.scenarios.persist import files

    if (suffix := path.suffix.lower()) not in _EXPORTS:
        raise FileError(f"{path}: the name must end in .gif, .png, .pgn or .json")
    inputs = [source / name for name in study_file_names("summary")] if source.is_dir() else [source]
    files.check_output(path, _EXPORTS[suffix], force=force, inputs=inputs)


def _try_window(renderer: str, request: "LaunchRequest") -> bool:
    """Run the request in the window, if that is the renderer asked for. Return False if the terminal must run it."""
    from rogueboard.renderers.window import NoDisplay
    from rogueboard.renderers.window.launch import run

    if renderer == "window":
        request.start_analyst = start_analyst  # The menu leads to the editor.
        try:
            run(request)
            return True
        except NoDisplay as error:
            _warn(f"No window can be opened ({error}), so the terminal takes over.")
    return False


def _run_in_terminal(name: str, request: "LaunchRequest") -> None:
    """Play or watch in the terminal, with the board drawn by the renderer of that name."""
    from rogueboard.cli import output
    from rogueboard.lab.execution.study_runner import compile_progress
    from rogueboard.renderers.terminal import board_prompt, router
    from rogueboard.renderers.terminal.mod_renderer import terminal_for

    renderer = terminal_for(name)
    if request.wants_menu and not board_prompt.choose_from_menu(request, renderer):
        return
    if request.replay:
        router.watch(request.read_replay(), renderer)
        return
    with output.progress() as report:
        session = request.start(compile_progress(report))
    router.play(session, request, renderer)
