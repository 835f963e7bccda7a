"""The popups over the campaign map: a new recruit or relic, the ending, and the progress of compiling a stage."""

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.view import BoardInfo, Relic
from rogueboard.systems.board.wording import pluralize, with_article

_WIDTH = 540


def draw_recruit(ui: Ui, cast: BoardInfo, name: str, close: Callback) -> None:
    """Draw the popup that introduces a character who has joined the party."""
    character = cast.characters[name]
    ui.begin_modal(0.65)
    card = InfoCard.of_character(character, cast)
    height = card.height(ui, _WIDTH - 52, 480)
    room = ui.card(Rect.around(ui.whole.centre, _WIDTH, height + 216), palette.PURPLE)
    ui.text(
        f"{character.name} joins you", (room.centre[0], room.y + 16), 34, palette.GOLD, "Black", 0.5, room=room.width
    )
    words = f"She can come along in place of {with_article(character.piece)} of yours."
    ui.text(words, (room.centre[0], room.y + 56), 17, palette.MUTED, align=0.5, room=room.width)
    card.draw(ui, Rect(room.x, room.y + 88, room.width, height))
    ui.button(Rect(room.x, room.bottom - 50, room.width, 50), Button("Welcome her", close, primary=True))


def draw_relic(ui: Ui, relic: Relic, close: Callback) -> None:
    """Draw the popup that shows a relic which has been won."""
    words = relic.description
    ui.begin_modal(0.65)
    height = len(ui.wrap(words, 18, _WIDTH - 52)) * 18 * LINE_HEIGHT
    room = ui.card(Rect.around(ui.whole.centre, _WIDTH, height + 330), palette.GOLD)
    middle = room.centre[0]
    ui.picture(assets.relic_sprite(relic.look), Rect.around((middle, room.y + 48), 96))
    ui.text(relic.title, (middle, room.y + 126), 34, palette.GOLD, "Black", 0.5, room=room.width)
    ui.text("This relic is yours in every stage to come.", (middle, room.y + 166), 17, palette.MUTED, align=0.5)
    ui.paragraph(words, Rect(room.x, room.y + 196, room.width, height + 4), 18, align=0.5)
    ui.button(Rect(room.x, room.bottom - 50, room.width, 50), Button("Take it", close, primary=True))


def draw_finale(ui: Ui, campaign: Campaign, close: Callback) -> None:
    """Draw the popup that ends a won campaign, with its totals."""
    scenario, ledger = campaign.scenario, campaign.ledger
    ui.begin_modal(0.75)
    room = ui.card(Rect.around(ui.whole.centre, 720, 530), palette.GOLD)
    middle = room.centre[0]
    ui.picture("emblem", Rect.around((middle, room.y + 50), 110))
    ui.text("The campaign is won", (middle, room.y + 136), 44, palette.GOLD, "Black", 0.5)
    ui.paragraph(scenario.settings.campaign.ending, Rect(room.x, room.y + 176, room.width, 110), 19, align=0.5)
    names = campaign.recruits[::-1][:12]
    for place, name in enumerate(names):
        spot = middle + 54 * (place - (len(names) - 1) / 2), room.y + 318
        ui.picture(assets.character_portrait(name, scenario.cast), Rect.around(spot, 48))
    stars = sum(result.has_star for result in ledger.cleared.values())
    figures = pluralize(len(ledger.cleared), "stage"), pluralize(sum(ledger.attempts.values()), "attempt")
    words = "  ·  ".join([*figures, pluralize(stars, "star")])
    ui.text(words, (middle, room.y + 380), 17, palette.MUTED, align=0.5)
    ui.button(Rect.around((middle, room.bottom - 25), 280, 50), Button("Back to the map", close, primary=True))


def draw_compile_progress(ui: Ui, done: int, total: int) -> None:
    """Draw a progress bar while a stage's rules are compiled."""
    ui.begin_modal(0.6)
    room = ui.card(Rect.around(ui.whole.centre, 480, 116))
    ui.bar(Rect(room.x, room.y + 12, room.width, 8), done / total)
    words = "Getting this stage ready. This happens only once."
    ui.text(words, (room.centre[0], room.y + 46), 15, palette.MUTED, align=0.5)
