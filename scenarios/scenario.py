"""A scenario that has been checked and is ready to play."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import cast

from rogueboard.ecs import driver, snapshots
from rogueboard.ecs.columns import Workspace
from rogueboard.ecs.kernels import AnyKernel, AnyRule
from rogueboard.ecs.linker import Progress, link
from rogueboard.ecs.world import SNAPSHOTS, Layout, World
from rogueboard.scenarios import doubts, rulebook, spells, suspicion
from rogueboard.scenarios.errors import Complaint, ScenarioError
from rogueboard.scenarios.mods import bots as mod_bots
from rogueboard.scenarios.mods import install as modding
from rogueboard.scenarios.narrator import goal_among_pretenders
from rogueboard.scenarios.observer import read_stage
from rogueboard.scenarios.playable import BOSS, HUMAN, Playable
from rogueboard.scenarios.scene import Stage
from rogueboard.scenarios.sources import OVERRIDE
from rogueboard.scenarios.venue import Venue
from rogueboard.systems.ai.bots import think
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.ai.install import BOTS, SEARCH_SNAPSHOTS, search_room
from rogueboard.systems.ai.levels import SEARCHERS
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.opening import read_opening
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.board.settings import SettingError, suggest
from rogueboard.systems.spells.errors import EndlessChain
from rogueboard.systems.spells.settings import SpellSettings

_SNAPSHOTS_FOR_A_MIX = 6  # A strike is rehearsed, and in that a step, a reply, a dodge and what that sets off.
_ENTRIES = driver.prepare, driver.begin, driver.advance, driver.take_turn, driver.list_actions, driver.decide


class Scenario(Playable):
    def _prepare(self, interpreted: bool) -> None:
        if self.source.is_a_fight:
            raise ScenarioError(Complaint(self.name, "", "this is one fight, and a game on a board is needed here"))
        self.plan = self._make_plan()
        self.mods = modding.switched_on(self.settings)
        self.seats = self._read_seats()
        self.usual_bot = "medium" if self.plan.alternates else "greedy"
        self._interpreted = interpreted
        self.layout = self._layout(interpreted)
        self._refuse_misspelt_enemies()

    def _layout(self, interpreted: bool, more_rules: Iterable[AnyRule] = ()) -> Layout:
        layout, name, plan = self.plan.layout(interpreted, more_rules), self.name, self.plan
        layout.puzzles = (EndlessChain,)
        layout.explain = lambda w, _: ScenarioError(f"{name}: {spells.break_chain(w, plan)}")
        if plan.duels:
            self.venue.furnish(layout)
        modding.fit(layout, self.mods, self)
        return layout

    @cached_property
    def venue(self) -> Venue:
        """Only a board with duels has one."""
        return Venue(self.plan, self.source, self.resolved, self._interpreted)

    def _make_plan(self) -> Plan:
        settings = self.settings
        spells.fill_in_pool(cast(SpellSettings, settings))
        start = read_opening(settings.board, settings.army)
        self._rule_sets = [rule_set for rule_set in rulebook.RULE_SETS if rule_set.applies(start, settings)]
        for rule_set in self._rule_sets:
            rule_set.arrange(start, settings)
        # Only the rule sets in use may widen the margin: a save keeps no others' settings, and must get the same tiles.
        leap = max(rule_set.settings.longest_leap(settings) for rule_set in self._rule_sets)
        plan = Plan(settings, start, leap)
        for rule_set in self._rule_sets:
            rule_set.install(plan, settings)
        if plan.vetoes:
            opening = World(plan.layout(interpreted=True))  # So that checking a file compiles nothing
            driver.prepare(opening)
            for veto in plan.vetoes:
                veto(opening.copy())
        return plan

    def _refuse_misspelt_enemies(self) -> None:
        """Such a type would otherwise be created, never met, and silently change nothing."""
        for key in self.source.invented:
            if key[0] == "enemy" and key[1] in self.unused_enemies and key[1] != "grunt":
                known = ["grunt", *(kind for kind in self.source.values["enemy"] if kind not in (key[1], "grunt"))]
                problem = f"no enemy type is called {key[1]!r}; {suggest(key[1], known)}"
                raise ScenarioError(Complaint(OVERRIDE, ".".join(key), problem))

    def doubts(self) -> list[str]:
        return list(doubts.of_board(self))

    @property
    def unused_enemies(self) -> list[str]:
        """The types that are defined but never spawn."""
        spawned = {table["enemy"] for table in self.resolved.get("spawn", [])}
        return [name for name in self.resolved.get("enemy", {}) if name not in spawned]

    def _used_keys(self) -> set[str]:
        return {key for rule_set in self._rule_sets for key in rule_set.settings.model_fields}

    @cached_property
    def stage(self) -> Stage:
        return modding.described(read_stage(self.plan, self.resolved), self.mods, self.resolved)

    @property
    def first_goal(self) -> str:
        """What White must do as the game begins, for a screen that has no game to ask."""
        return goal_among_pretenders(self.stage) if self.plan.opening.commoners else self.stage.goal

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        if not self.layout.interpreted:
            layout = self._searching_layout if self.searches([*self.seats.values(), *bots]) else self.layout
            arena = self.venue.kernels if self.plan.duels else []
            link([*layout.kernels, *self.plan.kernels, *arena, *_ENTRIES, think, snapshots.digest, *extra], progress)
        if self.plan.duels:
            self.venue.measure_odds()

    def world(self, workspace: Mapping[type[Workspace], int] = {}, searching: bool = False) -> World:
        """A world that is ready for `driver.begin`. Only a `searching` one has the room and the code for a search."""
        self.compile()
        more = _SNAPSHOTS_FOR_A_MIX * (self.plan.interludes or self.plan.duels)
        if searching:
            world = World(self._searching_layout, {**search_room(self.plan), **workspace}, SEARCH_SNAPSHOTS + more)
        else:
            world = World(self.layout, workspace, SNAPSHOTS + more)
        driver.prepare(world)
        return world

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Workspace], int]) -> World:
        if self.plan.max_turns is None and self.resolved["chess"]["draws"] == "unclaimed":
            raise ScenarioError(f"{self.name}: max_turns: with unclaimed draws a game may never end; give a number")
        world = self.world({Seat: len(SIDES), **workspace}, self.searches(bots.values()))
        for side, bot in bots.items():
            Seat(world, SIDES.index(side)).bot = bot_slot(bot) if bot in BOTS or "/" in bot else 0
        return world

    def suspect(self) -> None:
        for layout in self.layout, self._searching_layout:
            suspicion.suspect(layout)

    @staticmethod
    def searches(bots: Iterable[str]) -> bool:
        return not SEARCHERS.keys().isdisjoint(bots)

    def is_slow(self, bots: Iterable[str]) -> bool:
        return any(bot in SEARCHERS or "/" in bot for bot in bots)

    @cached_property
    def _searching_layout(self) -> Layout:
        return self._layout(self.layout.interpreted, SEARCHERS.values())

    def bot(self, name: str, side: str = "black") -> str:
        if (name := name.strip().lower()) not in (bots := self.bots_for(side, name)):
            raise ScenarioError(f"there is no bot called {name!r}; {suggest(name, bots)}")
        return name

    def bots_for(self, side: str, wanted: str = "") -> list[str]:
        own = [name for name in BOTS if name != BOSS or (self.plan.boss and side == "black")]
        return own + mod_bots.known(wanted)

    def _read_seats(self) -> dict[str, str]:
        seats = {side: player for side in SIDES if (player := getattr(self.settings.players, side)) is not None}
        for side, player in seats.items():
            if side not in self.plan.sides:
                raise SettingError(f"players.{side}", f"{side.title()} plays only where board.sides = 4")
            if player not in (choices := [HUMAN, *self.bots_for(side, player)]):
                raise SettingError(f"players.{side}", f"nobody is called {player!r}; {suggest(player, choices)}")
        return seats


def bot_slot(name: str) -> int:
    return BOTS[name].hook.slot if name in BOTS else mod_bots.seat_of(name)
