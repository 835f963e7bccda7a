"""The popup after a battle, which says what it cost and offers the rewards."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect, lerp
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.rogue.army_bar import soldier_sprite
from rogueboard.scenarios.app.rogue import wording
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import Battle
from rogueboard.scenarios.rogue.view import Offer, RogueView
from rogueboard.scenarios.text.tooltips import Tooltip

DEAL_SECONDS = 0.7  # No card can be taken sooner, so the click that closed the battle cannot take one.

_KIND_COLOURS = {"pieces": palette.STEEL, "character": palette.PURPLE, "relic": palette.GOLD}
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 350, 420, 22
_RISE_SECONDS, _FLIGHT_SECONDS = 0.3, 0.5


def _offer_sprites(scenario: RogueScenario, offer: Offer) -> list[str]:
    """Return the pictures of a reward: one for each of its pieces, or its character's or relic's."""
    if offer.kind == "relic":
        return [assets.relic_sprite(scenario.relics[offer.items[0]].look)]
    if offer.kind == "character":
        return [assets.character_portrait(offer.items[0], scenario.cast)]
    return [assets.kind_sprite(kind, "white", scenario.cast) for kind in offer.items]


class Flight:
    """The picture of a reward that has been taken, on its way from its card to the army's bar."""

    def __init__(self, scenario: RogueScenario, offer: Offer, card: Rect) -> None:
        self._sprite, self._start = _offer_sprites(scenario, offer)[0], (card.centre[0], card.y + 92)
        self._across, self._seconds = 0.66 if offer.kind == "relic" else 0.4, 0.0

    def advance(self, seconds: float) -> bool:
        """Let time pass, and return whether the picture is still on its way."""
        self._seconds += seconds
        return self._seconds < _FLIGHT_SECONDS

    def draw(self, ui: Ui, bar: Rect) -> None:
        """Draw the picture, which shrinks as it nears the bar."""
        share = (self._seconds / _FLIGHT_SECONDS) ** 2
        centre = lerp(self._start, (bar.x + self._across * bar.width, bar.centre[1] + 10), share)
        ui.put(ui.art(self._sprite, 100, 100), Rect.around(centre, 130 - 90 * share))


def draw_reward_popup(
    ui: Ui,
    room: Rect,
    scenario: RogueScenario,
    view: RogueView,
    seconds: float,
    take: Callable[[Offer, Rect], object],
    go_on: Callback,
) -> None:
    """Draw the last battle's result and a card for each offer, `seconds` after the popup opened."""
    battle, middle = view.battles[-1], room.centre[0]
    top = room.y + 34 if view.offers else room.centre[1] - 130
    heading = wording.battle_heading(battle, view.nodes[battle.node].is_boss)
    ui.text(heading, (middle, top), 40, palette.GOLD if battle.result == "won" else palette.ROSE, "Black", 0.5)
    _draw_aftermath(ui, Rect(room.x + 60, top + 32, room.width - 120, 48), scenario, battle)
    if not view.offers:
        words = "" if battle.result == "won" else wording.describe_withdrawal(battle)
        ui.text(words, (middle, top + 110), 18, palette.MUTED, align=0.5)
        ui.button(Rect.around((middle, top + 180), 240, 52), Button("Go on", go_on, "next", primary=True))
        return
    question = "Choose your reward" if view.picks == 1 else f"Choose {view.picks} rewards"
    if view.picks == 1 and len(view.offers) < len(view.nodes[battle.node].rewards):
        question = "Choose one more"
    ui.text(question, (middle, top + 104), 22, weight="Bold", align=0.5)
    count = len(view.offers)
    width = min(room.width - 40, count * (_CARD_WIDTH + _GAP) - _GAP)
    row = Rect(middle - width / 2, top + 136, width, _CARD_HEIGHT)
    for number, (place, offer) in enumerate(zip(row.columns(count, _GAP), view.offers, strict=True)):
        risen = min(1.0, (seconds - number * (DEAL_SECONDS - _RISE_SECONDS) / count) / _RISE_SECONDS)
        if risen > 0:
            callback = partial(take, offer, place) if seconds >= DEAL_SECONDS else None
            place = place._replace(y=place.y + 60 * (1 - risen) ** 3)
            button = Button(offer.title, callback, key=f"_{number + 1}")
            _draw_offer(ui, place, scenario, offer, wording.describe_kin(scenario, offer, view.relics), button)
    ui.button(Rect.around((middle, row.bottom + 34), 180, 38), Button("Take nothing", go_on))
    prices = Rect(row.x, row.bottom + 15, row.width / 2 - 110, 42)
    ui.paragraph(wording.explain_prices(scenario, view.offers), prices, 15, palette.PAPER)


def _draw_aftermath(ui: Ui, row: Rect, scenario: RogueScenario, battle: Battle) -> None:
    """Draw the faces of those who were lost, beside the sentences on what happened to the army."""
    words, lost = " ".join(wording.describe_aftermath(battle)), battle.lost[:6]
    faces = 40 * len(lost) + (8 if lost else 0)
    width = min(row.width - faces, ui.measure(words, 18) + 4)
    left = row.centre[0] - (faces + width) / 2
    for place, soldier in enumerate(lost):
        chip = Rect(left + 40 * place, row.y, 36, 36)
        ui.box(chip, palette.RAISED, radius=6)
        ui.picture(soldier_sprite(soldier, scenario.cast), chip.inset(2), alpha=0.6)
        ui.picture("icon-close", Rect(chip.right - 16, chip.bottom - 16, 18, 18), palette.RED)
    ui.paragraph(words, Rect(left + faces, row.y + 6, width, row.height), 18, palette.ROSE if lost else palette.GREEN)


def _draw_offer(ui: Ui, card: Rect, scenario: RogueScenario, offer: Offer, kin: str, button: Button) -> None:
    """Draw a reward's card as a button. `kin` says which of the player's relics it goes well with."""
    colour = _KIND_COLOURS[offer.kind]
    is_lit = bool(button.callback) and (ui.focus == button.label or card.contains(ui.pointer))
    ui.buttons.append((card, button))
    if is_lit and not ui.reduced_motion:
        card = card._replace(y=card.y - 8)
    ui.box(card.inset(-4 if is_lit else -2), palette.WHITE if is_lit else colour, radius=18, hollow=True)
    ui.box(card, palette.RAISED if is_lit else palette.PANEL, radius=15)
    inner, middle = card.inset(18), card.centre[0]
    ui.text(offer.kind.upper(), (inner.x, inner.y + 6), 13, colour, "Bold")
    ui.text(button.key.lstrip("_"), (inner.right, inner.y + 6), 15, palette.MUTED, "Bold", 1)
    ui.picture("glow", Rect.around((middle, inner.y + 74), 170), colour, 0.75 if is_lit else 0.4)
    sprites = _offer_sprites(scenario, offer)
    pitch = min(74, (inner.width - 100) / max(1, len(sprites) - 1))
    for place, sprite in enumerate(sprites):
        ui.picture(sprite, Rect.around((middle + pitch * (place - (len(sprites) - 1) / 2), inner.y + 74), 100))
    size = 24 if ui.measure(offer.title, 24, "Bold") <= inner.width else 18
    ui.text(offer.title, (middle, inner.y + 148), size, weight="Bold", align=0.5, room=inner.width)
    body = Rect(inner.x, inner.y + 172, inner.width, inner.height - 168)
    for note, ink in (wording.offer_note(scenario, offer), palette.AMBER), (kin, palette.GREEN):
        if note:
            height = 20 * min(3, len(ui.wrap(note, 15, body.width, "SemiBold")))
            ui.paragraph(note, body._replace(y=body.bottom - height, height=height), 15, ink, "SemiBold", 0.5)
            body = body._replace(height=body.height - height - 4)
    _draw_description(ui, body, wording.describe_offer(scenario, offer), colour)


def _draw_description(ui: Ui, room: Rect, about: Tooltip, colour: palette.Colour) -> None:
    """Draw a reward's text and entries, in the largest font at which they fit."""
    parts = [(about.text, palette.PAPER, "Medium")]
    for entry in about.entries:
        parts += [(entry.title, colour, "Bold"), (entry.text, palette.PAPER, "Medium")]

    def height(size: int) -> float:
        lines = sum(len(ui.wrap(words, size, room.width, weight)) for words, _, weight in parts)
        return lines * size * LINE_HEIGHT + 6 * len(about.entries)

    size, y = next((size for size in (18, 16, 15, 14, 13, 12) if height(size) <= room.height), 11), room.y
    for words, ink, weight in parts:
        y += 6 if weight == "Bold" else 0
        y += ui.paragraph(words, Rect(room.x, y, room.width, room.bottom - y + 1), size, ink, weight, 0.5)
