"""Premoves: where a piece might go once the opponent has moved, and the action that one then turns out to be."""

from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.view import Unit

_FORWARD = {"white": (0, 1), "black": (0, -1), "red": (1, 0), "blue": (-1, 0)}


def premove_targets(game: Game, piece: Unit) -> set[tuple[int, int]]:
    """Return the tiles that a piece of its kind could reach on an empty board, since any other piece may move first."""
    builder, (ahead_x, ahead_y) = game.scenario.builder, _FORWARD[piece.side]
    ranges = next(kind.ranges for kind in builder.piece_kinds if kind.name == piece.kind)
    longest = max(builder.geometry.width, builder.geometry.height)
    steps = {(dx * n, dy * n) for (dx, dy), most in ranges.items() for n in range(1, min(most, longest) + 1)}
    if piece.kind == "pawn":
        steps |= {(2 * ahead_x, 2 * ahead_y)} | {(ahead_x + n * ahead_y, ahead_y + n * ahead_x) for n in (-1, 0, 1)}
    targets = {(piece.x + dx, piece.y + dy) for dx, dy in steps}
    if piece.kind == "king":
        targets |= _castling_targets(game, piece)
    return {cell for cell in targets if builder.geometry.contains(*cell)} - set(game.scenario.stage.walls)


def _castling_targets(game: Game, king: Unit) -> set[tuple[int, int]]:
    """Return the tiles by which the king may be told to castle, if its side still has the right."""
    scene = game.scene()
    if not any(right.isupper() == (king.side == "white") for right in scene.status.castling.strip("-")):
        return set()
    if game.scenario.builder.opening.chess960:
        rooks = (unit for unit in scene.units.values() if (unit.kind, unit.side, unit.y) == ("rook", king.side, king.y))
        return {(rook.x, rook.y) for rook in rooks}
    return {(2, king.y), (scene.stage.width - 2, king.y)} - {(king.x, king.y)}


def premove_action(game: Game, piece: Unit, target: str) -> Action | None:
    """Return the premove as a legal action, or None if it is not one. A pawn becomes a queen if it may."""
    if (there := game.at(piece.tile)) is None or there.id != piece.id:
        return None
    moves = [move for move in game.legal_actions(piece.tile) if move.target == target]
    moves = [move for move in moves if not (move.spell or move.mod_action)]
    return min(moves, key=lambda move: move.promotion != "queen", default=None)
