"""A campaign that has been checked: its stages in order, and the scenario that each makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.duel_defaults import default_enemy_fighters
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.party import place_party
from rogueboard.scenarios.campaign.validate import NESTED_CAMPAIGN_ERROR, read_difficulty, read_route, read_stage_source
from rogueboard.scenarios.config.campaign_settings import CAMPAIGN_KEYS, CampaignSettings, Overrides
from rogueboard.scenarios.config.resolve import OVERRIDE, ScenarioSource, built_in_names
from rogueboard.scenarios.config.run_settings import RUN_KEYS
from rogueboard.scenarios.config.scenario_base import HUMAN, ScenarioBase, to_dotted_keys
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.duel.builder import index_of_choice
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS
from rogueboard.systems.spells.settings import SpellSettings

_OWN_KEYS = CAMPAIGN_KEYS | {"title", "description", "players", "expect"}
_ROSTER_KEYS, _SOULS_RUN_KEYS = {"character", "ability"}, DUEL_KEYS | SOULS_KEYS | RUN_KEYS
_BOARD_KEYS = {"bots", "mods"}
_SHARED_KEYS = _BOARD_KEYS | _ROSTER_KEYS | _SOULS_RUN_KEYS  # Handed to each stage that has a use for them
_BOTS = "random", "greedy", "low", "medium", "strong"


@dataclass(frozen=True, slots=True)
class StageOptions:
    """How a stage is played. With spells and no party, the characters are drafted."""

    party: tuple[str, ...] = ()
    spells: bool = False
    duels: bool = False


def is_campaign(source: ScenarioSource) -> bool:
    return not CAMPAIGN_KEYS.isdisjoint(source.values)


def build_campaign(
    source: ScenarioSource, interpreted: bool = False
) -> "CampaignScenario | BoardScenario | RunScenario":
    """With `campaign.stage` it is that stage alone, to which the source's other keys then apply."""
    table = source.values.get("campaign")
    if not (isinstance(table, dict) and "stage" in table):
        return CampaignScenario(source, interpreted)
    own = {key: value for key, value in source.values.items() if key in _OWN_KEYS | _SHARED_KEYS}
    others = {key: value for key, value in source.values.items() if key not in own}
    return CampaignScenario(source.part(own), interpreted).alone(to_dotted_keys(others))


class CampaignScenario(ScenarioBase):
    mode = "campaign"
    settings: CampaignSettings
    default_bot = "low"

    def __init__(
        self, source: ScenarioSource, interpreted: bool = False, library: Mapping[str, Overrides] = {}
    ) -> None:
        """`library` has the built-in scenarios that its stages name. A save brings its own, which no update changes."""
        self.library = dict(library)
        super().__init__(source, interpreted)

    def _prepare(self, interpreted: bool) -> None:
        settings, self._interpreted = self.settings, interpreted
        self._made: dict[tuple[str, str, str, StageOptions | None], BoardScenario | RunScenario] = {}
        self.seats = {"white": settings.players.white}
        index_of_choice("players.white", settings.players.white, [HUMAN, *_BOTS], "player")
        self.difficulty, self.world_of = read_difficulty(settings), read_route(settings)
        self.route = list(self.world_of)
        if not self.source.is_overridden_within("expect"):  # A file may leave out stages that the built-in ones test.
            settings.expect = [table for table in settings.expect if _stage_of(table.set) in (None, *self.route)]
        self._bases = {
            key: read_stage_source(key, settings.stage[key], self.source, self.library) for key in self.route
        }
        if alone := settings.campaign.stage:
            index_of_choice("campaign.stage", alone, self.route, "stage")
        for key in self.route:
            table = settings.stage[key]
            if isinstance(table.scenario, str):
                self.library.setdefault(table.scenario, self._bases[key].values)
            for name in table.on:
                index_of_choice(f"stage.{key}.on.{name}", name, list(settings.difficulty), "difficulty")
            for name in table.recruits:
                index_of_choice(f"stage.{key}.recruits", name, list(self.cast.characters), "character")
                if [*self.recruits_before(key), *table.recruits].count(name) > 1:
                    raise SettingError(f"stage.{key}.recruits", f"{name} joins twice")
            table.title = table.title or str(self._bases[key].values.get("title", key))[:40]
        if not (alone or self.is_as_shipped):  # Making every stage takes seconds.
            self.default_stages(self.difficulty)

    @property
    def is_as_shipped(self) -> bool:
        return self.name in built_in_names() and not self.source.is_overridden_within()

    # What it holds

    @cached_property
    def cast(self) -> BoardInfo:
        """Its `characters` and `abilities` are all who could be recruited."""
        source = replace(ScenarioSource.read("gensou/standard"), name=self.name)
        with self._blaming(source):
            source.override(self._shared(_ROSTER_KEYS))
            return BoardScenario(source, interpreted=True).stage

    def is_souls_run(self, key: str) -> bool:
        return self._bases[key].is_run

    def recruits_before(self, key: str) -> list[str]:
        """The newest first."""
        earlier = self.route[: self.route.index(key)]
        return [name for stage in reversed(earlier) for name in self.settings.stage[stage].recruits]

    def places(self, key: str, difficulty: str, wanted: Iterable[str]) -> dict[str, str]:
        """A tile for as many of those characters as fit, taken in their order."""
        if self.is_souls_run(key):
            return {}
        plain = self._plain_board(key, difficulty)
        return place_party(
            plain, {name: self.cast.characters[name].piece for name in wanted}, self.settings.stage[key].party
        )

    def default_options(self, key: str, difficulty: str, wanted: Sequence[str]) -> StageOptions:
        """The stage's own switches, and those of the recruits who fit."""
        if self.is_souls_run(key):
            return StageOptions()
        table, plain = self.settings.stage[key], self._plain_board(key, difficulty)
        party = tuple(self.places(key, difficulty, wanted))
        spells = bool(party or plain.plan.spells) if table.spells is None else table.spells
        return StageOptions(party * spells, spells, plain.plan.duels if table.duels is None else table.duels)

    def scenario(
        self, key: str, difficulty: str, options: StageOptions | None = None, white: str = HUMAN
    ) -> BoardScenario | RunScenario:
        """Without options it has no recruits, and neither switch is touched. Raises ScenarioError."""
        if (asked := (key, difficulty, white, options)) not in self._made:
            self._made[asked] = self._make(key, difficulty, options, white, {})
        return self._made[asked]

    def default_stages(self, difficulty: str, white: str = HUMAN) -> list[BoardScenario | RunScenario]:
        """As a player meets them who changes nothing. Raises ScenarioError."""
        defaults = {key: self.default_options(key, difficulty, self.recruits_before(key)) for key in self.route}
        return [self.scenario(key, difficulty, options, white) for key, options in defaults.items()]

    def alone(self, changes: Overrides) -> BoardScenario | RunScenario:
        """`campaign.stage`, with the [[expect]] tables that are about it."""
        key = self.settings.campaign.stage or ""
        about = [table for table in self.resolved["expect"] if _stage_of(table["set"]) == key]
        options = self.default_options(key, self.difficulty, self.recruits_before(key))
        return self._make(
            key, self.difficulty, options, self.seats["white"], self._outranking(key) | changes | {"expect": about}
        )

    def _plain_board(self, key: str, difficulty: str) -> BoardScenario:
        """Return the scenario of a stage that is no Souls run, without recruits or switches."""
        return cast(BoardScenario, self.scenario(key, difficulty))

    def _outranking(self, key: str) -> Overrides:
        """Shared keys lie under a stage's own, unless they came with `campaign.stage` or from `--set`."""
        table, origin = self.settings.stage[key], self.source.origin
        later = {OVERRIDE, origin(("campaign", "stage"))} - {origin(("stage", key, "scenario"))}
        own = to_dotted_keys(table.set) | to_dotted_keys(table.on.get(self.difficulty, {}))
        shared = to_dotted_keys(self._shared(_SHARED_KEYS))
        return {name: shared[name] for name in own if name in shared and origin(tuple(name.split("."))) in later}

    def _make(
        self, key: str, difficulty: str, options: StageOptions | None, white: str, last: Overrides
    ) -> BoardScenario | RunScenario:
        table, source = self.settings.stage[key], replace(deepcopy(self._bases[key]), name=f"{self.name}/{key}")
        own = to_dotted_keys(table.set) | to_dotted_keys(table.on.get(difficulty, {}))
        switches = self._switches(key, difficulty, options) if options and not self.is_souls_run(key) else {}
        with self._blaming(source, f"stage.{key}" + f" on {difficulty}" * (difficulty in table.on)):
            if any(name.partition(".")[0] in CAMPAIGN_KEYS for name in own):
                raise ScenarioError(NESTED_CAMPAIGN_ERROR)
            source.override({"title": table.title, "expect": []})
            if self.is_souls_run(key):
                source.override(self._shared(_SOULS_RUN_KEYS) | own)
                fighter = to_dotted_keys(source.values).get("duel.stand_in", RunScenario.default_bot)
                source.override({"players.white": HUMAN if white == HUMAN else fighter} | last)
                return RunScenario(source, self._interpreted)
            used = {*_BOARD_KEYS, *(_ROSTER_KEYS if options and options.spells else ())}
            source.override(self._shared(used | (DUEL_KEYS if options and options.duels else set())))
            theme = self.settings.world[self.world_of[key]].theme
            for layer in {"theme": theme} if theme else {}, own, switches, {"players.white": white}, last:
                source.override(layer)
            return BoardScenario(source, self._interpreted)

    def _switches(self, key: str, difficulty: str, options: StageOptions) -> Overrides:
        plain = self._plain_board(key, difficulty)
        changes: Overrides = {
            f"characters.{tile}": who for who, tile in self.places(key, difficulty, options.party).items()
        }
        if options.spells != bool(plain.plan.spells):
            changes["spells.enabled"] = options.spells
        if options.spells:  # The campaign's own characters join the roster, and do not replace it.
            changes["spells.pool"] = _pool_of(plain)
        if options.duels or plain.plan.duels:
            changes["duel.captures"] = options.duels
        if not options.duels and (plain.plan.duels or self.settings.stage[key].duels):
            changes["description"] = ""  # It was written for the duels.
        return changes | (default_enemy_fighters(plain) if options.duels else {})

    def _shared(self, keys: set[str]) -> Overrides:
        return self.settings.model_dump(include=keys, exclude_unset=True, by_alias=True)

    @contextmanager
    def _blaming(self, source: ScenarioSource, where: str = "") -> Iterator[None]:
        """A stage's changes reach its scenario as `--set` would, but the fault is in the campaign."""
        try:
            yield
        except ScenarioError as error:
            ours = (c._replace(origin="") if c.origin in (OVERRIDE, source.name) else c for c in error.issues)
            raise ScenarioError(*(ValidationIssue(self.name, where, str(each)) for each in ours)) from None

    # As any scenario

    @cached_property
    def resolved(self) -> dict[str, Any]:
        return self.settings.model_dump(include=_OWN_KEYS, exclude_none=True) | self._shared(_SHARED_KEYS)

    def _used_keys(self) -> set[str]:
        return _OWN_KEYS | _SHARED_KEYS

    def warnings(self) -> list[str]:
        settings = self.settings
        found = [f"{key}: this has no effect here; put it in a stage's set" for key in self.unused_overrides()]
        for group, used in ("world", settings.campaign.worlds), ("stage", self.route):
            unused = (key for key in getattr(settings, group) if key not in used)
            lister = "campaign.worlds does not list it" if group == "world" else "no world lists it"
            found += [
                f"{group}.{key}: {lister}, so it is never played"
                for key in unused
                if self.source.is_overridden_within(group, key)
            ]
        return found

    def bot(self, name: str, side: str = "black") -> str:
        if (name := name.strip().lower()) not in _BOTS:
            raise ScenarioError(f"no bot that can play a campaign is called {name!r}; {did_you_mean(name, _BOTS)}")
        return name

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """For a person it does nothing: each stage is compiled when they reach it."""
        for bot in bots:
            for scenario in self.default_stages(self.difficulty, bot):
                scenario.compile(progress, *extra)

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """Each stage has a world of its own. A batch needs this one only to be halted by."""
        first = self.scenario(self.route[0], self.difficulty, white=bots["white"])
        return first.seated_world(first.seats, workspace)

    def is_slow(self, bots: Iterable[str]) -> bool:
        return True


def _pool_of(stage: BoardScenario) -> str | list[str]:
    """Return the pool that the stage names or its own characters make, or else the usual one."""
    return cast(SpellSettings, stage.settings).spells.pool or "gifted"


def _stage_of(changes: Overrides) -> str | None:
    return str(to_dotted_keys(changes).get("campaign.stage", "")).strip().lower() or None
