"""A fighter's move list: the key strip under a duel, and the full list in the pause menu."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_keycap, keycap_width
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.arena.view import DuelInfo, Move

_NOTES = {  # Descriptions, by `Move.look`
    "sword": "A plain, honest cut.",
    "lance": "The quickest blow there is.",
    "hammer": "Slow, and sends them flying.",
    "rapier": "Press again to chain three blows.",
    "greatsword": "Cannot be blocked. Parries restore the King.",
    "flurry": "A flurry, up close. A parry ends it.",
    "flame": "Tap, or hold to charge. A dodge cancels it.",
    "dart": "A quick shot.",
    "roll": "Roll past attacks and foes; backwards unless steered.",
    "blink": "Dash through the foe, cutting on the way.",
    "warp": "Warp diagonally up; hold Down in the air to go down.",
    "stonewall": "Hold it: no flinching, and blows hurt the striker.",
    "flight": "Hold to fly; Down sinks. No attacks in flight.",
    "flask": "Heals, unless you are hit first.",
}
_ROW = 43


class MoveEntry(NamedTuple):
    """One row of a move list. `word` is its short label on the key strip."""

    buttons: tuple[str, ...]
    word: str
    title: str
    note: str = ""
    move: Move | None = None


def note_of(move: Move) -> str:
    """Return a move's one-line description, or "" if it has none."""
    return _NOTES.get(move.look, "")


def entries(duel_info: DuelInfo, piece: str | None, flasks: int = 0) -> list[MoveEntry]:
    """Return the move list of a piece, with a flask entry if it carries any."""
    kit = duel_info.kits.get(piece or "")
    moves = {
        button: duel_info.moves[key] for button, key in (kit.moves if kit else {}).items() if key in duel_info.moves
    }
    jump = "Press again in the air for a second." if kit and kit.jumps > 1 else ""
    result = [MoveEntry(("left", "right"), "Move", "Move"), MoveEntry(("jump",), "Jump", "Jump", jump)]
    for button in "attack", "block", "dodge", "special", "shoot", "jump":
        if button == "block":
            result.append(
                MoveEntry((button,), "Block", "Block and parry", "Hold to block. Press just before a blow to parry.")
            )
        elif (move := moves.get(button)) and not (button == "shoot" and move == moves.get("attack")):
            if button == "special":
                word = move.title.removesuffix(" Strike").rpartition(" ")[2]
            elif button == "jump":
                word = "Fly"
            else:
                word = button.title()
            result.append(MoveEntry(("up" if button == "jump" else button,), word, move.title, note_of(move), move))
    if flasks:
        result.append(MoveEntry(("item",), "Flask", "Flask", _NOTES["flask"]))
    return result


def draw_strip(ui: Ui, area: Rect, move_entries: list[MoveEntry], labels: Mapping[str, str], held: Set[str]) -> None:
    """Draw a row of keycaps with their labels underneath. The keys of `held` buttons light up."""
    widths = [sum(keycap_width(ui, labels[button]) + 3 for button in entry.buttons) - 3 for entry in move_entries]
    cells = [max(width, ui.measure(e.word, 14, "SemiBold")) for e, width in zip(move_entries, widths, strict=True)]
    gap = min(26, (area.width - sum(cells)) / len(cells))
    left = area.centre[0] - (sum(cells) + gap * (len(cells) - 1)) / 2
    for entry, width, cell in zip(move_entries, widths, cells, strict=True):
        x = left + (cell - width) / 2
        for button in entry.buttons:
            x += draw_keycap(ui, labels[button], (x, area.y + 11), button in held) + 3
        ui.text(entry.word, (left + cell / 2, area.y + 35), 14, palette.PAPER, "SemiBold", 0.5)
        words = "\n".join(filter(None, (entry.note, _frame_data_text(entry.move) if entry.move else "")))
        if words:
            ui.tip(Rect(left, area.y, cell, area.height), words, entry.title)
        left += cell + gap


def draw_list(canvas: Canvas, area: Rect, move_entries: list[MoveEntry], labels: Mapping[str, str]) -> None:
    """Draw the moves with their descriptions and frame data. With no `labels`, as for a bot, no keys are shown."""
    left = area.x + 96 if labels else area.x
    for row, entry in enumerate(move_entries):
        x, y = area.x, area.y + row * _ROW + 11
        if labels:
            for button in entry.buttons:
                x += draw_keycap(canvas, labels[button], (x, y + 7)) + 3
        canvas.text(entry.title, (left, y if entry.note else y + 7), 16, weight="Bold")
        canvas.text(entry.note, (left, y + 18), 14, palette.MUTED, room=area.right - left)
        if entry.move:
            canvas.text(_frame_data_text(entry.move), (area.right, y + 1), 13, palette.GOLD, "SemiBold", 1)


def _frame_data_text(move: Move) -> str:
    """Return a move's startup, stamina cost and cooldown as one line."""
    parts = []
    if move.kind in ("strike", "shot"):
        parts.append(f"{move.startup} frames to start")
    if move.cost:
        parts.append(f"{move.cost} stamina")
    if move.drain:
        parts.append(f"{move.drain} stamina a second")
    if move.cooldown:
        parts.append(f"every {move.cooldown / 60:g} s")
    return "  ·  ".join(parts)
