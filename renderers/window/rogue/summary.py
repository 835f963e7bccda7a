"""Draws the summary of a finished run."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.rogue.army_bar import Pointed, army_cards, draw_cards, relic_card, soldier_card
from rogueboard.scenarios.app.rogue import wording
from rogueboard.scenarios.app.rogue.records import RunRecord
from rogueboard.scenarios.view import BoardInfo

SUMMARY_HEIGHT = 480


def draw_figures(ui: Ui, row: Rect, figures: dict[str, str]) -> None:
    """Draw a box for each figure, with its label under it."""
    for place, (label, figure) in zip(row.columns(len(figures), 8), figures.items(), strict=True):
        middle, room = place.centre[0], place.width - 8
        ui.box(place, palette.NIGHT)
        ui.text(figure, (middle, place.centre[1] - 10), 24, weight="Bold", align=0.5, room=room)
        ui.text(label, (middle, place.centre[1] + 17), 13, palette.MUTED, align=0.5, room=room)


def draw_summary(ui: Ui, room: Rect, record: RunRecord, cast: BoardInfo) -> Pointed | None:
    """Draw how a run ended, its figures, army, losses, relics and seed. Return the picture that is pointed at."""
    x, y, width, _ = room
    middle, colour = room.centre[0], palette.GOLD if record.is_won else palette.ROSE
    ui.text(wording.summary_heading(record), (middle, y + 16), 40, colour, "Black", 0.5)
    where = f"{wording.how_far(record)}  ·  {wording.record_origin(record)}"
    ui.text(where, (middle, y + 52), 15, palette.MUTED, align=0.5, room=width)
    ui.paragraph(record.ending, Rect(x, y + 72, width, 50), 18, align=0.5)
    if record.beaten:
        words = "  ·  ".join(record.beaten)
        badge = Rect.around((middle, y + 140), min(width, ui.measure(words, 17, "Bold") + 62), 30)
        ui.box(badge, palette.GOLD, radius=15)
        ui.picture("map-star", Rect(badge.x + 8, badge.y + 2, 26, 26))
        ui.text(words, (badge.x + 42, badge.centre[1]), 17, palette.INK, "Bold", room=badge.width - 50)
    else:
        ui.text(wording.summary_note(record), (middle, y + 140), 15, palette.AMBER, align=0.5, room=width)
    draw_figures(ui, Rect(x, y + 168, width, 68), wording.summary_figures(record))
    rows = {
        "ARMY": army_cards(record.army, cast),
        "RELICS": [relic_card(relic.title, relic.description, relic.look) for relic in record.relics],
        "FALLEN": [soldier_card(soldier, cast) for soldier in record.fallen[-24:]],
    }
    pointed = None
    for number, (label, cards) in enumerate(rows.items()):
        row = Rect(x + 72, y + 254 + 56 * number, width - 72, 46)
        ui.text(label, (x, row.centre[1]), 13, palette.MUTED, "Bold")
        if not cards:
            ui.text("You had none." if label == "RELICS" else "Nobody.", (row.x, row.centre[1]), 15, palette.MUTED)
        pointed = draw_cards(ui, row, cards, alpha=0.55 if label == "FALLEN" else 1) or pointed
    if record.id:
        ui.text("A friend can play this run with:", (middle, y + 436), 14, palette.MUTED, align=0.5)
    seed = wording.share_command(record) if record.id else f"Seed {record.seed}"
    ui.text(seed, (middle, y + 459), 17, weight="SemiBold", align=0.5, room=width)
    return pointed
