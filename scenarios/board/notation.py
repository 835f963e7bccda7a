"""Actions and positions as chess players write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import digits

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import World
from rogueboard.scenarios.board.extract import read_castling, read_side
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.text import illegal_cast, illegal_move
from rogueboard.scenarios.text.ascii_board import letter_of
from rogueboard.scenarios.text.illegal_move import RulesQuery
from rogueboard.scenarios.text.messages import prompt_line
from rogueboard.scenarios.view import Scene
from rogueboard.systems.board import actions
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    PAWN,
    PIECE_LETTERS,
    PIECES,
    SIDES,
    Board,
    EnPassant,
    GameState,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.geometry import TILE_PATTERN, tile_xy

_MOVE = re.compile(r"(.*[0-9])\s*=?([qrbn])?", re.IGNORECASE)
_COORDINATES = re.compile(rf"({TILE_PATTERN})[-x]?({TILE_PATTERN})")
_CASTLING = re.compile(r"[Oo0]-?[Oo0](-?[Oo0])?")
FOUGHT_PREFIX = "fought:"

_MAX_MOVE_LENGTH = 60
_FILES_BEFORE_X = 23
_SIDEWAYS = ("red", "blue")
_NULL_MOVES = ("pass", "--", "z0", "0000")


@dataclass(frozen=True, slots=True)
class Action:
    """One legal choice. `str` gives the text that `Game.play` takes. A pass or a resignation has no tiles.

    `spell` is an ability's key, teleport, or summon. A summons has a `character`, and no source.
    A duel ends with the action auto, or with one that has the `buttons` that it was fought with.
    """

    source: str | None
    target: str | None
    promotion: str | None
    code: int = field(repr=False, compare=False)
    spell: str | None = None
    character: str | None = None
    buttons: str | None = field(default=None, repr=False)

    @property
    def resigns(self) -> bool:
        return actions.verb_of(self.code) == actions.VERB_RESIGN

    @property
    def passes(self) -> bool:
        return self.code == actions.PASS

    @property
    def ends_duel(self) -> bool:
        return actions.verb_of(self.code) == actions.VERB_CHANCE

    def __str__(self) -> str:
        if self.ends_duel:
            return FOUGHT_PREFIX + self.buttons if self.buttons else "auto"
        if self.spell:
            return ":".join(filter(None, (self.source, self.spell, self.character, self.target)))
        letter = PIECE_LETTERS[PIECES.index(self.promotion)].lower() if self.promotion else ""
        return f"{self.source}{self.target}{letter}" if self.source else "resign" if self.resigns else "pass"


PASS, RESIGN = (
    Action(None, None, None, actions.encode_action(verb, 0, 0, 0)) for verb in (actions.VERB_PASS, actions.VERB_RESIGN)
)
AUTO = Action(None, None, None, actions.CHANCE_ROLL)


def decode_action(code: int, plan: BoardBuilder) -> Action:
    if code == actions.CHANCE_ROLL:
        return AUTO
    names, verb, detail = plan.geometry.names, actions.verb_of(code), actions.detail_of(code)
    source, target = names.get(actions.source_of(code)), names.get(actions.target_of(code))
    if verb == actions.VERB_SUMMON:
        return Action(source, target, None, code, "summon", plan.characters[detail])
    if verb >= actions.VERB_CAST:
        return Action(source, target, None, code, "teleport" if verb == actions.VERB_TELEPORT else plan.spells[detail])
    return Action(source, target, PIECES[kind] if (kind := actions.promotion_of(code)) else None, code)


def parse_action(
    text: str, legal: Sequence[Action], scene: Scene, rules: RulesQuery, strict: bool = False
) -> list[Action]:
    """The one action that the text names, or its four promotions if it names none. Raises IllegalAction.

    If `strict`, as for a file, a capital is always a piece and a small letter a file.
    """
    if len(text) > _MAX_MOVE_LENGTH:
        raise IllegalAction(f"{text[:_MAX_MOVE_LENGTH]}… is too long to be a move")
    if ":" in text or (scene.stage.abilities and _hyphenated(text) in (*scene.stage.abilities, "teleport", "summon")):
        return [_match_spell(text, legal, scene, rules)]
    legal = [action for action in legal if not action.spell]
    text = re.sub(r"\s*e\.?p\.?$", "", text.strip().rstrip("+#!?")).rstrip("+#")
    if (question := scene.status.question) and (question.kind != "bite" or text.lower() in _NULL_MOVES):
        passes = [action for action in legal if action.passes and text.lower() in _NULL_MOVES]
        return _require(passes, f"{text}: {prompt_line(scene.status)}")
    if text.lower() in _NULL_MOVES:
        usual = "not pass" if scene.stage.is_chess else "pass only when you have no move"
        when = "not pass in check" if scene.status.check else usual
        return _require([a for a in legal if a.passes], f"{text}: you may {when}")
    if castling := _CASTLING.fullmatch(text):
        if found := _castles(legal, bool(castling[1]), scene):
            return found
        raise IllegalAction(f"{text}: {illegal_move.why_not_castle(bool(castling[1]), scene, rules)}")
    if not (typed := _MOVE.fullmatch(text)):
        raise IllegalAction(f"{text!r} is not a move; write one like e2e4 or Nf3")
    move, promotion = "".join(typed[1].split()), typed[2]
    # Files run through x and past z, so the text cannot be cut up. It is matched against each move's spellings.
    near = [action for action in legal if action.target and move.lower().endswith(action.target)]
    has_letter = re.match("[NBRQK][a-z]", move) or (scene.stage.width <= 26 and re.match("[A-Za-z]{2}", move))
    pair = None if has_letter else _COORDINATES.fullmatch(move.lower())
    if pair and move[0] in PIECE_LETTERS and (strict or not illegal_move.on_board(pair[1], scene)):
        pair = None  # R4h5 is a rook's move on a board that has no r file.
    # People also type nf3 and E4. As typed comes first, so that bc4 stays a pawn's move and Bc4 a bishop's.
    for spelling in [move, move.lower()] if pair else [move] if strict else [move, move.capitalize(), move.lower()]:
        found = [action for action in near if spelling in _spellings(action, scene)]
        if len({(action.source, action.target) for action in found}) > 1:
            raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
        if found:
            return _filter_promotion(found, promotion, text)
    reason = (
        illegal_move.why_not_move(pair[1], pair[2], scene, rules)
        if pair
        else illegal_move.why_not_san(move, scene, rules)
    )
    raise IllegalAction(f"{text}: {reason}")


def _hyphenated(words: str) -> str:
    return re.sub(r"[\s_]+", "-", re.sub("['’]", "", words.strip().rstrip("+#!?").strip().lower()))  # noqa: RUF001


def _match_spell(text: str, legal: Sequence[Action], scene: Scene, rules: RulesQuery) -> Action:
    """The caster's tile may be left out if only one piece could be meant."""
    parts, spells = [_hyphenated(part) for part in text.split(":")], [action for action in legal if action.spell]
    found = [a for a in spells if ":".join(parts) in (str(a), str(a).removeprefix(f"{a.source}:"))]
    if len(found) > 1:
        raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
    if not found:
        raise IllegalAction(f"{text}: {illegal_cast.why_not_cast(parts, list(map(str, spells)), scene, rules)}")
    return found[0]


def _require(found: list[Action], complaint: str) -> list[Action]:
    if not found:
        raise IllegalAction(complaint)
    return found


def is_queenside(castle: int, side: str | None, sides: int) -> bool:
    """Return whether the castling is O-O-O. With four sides, Black's and Red's kingsides lie the other way."""
    return (actions.target_of(castle) < actions.source_of(castle)) != (sides > 2 and side in ("black", "red"))


def _castles(legal: Sequence[Action], long: bool, scene: Scene) -> list[Action]:
    castles = (action for action in legal if actions.verb_of(action.code) == actions.VERB_CASTLE)
    return [a for a in castles if is_queenside(a.code, scene.status.to_move, len(scene.stage.players)) == long]


def _filter_promotion(found: list[Action], letter: str | None, text: str) -> list[Action]:
    wanted = letter and PIECES[PIECE_LETTERS.index(letter.upper())]
    return _require([a for a in found if not wanted or a.promotion == wanted], f"{text}: that move does not promote")


def _spellings(action: Action, scene: Scene) -> set[str]:
    source, target = action.source or "", action.target or ""
    file, mover = source.rstrip(digits), scene.occupants[tile_xy(source)]
    letter = PIECE_LETTERS[PIECES.index(mover.kind)]
    starts = [source, *(letter + origin for origin in ("", file, source.removeprefix(file), source))]
    if mover.kind == "pawn":
        x, y = tile_xy(target)
        starts.append("" if (y == mover.y if mover.side in _SIDEWAYS else x == mover.x) else file)
    return {start + link + target for start in starts for link in (("", "x", "-") if start else ("",))}


def write_san(action: Action, offered: NDArray[np.int64], w: World) -> str:
    """The action in algebraic notation, before it is played and so with no sign for check."""
    code, verb = action.code, actions.verb_of(action.code)
    if action.spell or action.ends_duel:
        return str(action) if action.spell else "duel"
    if not action.source or not action.target:
        return "resigns" if action.resigns else "--"
    source, target = actions.source_of(code), actions.target_of(code)
    side = SIDES[Unit(w, Tile(w, source).unit).side]
    if verb == actions.VERB_CASTLE:
        return "O-O-O" if is_queenside(code, side, Board(w).sides) else "O-O"
    kind, file = Unit(w, Tile(w, source).unit).kind, action.source.rstrip(digits)
    link = "x" * (verb == actions.VERB_EN_PASSANT or Tile(w, target).unit >= 0)
    promotion = f"={PIECE_LETTERS[PIECES.index(action.promotion)]}" if action.promotion else ""
    if Board(w).width > _FILES_BEFORE_X:  # The short form would be ambiguous: Qxaa5 could be read three ways.
        return f"{PIECE_LETTERS[kind] * (kind != PAWN)}{action.source}{link or '-'}{action.target}{promotion}"
    if kind == PAWN:
        origin = action.source if side in _SIDEWAYS else file  # Two such pawns of one file can take on one tile.
        return f"{origin * bool(link)}{link}{action.target}{promotion}"
    offered = offered[offered >> 48 == actions.VERB_MOVE]
    starts = (offered[offered >> actions.TILE_BITS & actions.TILE_MASK == target] & actions.TILE_MASK).tolist()
    here = TileInfo(w, source)
    twins = [TileInfo(w, tile) for tile in starts if tile != source and Unit(w, Tile(w, tile).unit).kind == kind]
    shares_file, shares_rank = any(twin.x == here.x for twin in twins), any(twin.y == here.y for twin in twins)
    origin = file * (bool(twins) and (shares_rank or not shares_file)) + str(here.y + 1) * shares_file
    return f"{PIECE_LETTERS[kind]}{origin}{link}{action.target}"


def write_fen(scene: Scene, w: World, plan: BoardBuilder) -> str:
    """The chess pieces only: enemies and walls are empty tiles."""
    letters = {(unit.x, unit.y): letter_of(unit) for unit in scene.units.values() if unit.kind in PIECES}
    ranks = []
    for y in reversed(range(scene.stage.height)):
        runs = groupby((letters.get((x, y), "") for x in range(scene.stage.width)), key=bool)
        ranks.append("".join("".join(run) if full else str(len(list(run))) for full, run in runs))
    match, passant, side = GameState(w), EnPassant(w), read_side(w)
    rights = read_castling(w, plan)
    passed = plan.geometry.names[passant.tile] if passant.tile and passant.side == side else "-"
    move = scene.status.move or plan.opening.move + match.turn
    return f"{'/'.join(ranks)} {'wb'[side]} {rights or '-'} {passed} {match.halfmove_clock} {move}"
