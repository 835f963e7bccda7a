"""Games to and from PGN."""

import re
import textwrap
import warnings
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize
from weakref import WeakKeyDictionary

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios.errors import FileError, IllegalAction, ScenarioError
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.narrator import counted, tell_all
from rogueboard.scenarios.notation import Action
from rogueboard.scenarios.pgn_text import (
    BLACK_WINS,
    DRAWN,
    RESULTS,
    ROSTER,
    UNFINISHED,
    WHITE_WINS,
    RawGame,
    quoted,
    read_games,
    why_no_move,
)
from rogueboard.scenarios.playable import BOSS, HUMAN
from rogueboard.scenarios.saves import rewound
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.scene import Event, Scene
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.settings import printable
from rogueboard.systems.chess.settings import STANDARD

_AS_PLAYED = {"players.black": HUMAN, "chess.draws": "unclaimed", "chess.null_moves": True}
_PLAIN_VARIANTS = ("", "standard", "chess", "normal", "fromposition")
_TAGS_OF_THE_ENDING = ("PlyCount", "Termination")
_SHOWN_BY_THE_MOVE = ("move", "capture", "castle", "promotion", "pass", "check")
_LONGEST_TITLE = 80
_LONGEST_LINE = 79
_TILES_TO_NAME = 32
_TIE = "\0"  # Holds a move to its number while lines are filled

# Each imported game has a scenario of its own, which its copies share.
_imported_moves: WeakKeyDictionary[Scenario, list[Action]] = WeakKeyDictionary()


# Reading


def read_pgn(path: Name, progress: Progress | None = None) -> Iterator[Game]:
    """Each game in the file, with its main line played. Raises FileError, after the games before the fault."""

    def play(raw: RawGame) -> Game:
        if doubt := doubt_of_tags(path, game := _play(raw, progress)):
            warnings.warn(doubt, stacklevel=2)
        return game

    return map(play, read_games(path))


def doubt_of_tags(path: Name, game: Game) -> str | None:
    unread = any("\ufffd" in value for value in game.tags.values())
    return f"{path}: some letters in its tags could not be read; save it again as UTF-8" if unread else None


def read_one(path: Name, number: int, progress: Progress | None = None) -> Game:
    """The game with that index, from 0. The others are not played. Raises FileError."""
    count = 0
    for count, raw in enumerate(read_games(path), 1):
        if count == number + 1:
            return _play(raw, progress)
    raise FileError(f"{path}: there is no such game; the file has {counted(count, 'game')}, numbered from 0")


def has_more(path: Name) -> bool:
    """Whether anything follows the first game."""
    try:
        return len(list(islice(read_games(path), 2))) > 1
    except FileError:
        return True


def _play(raw: RawGame, progress: Progress | None) -> Game:
    scenario = _scenario_of(raw)
    scenario.compile(progress)
    game = Game(scenario, seed=0).copy()  # A copy steps without esper, which is quicker.
    game.tags = raw.tags
    for move in raw.moves:
        if problem := why_no_move(move.text):
            raise raw.fault(move.line, f"{_next_number(game)} {problem}")
        try:
            game.step(game.read_action(move.text, strict=True))
        except IllegalAction as error:
            reason = str(error).split(": ", 1)[-1]  # The refusal may spell the move otherwise than the file does.
            raise raw.fault(move.line, f"{_next_number(game)} {move.text}: {reason}") from None
    _imported_moves[scenario] = _actions(game)
    return game


def _scenario_of(raw: RawGame) -> Scenario:
    variant, fen = raw.tags.get("Variant", ""), raw.tags.get("FEN", "").strip()
    if "".join(variant.lower().split()) not in _PLAIN_VARIANTS:
        raise raw.fault(raw.tag_lines["Variant"], f"the variant is {quoted(variant)}; only standard chess can be read")
    try:
        return Scenario.load("chess", _AS_PLAYED | {"title": _title(raw.tags), "board.fen": fen or STANDARD})
    except ScenarioError as error:
        if not fen:
            raise
        raise raw.fault(raw.tag_lines["FEN"], f"FEN tag: {error.complaints[0].problem}") from None


def _title(tags: dict[str, str]) -> str:
    white, black, event = (" ".join(tags.get(name, "").split()).strip("?") for name in ("White", "Black", "Event"))
    title = normalize("NFC", f"{white or '?'} – {black or '?'}" if white or black else event or "Chess")
    return title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…"


def _next_number(game: Game) -> str:
    _, side, *_, number = game.fen().split()
    return f"{number}." if side == "w" else f"{number}..."


def _actions(game: Game) -> list[Action]:
    return [decision.action for decision in game.history]


# Writing


def write_pgn(game: Game) -> str:
    """The game in export format. One with a boss, enemies, spells or walls is for people to read, not for programs."""
    first = rewound(game)
    tags = _tags(game, first.fen() if len(game.scenario.plan.sides) == 2 else STANDARD)
    header = [f'[{_tag_name(name)} "{_tag_value(value)}"]' for name, value in tags.items()]
    words = _bare_moves(game, first) if _is_plain(game) else _told_moves(game, first)
    # One column is kept back, since a line that begins with % would be skipped.
    lines = textwrap.wrap(" ".join([*words, tags["Result"]]), _LONGEST_LINE - 1, break_on_hyphens=False)
    movetext = [" " * line.startswith("%") + line.replace(_TIE, " ") for line in lines]
    return "\n".join([*header, "", *movetext, "", ""])


def _is_plain(game: Game) -> bool:
    stage = game.scenario.stage
    return stage.is_chess and not (
        stage.boss or stage.enemies or stage.walls or stage.abilities or stage.duels or len(stage.players) > 2
    )


def _tags(game: Game, fen: str) -> dict[str, str]:
    stage, imported = game.scenario.stage, _imported_moves.get(game.scenario)
    unchanged = imported == _actions(game)
    tags = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??"}
    if imported is None:
        tags |= {"Event": stage.title} | {
            side.title(): _player(game, side) for side in ("white", "black", *stage.players)
        }
    stale = ("SetUp", "FEN", *(() if imported is None or unchanged else _TAGS_OF_THE_ENDING))
    tags |= {name: value for name, value in game.tags.items() if name not in stale}
    tags["Result"] = _result(game, tags["Result"] if unchanged else UNFINISHED)
    if len(stage.players) > 2 and game.outcome and game.outcome.winner:  # A result has room for only two sides.
        tags["Winner"] = game.outcome.winner.title()
    if not _is_plain(game):
        tags["Variant"] = f"Rogueboard: {stage.title}"
    return tags if fen == STANDARD else tags | {"SetUp": "1", "FEN": fen}


def _player(game: Game, side: str) -> str:
    player, boss = game.scenario.seats.get(side, "enemies"), game.scenario.stage.boss
    return boss.name if boss and player == BOSS else player


def _result(game: Game, recorded: str) -> str:
    if (outcome := game.outcome) is None:
        return recorded if recorded in RESULTS else UNFINISHED
    if outcome.reason == "timeout":
        return UNFINISHED
    return {"white": WHITE_WINS, "black": BLACK_WINS, None: DRAWN}.get(outcome.winner, UNFINISHED)


def _bare_moves(game: Game, first: Game) -> Iterator[str]:
    number = first.scene().status.move
    for ply, decision in enumerate(game.history):
        if not decision.action.resigns:
            yield _numbered(number, decision.side, decision.san, follows_white=ply > 0)
            number += decision.side == "black"


def _told_moves(game: Game, first: Game) -> Iterator[str]:
    """The moves, with a comment for whatever they do not show."""
    if setting := _beyond_fen(first.scene()):
        yield _comment(setting)
    steps, follows_white = game.replay(films=False).steps, False
    for decision, before, step in zip(game.history, steps, steps[1:], strict=False):
        if decision.action.resigns and len(game.scenario.plan.sides) <= 2:
            continue
        if not (
            decision.action.resigns or decision.action.ends_duel or (before.status.question and decision.action.passes)
        ):
            number = before.status.move or before.status.turn + 1
            yield _numbered(number, decision.side, decision.san, follows_white)
        if told := tell_all([event for event in step.events if not _goes_without_saying(event)]):
            yield _comment([sentence for _, sentence in told])
        follows_white = decision.side == "white" and not told


def _goes_without_saying(event: Event) -> bool:
    return event.cause == "move" and event.kind in _SHOWN_BY_THE_MOVE


def _beyond_fen(scene: Scene) -> list[str]:
    enemies = [f"{unit.kind} on {unit.tile}" for unit in scene.units.values() if unit.hp is not None]
    characters = [f"{scene.name_of(unit)} on {unit.tile}" for unit in scene.units.values() if unit.character]
    walls = [tile_name(x, y) for x, y in scene.stage.walls]
    return [
        f"{heading}: {', '.join(names) if len(names) <= _TILES_TO_NAME else f'{len(names):,}'}"
        for heading, names in (("Enemies", enemies), ("Walls", walls), ("Characters", characters))
        if names
    ]


def _numbered(number: int, side: str, san: str, follows_white: bool) -> str:
    if side == "white":
        return f"{number}.{_TIE}{san}"
    return san if follows_white else f"{number}...{_TIE}{san}"


def _comment(sentences: list[str]) -> str:
    text = " ".join(sentence if sentence.endswith((".", "!", "?")) else f"{sentence}." for sentence in sentences)
    return "{" + _one_line(text).replace("{", "(").replace("}", ")") + "}"


def _tag_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_+#=:-]", "_", name).lstrip("_+#=:-") or "Tag"


def _tag_value(value: str) -> str:
    return _one_line(str(value)).replace("\\", "\\\\").replace('"', '\\"')


def _one_line(text: str) -> str:
    return printable(" ".join(text.splitlines()).replace("\t", " "))
