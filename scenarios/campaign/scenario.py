"""`CampaignScenario`: a checked campaign, with its stages in order and the scenario of each."""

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
from rogueboard.scenarios.campaign.stage_kinds import StageKind, stage_kind_of
from rogueboard.scenarios.campaign.validate import NESTED_CAMPAIGN_ERROR, read_difficulty, read_route, read_stage_source
from rogueboard.scenarios.config.campaign_settings import CAMPAIGN_KEYS, CampaignSettings, Overrides
from rogueboard.scenarios.config.resolve import OVERRIDE, ScenarioSource, built_in_names
from rogueboard.scenarios.config.run_settings import RUN_KEYS
from rogueboard.scenarios.config.scenario_base import HUMAN, ScenarioBase, to_dotted_keys
from rogueboard.scenarios.config.stock import relic_settings, stock_tables
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.text.bot_names import advise_on_bot
from rogueboard.scenarios.view import BoardInfo, Relic
from rogueboard.systems.ai.ratings import DEFAULT_BOT, rating_of
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.duel.builder import index_of_choice
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS
from rogueboard.systems.spells.relic_settings import RelicTable
from rogueboard.systems.spells.settings import SpellSettings

_OWN_KEYS = CAMPAIGN_KEYS | {"title", "description", "players", "expect"}
_ROSTER_KEYS, _SOULS_RUN_KEYS = {"character", "ability"}, DUEL_KEYS | SOULS_KEYS | RUN_KEYS
_BOARD_KEYS = {"bots", "mods"}
_RELIC_KEYS = {"relic", "ability"}
# Handed to each stage that has a use for them
_SHARED_KEYS = _BOARD_KEYS | _ROSTER_KEYS | _RELIC_KEYS | _SOULS_RUN_KEYS
_BOTS = "random", "greedy", "low", "medium", "strong"


@dataclass(frozen=True, slots=True)
class StageOptions:
    """How a stage is played. With spells and no party, the characters are drafted."""

    party: tuple[str, ...] = ()
    spells: bool = False
    duels: bool = False


def is_campaign(source: ScenarioSource) -> bool:
    """Return whether the source has any of a campaign's tables."""
    return not CAMPAIGN_KEYS.isdisjoint(source.values)


def build_campaign(
    source: ScenarioSource, interpreted: bool = False
) -> "CampaignScenario | BoardScenario | RunScenario":
    """Return the campaign, or one stage alone if `campaign.stage` names it.

    The source's other keys then apply to that stage.
    """
    table = source.values.get("campaign")
    if not (isinstance(table, dict) and "stage" in table):
        return CampaignScenario(source, interpreted)
    own = {key: value for key, value in source.values.items() if key in _OWN_KEYS | _SHARED_KEYS}
    others = {key: value for key, value in source.values.items() if key not in own}
    if isinstance(seats := own.get("players"), dict):  # The campaign seats only White.
        others["players"] = {side: player for side, player in seats.items() if side != "white"}
    if isinstance(abilities := own.get("ability"), dict) and (names := _abilities_of_the_stage(source)):
        own["ability"] = {name: table for name, table in abilities.items() if name not in names}
        others["ability"] = {name: table for name, table in abilities.items() if name in names}
    return CampaignScenario(source.part(own), interpreted).alone(to_dotted_keys(others))


def _abilities_of_the_stage(source: ScenarioSource) -> set[str]:
    """Return the abilities that only overrides name, unless those also add a character or a relic to own them."""
    groups = {key[0] for key in source.invented}
    return set() if groups & {"character", "relic"} else {key[1] for key in source.invented if key[0] == "ability"}


class CampaignScenario(ScenarioBase):
    """A checked campaign. `route` has its stages' keys in order, and `world_of` the world of each."""

    mode = "campaign"
    settings: CampaignSettings
    default_bot = DEFAULT_BOT

    def __init__(
        self, source: ScenarioSource, interpreted: bool = False, library: Mapping[str, Overrides] = {}
    ) -> None:
        """Check the campaign.

        `library` has the built-in scenarios that its stages name. A save brings its own, so that a new release does not
        change a campaign in progress.
        """
        self.library = dict(library)
        super().__init__(source, interpreted)

    def _prepare(self, interpreted: bool) -> None:
        """Check the difficulties, worlds, stages and recruits, and read each stage's source."""
        settings, self._interpreted = self.settings, interpreted
        self._stage_cache: dict[tuple[str, str, str, StageOptions | None], BoardScenario | RunScenario] = {}
        self.seats = {"white": settings.players.white}
        if not rating_of(white := settings.players.white) and white not in (players := [HUMAN, *_BOTS]):
            raise SettingError("players.white", f"there is no player called {white!r}; {advise_on_bot(white, players)}")
        self.difficulty, self.world_of = read_difficulty(settings), read_route(settings)
        self.route = list(self.world_of)
        if not self.source.is_overridden_within("expect"):  # A file may leave out stages that the built-in ones test.
            settings.expect = [table for table in settings.expect if _stage_of(table.set) in (None, *self.route)]
        self._stage_sources = {
            key: read_stage_source(key, settings.stage[key], self.source, self.library) for key in self.route
        }
        if alone := settings.campaign.stage:
            index_of_choice("campaign.stage", alone, self.route, "stage")
        own_relics = self._shared({"relic"}).get("relic", {})
        for key in self.route:
            table = settings.stage[key]
            if isinstance(table.scenario, str):
                self.library.setdefault(table.scenario, self._stage_sources[key].values)
            for name in table.on:
                index_of_choice(f"stage.{key}.on.{name}", name, list(settings.difficulty), "difficulty")
            for name in table.recruits:
                index_of_choice(f"stage.{key}.recruits", name, list(self.cast.characters), "character")
                if [*self.recruits_before(key), *table.recruits].count(name) > 1:
                    raise SettingError(f"stage.{key}.recruits", f"{name} joins twice")
            for name in table.relics:
                index_of_choice(f"stage.{key}.relics", name, [*own_relics, *stock_tables("relic")], "relic")
                if [*self.relics_before(key), *table.relics].count(name) > 1:
                    raise SettingError(f"stage.{key}.relics", f"{name} is won twice")
            table.title = table.title or str(self._stage_sources[key].values.get("title", key))[:40]
        if not (alone or self.is_as_shipped):  # Making every stage takes seconds.
            self.default_stages(self.difficulty)

    @property
    def is_as_shipped(self) -> bool:
        """Whether this is the built-in campaign, with nothing overridden."""
        return self.name in built_in_names() and not self.source.is_overridden_within()

    @property
    def lacks_shipped_stages(self) -> bool:
        """Whether this is the built-in campaign as an older save holds it, without some of today's stages."""
        shipped = ScenarioSource.read(self.name).values.get("stage", {}) if self.name in built_in_names() else {}
        return not shipped.keys() <= self.settings.stage.keys()

    # Stages, characters and relics

    @cached_property
    def cast(self) -> BoardInfo:
        """A board whose `characters` and `abilities` are those of everyone who could be recruited.

        It has an enemy, so that the cards say what a spell does to one.
        """
        source = replace(ScenarioSource.read("gensou/standard"), name=self.name, folder=None)
        with self._attributing_errors(source):
            source.override(self._roster() | {"spawn": [{"enemy": "grunt", "turn": 1}]})
            return BoardScenario(source, interpreted=True).stage

    def relic(self, key: str) -> Relic:
        """Return a relic that some stage gives, as players see it."""
        table = RelicTable.model_validate((stock_tables("relic") | self._shared({"relic"}).get("relic", {}))[key])
        return Relic(key, "white", table.name(key), table.description, table.look, tuple(table.abilities))

    def kind_of(self, key: str) -> StageKind:
        """Return the kind of game that the stage is."""
        kind = stage_kind_of(self._stage_sources[key])
        assert kind  # `read_stage_source` has checked it.
        return kind

    def star_losses(self, key: str, difficulty: str) -> int | None:
        """Return how many pieces a win may lose and still earn a star. Only monsters set a limit; otherwise None."""
        if self.kind_of(key).has_board and not self._plain_board(key, difficulty).stage.is_chess:
            return self.settings.stage[key].star_losses
        return None

    def recruits_before(self, key: str) -> list[str]:
        """Return the characters who join in earlier stages, the newest first."""
        earlier = self.route[: self.route.index(key)]
        return [name for stage in reversed(earlier) for name in self.settings.stage[stage].recruits]

    def relics_before(self, key: str) -> list[str]:
        """Return the relics that are won in earlier stages, in order."""
        earlier = self.route[: self.route.index(key)]
        return [name for stage in earlier for name in self.settings.stage[stage].relics]

    def places(self, key: str, difficulty: str, wanted: Iterable[str]) -> dict[str, str]:
        """Return a tile for each of the wanted characters who fits into the stage's army, taken in order."""
        if not self.kind_of(key).has_board:
            return {}
        plain = self._plain_board(key, difficulty)
        return place_party(
            plain, {name: self.cast.characters[name].piece for name in wanted}, self.settings.stage[key].party
        )

    def default_options(self, key: str, difficulty: str, wanted: Sequence[str]) -> StageOptions:
        """Return the stage's own switches, with a party of those wanted characters who fit."""
        if not self.kind_of(key).has_board:
            return StageOptions()
        table, plain = self.settings.stage[key], self._plain_board(key, difficulty)
        party = tuple(self.places(key, difficulty, wanted))
        spells = bool(party or plain.builder.characters) if table.spells is None else table.spells
        duels = plain.builder.duels if table.duels is None else table.duels
        return StageOptions(party=party if spells else (), spells=spells, duels=duels)

    def scenario(
        self, key: str, difficulty: str, options: StageOptions | None = None, white: str = HUMAN
    ) -> BoardScenario | RunScenario:
        """Return a stage's scenario, which is cached.

        Without `options` it has no recruits or relics, and its own switches. Raises ScenarioError.
        """
        if (cache_key := (key, difficulty, white, options)) not in self._stage_cache:
            self._stage_cache[cache_key] = self._build_stage(key, difficulty, options, white, {})
        return self._stage_cache[cache_key]

    def default_stages(self, difficulty: str, white: str = HUMAN) -> list[BoardScenario | RunScenario]:
        """Return every stage's scenario with its default party and switches. Raises ScenarioError."""
        defaults = {key: self.default_options(key, difficulty, self.recruits_before(key)) for key in self.route}
        return [self.scenario(key, difficulty, options, white) for key, options in defaults.items()]

    def alone(self, changes: Overrides) -> BoardScenario | RunScenario:
        """Return the scenario of `campaign.stage` with the changes, and with the [[expect]] tables about it."""
        key = self.settings.campaign.stage or ""
        about = [table for table in self.resolved["expect"] if _stage_of(table["set"]) == key]
        options = self.default_options(key, self.difficulty, self.recruits_before(key))
        return self._build_stage(
            key,
            self.difficulty,
            options,
            self.seats["white"],
            self._overriding_shared_keys(key) | changes | {"expect": about},
        )

    def _plain_board(self, key: str, difficulty: str) -> BoardScenario:
        """Return the scenario of a stage on a board, without recruits or switches."""
        return cast(BoardScenario, self.scenario(key, difficulty))

    def _overriding_shared_keys(self, key: str) -> Overrides:
        """Return the shared keys that override the stage's own: those given with `campaign.stage` or by `--set`."""
        table, origin = self.settings.stage[key], self.source.origin
        later = {OVERRIDE, origin(("campaign", "stage"))} - {origin(("stage", key, "scenario"))}
        own = to_dotted_keys(table.set) | to_dotted_keys(table.on.get(self.difficulty, {}))
        shared = to_dotted_keys(self._shared(_SHARED_KEYS))
        return {name: shared[name] for name in own if name in shared and origin(tuple(name.split("."))) in later}

    def _build_stage(
        self, key: str, difficulty: str, options: StageOptions | None, white: str, last: Overrides
    ) -> BoardScenario | RunScenario:
        """Build a stage's scenario by layering overrides on its source. `last` is the top layer."""
        # It has no folder, since the overrides may come from a save, and a file's pictures have been read already.
        source = replace(deepcopy(self._stage_sources[key]), name=f"{self.name}/{key}", folder=None)
        table = self.settings.stage[key]
        own = to_dotted_keys(table.set) | to_dotted_keys(table.on.get(difficulty, {}))
        switches = self._option_overrides(key, difficulty, options) if options and self.kind_of(key).has_board else {}
        where = f"stage.{key} on {difficulty}" if difficulty in table.on else f"stage.{key}"
        with self._attributing_errors(source, where):
            if any(name.partition(".")[0] in CAMPAIGN_KEYS for name in own):
                raise ScenarioError(NESTED_CAMPAIGN_ERROR)
            source.override({"title": table.title, "expect": []})
            if not self.kind_of(key).has_board:
                source.override(self._shared(_SOULS_RUN_KEYS) | own)
                fighter = to_dotted_keys(source.values).get("duel.stand_in", RunScenario.default_bot)
                source.override({"players.white": HUMAN if white == HUMAN else fighter} | last)
                return RunScenario(source, self._interpreted)
            source.override(self._shared_with_board(key, options))
            world = self.settings.world[self.world_of[key]]
            if world.music and not source.values.keys() & {"music", "boss"}:
                source.override({"music": world.music})
            has_theme = "boss" in source.values and "theme" in source.values  # A boss keeps a board of his own.
            theme = {"theme": world.theme} if world.theme and not has_theme else {}
            for layer in theme, own, switches, {"players.white": white}, last:
                source.override(layer)
            return BoardScenario(source, self._interpreted)

    def _shared_with_board(self, key: str, options: StageOptions | None) -> Overrides:
        """Return the shared keys that a stage on a board has a use for."""
        shared = self._shared(_BOARD_KEYS | (DUEL_KEYS if options and options.duels else set()))
        relics = relic_settings(self._shared(_RELIC_KEYS), self.relics_before(key))
        tables = {
            f"{group}.{name}": table for group in sorted(_RELIC_KEYS) for name, table in relics.get(group, {}).items()
        }
        return shared | (self._roster() if options and options.spells else {}) | tables

    def _roster(self) -> Overrides:
        """Return the campaign's own characters and abilities, without the abilities that only its relics have."""
        shared = self._shared(_ROSTER_KEYS | _RELIC_KEYS)

        def abilities_of(group: str) -> set[str]:
            return {name for table in shared.get(group, {}).values() for name in table.get("abilities", ())}

        left_out = abilities_of("relic") - abilities_of("character")
        abilities = {name: table for name, table in shared.get("ability", {}).items() if name not in left_out}
        return self._shared({"character"}) | ({"ability": abilities} if abilities else {})

    def _option_overrides(self, key: str, difficulty: str, options: StageOptions) -> Overrides:
        """Return the overrides for the party and the relics, and those that switch spells and duels on or off."""
        plain = self._plain_board(key, difficulty)
        changes: Overrides = {
            f"characters.{tile}": who for who, tile in self.places(key, difficulty, options.party).items()
        }
        if won := self.relics_before(key):
            own = plain.resolved.get("relics", {}).get("white", [])
            changes["relics.white"] = list(dict.fromkeys([*own, *won]))
        if options.spells != bool(plain.builder.characters):
            changes["spells.enabled"] = options.spells
        if options.spells:  # The campaign's own characters join the roster, and do not replace it.
            changes["spells.pool"] = _pool_of(plain)
        if options.duels or plain.builder.duels:
            changes["duel.captures"] = options.duels
        if not options.duels and (plain.builder.duels or self.settings.stage[key].duels):
            changes["description"] = ""  # It was written for the duels.
        return changes | (default_enemy_fighters(plain) if options.duels else {})

    def _shared(self, keys: set[str]) -> Overrides:
        """Return those of the keys that the campaign's file sets, to be passed on to a stage."""
        return self.settings.model_dump(include=keys, exclude_unset=True, by_alias=True)

    @contextmanager
    def _attributing_errors(self, source: ScenarioSource, where: str = "") -> Iterator[None]:
        """Return a context that reports a stage's ScenarioError as the campaign's, at the key `where`."""
        try:
            yield
        except ScenarioError as error:
            ours = (c._replace(origin="") if c.origin in (OVERRIDE, source.name) else c for c in error.issues)
            raise ScenarioError(*(ValidationIssue(self.name, where, str(each)) for each in ours)) from None

    # The interface of ScenarioBase

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """The campaign's own settings with their defaults, and the shared keys that its file sets."""
        return self.settings.model_dump(include=_OWN_KEYS, exclude_none=True) | self._shared(_SHARED_KEYS)

    def _used_keys(self) -> set[str]:
        return _OWN_KEYS | _SHARED_KEYS

    def warnings(self) -> list[str]:
        """Return a warning for each override that has no effect, and each added world or stage that is never played."""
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
        """Return the bot's name in its usual spelling. Raises ScenarioError if it cannot play a campaign."""
        if not rating_of(name := name.strip().lower()) and name not in _BOTS:
            raise ScenarioError(f"no bot that can play a campaign is called {name!r}; {advise_on_bot(name, _BOTS)}")
        return name

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Compile every stage for each of the bots. For a human, a stage is compiled only when it is reached."""
        for bot in bots:
            for scenario in self.default_stages(self.difficulty, bot):
                scenario.compile(progress, *extra)

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """Return a world of the first stage. A batch uses only its stop flag, since each attempt has its own world."""
        first = self.scenario(self.route[0], self.difficulty, white=bots["white"])
        return first.seated_world(first.seats, workspace)

    def is_slow(self, bots: Iterable[str]) -> bool:
        """Return True, since a campaign is many games."""
        return True


def _pool_of(stage: BoardScenario) -> str | list[str]:
    """Return the pool that the stage names or its own characters make, or else the usual one."""
    return cast(SpellSettings, stage.settings).spells.pool or "gifted"


def _stage_of(changes: Overrides) -> str | None:
    """Return the `campaign.stage` that the overrides set, or None."""
    return str(to_dotted_keys(changes).get("campaign.stage", "")).strip().lower() or None
