"""What is drawn over any screen: how to play, a scenario's errors, and passing messages."""

from collections.abc import Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window import omens, panel
from rogueboard.renderers.window.canvas import LEADING
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.widgets import Button, Deed, Ui
from rogueboard.scenarios.scene import Stage

_LESSONS = (
    (
        "rook",
        "Move as in chess",
        "Click a piece and then a dot, or drag it. There is no check, but if your king is struck, you lose.",
    ),
    (
        "grunt",
        "Hit to push",
        "Move onto an enemy to take 1 HP and knock it back a tile. Point at it first to see where both will end up.",
    ),
    (
        "warning",
        "Red means next",
        "Whatever stands on a red tile after your move dies. Step away, or kill the attacker. Numbers give the order.",
    ),
    (
        "wall",
        "Use the ground",
        "Walls and other units block a push, and an enemy that cannot be pushed is easy to hit again.",
    ),
)
_KEYS = (
    ("U", "undo"),
    ("H", "hint"),
    ("R", "start again"),
    ("S", "save"),
    ("M", "mute"),
    ("Space", "skip the animation"),
    ("Arrows", "scroll (or drag)"),
    ("+ and -", "zoom (or the wheel)"),
    ("F11", "full screen"),
)
_CHESS_LESSONS = (
    ("rook", "Checkmate the king", "Click a piece and then a dot, or drag it. If a move is refused, you are told why."),
    ("icon-previous", "Look back", "Click a move in the list, or step with the arrow keys. End returns to the game."),
)
_SPELL_LESSONS = (
    (
        "emblem-marisa",
        "Some pieces are somebody",
        "Point at a piece with an emblem to read her card. The rest is chess.",
    ),
    (
        "icon-spell",
        "A spell takes your turn",
        "Click its button, or press its number, and then a purple tile. Point first to see what it would do.",
    ),
    (
        "crystal",
        "Captures pay for more",
        "Each spell has one free charge. After that it costs points, and a capture earns what its victim was worth.",
    ),
    (
        "clock",
        "Sakuya can interrupt",
        "With Luna Dial you are asked about every enemy move. Click its button to choose which ones pass unasked.",
    ),
)
_FIGHT_LESSONS = (
    (
        "icon-duel",
        "Watch the wind-up",
        "A weapon glints before it falls, and a miss leaves its owner open. A red glint cannot be blocked.",
    ),
    (
        "icon-invulnerable",
        "Block, or parry",
        "Holding block stops most of a blow from the front. Press it just before the blow, and it stops all.",
    ),
    (
        "icon-spell",
        "Mind your stamina",
        "Dodges, shots and specials spend it, and it returns when you stop. Run out and you are slowed.",
    ),
    (
        "icon-gamepad",
        "Keys and gamepads",
        "Your keys are under the fight. Pause to read your piece's moves, or to change the controls.",
    ),
)
_DUEL_LESSONS = (
    (
        "icon-duel",
        "Every capture is a duel",
        "Fight it yourself, or leave it to bots. The loser dies, even if it attacked, and the turn is spent.",
    ),
    (
        "icon-dice",
        "Know the odds",
        "Pick a piece up, and each piece that it can attack shows how often bots win that duel.",
    ),
    (
        "black-king",
        "Kill the king",
        "Check is only a warning. The game ends when a king loses a duel, whoever began it.",
    ),
    (
        "pawn",
        "Bow before the king",
        "A piece that a king beats rises as his pawn, on the tile that the attack came from.",
    ),
)
_FIGHT_KEYS = (("M", "mute"), ("Esc", "pause"), ("F11", "full screen"))
_CHESS_KEYS = (*_KEYS[:6], ("F", "flip the board"), ("G", "give up"), ("P", "write a PGN file"))


def draw_help(ui: Ui, stage: Stage | None, fight: bool, close: Deed) -> None:
    ui.shut_out(0.7)
    room = ui.card(Rect.around(ui.whole.centre, 720, 640))
    ui.text("How to play", (room.x, room.y + 12), 30, weight="Bold")
    chess, cheats = stage and stage.is_chess, stage.boss.cheats if stage and stage.boss else ()
    lessons = [*(_CHESS_LESSONS if chess else _LESSONS), *((omens.icon_of(c.key), c.title, c.rule) for c in cheats)]
    if stage and stage.abilities:
        lessons = list(_SPELL_LESSONS)
    if fight or (stage and stage.duels):
        lessons = list(_FIGHT_LESSONS if fight else _DUEL_LESSONS)
    for index, (_, heading, words) in enumerate(lessons[2:] if len(lessons) > 4 else ()):  # No room for pictures
        ui.text(heading, (room.x, room.y + 56 + index * 46), 15, palette.GOLD, "Bold")
        ui.paragraph(words, Rect(room.x + 180, room.y + 46 + index * 46, room.width - 180, 46), 13)
    for index, (picture, heading, words) in enumerate(lessons if len(lessons) <= 4 else ()):
        tile = Rect(room.x, room.y + 52 + index * 90, 76, 76)
        if picture.startswith("icon-"):
            ui.box(tile, palette.RAISED)
            ui.picture(picture, tile.inset(16))
        else:
            ui.picture("tile-light-1", tile)
            ui.picture(picture, tile)
        ui.text(heading, (tile.right + 18, tile.y + 12), 19, palette.GOLD, "Bold")
        ui.paragraph(words, Rect(tile.right + 18, tile.y + 28, room.width - 94, 50), 17 if len(words) < 140 else 15)
    for index, (key, meaning) in enumerate(_FIGHT_KEYS if fight else _CHESS_KEYS if chess else _KEYS):
        column, row = divmod(index, 1 if fight else 3)
        x, y = room.x + (0, 190, 430)[column], room.y + 436 + row * 27
        ui.text(key, (x, y), 16, palette.GOLD, "Bold")
        ui.text(meaning, (x + (26, 56, 68)[column], y), 16, palette.MUTED)
    ui.button(Rect(room.right - 180, room.bottom - 48, 180, 48), Button("Got it", close, primary=True))


def draw_question(ui: Ui, question: str, choices: Sequence[Button]) -> None:
    ui.shut_out(0.6)
    room = ui.card(Rect.around(ui.whole.centre, max(500, ui.measure(question, 21, "SemiBold") + 60), 170))
    ui.text(question, (room.centre[0], room.y + 20), 21, weight="SemiBold", align=0.5)
    ui.row(Rect(room.x, room.bottom - 50, room.width, 50), choices)


def draw_complaint(ui: Ui, words: str, advice: str, close: Deed) -> None:
    ui.shut_out(0.6)
    width = 760
    height = min(16, len(ui.wrap(words, 17, width - 52))) * 17 * LEADING + 1
    room = ui.card(Rect.around(ui.whole.centre, width, height + 150), palette.RED)
    ui.text("This cannot be opened", (room.x, room.y + 10), 22, palette.ROSE, "Bold")
    ui.paragraph(words, Rect(room.x, room.y + 36, room.width, height), 17)
    ui.text(advice, (room.x, room.bottom - 20), 15, palette.MUTED)
    ui.button(Rect(room.right - 120, room.bottom - 42, 120, 42), Button("Dismiss", close, primary=True))


def draw_toast(ui: Ui, words: str, alpha: float) -> None:
    """Over the foot of the log, where it hides no tile."""
    width = panel.WIDTH - 44
    height = min(8, len(ui.wrap(words, 17, width - 24, "SemiBold"))) * 17 * LEADING + 1
    rect = Rect(ui.whole.width - width - 22, ui.whole.height - height - 148, width, height + 22)
    ui.toast_top = rect.y - 4
    ui.box(rect, palette.PAPER, alpha)
    if alpha > 0.5:
        ui.paragraph(words, Rect(rect.x + 12, rect.y + 11, width - 24, height), 17, palette.INK, "SemiBold", 0.5)
