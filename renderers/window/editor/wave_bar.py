"""The two rows under the editor's board: the waves, and the chosen wave's enemies or the group that is selected."""

from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.controls import capitalized, counter, heading, small_button
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.scenarios.editing.level import Group
from rogueboard.scenarios.editing.painting import Brush, Tool

_WAVE_WIDTH, _GROUP_WIDTH = 68, 70
_TURNS_BETWEEN_WAVES = 3


def waves_of(model: EditorModel) -> list[int]:
    """Return the turn of each wave, including a new one that has no enemy yet."""
    return sorted({*model.level.waves, model.wave})


def choose_wave(model: EditorModel, turn: int) -> None:
    """Make a wave the one that is painted."""
    model.select(None)
    model.wave = turn


def draw_wave_bar(ui: Ui, room: Rect, model: EditorModel) -> None:
    """Draw both rows."""
    _draw_waves(ui, room._replace(height=32), model)
    row = Rect(room.x, room.y + 38, room.width, 40)
    if model.group:
        _draw_selection(ui, row, model, model.group)
    else:
        _draw_groups(ui, row, model)


def _draw_waves(ui: Ui, row: Rect, model: EditorModel) -> None:
    """Draw a button for each wave near the chosen one, which has the counter of its turn instead."""
    heading(ui, "Waves", (row.x + 2, row.centre[1]))
    waves, x = waves_of(model), row.x + 54
    fitting = int((row.width - 54 - 90 - 70) // (_WAVE_WIDTH + 5))
    first = max(0, min(waves.index(model.wave) - fitting // 2, len(waves) - fitting))
    for turn in waves[first : first + fitting]:
        words = f"Turn {turn}" if turn else "Start"
        tip = (
            f"These enemies arrive after the player's move {turn}." if turn else "These enemies are there at the start."
        )
        button = Button(f"Wave {turn}", partial(choose_wave, model, turn), tip=tip)
        place = Rect(x, row.y, _WAVE_WIDTH + (66 if turn and turn == model.wave else 0), row.height)
        if turn and turn == model.wave:
            steps = partial(_retime, model, turn - 1) if turn > 1 else None, partial(_retime, model, turn + 1)
            counter(ui, place, Button("Wave's turn", button.callback, tip=tip), words, steps, palette.GOLD)
        else:
            small_button(ui, place, button, words, is_on=turn == model.wave)
        x = place.right + 5
    add = partial(choose_wave, model, model.level.waves[-1] + _TURNS_BETWEEN_WAVES)
    tip = "Add a wave, and then paint the enemies that arrive in it."
    small_button(ui, Rect(x, row.y, 84, row.height), Button("New wave", add, "plus", tip=tip), "Wave")


def _retime(model: EditorModel, turn: int) -> None:
    """Move the chosen wave to a turn, or past it if another wave has that one."""
    step, groups = turn - model.wave, [group for group in model.level.groups if group.turn == model.wave]
    while turn in model.level.waves:
        turn += step
    if turn > 0:
        model.draw_on_board(lambda draft: draft.retime(groups, turn))
        model.wave = turn


def _draw_groups(ui: Ui, row: Rect, model: EditorModel) -> None:
    """Draw a button for each group of the chosen wave."""
    level = model.level
    groups = [group for group in level.groups if group.turn == model.wave]
    if not groups:
        words = "No enemy is in this wave yet. Choose one on the Paint tab, and click the board."
        ui.text(words, (row.x + 2, row.centre[1]), 14, palette.MUTED, room=row.width)
    groups = groups[: int(row.width // 40)]
    pitch = min(_GROUP_WIDTH + 5, (row.width + 5) / max(1, len(groups)))
    for index, group in enumerate(groups):
        place, (sprite, hue) = (
            Rect(row.x + index * pitch, row.y, pitch - 5, row.height),
            brushes.enemy_sprite(level, group.enemy),
        )
        tip = f"{capitalized(level.enemy_name(group.enemy))} ×{group.count}: {group.where}"
        ui.button_background(place, Button(f"Group {group.number}", partial(model.select, group), tip=tip))
        ui.picture(sprite, Rect(place.x + 2, place.y + 4, 32, 32), hue=hue)
        if place.width > 56:
            ui.text(f"×{group.count}", (place.x + 37, place.centre[1]), 14, weight="Bold", room=place.width - 36)
        if place.contains(ui.pointer):
            model.pointed = group.area


def _draw_selection(ui: Ui, row: Rect, model: EditorModel, group: Group) -> None:
    """Draw the selected group, with its count, its turn, and buttons for its zone and its type."""

    def set_count(count: int) -> None:
        if model.group is group:  # A stroke may have changed the groups since this frame was drawn.
            model.draw_on_board(lambda draft: draft.set_count(group, count))

    def set_turn(turn: int) -> None:
        if model.group is group:
            model.draw_on_board(lambda draft: draft.retime([group], turn))
            model.wave = turn

    sprite, hue = brushes.enemy_sprite(model.level, group.enemy)
    form, x, y = partial(model.show_key, ("spawn", str(group.number))), row.right - 392, row.y + 4
    ui.picture(sprite, Rect(row.x, row.y, 40, 40), hue=hue)
    name, room = capitalized(model.level.enemy_name(group.enemy)), x - row.x - 50
    ui.text(name, (row.x + 46, row.y + 12), 16, palette.GOLD, "Bold", room=room)
    ui.text(f"{'on' if group.is_exact else 'in'} {group.where}", (row.x + 46, row.y + 30), 13, palette.MUTED, room=room)
    fewer = partial(set_count, group.count - 1) if group.count > 1 else None
    steps = fewer, partial(set_count, group.count + 1)
    counter(ui, Rect(x, y, 112, 32), Button("Count", form, tip="How many there are."), f"×{group.count}", steps)
    sooner = partial(set_turn, group.turn - 1) if group.turn else None
    words, steps = f"Turn {group.turn}" if group.turn else "Start", (sooner, partial(set_turn, group.turn + 1))
    counter(ui, Rect(x + 120, y, 134, 32), Button("Arrival", form, tip="When they arrive."), words, steps)
    buttons = [
        Button("Redraw the zone", partial(model.choose, Brush(Tool.ZONE)), "zone", tip="Redraw where they may appear."),
        Button(
            "Edit the type",
            partial(model.show_key, ("enemy", group.enemy)),
            "pencil",
            tip="Change its numbers and abilities.",
        ),
        Button("Remove the group", partial(set_count, 0), "trash", tip="Remove them."),
    ]
    for place, button in zip(Rect(x + 262, y, 130, 32).columns(3, 5), buttons, strict=True):
        small_button(ui, place, button, "", is_on=button.icon == "zone" and model.brush.tool is Tool.ZONE)
