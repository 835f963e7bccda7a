"""Describes the kinds of piece that a scenario's [piece.NAME] tables name."""

from typing import Any

from rogueboard.scenarios.view import PieceType
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article


def read_piece_types(builder: BoardBuilder, settings: dict[str, Any]) -> dict[str, PieceType]:
    """Return the description of each kind of piece that has a table, by name."""
    return {
        kind.name: PieceType(
            letter=kind.letter,
            moves=describe_moves(table["moves"]) if "moves" in table else "",
            worth=kind.worth,
            look=table.get("look", ""),
            description=table.get("description", ""),
        )
        for kind in builder.piece_kinds
        if (table := settings["piece"].get(kind.name)) is not None
    }


def describe_moves(moves: dict[str, Any]) -> str:
    """Return the sentence that says what a table of moves allows."""
    leaps, slides = (", ".join(f"({abs(a)}, {abs(b)})" for a, b in moves[name]) for name in ("leaps", "slides"))
    limit = f", up to {pluralize(moves['range'], 'step')}" if "range" in moves else ""
    steps = []
    if leaps:
        steps.append(f"leaps {leaps}")
    if slides:
        steps.append(f"slides by {slides}{limit}")
    ways = [f"moves as {' or '.join(map(with_article, moves['like']))}"] if moves.get("like") else []
    if steps:
        ways.append(f"{' and '.join(steps)}, in any direction")
    return f"{capitalize_first(', or '.join(ways))}." if ways else "It cannot move."
