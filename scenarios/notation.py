"""Actions and positions as chess players write them, and the reason why a move is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rogueboard.ecs.world import World
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.scene import Scene
from rogueboard.systems.board import actions
from rogueboard.systems.board.components import LETTERS, PIECES, Match
from rogueboard.systems.board.geometry import TILE, Geometry, tile_xy
from rogueboard.systems.board.plan import Plan

_COORDINATES = re.compile(rf"({TILE})\s*[-x]?\s*({TILE})\s*=?([qrbn])?", re.IGNORECASE)
_CASTLING = re.compile(r"[Oo0]-?[Oo0](-?[Oo0])?")
_LONGEST = 40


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
    # Nb1c3 also looks like a move from the file nb, so a real tile is what tells coordinates from SAN.
    typed = _COORDINATES.fullmatch(text)
    if typed and _on_board(typed[1].lower(), scene):
        source, target = typed[1].lower(), typed[2].lower()
        if target[0] == "x" and len(target) > 2 and not _on_board(target, scene):
            target = target[1:]
        found = [a for a in legal if (a.source, a.target) == (source, target)]
        if not found:
            raise IllegalAction(f"{text}: {why_not(source, target, scene)}")
        return _promoting(found, typed[3], text)
    return _read_san(text, legal, scene)


_NO_CASTLING = "castling needs a king and rook that have not moved, and empty tiles between them"


def why_not(source: str, target: str, scene: Scene) -> str:
    """Explain a move that is known not to be on offer."""
    if not _on_board(target, scene):
        return f"{target} is off the board"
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


def _read_san(text: str, legal: Sequence[Action], scene: Scene) -> list[Action]:
    file = "[a-z]{1,2}" if scene.stage.width > 26 else "[a-z]"
    pattern = rf"([PNBRQK])??((?!x){file})??([0-9]+)??[-x]?({file}[1-9][0-9]{{0,2}})=?([QRBNqrbn])?"
    # People also type nf3 and E4. As typed comes first, so that bc4 stays a pawn's move and Bc4 a bishop's.
    spellings = dict.fromkeys((text, text.capitalize(), text.lower()))
    readings = [reading for spelling in spellings if (reading := re.fullmatch(pattern, spelling))]
    readings = [reading for reading in readings if _on_board(f"{reading[2] or 'a'}1", scene)] or readings
    if not readings:
        raise IllegalAction(f"{text!r} is not a move; write one like e2e4 or Nf3")
    for letter, from_file, from_rank, target, promotion in (reading.groups() for reading in readings):
        kind, source = PIECES[LETTERS.index(letter or "P")], f"{from_file or '[a-z]+'}{from_rank or '[0-9]+'}"
        found = [
            action
            for action in legal
            if action.target == target
            and action.source
            and re.fullmatch(source, action.source)
            and scene.occupants[tile_xy(action.source)].kind == kind
        ]
        if len({action.source for action in found}) > 1:
            raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
        if found:
            return _promoting(found, promotion, text)
    kind, target = PIECES[LETTERS.index(readings[0][1] or "P")], readings[0][4]
    problem = f"no {kind} of yours can go to {target}" if _on_board(target, scene) else f"{target} is off the board"
    raise IllegalAction(f"{text}: {problem}")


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
