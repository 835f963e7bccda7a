"""`DuelScenario`: the checked settings and the rules of a single fight."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from rogueboard.ecs import scheduler, snapshots
from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress, link
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena import extract
from rogueboard.scenarios.arena.encounter import Encounter
from rogueboard.scenarios.arena.view import DuelInfo, Staging
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.duel.bots import loops
from rogueboard.systems.duel.bots.policy import duel_bots_seat
from rogueboard.systems.duel.builder import DuelBuilder, index_of_choice
from rogueboard.systems.duel.components import FPS, NO_BOT, BotSeat, DuelState, Team
from rogueboard.systems.duel.render_state import extract_render_state
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls import install as souls
from rogueboard.systems.souls.components import Loadout
from rogueboard.systems.souls.settings import SOULS_KEYS, SoulsSettings

DUEL_SIDES = SIDES[:2]
ENTRY_POINTS = (
    scheduler.reset_game,
    scheduler.advance,
    scheduler.step_system,
    scheduler.apply_action,
    choose_action,
    snapshots.digest,
    extract_render_state,
)

_BOARD_ONLY_KEYS = ("captures", "bots", "resolve", "persistent_wounds")


def _not_a_fighter(rated_bot: str, choices: Iterable[str]) -> str:
    """Return why a rated bot cannot take a seat in the arena."""
    return f"{rated_bot} plays only on a board, and cannot fight in the arena; the choices are {', '.join(choices)}"


class DuelScenario(ScenarioBase):
    """A single fight, between two pieces or against a Souls boss."""

    mode = "duel"
    settings: SoulsSettings
    default_bot = "average"
    reports_own_fights = False  # Whether its session tells the memory of each fight, so that no `Duel` need do so

    def _prepare(self, interpreted: bool) -> None:
        """Check the settings, fill in the default fighters and players, and lay out the world."""
        settings, duel = self.settings, self.settings.duel
        if board_keys := {"board", "army"} & settings.model_fields_set:
            raise SettingError(
                min(board_keys), "[souls], duel.white or duel.black makes this one fight, which has no board"
            )
        self.builder = DuelBuilder(settings)
        loops.install(self.builder)
        self.encounter: Encounter | None = None
        if "souls" in settings.model_fields_set:
            self._add_bosses()
        else:
            self.builder.add_spam_meters()
            duel.white, duel.black = duel.white or "pawn", duel.black or "pawn"
            settings.players.black = settings.players.black or self.default_bot
        index_of_choice("duel.stand_in", duel.stand_in, self.builder.duelists, "duelist")
        self.seats = {side: player for side, player in settings.players if player}
        for side, player in self.seats.items():
            if side not in DUEL_SIDES:
                raise SettingError(f"players.{side}", "a fight has only White and Black")
            players = [BOSS] if self.encounter and side == "black" else [HUMAN, *self.builder.duelists]
            if rating_of(player) and player not in players:
                raise SettingError(f"players.{side}", _not_a_fighter(player, players))
            index_of_choice(f"players.{side}", player, players, "player")
        self.layout = self.builder.layout(interpreted)

    def _add_bosses(self) -> None:
        """Install the Souls rules, and set the encounter that the settings describe."""
        settings = self.settings
        for side in DUEL_SIDES:
            if getattr(settings.duel, side):
                raise SettingError(f"duel.{side}", "against a boss, souls.class and souls.boss say who fights")
        settings.players.black = settings.players.black or BOSS
        souls.install(self.builder, settings)
        self.encounter = Encounter.of(settings)

    @property
    def named_memory(self) -> str | None:
        """The memory file that its fights are written to, or None for the player's own."""
        return None

    def next_encounter(self) -> Encounter | None:
        """Return the encounter of a duel that starts now, if the settings alone do not give it."""
        return None

    def _used_keys(self) -> set[str]:
        own_keys = SOULS_KEYS if self.encounter else ("theme", "scenery")
        return {"title", "description", "music", "players", "expect", *DUEL_KEYS, *own_keys}

    def warnings(self) -> list[str]:
        """Return a warning for each override that has no effect on a single fight."""
        idle = [f"duel.{key}" for key in _BOARD_ONLY_KEYS if self.source.is_overridden_within("duel", key)]
        return [f"{key}: this has no effect on a single fight" for key in [*self.unused_overrides(), *idle]]

    def bot(self, name: str, side: str = "black") -> str:
        """Return the bot's name in its usual spelling. Raises ScenarioError if there is no such bot."""
        if (name := name.strip().lower()) not in self.builder.duelists:
            if rating_of(name):
                raise ScenarioError(_not_a_fighter(name, self.builder.duelists))
            raise ScenarioError(f"no bot of the arena is called {name!r}; {did_you_mean(name, self.builder.duelists)}")
        return name

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Compile the rules and any `extra` kernels, unless they are interpreted."""
        if not self.layout.interpreted:
            link([*self.layout.kernels, *ENTRY_POINTS, *extra], progress)

    @cached_property
    def _infos(self) -> list[DuelInfo]:
        """A `DuelInfo` for each boss, or a single one if there are no bosses."""
        plain = extract.read_duel_info(self.settings)
        bosses = self.settings.arena_boss.items() if self.encounter else ()
        return [replace(plain, boss=extract.read_boss_info(*boss)) for boss in bosses] or [plain]

    @cached_property
    def staging(self) -> Staging:
        """The world that the settings name. A boss fights in its own hall."""
        if self.encounter:
            return Staging()
        scenery = self.settings.scenery
        return Staging(self.settings.theme, scenery.model_dump(exclude_none=True) if scenery else {})

    def info_of(self, world: World) -> DuelInfo:
        """Return the `DuelInfo` of the fight on that world."""
        return self._infos[Loadout(world).boss if self.encounter else 0]

    @property
    def seconds(self) -> int:
        """The time limit of a fight between bots."""
        return self.settings.souls.seconds if self.encounter else self.settings.duel.seconds

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """Return a new world with these players, who may include humans, ready for `scheduler.reset_game`."""
        self.compile()
        world = World(self.layout, {Seat: 1, **workspace}, snapshots=1)
        Seat(world).bot = duel_bots_seat.slot
        self.reset_world(world, bots)
        return world

    def reset_world(
        self, world: World, seats: Mapping[str, str], pieces: Sequence[str] = (), encounter: Encounter | None = None
    ) -> None:
        """Change who fights on a world from now on: two pieces, or else an encounter with a boss."""
        duel = self.settings.duel
        world.state[:] = 0
        if encounter := encounter or self.encounter:
            encounter.enter(world, self.settings)
        else:
            for row, piece in enumerate(pieces or (duel.white, duel.black)):
                Team(world, row).kit = self.builder.roster.index(cast(str, piece))
        judged = not (duel.training or encounter)
        is_timed = judged or HUMAN not in seats.values()
        DuelState(world).limit = self.seconds * FPS if is_timed else 0
        DuelState(world).judged = judged
        self.seat(world, seats)
        snapshots.save_snapshot(world, snapshots.INITIAL_SNAPSHOT)

    def seat(self, world: World, seats: Mapping[str, str]) -> None:
        """Write each side's bot into the world. A human or a boss gets `NO_BOT`."""
        for row, side in enumerate(DUEL_SIDES):
            known = seats[side] in self.builder.duelists
            BotSeat(world, row).bot_profile = self.builder.duelists.index(seats[side]) if known else NO_BOT
