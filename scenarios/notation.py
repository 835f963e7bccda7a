"""Actions and positions as chess players write them, and the reason why a move is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import digits

from rogueboard.ecs.world import World
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.scene import Scene
from rogueboard.systems.board import actions
from rogueboard.systems.board.components import LETTERS, PIECES, Match
from rogueboard.systems.board.geometry import TILE, Geometry, tile_xy
from rogueboard.systems.board.plan import Plan

_MOVE = re.compile(r"(.*[0-9])\s*=?([qrbn])?", re.IGNORECASE)
_COORDINATES = re.compile(rf"({TILE})[-x]?({TILE})")
_CASTLING = re.compile(r"[Oo0]-?[Oo0](-?[Oo0])?")
_LONGEST = 40
_NO_CASTLING = "castling needs a king and rook that have not moved, and empty tiles between them"


@dataclass(frozen=True, slots=True)
class Action:
    """One legal choice. `str` gives the text that `Game.play` takes. A pass has no tiles."""

    source: str | None
    target: str | None
    promotion: str | None
    code: int = field(repr=False, compare=False)

    def __str__(self) -> str:
        letter = LETTERS[PIECES.index(self.promotion)].lower() if self.promotion else ""
        return f"{self.source}{self.target}{letter}" if self.source else "pass"


def action_from(code: int, board: Geometry) -> Action:
    if actions.verb_of(code) == actions.PASSES:
        return Action(None, None, None, code)
    promotion = PIECES[kind] if (kind := actions.promotion_of(code)) else None
    return Action(board.names[actions.source_of(code)], board.names[actions.target_of(code)], promotion, code)


def matches(text: str, legal: Sequence[Action], scene: Scene) -> list[Action]:
    """The one action that the text names, or its four promotions if it names none. Raises IllegalAction."""
    if len(text) > _LONGEST:
        raise IllegalAction(f"{text[:_LONGEST]}… is too long to be a move")
    text = text.strip().rstrip("+#!?")
    if text.lower() == "pass":
        return _require([a for a in legal if not a.source], "pass: you may pass only when you have no move")
    if castling := _CASTLING.fullmatch(text):
        return _require(_castles(legal, long=bool(castling[1])), f"{text}: {_NO_CASTLING}")
    if not (typed := _MOVE.fullmatch(text)):
        raise IllegalAction(f"{text!r} is not a move; write one like e2e4 or Nf3")
    move, promotion = "".join(typed[1].split()), typed[2]
    # Files run through x and past z, so the text cannot be cut up. It is matched against each move's spellings.
    near = [action for action in legal if action.target and move.lower().endswith(action.target)]
    has_letter = re.match("[NBRQK][a-z]", move) or (scene.stage.width <= 26 and re.match("[A-Za-z]{2}", move))
    pair = None if has_letter else _COORDINATES.fullmatch(move.lower())
    if pair and move[0] in LETTERS and not _on_board(pair[1], scene):
        pair = None  # R4h5 is a rook's move on a board that has no r file.
    # People also type nf3 and E4. As typed comes first, so that bc4 stays a pawn's move and Bc4 a bishop's.
    for spelling in [move.lower()] if pair else [move, move.capitalize(), move.lower()]:
        found = [action for action in near if spelling in _spellings(action, scene)]
        if len({(action.source, action.target) for action in found}) > 1:
            raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
        if found:
            return _promoting(found, promotion, text)
    raise IllegalAction(f"{text}: {why_not(pair[1], pair[2], scene) if pair else _why_not_san(move, scene)}")


def why_not(source: str, target: str, scene: Scene) -> str:
    """Explain a move that is known not to be on offer."""
    for tile in source, target:
        if not _on_board(tile, scene):
            return f"{tile} is off the board"
    (x, y), (to_x, to_y) = tile_xy(source), tile_xy(target)
    mover, blocker, dx, dy = scene.occupants.get((x, y)), scene.occupants.get((to_x, to_y)), to_x - x, to_y - y
    if mover is None:
        return f"there is no piece on {source}"
    if mover.side != scene.status.to_move:
        return f"the {mover.kind} on {source} is not yours"
    if (to_x, to_y) in scene.stage.walls:
        return f"{target} is a wall"
    if blocker and blocker.side == mover.side:
        return f"your own {blocker.kind} is on {target}"
    if mover.kind == "king" and (abs(dx), dy, y) == (2, 0, 0):
        return _NO_CASTLING
    if mover.kind == "pawn" and dy == 1 and abs(dx) <= 1:
        return "a pawn hits only diagonally" if blocker else "a pawn moves diagonally only to hit"
    straight, diagonal = dx * dy == 0, abs(dx) == abs(dy)
    lines = {"rook": straight, "bishop": diagonal, "queen": straight or diagonal, "pawn": (dx, dy, y) == (0, 2, 1)}
    if lines.get(mover.kind):
        return f"the way from {source} to {target} is blocked"
    return f"a {mover.kind} cannot move from {source} to {target}"


def _on_board(tile: str, scene: Scene) -> bool:
    x, y = tile_xy(tile)
    return x < scene.stage.width and y < scene.stage.height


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


def _why_not_san(move: str, scene: Scene) -> str:
    file = "[a-z]{1,2}" if scene.stage.width > 26 else "[a-z]"
    pattern = rf"([PNBRQK]?)(?:{file})??[0-9]*[-x]?({file}[1-9][0-9]{{0,2}})"
    if not (reading := re.fullmatch(pattern, move) or re.fullmatch(pattern, move.lower())):
        return "that is not a move; write one like e2e4 or Nf3"
    kind, target = PIECES[LETTERS.index(reading[1] or "P")], reading[2]
    return f"no {kind} of yours can go to {target}" if _on_board(target, scene) else f"{target} is off the board"


def write_fen(scene: Scene, w: World, plan: Plan) -> str:
    """The chess pieces only: enemies and walls are empty tiles."""
    letters = {(u.x, u.y): LETTERS[PIECES.index(u.kind)] for u in scene.units.values() if u.kind in PIECES}
    ranks = []
    for y in reversed(range(scene.stage.height)):
        runs = groupby((letters.get((x, y), "") for x in range(scene.stage.width)), key=bool)
        ranks.append("".join("".join(run) if full else str(len(list(run))) for full, run in runs))
    match = Match(w)
    rights = "".join(right for bit, right in enumerate(plan.opening.castles()) if match.castling >> bit & 1)
    return f"{'/'.join(ranks)} w {rights or '-'} - {match.quiet} {plan.opening.move + match.turn}"
