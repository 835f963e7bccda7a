"""What each button does for a piece: the strip under a fight, and the list on the pause card."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_keycap, keycap_width
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.arena.view import DuelInfo, Move

_NOTES = {  # By look
    "sword": "A plain, honest cut.",
    "lance": "The quickest blow there is.",
    "hammer": "Slow, and sends them flying.",
    "rapier": "Press again to chain three blows.",
    "greatsword": "Cannot be blocked. Parries restore him.",
    "flurry": "A flurry, up close. A parry ends it.",
    "flame": "Tap, or hold to charge. A dodge cancels it.",
    "dart": "A quick shot.",
    "roll": "Through blows and bodies; backwards unless steered.",
    "blink": "Through the foe, cutting on the way.",
    "warp": "Up a diagonal; hold Down in the air to go down.",
    "stonewall": "Hold it: no flinching, and blows hurt the striker.",
    "flight": "Hold to fly; Down sinks. No attacks in flight.",
    "flask": "Heals, unless you are hit first.",
}
_ROW = 43


class MoveEntry(NamedTuple):
    buttons: tuple[str, ...]
    word: str
    title: str
    note: str = ""
    move: Move | None = None


def note_of(move: Move) -> str:
    return _NOTES.get(move.look, "")


def entries(ring: DuelInfo, piece: str | None, flasks: int = 0) -> list[MoveEntry]:
    kit = ring.kits.get(piece or "")
    moves = {button: ring.moves[key] for button, key in (kit.moves if kit else {}).items() if key in ring.moves}
    jump = "Press again in the air for a second." if kit and kit.jumps > 1 else ""
    found = [MoveEntry(("left", "right"), "Move", "Move"), MoveEntry(("jump",), "Jump", "Jump", jump)]
    for button in "attack", "block", "dodge", "special", "shoot", "jump":
        if button == "block":
            found.append(
                MoveEntry((button,), "Block", "Block and parry", "Hold to block. Press just before a blow to parry.")
            )
        elif (move := moves.get(button)) and not (button == "shoot" and move == moves.get("attack")):
            word = {"special": move.title.removesuffix(" Strike").rpartition(" ")[2], "jump": "Fly"}.get(
                button, button.title()
            )
            found.append(MoveEntry(("up" if button == "jump" else button,), word, move.title, note_of(move), move))
    return found + [MoveEntry(("item",), "Flask", "Flask", _NOTES["flask"])] * bool(flasks)


def draw_strip(ui: Ui, room: Rect, listed: list[MoveEntry], labels: Mapping[str, str], held: Set[str]) -> None:
    """Keys over what they do. One lights up while it is held."""
    widths = [sum(keycap_width(ui, labels[button]) + 3 for button in entry.buttons) - 3 for entry in listed]
    cells = [max(width, ui.measure(e.word, 14, "SemiBold")) for e, width in zip(listed, widths, strict=True)]
    gap = min(26, (room.width - sum(cells)) / len(cells))
    left = room.centre[0] - (sum(cells) + gap * (len(cells) - 1)) / 2
    for entry, width, cell in zip(listed, widths, cells, strict=True):
        x = left + (cell - width) / 2
        for button in entry.buttons:
            x += draw_keycap(ui, labels[button], (x, room.y + 11), button in held) + 3
        ui.text(entry.word, (left + cell / 2, room.y + 35), 14, palette.PAPER, "SemiBold", 0.5)
        words = "\n".join(filter(None, (entry.note, _frame_data_text(entry.move) if entry.move else "")))
        if words:
            ui.tip(Rect(left, room.y, cell, room.height), words, entry.title)
        left += cell + gap


def draw_list(canvas: Canvas, room: Rect, listed: list[MoveEntry], labels: Mapping[str, str]) -> None:
    """With no `labels`, it is a bot's, and shows no keys."""
    left = room.x + 96 * bool(labels)
    for row, entry in enumerate(listed):
        x, y = room.x, room.y + row * _ROW + 11
        for button in entry.buttons if labels else ():
            x += draw_keycap(canvas, labels[button], (x, y + 7)) + 3
        canvas.text(entry.title, (left, y + 7 * (not entry.note)), 16, weight="Bold")
        canvas.text(entry.note, (left, y + 18), 14, palette.MUTED, room=room.right - left)
        if entry.move:
            canvas.text(_frame_data_text(entry.move), (room.right, y + 1), 13, palette.GOLD, "SemiBold", 1)


def _frame_data_text(move: Move) -> str:
    said = [f"{move.startup} frames to start"] * (move.kind in ("strike", "shot"))
    said += [f"{move.cost} stamina"] * bool(move.cost) + [f"{move.drain} stamina a second"] * bool(move.drain)
    return "  ·  ".join(said + [f"every {move.cooldown / 60:g} s"] * bool(move.cooldown))
