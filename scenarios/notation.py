"""Actions and positions as chess players write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import digits

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import World
from rogueboard.scenarios import refusals
from rogueboard.scenarios.diagram import letter_of
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.observer import read_castling, read_side
from rogueboard.scenarios.refusals import Lawful
from rogueboard.scenarios.scene import Scene
from rogueboard.systems.board import actions
from rogueboard.systems.board.components import LETTERS, PAWN, PIECES, Match, Passant, Square, Tile, Unit
from rogueboard.systems.board.geometry import TILE, Geometry, tile_xy
from rogueboard.systems.board.plan import Plan

_MOVE = re.compile(r"(.*[0-9])\s*=?([qrbn])?", re.IGNORECASE)
_COORDINATES = re.compile(rf"({TILE})[-x]?({TILE})")
_CASTLING = re.compile(r"[Oo0]-?[Oo0](-?[Oo0])?")
_LONGEST = 40
_NULL_MOVES = ("pass", "--", "z0", "0000")


@dataclass(frozen=True, slots=True)
class Action:
    """One legal choice. `str` gives the text that `Game.play` takes. A pass or a resignation has no tiles."""

    source: str | None
    target: str | None
    promotion: str | None
    code: int = field(repr=False, compare=False)

    @property
    def resigns(self) -> bool:
        return actions.verb_of(self.code) == actions.RESIGNS

    def __str__(self) -> str:
        letter = LETTERS[PIECES.index(self.promotion)].lower() if self.promotion else ""
        return f"{self.source}{self.target}{letter}" if self.source else "resign" if self.resigns else "pass"


PASS, RESIGN = (
    Action(None, None, None, actions.action_of(verb, 0, 0, 0)) for verb in (actions.PASSES, actions.RESIGNS)
)


def action_from(code: int, board: Geometry) -> Action:
    if actions.verb_of(code) in (actions.PASSES, actions.RESIGNS):
        return Action(None, None, None, code)
    promotion = PIECES[kind] if (kind := actions.promotion_of(code)) else None
    return Action(board.names[actions.source_of(code)], board.names[actions.target_of(code)], promotion, code)


def matches(text: str, legal: Sequence[Action], scene: Scene, lawful: Lawful, strict: bool = False) -> list[Action]:
    """The one action that the text names, or its four promotions if it names none. Raises IllegalAction.

    If `strict`, as for a file, a capital is always a piece and a small letter a file.
    """
    if len(text) > _LONGEST:
        raise IllegalAction(f"{text[:_LONGEST]}… is too long to be a move")
    text = re.sub(r"\s*e\.?p\.?$", "", text.strip().rstrip("+#!?")).rstrip("+#")
    if text.lower() in _NULL_MOVES:
        when = (
            "not pass in check"
            if scene.status.check
            else "not pass"
            if scene.stage.is_chess
            else "pass only when you have no move"
        )
        return _require([a for a in legal if not a.source], f"{text}: you may {when}")
    if castling := _CASTLING.fullmatch(text):
        if found := _castles(legal, long=bool(castling[1])):
            return found
        raise IllegalAction(f"{text}: {refusals.why_not_castle(bool(castling[1]), scene, lawful)}")
    if not (typed := _MOVE.fullmatch(text)):
        raise IllegalAction(f"{text!r} is not a move; write one like e2e4 or Nf3")
    move, promotion = "".join(typed[1].split()), typed[2]
    # Files run through x and past z, so the text cannot be cut up. It is matched against each move's spellings.
    near = [action for action in legal if action.target and move.lower().endswith(action.target)]
    has_letter = re.match("[NBRQK][a-z]", move) or (scene.stage.width <= 26 and re.match("[A-Za-z]{2}", move))
    pair = None if has_letter else _COORDINATES.fullmatch(move.lower())
    if pair and move[0] in LETTERS and (strict or not refusals.on_board(pair[1], scene)):
        pair = None  # R4h5 is a rook's move on a board that has no r file.
    # People also type nf3 and E4. As typed comes first, so that bc4 stays a pawn's move and Bc4 a bishop's.
    for spelling in [move, move.lower()] if pair else [move] if strict else [move, move.capitalize(), move.lower()]:
        found = [action for action in near if spelling in _spellings(action, scene)]
        if len({(action.source, action.target) for action in found}) > 1:
            raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
        if found:
            return _promoting(found, promotion, text)
    reason = refusals.why_not(pair[1], pair[2], scene, lawful) if pair else refusals.why_not_san(move, scene, lawful)
    raise IllegalAction(f"{text}: {reason}")


def _require(found: list[Action], complaint: str) -> list[Action]:
    if not found:
        raise IllegalAction(complaint)
    return found


def _castles(legal: Sequence[Action], long: bool) -> list[Action]:
    castles = (action for action in legal if actions.verb_of(action.code) == actions.CASTLES)
    return [a for a in castles if (actions.target_of(a.code) < actions.source_of(a.code)) == long]


def _promoting(found: list[Action], letter: str | None, text: str) -> list[Action]:
    wanted = letter and PIECES[LETTERS.index(letter.upper())]
    return _require([a for a in found if not wanted or a.promotion == wanted], f"{text}: that move does not promote")


def _spellings(action: Action, scene: Scene) -> set[str]:
    source, target = action.source or "", action.target or ""
    file, kind = source.rstrip(digits), scene.occupants[tile_xy(source)].kind
    letter = LETTERS[PIECES.index(kind)]
    starts = [source, *(letter + origin for origin in ("", file, source.removeprefix(file), source))]
    if kind == "pawn":
        starts.append("" if file == target.rstrip(digits) else file)
    return {start + link + target for start in starts for link in (("", "x", "-") if start else ("",))}


def write_san(action: Action, offered: NDArray[np.int64], w: World) -> str:
    """The action in algebraic notation, before it is played and so with no sign for check."""
    code, verb = action.code, actions.verb_of(action.code)
    if not action.source or not action.target:
        return "resigns" if action.resigns else "--"
    source, target = actions.source_of(code), actions.target_of(code)
    if verb == actions.CASTLES:
        return "O-O" if target > source else "O-O-O"
    kind, file = Unit(w, Tile(w, source).unit).kind, action.source.rstrip(digits)
    link = "x" * (verb == actions.TAKES_IN_PASSING or Tile(w, target).unit >= 0)
    if kind == PAWN:
        promotion = f"={LETTERS[PIECES.index(action.promotion)]}" if action.promotion else ""
        return f"{file * bool(link)}{link}{action.target}{promotion}"
    starts = (offered[offered >> actions.TILE_BITS & actions.TILE_MASK == target] & actions.TILE_MASK).tolist()
    here = Square(w, source)
    twins = [Square(w, tile) for tile in starts if tile != source and Unit(w, Tile(w, tile).unit).kind == kind]
    shares_file, shares_rank = any(twin.x == here.x for twin in twins), any(twin.y == here.y for twin in twins)
    origin = file * (bool(twins) and (shares_rank or not shares_file)) + str(here.y + 1) * shares_file
    return f"{LETTERS[kind]}{origin}{link}{action.target}"


def write_fen(scene: Scene, w: World, plan: Plan) -> str:
    """The chess pieces only: enemies and walls are empty tiles."""
    letters = {(unit.x, unit.y): letter_of(unit) for unit in scene.units.values() if unit.kind in PIECES}
    ranks = []
    for y in reversed(range(scene.stage.height)):
        runs = groupby((letters.get((x, y), "") for x in range(scene.stage.width)), key=bool)
        ranks.append("".join("".join(run) if full else str(len(list(run))) for full, run in runs))
    match, passant, side = Match(w), Passant(w), read_side(w)
    rights = read_castling(w, plan)
    passed = plan.geometry.names[passant.tile] if passant.tile and passant.side == side else "-"
    move = scene.status.move or plan.opening.move + match.turn
    return f"{'/'.join(ranks)} {'wb'[side]} {rights or '-'} {passed} {match.quiet} {move}"
