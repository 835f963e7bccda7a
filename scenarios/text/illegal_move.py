"""Why a move is not on offer, in a player's words. The rules have already refused it; this only explains."""

import re
from typing import Protocol

from rogueboard.scenarios.text import illegal_cast
from rogueboard.scenarios.text.messages import prompt_line
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.components import PIECE_LETTERS, PIECES
from rogueboard.systems.board.geometry import tile_name, tile_xy

_NO_CASTLING = "castling needs a king and rook that have not moved, and empty tiles between them"


class RulesQuery(Protocol):
    """The questions that an explanation puts to the rules."""

    def chess_legal_moves(self) -> set[tuple[str, str]]:
        """Return the sources and targets that chess allows, whatever a boss has forbidden."""

    def abilities_triggered_by(self, source: str, target: str) -> list[Event]:
        """Return the abilities that the move would fire, if they alone make it illegal."""


def on_board(tile: str, scene: Scene) -> bool:
    x, y = tile_xy(tile)
    return x < scene.stage.width and y < scene.stage.height


def why_not_move(source: str, target: str, scene: Scene, lawful: RulesQuery) -> str:
    for tile in source, target:
        if not on_board(tile, scene):
            return f"{tile} is off the board"
    mover = scene.occupants.get(tile_xy(source))
    if mover is None:
        return f"there is no piece on {source}"
    if mover.side != scene.status.to_move:
        return f"the {mover.kind} on {source} is not yours"
    if scene.stage.abilities and (reason := illegal_cast.why_move_restricted(mover, target, scene)):
        return reason
    if len(scene.stage.players) > 2:
        return f"{scene.name_of(mover)} cannot go from {source} to {target}"
    if scene.stage.is_chess and (source, target) in lawful.chess_legal_moves():
        return _why_forbidden(mover, scene)
    (x, y), home = tile_xy(target), _rank_of(mover, 0, scene)
    if mover.kind == "king" and (abs(x - mover.x), mover.y, y) == (2, home, home):
        return why_not_castle(x < mover.x, scene, lawful)
    forbidden = "" if scene.stage.is_chess else scene.stage.forbidden
    return _why_unreachable(mover, target, scene) or forbidden or _why_unsafe(mover, target, scene, lawful)


def why_not_castle(long: bool, scene: Scene, lawful: RulesQuery) -> str:
    own = [unit for unit in scene.units.values() if unit.side == scene.status.to_move and "pretender" not in unit.marks]
    king, step = next((unit for unit in own if unit.kind == "king"), None), -1 if long else 1
    if scene.status.question:
        return prompt_line(scene.status)
    if not king or len(scene.stage.players) != 2:
        return _NO_CASTLING
    if king.x > 1 and (king.tile, tile_name(king.x + 2 * step, king.y)) in lawful.chess_legal_moves():
        return _why_forbidden(king, scene)
    if ("KQ" if king.side == "white" else "kq")[long] not in scene.status.castling:
        return "that castling is gone, since the king or the rook has left home"
    if any((x, king.y) in scene.occupants for x in range(king.x + step, 0 if long else scene.stage.width - 1, step)):
        return "castling needs empty tiles between the king and the rook"
    rook = scene.occupants.get((0 if long else scene.stage.width - 1, king.y))
    for piece, x in (king, king.x), (rook, king.x + step):
        if piece and (reason := illegal_cast.why_move_restricted(piece, tile_name(x, king.y), scene)):
            return reason
    return (
        "you cannot castle out of check" if scene.status.check else "the king may not cross or land on an attacked tile"
    )


def why_not_san(move: str, scene: Scene, lawful: RulesQuery) -> str:
    file = "[a-z]{1,2}" if scene.stage.width > 26 else "[a-z]"
    pattern = rf"([PNBRQK]?)({file})??([0-9]*)[-x]?({file}[1-9][0-9]{{0,2}})"
    if not (reading := re.fullmatch(pattern, move) or re.fullmatch(pattern, move.lower())):
        return "that is not a move; write one like e2e4 or Nf3"
    kind, target = PIECES[PIECE_LETTERS.index(reading[1] or "P")], reading[4]
    if not on_board(target, scene):
        return f"{target} is off the board"
    if reading[2] and not on_board(f"{reading[2]}1", scene):
        if reading[1] or reading[2].upper() not in PIECE_LETTERS:
            return f"there is no {reading[2]} file"
        return f"no {PIECES[PIECE_LETTERS.index(reading[2].upper())]} can go to {target}, or its letter needs a capital"
    from_file = reading[2] or (target.rstrip("0123456789") if kind == "pawn" else "[a-z]+")
    for unit in scene.units.values() if scene.stage.is_chess else ():
        meant = (unit.kind, unit.side) == (kind, scene.status.to_move)
        meant &= bool(re.fullmatch(from_file + (reading[3] or "[0-9]+"), unit.tile))
        if meant and ((unit.tile, target) in lawful.chess_legal_moves() or not _why_unreachable(unit, target, scene)):
            return why_not_move(unit.tile, target, scene, lawful)
    return f"no {kind} of yours can go to {target}"


def _rank_of(piece: Unit, from_home: int, scene: Scene) -> int:
    return from_home if piece.side == "white" else scene.stage.height - 1 - from_home


def _why_unreachable(mover: Unit, target: str, scene: Scene) -> str | None:
    x, y = cell = tile_xy(target)
    blocker, dx, dy = scene.occupants.get(cell), x - mover.x, y - mover.y
    if cell in scene.stage.walls:
        return f"{target} is a wall"
    if blocker and blocker.side == mover.side:
        return f"your own {blocker.kind} is on {target}"
    onwards, takes = dy if mover.side == "white" else -dy, "capture" if scene.stage.is_chess else "hit"
    if mover.kind == "pawn" and onwards == 1 and abs(dx) <= 1:
        if bool(dx) == bool(blocker):
            return None
        beside = scene.occupants.get((x, mover.y))
        if dx and beside and beside.kind == "pawn" and beside.side != mover.side:
            return "en passant must answer a double step at once, and may not leave your king in check"
        return f"a pawn {takes}s only diagonally" if blocker else f"a pawn moves diagonally only to {takes}"
    straight, diagonal, steps = dx * dy == 0, abs(dx) == abs(dy), max(abs(dx), abs(dy))
    if (mover.kind == "knight" and abs(dx * dy) == 2) or (mover.kind == "king" and steps == 1):
        return None
    double_step = (dx, onwards, mover.y) == (0, 2, _rank_of(mover, 1, scene))
    if not {"rook": straight, "bishop": diagonal, "queen": straight or diagonal, "pawn": double_step}.get(mover.kind):
        return f"a {mover.kind} cannot move from {mover.tile} to {target}"
    way = [(mover.x + dx * n // steps, mover.y + dy * n // steps) for n in range(1, steps + (mover.kind == "pawn"))]
    if any(part in scene.occupants or part in scene.stage.walls for part in way):
        return f"the way from {mover.tile} to {target} is blocked"
    return None


def _why_unsafe(mover: Unit, target: str, scene: Scene, lawful: RulesQuery) -> str:
    victim = scene.occupants.get(tile_xy(target))
    if not scene.stage.is_chess:
        return "that move is not open to you now"
    if victim and "warded" in victim.marks:
        return f"{scene.name_of(victim)} is invulnerable for now"
    if victim and "invulnerable" in victim.marks:
        return f"the {victim.kind} is levitating, and cannot be taken"
    if scene.stage.abilities and (fired := lawful.abilities_triggered_by(mover.tile, target)):
        return illegal_cast.why_unsafe(fired)
    if victim and "shielded" in victim.marks:
        return "once the shield had exploded, your king would be in check"
    if mover.kind == "king" and "pretender" not in mover.marks:
        return (
            "kings may not stand side by side"
            if "invulnerable" in mover.marks
            else f"your king would be in check on {target}"
        )
    if scene.status.check:
        return "your king is in check, and would still be after that move"
    return f"the {mover.kind} on {mover.tile} is pinned: moving it there would leave your king in check"


def _why_forbidden(mover: Unit, scene: Scene) -> str:
    if horse := scene.status.jumping:
        if mover.tile != horse:
            return f"only the horse on {horse} may move now"
        return "a charging horse jumps forward if it can, and never to where it would attack the king"
    if scene.stage.forbidden and not (scene.status.banned or (scene.stage.boss and mover.side == "black")):
        return scene.stage.forbidden
    if mover.side == "white":
        return "that move has just been undone, so you must find another"
    if "charging" in mover.marks:
        return "a charging horse may not land where it would attack the king"
    return "only kings may move while the extra kings stand"
