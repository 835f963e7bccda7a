"""Writes a game in PGN's export format."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from rogueboard.scenarios.board.saves import rewound
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import BOSS
from rogueboard.scenarios.mods.install import installed_mods
from rogueboard.scenarios.persist.pgn_parser import KNOWN_TAGS, SEVEN_TAG_ROSTER
from rogueboard.scenarios.persist.pgn_tokens import BLACK_WINS, DRAWN, RESULTS, UNFINISHED, WHITE_WINS, standard_result
from rogueboard.scenarios.persist.pgn_variants import CHESS, CHESS960, VARIANT_TAGS
from rogueboard.scenarios.text.bot_names import player_name
from rogueboard.scenarios.text.messages import describe_events
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.settings import printable
from rogueboard.systems.chess.settings import STANDARD_FEN
from rogueboard.systems.goals.install import installed_goals

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game

_NOT_RULES = (
    "title",
    "description",
    "theme",
    "scenery",
    "music",
    "players",
    "bots",
    "max_turns",
    "expect",
    "audit",
    "army",
    "chess",
)
_TAGS_OF_THE_ENDING = ("PlyCount", "Termination")
_SHOWN_BY_THE_MOVE = ("move", "capture", "castle", "promotion", "pass", "check")
_MAX_LINE_LENGTH = 79
_MAX_TAG_LINE_LENGTH = 254
_MAX_TAG_NAME_LENGTH = 100
_TILES_TO_NAME = 32
_NO_BREAK_SPACE = "\0"  # Holds a move to its number while lines are filled


def write_pgn(game: Game) -> str:
    """Return the game as PGN. With a boss, enemies, spells or walls, it is meant for people and not for programs."""
    first, variant = rewound(game), _variant_of(game.scenario)
    tags = _tags(game, variant) | _position_tags(first, variant)
    words = list(_bare_moves(game, first) if variant else _annotated_moves(game, first))
    if tags["Result"] not in RESULTS:  # A forfeit, say
        words.append(_comment([f"Recorded as {tags['Result']}"]))
        tags["Result"] = standard_result(tags["Result"])
    # One column is kept back, since a line that begins with % would be skipped.
    lines = textwrap.wrap(" ".join([*words, tags["Result"]]), _MAX_LINE_LENGTH - 1, break_on_hyphens=False)
    lines = [f" {line}" if line.startswith("%") else line for line in lines]
    movetext = [line.replace(_NO_BREAK_SPACE, " ") for line in lines]
    return "\n".join([*_header(tags), "", *movetext, "", ""])


def _variant_of(scenario: BoardScenario) -> str | None:
    """Return chess or the built-in variant whose rules the scenario has, or None if other programs know none such."""
    info, builder = scenario.stage, scenario.builder
    if (
        not info.is_chess
        or len(info.players) > 2
        or any((info.boss, info.enemies, info.walls, info.terrain, info.duels, installed_goals(builder)))
    ):
        return None
    is_usual = not (info.abilities or builder.own_kinds or builder.opening.castles_to)
    if is_usual and not scenario.mods:
        return CHESS
    for name in VARIANT_TAGS:
        variant = _built_in(name)
        if _rules(variant) == _rules(scenario):
            return name
        is_usual &= set(variant.mods).isdisjoint(scenario.mods)  # Or it is that variant with other settings
    return CHESS if is_usual and not installed_mods(builder).changes_laws else None


@cache
def _built_in(name: str) -> BoardScenario:
    return BoardScenario.load(name)


def _rules(scenario: BoardScenario) -> dict[str, Any]:
    """Return the settings that make one variant differ from another."""
    settings = {key: value for key, value in scenario.resolved.items() if key not in _NOT_RULES}
    opening = scenario.builder.opening
    return settings | {"board": (opening.cells.shape, opening.chess960, opening.castles_to)}


def _position_tags(first: Game, variant: str | None) -> dict[str, str]:
    """Return the tags that give the first position, unless it is the one that the variant always starts from."""
    if len(first.scenario.builder.sides) > 2:
        return {}
    usual = STANDARD_FEN if variant in (None, CHESS) else first.start(_built_in(variant), 0, 0).fen()
    return {} if first.fen() == usual and variant != CHESS960 else {"SetUp": "1", "FEN": first.fen()}


def _tags(game: Game, variant: str | None) -> dict[str, str]:
    """Return the game's PGN tags. An imported game keeps the tags of its ending only while its moves are unchanged."""
    info, imported = game.scenario.stage, game.recorded_moves
    unchanged = imported == [str(decision.action) for decision in game.history]
    tags = dict.fromkeys(SEVEN_TAG_ROSTER, "?") | {"Date": "????.??.??"}
    if imported is None:
        tags |= {"Event": info.title} | {
            side.title(): _player(game, side) for side in ("white", "black", *info.players)
        }
    stale = ("SetUp", "FEN", *(() if imported is None or unchanged else _TAGS_OF_THE_ENDING))
    tags |= {str(name): str(value) for name, value in game.tags.items() if name not in stale}
    tags["Result"] = _result(game, tags["Result"] if unchanged else UNFINISHED)
    if game.outcome and game.outcome.reason == "time-forfeit":
        tags["Termination"] = "time forfeit"
    if len(info.players) > 2 and game.outcome and game.outcome.winner:  # A result has room for only two sides.
        tags["Winner"] = game.outcome.winner.title()
    if variant != CHESS:
        tags["Variant"] = VARIANT_TAGS[variant][0] if variant else f"Rogueboard: {info.title}"
    return tags


def _player(game: Game, side: str) -> str:
    """Return the name of a side's player, for its tag."""
    player, boss = game.scenario.seats.get(side, "enemies"), game.scenario.stage.boss
    return boss.name if boss and player == BOSS else player_name(player)


def _result(game: Game, recorded: str) -> str:
    """Return the value of the Result tag, which is `recorded` while the game has no outcome."""
    if (outcome := game.outcome) is None:
        return recorded
    if outcome.reason == "timeout":
        return UNFINISHED
    return {"white": WHITE_WINS, "black": BLACK_WINS, None: DRAWN}.get(outcome.winner, UNFINISHED)


def _bare_moves(game: Game, first: Game) -> Iterator[str]:
    """Yield the numbered moves of a game of chess or a variant. `first` is the game at its start."""
    number, casts, follows_white = first.scene().status.move, "", False
    for decision in game.history:
        if decision.action.spell:
            casts += f"{decision.action.spell}@{decision.action.target}&"
        elif not decision.action.resigns:
            yield _numbered(number, decision.side, casts + decision.san, follows_white)
            number, casts, follows_white = number + (decision.side == "black"), "", True
    if casts:  # The game stops between a spell and its move.
        yield _numbered(number, game.history[-1].side, casts.removesuffix("&"), follows_white)


def _annotated_moves(game: Game, first: Game) -> Iterator[str]:
    """Yield the numbered moves, with a comment for the events that they do not show."""
    if setting := _setup_comments(first.scene()):
        yield _comment(setting)
    steps, follows_white = game.replay(films=False).steps, False
    for decision, before, step in zip(game.history, steps, steps[1:], strict=False):
        if decision.action.resigns and len(game.scenario.builder.sides) <= 2:
            continue
        if not (
            decision.action.resigns or decision.action.ends_duel or (before.status.question and decision.action.passes)
        ):
            number = before.status.move or before.status.turn + 1
            yield _numbered(number, decision.side, decision.san, follows_white)
        if described := describe_events([event for event in step.events if not _is_implied_by_move(event)]):
            yield _comment([sentence for _, sentence in described])
        follows_white = decision.side == "white" and not described


def _is_implied_by_move(event: Event) -> bool:
    """Return whether a move's notation already shows the event."""
    return event.cause == "move" and event.kind in _SHOWN_BY_THE_MOVE


def _setup_comments(scene: Scene) -> list[str]:
    """Return sentences that list what FEN cannot hold: enemies, walls, terrain and characters."""
    enemies = [f"{unit.kind} on {unit.tile}" for unit in scene.units.values() if unit.hp is not None]
    characters = [f"{scene.name_of(unit)} on {unit.tile}" for unit in scene.units.values() if unit.character]
    walls = [tile_name(x, y) for x, y in scene.stage.walls if (x, y) not in scene.stage.terrain_at]
    terrain = [
        (key.capitalize(), [tile_name(*cell) for cell in kind.tiles]) for key, kind in scene.stage.terrain.items()
    ]
    return [
        f"{heading}: {', '.join(names) if len(names) <= _TILES_TO_NAME else f'{len(names):,}'}"
        for heading, names in (("Enemies", enemies), ("Walls", walls), *terrain, ("Characters", characters))
        if names
    ]


def _numbered(number: int, side: str, san: str, follows_white: bool) -> str:
    """Return the move with its number, which Black's move omits if it directly follows White's."""
    if side == "white":
        return f"{number}.{_NO_BREAK_SPACE}{san}"
    return san if follows_white else f"{number}...{_NO_BREAK_SPACE}{san}"


def _comment(sentences: list[str]) -> str:
    """Return the sentences as one PGN comment."""
    text = " ".join(sentence if sentence.endswith((".", "!", "?")) else f"{sentence}." for sentence in sentences)
    return "{" + _one_line(text).replace("{", "(").replace("}", ")") + "}"


def _header(tags: dict[str, str]) -> list[str]:
    """Return the lines of the Seven Tag Roster, and then those of the other tags in ASCII order."""
    named = {name: value for name, value in tags.items() if name in KNOWN_TAGS}
    taken = {name.lower() for name in KNOWN_TAGS}
    for name, value in tags.items():
        if name not in KNOWN_TAGS:
            base = _tag_name(name)
            names = (base if number == 1 else f"{base}_{number}" for number in count(1))
            named[free := next(new for new in names if new.lower() not in taken)] = value
            taken.add(free.lower())
    return [_tag_line(name, named[name]) for name in (*SEVEN_TAG_ROSTER, *sorted(named.keys() - set(SEVEN_TAG_ROSTER)))]


def _tag_name(name: str) -> str:
    """Return the name in ASCII letters, digits and underscores, starting with a capital."""
    unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name))
    name = re.sub(r"[^A-Za-z0-9]", "_", unaccented).lstrip("_")[:_MAX_TAG_NAME_LENGTH]
    return name[0].upper() + name[1:] if name[:1].isalpha() else f"Tag{name}"


def _tag_line(name: str, value: str) -> str:
    """Return the tag pair, cut to the standard's longest line. A large board's FEN is left whole."""
    escaped = _one_line(value).replace("\\", "\\\\").replace('"', '\\"')
    room = _MAX_TAG_LINE_LENGTH - len(f'[{name} ""]')
    if len(escaped) > room and name != "FEN":
        escaped = escaped[: room - len("...")].rstrip("\\") + "..."
    return f'[{name} "{escaped}"]'


def _one_line(text: str) -> str:
    """Return the text as one printable line, with no tabs."""
    return printable(" ".join(text.splitlines()).replace("\t", " "))
