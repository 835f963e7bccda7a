"""A scenario that is one fight, checked and ready."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from rogueboard.ecs import driver, snapshots
from rogueboard.ecs.columns import Workspace
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.linker import Progress, link
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena import observer
from rogueboard.scenarios.arena.encounter import Encounter
from rogueboard.scenarios.arena.view import Ring
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.playable import BOSS, HUMAN, Playable
from rogueboard.systems.ai.bots import think
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.board.components import PIECES, SIDES
from rogueboard.systems.board.settings import SettingError, suggest
from rogueboard.systems.duel.bots import bots_seat
from rogueboard.systems.duel.components import FPS, UNSEATED, Bout, Brain, Corner
from rogueboard.systems.duel.plan import ArenaPlan, choose
from rogueboard.systems.duel.poses import strike_poses
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls import install as souls
from rogueboard.systems.souls.components import Loadout
from rogueboard.systems.souls.settings import SOULS_KEYS, SoulsSettings

CORNERS = SIDES[:2]
ENTRIES = driver.begin, driver.advance, driver.take_turn, driver.decide, think, snapshots.digest, strike_poses

_FOR_BOARDS = ("captures", "bots", "resolve", "persistent_wounds")


class Arena(Playable):
    settings: SoulsSettings
    usual_bot = "average"

    def _prepare(self, interpreted: bool) -> None:
        settings, duel = self.settings, self.settings.duel
        for key in sorted({"board", "army"} & settings.model_fields_set):
            raise SettingError(key, "[souls], duel.white or duel.black makes this one fight, which has no board")
        self.plan = ArenaPlan(settings)
        self.encounter: Encounter | None = None
        if "souls" in settings.model_fields_set:
            self._add_bosses()
        else:
            duel.white, duel.black = duel.white or "pawn", duel.black or "pawn"
            settings.players.black = settings.players.black or self.usual_bot
        choose("duel.stand_in", duel.stand_in, self.plan.duelists, "duelist")
        self.seats = {side: player for side, player in settings.players if player}
        for side, player in self.seats.items():
            if side not in CORNERS:
                raise SettingError(f"players.{side}", "a fight has only White and Black")
            players = [BOSS] if self.encounter and side == "black" else [HUMAN, *self.plan.duelists]
            choose(f"players.{side}", player, players, "player")
        self.layout = self.plan.layout(interpreted)

    def _add_bosses(self) -> None:
        settings = self.settings
        for side in CORNERS:
            if getattr(settings.duel, side):
                raise SettingError(f"duel.{side}", "against a boss, souls.class and souls.boss say who fights")
        settings.players.black = settings.players.black or BOSS
        souls.install(self.plan, settings)
        self.encounter = Encounter.of(settings)

    def _used_keys(self) -> set[str]:
        return {"title", "description", "players", "expect", *DUEL_KEYS, *(SOULS_KEYS if self.encounter else ())}

    def doubts(self) -> list[str]:
        idle = [f"duel.{key}" for key in _FOR_BOARDS if self.source.is_overridden_within("duel", key)]
        return [f"{key}: this has no effect on a single fight" for key in [*self.idle_overrides(), *idle]]

    def bot(self, name: str, side: str = "black") -> str:
        if (name := name.strip().lower()) not in self.plan.duelists:
            raise ScenarioError(f"no bot of the arena is called {name!r}; {suggest(name, self.plan.duelists)}")
        return name

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        if not self.layout.interpreted:
            link([*self.layout.kernels, *ENTRIES, *extra], progress)

    @cached_property
    def _rings(self) -> list[Ring]:
        plain = observer.read_ring(self.settings)
        bosses = self.settings.arena_boss.items() if self.encounter else ()
        return [replace(plain, boss=observer.read_foe(*boss)) for boss in bosses] or [plain]

    def ring_of(self, world: World) -> Ring:
        return self._rings[Loadout(world).boss if self.encounter else 0]

    @property
    def seconds(self) -> int:
        """The time limit of a fight between bots."""
        return self.settings.souls.seconds if self.encounter else self.settings.duel.seconds

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Workspace], int]) -> World:
        """Ready for `driver.begin`. A seat may also be a person's."""
        self.compile()
        world = World(self.layout, {Seat: 1, **workspace}, snapshots=1)
        Seat(world).bot = bots_seat.slot
        self.restage(world, bots)
        return world

    def restage(
        self, world: World, seats: Mapping[str, str], pieces: Sequence[str] = (), encounter: Encounter | None = None
    ) -> None:
        """Change who fights on a world from now on: two pieces, or else an encounter with a boss."""
        duel, world.state[:] = self.settings.duel, 0
        if encounter := encounter or self.encounter:
            encounter.enter(world, self.settings)
        else:
            for row, piece in enumerate(pieces or (duel.white, duel.black)):
                Corner(world, row).kit = PIECES.index(cast(str, piece))
        judged = not (duel.training or encounter)
        Bout(world).limit, Bout(world).judged = self.seconds * FPS * (judged or HUMAN not in seats.values()), judged
        self.seat(world, seats)
        snapshots.keep(world, snapshots.OPENING)

    def seat(self, world: World, seats: Mapping[str, str]) -> None:
        for row, side in enumerate(CORNERS):
            known = seats[side] in self.plan.duelists
            Brain(world, row).temper = self.plan.duelists.index(seats[side]) if known else UNSEATED
