"""The briefing beside the campaign map: what a stage holds, who comes along, and its switches."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar, cast

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.campaign.stage_preview import draw_stage_preview, starting_units
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import StageOptions
from rogueboard.scenarios.campaign.state import describe_star
from rogueboard.scenarios.campaign.tutorial import SOULS_RUN_HINT
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.text.relic_text import describe_relic
from rogueboard.scenarios.text.tooltips import describe_in_full
from rogueboard.scenarios.view import BoardInfo, Unit
from rogueboard.systems.board.wording import pluralize

_CARD = 350

S = TypeVar("S", BoardScenario, RunScenario)


class BriefingPanel(ABC, Generic[S]):
    """Describes one stage, and holds the options that it will be played with. `refuse` shows why one is refused."""

    def __init__(self, campaign: Campaign, key: str, refuse: Callable[[str], object]) -> None:
        self.campaign, self.key, self._refuse = campaign, key, refuse
        self.table, self.stage_options = campaign.scenario.settings.stage[key], StageOptions()
        self._next_scenario = campaign.scenario.scenario(key, campaign.difficulty)
        self._set_options(campaign.initial_options(key))

    @property
    def _attempt(self) -> Game | Run | None:
        """The unfinished attempt at this stage, if there is one."""
        return self.campaign.current if self.campaign.ledger.stage == self.key else None

    @property
    def _scenario(self) -> S:
        """The unfinished attempt's scenario, which may have another difficulty, or else that of the next attempt."""
        return cast(S, self._attempt.scenario if self._attempt else self._next_scenario)

    def _set_options(self, options: StageOptions) -> None:
        """Use these options, unless the stage cannot be played with them."""
        try:
            self._next_scenario, _ = self.campaign.due(self.key, options)
        except ScenarioError as error:
            self._refuse(f"That cannot work here: {str(error).rpartition(': ')[2]}.")
        else:
            self.stage_options = options

    @abstractmethod
    def _draw_opponents(self, ui: Ui, room: Rect) -> float:
        """Draw what the player will face, from the top of `room`, and return the y at which it ends."""

    @abstractmethod
    def _draw_setup(self, ui: Ui, room: Rect) -> None:
        """Draw how the stage will begin, and the choices that change it."""

    def draw(self, ui: Ui, room: Rect) -> None:
        """Draw the stage's title, story and opponents, its result or recruits, and its setup."""
        campaign, (x, y, width, _) = self.campaign, room
        route, title = campaign.scenario.route, self.table.title or self.key
        ui.text(f"STAGE {route.index(self.key) + 1} OF {len(route)}", (x, y + 6), 13, palette.GOLD, "Bold")
        ui.text(title, (x, y + 34), 28 if ui.measure(title, 28, "Bold") < width else 19, weight="Bold", room=width)
        story = self.table.story or self._scenario.settings.description
        y += 68 + ui.paragraph(story, Rect(x, y + 58, width, 130), 16 if len(story) < 220 else 14, palette.MUTED)
        y = self._draw_opponents(ui, Rect(x, y, width, 0))
        if result := campaign.ledger.cleared.get(self.key):
            figures = f" in {pluralize(result.turns, 'move')}, {pluralize(result.pieces_lost, 'piece')} lost"
            words = f"Cleared on {result.difficulty.title()}{figures if result.turns else ''}"
            ui.text(words, (x, y + 10), 15, palette.GREEN, "SemiBold", room=width)
            if result.turns:
                ui.tip(
                    Rect(x, y, width, 20), describe_star(campaign.scenario.star_losses(self.key, campaign.difficulty))
                )
        elif self.table.recruits:
            cast = campaign.scenario.cast
            ui.picture(assets.character_portrait(self.table.recruits[0], cast), Rect(x, y - 3, 28, 28))
            names = " and ".join(cast.characters[name].name for name in self.table.recruits)
            ui.text(
                f"Win, and {names} will join you.", (x + 36, y + 11), 16, palette.PURPLE, "SemiBold", room=width - 36
            )
        if result or self.table.recruits:
            y += 34
        if self.table.relics and not result:
            relics = [campaign.scenario.relic(name) for name in self.table.relics]
            ui.picture(assets.relic_sprite(relics[0].look), Rect(x, y - 5, 28, 28))
            words = f"{' and '.join(relic.title for relic in relics)} will be yours."
            ui.text(words, (x + 36, y + 9), 16, palette.GOLD, "SemiBold", room=width - 36)
            ui.tip(Rect(x, y - 5, width, 28), " ".join(relic.description for relic in relics))
            y += 30
        self._draw_setup(ui, Rect(x, y, width, room.bottom - y))


class RunBriefing(BriefingPanel[RunScenario]):
    """The briefing of a Souls run."""

    def _draw_opponents(self, ui: Ui, room: Rect) -> float:
        ui.text(SOULS_RUN_HINT.title, (room.x, room.y + 12), 18, palette.GOLD, "Bold")
        return room.y + 40 + ui.paragraph(SOULS_RUN_HINT.text, Rect(room.x, room.y + 28, room.width, 200), 16)

    def _draw_setup(self, ui: Ui, room: Rect) -> None:
        """Draw nothing, as a run has no options."""


class BoardBriefing(BriefingPanel[BoardScenario]):
    """The briefing of a board: its opponents, a small picture of it, the party and the switches."""

    def units(self) -> list[Unit]:
        """Return the units of the unfinished attempt, or else those that the next attempt will begin with."""
        if self._attempt:
            return list(cast(Game, self._attempt).scene().units.values())
        return starting_units(self._scenario, self.campaign.next_seed(self.key), self.campaign.index)

    def _who_fits(self, *names: str) -> tuple[str, ...]:
        """Return those of these characters for whom the army has a place. Earlier names have priority."""
        return tuple(self.campaign.scenario.places(self.key, self.campaign.difficulty, names))

    def _toggle_recruit(self, name: str) -> None:
        """Add a character to the party, or remove her. If it is full, whoever was picked longest ago stays behind."""
        others = tuple(other for other in self.stage_options.party if other != name)
        party = others if name in self.stage_options.party else self._who_fits(name, *others)
        self._set_options(replace(self.stage_options, party=party, spells=bool(party)))

    def _toggle_spells(self) -> None:
        """Switch the stage's spells option on or off."""
        options = self.stage_options
        self._set_options(self.campaign.stage_options(self.key, spells=not options.spells, duels=options.duels))

    def _toggle_duels(self) -> None:
        """Switch the stage's duels option on or off."""
        self._set_options(replace(self.stage_options, duels=not self.stage_options.duels))

    def _draw_setup(self, ui: Ui, room: Rect) -> None:
        """Draw the stage's preview, and its party and switches if they can still be chosen."""
        can_choose = self.campaign.is_open(self.key) and self.campaign.ledger.stage != self.key
        end = self._draw_choices(ui, room) if can_choose else room.bottom
        draw_stage_preview(ui, self._scenario.stage, self.units, room._replace(height=end - room.y - 10))

    def draw(self, ui: Ui, room: Rect) -> None:
        """Draw the briefing, with the relics that the player holds in this stage at its top right."""
        super().draw(ui, room)
        for place, relic in enumerate(reversed(self._scenario.stage.relics[:7])):
            spot = Rect(room.right - 28 - 31 * place, room.y - 10, 28, 28)
            ui.picture(assets.relic_sprite(relic.look), spot, alpha=0.3 if relic.sleeps else 1)
            ui.focusable_tip(spot, relic.title, describe_relic(self._scenario.stage, relic))

    def _draw_opponents(self, ui: Ui, room: Rect) -> float:
        return draw_goal_and_opponents(ui, self._scenario.first_goal, self._scenario.stage, room)

    def _draw_choices(self, ui: Ui, room: Rect) -> float:
        """Draw the party and the switches at the bottom of `room`, and return the y at which they begin."""
        options, switches = self.stage_options, Rect(room.x, room.bottom - 42, room.width, 42).columns(2, 8)
        top = self._draw_party(ui, room._replace(height=room.height - 50))
        who = (
            "Your recruits come along."
            if self._who_fits(*self.campaign.recruits)
            else "Characters are drawn at random."
        )
        spells = Button("Spells", self._toggle_spells, "spell", tip=f"With spells, some pieces have powers. {who}")
        ui.switch(switches[0], spells, options.spells)
        duels = Button("Duels", self._toggle_duels, "duel", tip="With duels, a capture is fought out in real time.")
        ui.switch(switches[1], duels, options.duels)
        return top

    def _draw_party(self, ui: Ui, room: Rect) -> float:
        """Draw a button for each recruit at the bottom of `room`, and return the y at which they begin."""
        scenario, party = self.campaign.scenario, self.stage_options.party
        names = [name for key in self.campaign.cleared for name in scenario.settings.stage[key].recruits]
        if not names:
            return room.bottom
        columns = next(
            n for n in range(6, 99) if math.ceil(len(names) / n) * room.width / n <= max(30, room.height - 28)
        )
        pitch = (room.width + 6) / columns
        top = room.bottom - math.ceil(len(names) / columns) * pitch
        ui.text("Who comes along?", (room.x, top - 17), 17, weight="Bold")
        ui.text(f"{len(party)} of {self.table.party}", (room.right, top - 16), 15, palette.MUTED, "SemiBold", 1)
        for number, name in enumerate(names):
            row, column = divmod(number, columns)
            chip, character = (
                Rect(room.x + column * pitch, top + row * pitch, pitch - 6, pitch - 6),
                scenario.cast.characters[name],
            )
            fits = bool(self._who_fits(name))
            lacking = partial(self._refuse, f"This army has no {character.piece} for {character.name} to be.")
            ui.button_background(
                chip, Button(character.name, partial(self._toggle_recruit, name) if fits else lacking), palette.NIGHT
            )
            alpha = 1 if name in party else 0.5 if fits else 0.15
            ui.picture(assets.character_portrait(name, scenario.cast), chip.inset(4), alpha=alpha)
            if name in party:
                ui.disc((chip.right - 7, chip.bottom - 7), 18, palette.GREEN)
                ui.picture("icon-check", Rect.around((chip.right - 7, chip.bottom - 7), 12), palette.INK)
            if ui.focus == character.name or (chip.contains(ui.pointer) and not ui.focus):
                card = InfoCard.of_character(character, scenario.cast)
                height = card.height(ui, _CARD, 480)
                card.draw(ui, Rect(room.x - _CARD - 36, min(chip.y, ui.whole.bottom - height - 14), _CARD, height))
        return top - 28


def draw_goal_and_opponents(ui: Ui, goal: str, stage: BoardInfo, room: Rect) -> float:
    """Draw a board's goal and a tile for each opponent, cheat and terrain, and return the y at which they end."""
    x, y, width, _ = room
    ui.picture("icon-flag", Rect(x, y + 1, 18, 18), palette.GOLD)
    y += ui.paragraph(goal, Rect(x + 26, y, width - 26, 46), 16, palette.GOLD, "SemiBold") + 10
    shown = list(_features(stage))[:9]
    side = min(52, (width + 4) / max(1, len(shown)) - 4)
    for place, ((picture, hue), (heading, words)) in enumerate(shown):
        tile = Rect(x + place * (side + 4), y, side, side)
        ui.tile(tile, picture, hue)
        ui.focusable_tip(tile, heading, words)
    return y + side + 12


def _features(stage: BoardInfo) -> Iterator[tuple[tuple[str, int], tuple[str, str]]]:
    """Yield the sprite and hue, and the heading and text, of each opponent, cheat and terrain on a board."""
    if stage.boss:
        yield (assets.boss_sprite(stage.boss), 0), (stage.boss.name, stage.description)
        for cheat in stage.boss.cheats:
            sprite = assets.own_cheat_sprite(cheat.key, stage) or cheat_overlay.cheat_icon(cheat.key)
            yield (sprite, 0), (cheat.title, cheat.rule)
    elif stage.is_chess and not stage.enemies:
        yield ("black-king", 0), ("Black's army", stage.description)
    for name, kind in stage.enemies.items():
        words = f"{kind.hp} HP. {describe_in_full(stage, kind, f'enemy.{name}')}"
        yield assets.enemy_sprite(name, kind.look), (stage.kind_name(name).title(), words)
    for key, terrain in stage.terrain.items():
        words = describe_in_full(stage, terrain, f"terrain.{key}")
        yield (assets.terrain_sprite(key, terrain), 0), (terrain.name.title(), words)
