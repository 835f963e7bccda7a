"""Draws a run's soldiers and relics as rows of pictures, each with its card."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.scenarios.app.rogue.wording import describe_relic
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import KING, Soldier
from rogueboard.scenarios.rogue.view import RogueView
from rogueboard.scenarios.text.tooltips import Tooltip, describe_piece
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.wording import capitalize_first, pluralize

BAR_HEIGHT = 88

_CARD_WIDTH, _GAP = 340, 4

Pointed = tuple[Rect, InfoCard]  # A picture that has the pointer or the focus, and its card


def soldier_sprite(soldier: Soldier, cast: BoardInfo) -> str:
    """Return a soldier's face, or else its piece."""
    if soldier.character:
        return assets.character_portrait(soldier.character, cast)
    return assets.kind_sprite(soldier.piece, "white", cast)


def soldier_card(soldier: Soldier, cast: BoardInfo) -> InfoCard:
    """Return a soldier's card."""
    if character := cast.characters.get(soldier.character or ""):
        card = InfoCard.of_character(character, cast)
        if character.piece == soldier.piece:
            return card
        return replace(card, about=replace(card.about, text=f"She has been promoted to a {soldier.piece}."))
    words = describe_piece(cast, soldier.piece)
    if soldier.piece == KING:
        words += " If he falls, the run is over."
    elif soldier.boards:
        words += f" It has come through {pluralize(soldier.boards, 'battle')}."
    return InfoCard(Tooltip(capitalize_first(soldier.label), words), soldier_sprite(soldier, cast))


def army_cards(army: Iterable[Soldier], cast: BoardInfo) -> list[InfoCard]:
    """Return the soldiers' cards: the king's, the characters', and then the plain pieces' by kind."""
    ranks = {kind: rank for rank, kind in enumerate(cast.piece_letters)}
    order = sorted(army, key=lambda each: (each.piece != KING, not each.character, -ranks.get(each.piece, 0)))
    return [soldier_card(soldier, cast) for soldier in order]


def relic_card(title: str, description: str, look: str) -> InfoCard:
    """Return a relic's card."""
    return InfoCard(Tooltip(title, description), assets.relic_sprite(look))


def draw_cards(
    ui: Ui, row: Rect, cards: Sequence[InfoCard], new: Collection[str] = (), alpha: float = 1.0
) -> Pointed | None:
    """Draw the cards' pictures along the row, and return the one that is pointed at. `new` titles get a gold rim."""
    side, pointed = min(row.height, (row.width + _GAP) / max(1, len(cards)) - _GAP), None
    for place, card in enumerate(cards):
        chip, label = Rect(row.x + place * (side + _GAP), row.centre[1] - side / 2, side, side), card.about.title
        ui.buttons.append((chip, Button(label, lambda: None)))
        if ui.focus == label or label in new:
            ui.box(chip.inset(-2), palette.WHITE if ui.focus == label else palette.GOLD, radius=side / 6)
        ui.box(chip, palette.LIT, radius=side / 7)
        ui.picture(card.picture, chip.inset(2), alpha=alpha)
        if ui.focus == label or (chip.contains(ui.pointer) and not ui.focus):
            pointed = chip, card
    return pointed


def draw_pointed(ui: Ui, pointed: Pointed | None) -> None:
    """Draw the card of the picture that is pointed at, under it or else above. Call this last."""
    if pointed:
        chip, card = pointed
        height = card.height(ui, _CARD_WIDTH, 420)
        top = chip.bottom + 12 if chip.bottom + 20 + height < ui.whole.bottom else chip.y - 12 - height
        card.draw(ui, Rect(chip.x - 12, top, _CARD_WIDTH, height).clamped_to(ui.whole.inset(8)))


def draw_army_bar(ui: Ui, bar: Rect, scenario: RogueScenario, view: RogueView, new: Collection[str]) -> Pointed | None:
    """Draw the army and the relics side by side on a panel, and return the picture that is pointed at."""
    ui.box(bar, palette.PANEL, radius=12)
    inner = bar.inset(12)
    left = inner._replace(width=0.58 * inner.width - 16)
    right = inner._replace(x=left.right + 16, width=0.42 * inner.width)
    ui.text(f"YOUR ARMY: {len(view.army)} OF {view.room}", (left.x, left.y + 5), 13, palette.MUTED, "Bold")
    ui.text("YOUR RELICS", (right.x, right.y + 5), 13, palette.MUTED, "Bold")
    rows = [part._replace(y=part.y + 20, height=part.height - 20) for part in (left, right)]
    if not view.relics:
        ui.text("You have none yet.", (right.x, rows[1].centre[1]), 15, palette.MUTED, alpha=0.7)
    soldier = draw_cards(ui, rows[0], army_cards(view.army, scenario.cast), new)
    relics = [relic_card(relic.title, describe_relic(scenario, relic), relic.look) for relic in view.relics]
    return draw_cards(ui, rows[1], relics, new) or soldier
