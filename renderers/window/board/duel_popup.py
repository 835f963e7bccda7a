"""The popup that announces a capture's duel and asks whether to fight it."""

from collections.abc import Sequence

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.arena.capture_duel_screen import (
    WIPE_SECONDS,
    CaptureDuelScreen,
    ChampionDuelScreen,
    draw_wipe,
)
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.rects import Rect, lerp
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.boss.skins import boss_skin
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import AUTO
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.view import Unit
from rogueboard.systems.board.geometry import tile_xy

_SIZE = 500, 244
_AUTO_RESOLVE_SECONDS = 2.5  # How long a duel between bots waits for the player to choose Watch


def place_card(port: Rect, tiles: Sequence[Rect]) -> Rect:
    """Return the popup's place that covers fewest of the two `tiles`, preferring the board's far edge."""
    width, height = _SIZE
    _, y = lerp(tiles[0].centre, tiles[1].centre, 0.5)
    area = port.inset(8)
    tops = [area.y, area.bottom - height]
    if y <= port.centre[1]:
        tops.reverse()
    places = [Rect(port.centre[0] - width / 2, top, *_SIZE) for top in tops]
    places += [Rect(left, top, *_SIZE) for left in (area.x, area.right - width) for top in tops]
    places += [Rect(port.centre[0] - width / 2, min(max(y - height / 2, area.y), area.bottom - height), *_SIZE)]
    return min(places, key=lambda place: sum(place.inset(-16).contains(tile.centre) for tile in tiles))


class DuelPopup:
    """Shows one pending duel's odds, then opens its screen or calls `settle` to resolve it automatically."""

    def __init__(self, host: ScreenHost, game: Game, view: BoardView, settle: Callback, autosave: Autosave) -> None:
        question, duel = view.scene.status.question, game.duel
        assert question and question.target and duel
        self.host, self.view, self.duel, self._settle = host, view, duel, settle
        self.attacker, self.defender = (view.scene.occupants[tile_xy(t)] for t in (question.tile, question.target))
        self.odds = round(100 * (game.odds(AUTO) or 0)) / 100  # Rounded first, or 85.5% and 14.5% would add up to 101%
        self._has_human = HUMAN in duel.seats.values()
        self._autosave, self._waited = autosave, 0.0
        self._closing: float | None = None  # Seconds since the wipe began

    @property
    def stake(self) -> str:
        """The popup's headline: who attacks whom, and where."""
        attacker, name_of = self.attacker, self.view.scene.name_of
        plain = attacker.hp is None and not attacker.character
        who = f"{attacker.side}'s {attacker.kind}" if plain else name_of(attacker)
        return f"{who[0].upper()}{who[1:]} attacks {name_of(self.defender)} on {self.defender.tile}"

    @property
    def terms(self) -> str:
        """The caption under the odds."""
        if boss := self.duel.ring.boss:
            return f"{boss.name} steps in"
        hits_only = self.attacker.hp is not None or self.defender.hp is not None
        return "A win is one hit on the enemy" if hits_only else "Odds if the computer fights for both"

    @property
    def closing(self) -> bool:
        """Whether the wipe to the duel's screen is running."""
        return self._closing is not None

    def update(self, seconds: float) -> None:
        """Resolve a duel that is over or that nobody watches, or advance the wipe and then open the duel."""
        self._waited += seconds
        if self._closing is None:
            if self.duel.outcome or (not self._has_human and self._waited > _AUTO_RESOLVE_SECONDS):
                self._settle()
        elif self._closing < WIPE_SECONDS:
            self._closing += seconds
        else:
            screen = ChampionDuelScreen if self.duel.ring.boss else CaptureDuelScreen
            self.host.push_screen(screen(self.host, self.duel, self.stake, self._settle, self._autosave))
            self._closing = None

    def _start_wipe(self) -> None:
        """Start the closing transition, with its sound."""
        self._closing = 0.0
        self.host.sound_player.play("swing")

    def draw(self, ui: Ui) -> None:
        """Outline the two units' tiles, and draw the popup's card or its closing wipe."""
        camera = self.view.camera
        tiles = [camera.rect(unit.x, unit.y) for unit in (self.attacker, self.defender)]
        for tile in tiles:
            ui.frame(tile, palette.RED, 4)
        if self._closing is not None:
            ui.begin_modal(0)
            draw_wipe(ui, self._closing / WIPE_SECONDS)
            return
        area = ui.card(place_card(camera.port, tiles), palette.RED).inset(-6)
        ui.text(self.stake, (area.centre[0], area.y + 10), 21, weight="Bold", align=0.5, room=area.width)
        bar = Rect(area.x + 104, area.y + 88, area.width - 208, 12)
        self._draw_fighter(ui, self.attacker, self.odds, bar, 0)
        self._draw_fighter(ui, self.defender, 1 - self.odds, bar, 1)
        ui.text(self.terms, (bar.centre[0], bar.bottom + 16), 14, palette.MUTED, align=0.5, room=bar.width)
        skip = Button("Auto-resolve" if self._has_human else "Skip", self._settle, "dice", "X")
        enter = Button("Fight" if self._has_human else "Watch", self._start_wipe, "duel", primary=True)
        ui.row(Rect(area.x, area.bottom - 50, area.width, 50), [skip, enter])

    def _draw_fighter(self, ui: Ui, unit: Unit, odds: float, bar: Rect, right: int) -> None:
        """Draw one fighter's portrait and share of the odds bar. `right` is 0 at the left end and 1 at the right."""
        edge, colour = bar.right if right else bar.x, SIDE_COLOURS.get(unit.side, palette.GOLD)
        portrait = Rect.around((edge + (56 if right else -56), bar.y - 4), 92)
        ui.box(portrait, palette.STONE)
        if unit.champion and (boss := self.duel.ring.boss):
            ui.picture(boss_skin(boss.look).phase_skin(1).body.name, portrait)
        else:
            name, hue = assets.unit_portrait(unit, self.view.scene.stage)
            ui.picture(name, portrait, hue=hue)
        ui.fill(Rect(edge - right * odds * bar.width, bar.y, odds * bar.width, bar.height), colour)
        ui.text(f"{odds:.0%}", (edge, bar.y - 24), 30, colour, "Black", right)
