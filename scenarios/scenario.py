"""A scenario that has been checked and is ready to play."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, cast

from pydantic import ValidationError

from rogueboard.ecs import driver, snapshots
from rogueboard.ecs.columns import Workspace
from rogueboard.ecs.kernels import AnyKernel, AnyRule
from rogueboard.ecs.linker import Progress, link
from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios import rulebook, spells
from rogueboard.scenarios.complaints import complaints
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.observer import read_stage
from rogueboard.scenarios.scene import Stage
from rogueboard.scenarios.sources import OVERRIDE, Key, Source, built_in
from rogueboard.systems.ai.bots import think
from rogueboard.systems.ai.install import BOTS, SEARCH_SNAPSHOTS, search_room
from rogueboard.systems.ai.levels import SEARCHERS
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.opening import read_opening
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.board.settings import SettingError, suggest
from rogueboard.systems.spells.checks import doubts_of
from rogueboard.systems.spells.errors import EndlessChain
from rogueboard.systems.spells.install import pool_of
from rogueboard.systems.spells.settings import SpellSettings

HUMAN, BOSS = "human", "boss"
MAX_SEED = 2**63 - 1

Name = str | os.PathLike[str]

_ENTRIES = driver.prepare, driver.begin, driver.advance, driver.take_turn, driver.list_actions, driver.decide


class Scenario:
    """Raises ScenarioError if the source cannot be played. Nothing is compiled until a world is made."""

    def __init__(self, source: Source, interpreted: bool = False) -> None:
        self.source, self.name = source, source.name
        try:
            self.settings = rulebook.settings_model().model_validate(source.values)
            self.plan = self._make_plan()
            self.seats = self._read_seats()
        except ValidationError as error:
            raise ScenarioError(complaints(error, source)) from None
        except SettingError as error:
            raise ScenarioError(f"{source.culprit(tuple(error.key.split('.')))}: {error}") from None
        self.layout = self._layout(interpreted)

    def _layout(self, interpreted: bool, more_rules: Iterable[AnyRule] = ()) -> Layout:
        layout, name, plan = self.plan.layout(interpreted, more_rules), self.name, self.plan
        layout.puzzles, layout.explain = (
            (EndlessChain,),
            lambda w, _: ScenarioError(f"{name}: {spells.break_chain(w, plan)}"),
        )
        return layout

    def _make_plan(self) -> Plan:
        settings = self.settings
        start = read_opening(settings.board, settings.army)
        self._rule_sets = [rule_set for rule_set in rulebook.RULE_SETS if rule_set.applies(start, settings)]
        for rule_set in self._rule_sets:
            rule_set.arrange(start, settings)
        plan = Plan(settings, start)
        for rule_set in self._rule_sets:
            rule_set.install(plan, settings)
        if plan.vetoes:
            opening = World(plan.layout(interpreted=True))  # So that checking a file compiles nothing
            driver.prepare(opening)
            for veto in plan.vetoes:
                veto(opening.copy())
        return plan

    @classmethod
    def load(cls, name: Name, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> "Scenario":
        source = Source.read(name)
        known = Scenario._enemy_types(source.values)
        source.override(settings or {})
        scenario = cls(source, interpreted)
        # A misspelt type would otherwise be created, never met, and silently change nothing.
        for dotted in settings or {}:
            group, kind, *inner = (*str(dotted).split("."), "")
            if group == "enemy" and inner[:-1] and kind not in known and kind in scenario._unused_enemies():
                raise ScenarioError(f"{OVERRIDE}: {dotted}: no enemy type is called {kind!r}; {suggest(kind, known)}")
        return scenario

    @staticmethod
    def _enemy_types(values: dict[str, Any]) -> list[str]:
        types = values.get("enemy")
        return list(dict.fromkeys(["grunt", *(types if isinstance(types, dict) else ())]))

    def doubts(self) -> list[str]:
        """Settings that are allowed, but probably do not do what their author meant."""
        settings, unused, found = self.resolved, self._unused_enemies(), []
        for key in sorted(self._idle_keys & self.source.values.keys()):
            if self.source.is_overridden_within(key):
                found.append(f"{key}: this has no effect {'without enemies' if self.plan.alternates else 'on enemies'}")
        if self.plan.boss and self.seats["black"] != BOSS and self.source.standing(("boss", "level")) == "overridden":
            found.append(f"boss.level: this has no effect, since {self.seats['black']} plays Black")
        cheats = {name: table for name, table in settings.get("cheats", {}).items() if table["enabled"]}
        if cheats.get("shake", {}).get("counts") == "charges" and "horses" not in cheats:
            found.append("cheats.shake: it follows a charge, so without the horses it never fires")
        if "slam" in cheats and not (self.plan.opening.cells[-1] == "r").any():
            found.append("cheats.slam: no black rook starts on the top rank")
        if self.plan.spells:
            found += self._spell_doubts()
        for name, table in settings.get("enemy", {}).items():
            written = {key for key in table if self.source.standing(("enemy", name, key)) == "overridden"}
            if written and name in unused:
                found.append(f"enemy.{name}: no [[spawn]] uses this type")
            if "range" in written and table["attack"] == "melee" and table["range"] != table["sight"]:
                found.append(f"enemy.{name}.range: a melee enemy does not shoot; it lunges as far as its sight")
            elif "range" in written and table["range"] > table["sight"]:
                found.append(f"enemy.{name}.range: it sees only {table['sight']}, so it will not shoot farther")
        for number, table in enumerate(settings.get("spawn", []), 1):
            if table["count"] and table["turn"] >= settings["max_turns"]:
                found.append(f"spawn.{number}.turn: time runs out before this wave can be fought")
        return found

    def _spell_doubts(self) -> Iterator[str]:
        settings = cast(SpellSettings, self.settings)
        known = {key for character in settings.character.values() for key in character.abilities}
        for key, ability in settings.ability.items():
            if key not in known and self.source.origin(("ability", key, "effects")):
                yield f"ability.{key}: no character has it; add it to the abilities of a [character.NAME]"
            yield from (f"ability.{key}.{name}: {doubt}" for name, doubt in doubts_of(ability))
        drawn = settings.spells.summoning or (settings.spells.draft and not settings.characters)
        playing = {*settings.characters.values(), *(pool_of(settings) if drawn else ())}
        for key in settings.character:
            if key not in playing and self.source.origin(("character", key, "piece")):
                yield f"character.{key}: it never plays; put it in [characters], or in spells.pool for a draft"

    def _unused_enemies(self) -> list[str]:
        """The types that are defined but never spawn."""
        spawned = {table["enemy"] for table in self.resolved.get("spawn", [])}
        return [name for name in self.resolved.get("enemy", {}) if name not in spawned]

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """Every setting, with defaults filled in. It stands alone: no file is needed to load it again."""
        return self.settings.model_dump(exclude=self._idle_keys, exclude_none=True, by_alias=True)

    @cached_property
    def _idle_keys(self) -> set[str]:
        """Those of the rule sets that play no part."""
        used = {key for rule_set in self._rule_sets for key in rulebook.own_keys(rule_set)}
        return {key for rule_set in rulebook.RULE_SETS for key in rulebook.own_keys(rule_set)} - used

    @cached_property
    def stage(self) -> Stage:
        return read_stage(self.plan, self.resolved)

    @property
    def has_human(self) -> bool:
        return HUMAN in self.seats.values()

    @cached_property
    def is_built_in(self) -> bool:
        """Whether this is a built-in scenario with nothing changed."""
        return self.name in built_in() and self.resolved == Scenario.load(self.name).resolved

    def listing(self) -> Iterator[tuple[Key, Any]]:
        """Each resolved setting under the key that `--set` takes."""
        return _flatten((), self.resolved)

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Have the machine code ready. Any thread may call this; otherwise the first world does the work."""
        if not self.layout.interpreted:
            layout = self._searching_layout if self.searches([*self.seats.values(), *bots]) else self.layout
            link([*layout.kernels, *self.plan.kernels, *_ENTRIES, think, snapshots.digest, *extra], progress)

    def world(self, workspace: Mapping[type[Workspace], int] = {}, searching: bool = False) -> World:
        """A world that is ready for `driver.begin`. Only a `searching` one has the room and the code for a search."""
        self.compile()
        if searching:
            world = World(self._searching_layout, {**search_room(self.plan), **workspace}, SEARCH_SNAPSHOTS)
        else:
            world = World(self.layout, workspace)
        driver.prepare(world)
        return world

    @staticmethod
    def searches(bots: Iterable[str]) -> bool:
        return not SEARCHERS.keys().isdisjoint(bots)

    @cached_property
    def _searching_layout(self) -> Layout:
        return self._layout(self.layout.interpreted, SEARCHERS.values())

    def bot(self, name: str, side: str = "black") -> str:
        """The bot's proper name. Raises ScenarioError if it cannot play that side."""
        if (name := name.strip().lower()) not in (bots := self._bots(side)):
            raise ScenarioError(f"there is no bot called {name!r}; {suggest(name, bots)}")
        return name

    def _bots(self, side: str) -> list[str]:
        return [name for name in BOTS if name != BOSS or (self.plan.boss and side == "black")]

    def _read_seats(self) -> dict[str, str]:
        seats = {side: player for side in SIDES if (player := getattr(self.settings.players, side)) is not None}
        for side, player in seats.items():
            if side not in self.plan.sides:
                raise SettingError(f"players.{side}", f"{side.title()} plays only where board.sides = 4")
            if player not in (choices := [HUMAN, *self._bots(side)]):
                raise SettingError(f"players.{side}", f"nobody is called {player!r}; {suggest(player, choices)}")
        return seats


def bot_slot(name: str) -> int:
    return BOTS[name].hook.slot


def checked_seed(seed: int | None, what: str = "seed") -> int:
    """The number itself, or a fresh one that is short enough to type."""
    if seed is None:
        return secrets.randbelow(1_000_000_000)
    if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise ScenarioError(f"{what}: expected a whole number from 0 to {MAX_SEED}")
    return int(seed)


def _flatten(key: Key, value: Any) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten((*key, name), inner)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for number, inner in enumerate(value, 1):
            yield from _flatten((*key, str(number)), inner)
    else:
        yield key, value
