"""`BoardScenario`: a validated scenario that is played on a board."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import Self, cast

from rogueboard.ecs import scheduler, snapshots
from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress, link
from rogueboard.ecs.kernels import AnyKernel, AnyRule
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.world import SNAPSHOTS, Layout, Tables, World
from rogueboard.scenarios.board import extract_spells, lint, mod_bots
from rogueboard.scenarios.board.duel_setup import DuelSetup
from rogueboard.scenarios.board.extract import read_board_info
from rogueboard.scenarios.board.notation import Action, decode_action
from rogueboard.scenarios.config import rule_sets, stock
from rogueboard.scenarios.config.resolve import OVERRIDE, built_in_names
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.mods import content as mod_content
from rogueboard.scenarios.mods import install as modding
from rogueboard.scenarios.persist import untrusted_state
from rogueboard.scenarios.text.bot_names import MENU_BOTS, advise_on_bot
from rogueboard.scenarios.text.messages import goal_among_pretenders
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.ai.install import BOTS, SEARCH_SNAPSHOTS, search_scratch_sizes
from rogueboard.systems.ai.rated.bot import fill_policy, rated_bot
from rogueboard.systems.ai.rated.components import PolicyEntry, PolicyNetwork
from rogueboard.systems.ai.rated.install import boss_rating, rated_rules, rated_scratch_sizes, rated_tables
from rogueboard.systems.ai.ratings import DEFAULT_BOT, rating_of
from rogueboard.systems.ai.search_bots import SEARCH_BOTS
from rogueboard.systems.ai.settings import BotSettings
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.board.start_position import read_start_position
from rogueboard.systems.goals.install import installed_goals
from rogueboard.systems.level_family import level_family
from rogueboard.systems.spells.components import AbilityRound
from rogueboard.systems.spells.errors import TriggerQueueOverflow
from rogueboard.systems.spells.owners.listing import AllSettings, names_enemies
from rogueboard.systems.spells.settings import SpellSettings
from rogueboard.systems.terrain.settings import TerrainSettings

_EXTRA_SNAPSHOTS = 6  # Speculation nests: a strike, then a step, a reply, a dodge and what that triggers.
_ENTRY_POINTS = (
    scheduler.init_world,
    scheduler.reset_game,
    scheduler.advance,
    scheduler.step_system,
    scheduler.list_actions,
    scheduler.apply_action,
)


class BoardScenario(ScenarioBase):
    """A validated scenario for a board, which makes the worlds that play it.

    `builder` is the builder that the rule sets have filled in, and `layout` is the memory layout made from it.
    """

    mode = "board"
    default_bot = DEFAULT_BOT

    def _prepare(self, interpreted: bool) -> None:
        """Make the board's builder, seats and layout, and find its mods. Raises ScenarioError for a duel or a run."""
        if self.source.is_duel:
            raise ScenarioError(
                ValidationIssue(self.name, "", "this is one fight, and a game on a board is needed here")
            )
        if "rogue" in self.source.values:
            raise ScenarioError(ValidationIssue(self.name, "", "this is a whole run, and one game is needed here"))
        self.builder = self._make_builder()
        self.mods = mod_content.enabled_mods(self.settings)
        self.seats = self._read_seats()
        self._interpreted = interpreted
        self.layout = self._layout(interpreted)
        self._refuse_misspelt_enemies()

    def _layout(
        self, interpreted: bool, more_rules: Iterable[AnyRule] = (), more_tables: Tables | None = None
    ) -> Layout:
        """Return a layout for the board, with its duels and mods attached, and more rules and tables installed."""
        layout, name, builder = self.builder.layout(interpreted, more_rules, more_tables), self.name, self.builder
        layout.deferred_errors = (TriggerQueueOverflow,)
        layout.format_error = lambda w, _: ScenarioError(f"{name}: {extract_spells.abort_endless_chain(w, builder)}")
        layout.is_built_in = self._has_built_in_sizes()
        if not builder.has_opponent:
            layout.family = level_family()
        if builder.duels:
            self.duel_setup.attach_to(layout)
        mod_bots.attach_to_layout(layout, self)
        modding.attach_to_layout(layout, self.mods, builder)
        return layout

    @cached_property
    def is_built_in(self) -> bool:
        """Whether this is a built-in scenario with nothing changed. Picks in its draft are a part of playing it."""
        if not self.resolved.get("spells", {}).get("picks"):
            return super().is_built_in
        undrafted = self.resolved | {"spells": self.resolved["spells"] | {"picks": []}}
        return self.name in built_in_names() and undrafted == self.load(self.name).resolved

    def _has_built_in_sizes(self) -> bool:
        """Return whether it is a built-in scenario. One with enemies must also be unedited, but for its players."""
        edited = (self.source.is_overridden_within(key) for key in self.source.values if key not in ("players", "bots"))
        is_level = self.builder.enemies or not self.builder.has_opponent
        return self.name in built_in_names() and not (is_level and any(edited))

    @cached_property
    def duel_setup(self) -> DuelSetup:
        """The scenarios and odds of the board's duels. Only a board with duels may ask for it."""
        return DuelSetup(self.builder, self.source, self.resolved, self._interpreted)

    def _make_builder(self) -> BoardBuilder:
        """Return a builder with every rule set installed that applies. Raises SettingError."""
        settings = self.settings
        mod_content.add_content(settings)
        stock.check_relic_names(cast(SpellSettings, settings))
        extract_spells.fill_in_pool(cast(SpellSettings, settings))
        start = read_start_position(settings, cast(TerrainSettings, settings).terrain_symbols())
        self._rule_sets = [rule_set for rule_set in rule_sets.RULE_SETS if rule_set.applies(start, settings)]
        for rule_set in self._rule_sets:
            rule_set.arrange(start, settings)
        # Only the rule sets in use may widen the margin: a save keeps no others' settings, and must get the same tiles.
        leap = max(rule_set.settings.longest_leap(settings) for rule_set in self._rule_sets)
        builder = BoardBuilder(settings, start, leap)
        for rule_set in self._rule_sets:
            rule_set.install(builder, settings)
        if builder.validators:
            opening = World(builder.layout(interpreted=True))  # So that checking a file compiles nothing
            scheduler.init_world(opening)
            for validate in builder.validators:
                validate(opening.copy())
        return builder

    def _refuse_misspelt_enemies(self) -> None:
        """Raise ScenarioError if an override has created an enemy type that never spawns, which suggests a typo."""
        for key in self.source.invented:
            if key[0] == "enemy" and key[1] in self.unused_enemies and key[1] != "grunt":
                known = ["grunt", *(kind for kind in self.source.values["enemy"] if kind not in (key[1], "grunt"))]
                problem = f"no enemy type is called {key[1]!r}; {did_you_mean(key[1], known)}"
                raise ScenarioError(ValidationIssue(OVERRIDE, ".".join(key), problem))

    def with_title(self, title: str) -> Self:
        """Return the scenario under another valid title. It shares this one's rules and tables, so it costs little."""
        other = copy(self)
        other.source = self.source.part(self.source.values | {"title": title})
        other.settings = self.settings.model_copy(update={"title": title})
        other.resolved = self.resolved | {"title": title}
        for name in "stage", "is_built_in":
            vars(other).pop(name, None)
        return other

    def warnings(self) -> list[str]:
        """Return a warning for each setting that is allowed, but probably a mistake."""
        return list(lint.board_warnings(self))

    @property
    def unused_enemies(self) -> list[str]:
        """The enemy types that are defined but never spawn."""
        spawned = {table["enemy"] for table in self.resolved.get("spawn", [])} | self.builder.summons.keys()
        return [name for name in self.resolved.get("enemy", {}) if name not in spawned]

    def _used_keys(self) -> set[str]:
        keys = {key for rule_set in self._rule_sets for key in rule_set.settings.model_fields}
        return keys | {"enemy"} if "ability" in keys and names_enemies(cast(AllSettings, self.settings)) else keys

    @cached_property
    def stage(self) -> BoardInfo:
        """The static description of the board, for renderers."""
        info = read_board_info(self.builder, self.resolved, cast(AllSettings, self.settings))
        return modding.with_mod_info(info, self.mods, self.resolved)

    @cached_property
    def action_of(self) -> Callable[[int], Action]:
        """A function that decodes an action's code. It caches, since most actions are offered turn after turn."""
        return lru_cache(4096)(partial(decode_action, builder=self.builder))

    @property
    def first_goal(self) -> str:
        """What White must do as the game begins, for a screen that has no game to ask."""
        among_pretenders = self.builder.opening.non_royal_kings and not installed_goals(self.builder)
        return goal_among_pretenders(self.stage) if among_pretenders else self.stage.goal

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Compile the rules, the `extra` kernels and what the `bots` need, and measure the odds of any duels."""
        if not self.layout.interpreted:
            layout = self.layout_for([*self.seats.values(), *bots])
            arena = self.duel_setup.kernels if self.builder.duels else []
            link(
                [
                    *layout.kernels,
                    *self.builder.kernels,
                    *arena,
                    *_ENTRY_POINTS,
                    choose_action,
                    snapshots.digest,
                    *extra,
                ],
                progress,
            )
        if self.builder.duels:
            self.duel_setup.measure_odds()

    def world(self, workspace: Mapping[type[Scratch], int] = {}, bots: Iterable[str] = ()) -> World:
        """Return a world that is ready for `scheduler.reset_game`. `workspace` gives the rows of scratch columns.

        It has the tables and the code of a search, or of a rated bot, only if one of the `bots` needs them.
        """
        self.compile()
        layout = self.layout_for(bots)
        snapshots = SNAPSHOTS if layout is self.layout else SEARCH_SNAPSHOTS
        if self.builder.has_environment_phase or self.builder.duels or AbilityRound in self.builder.sizes:
            snapshots += _EXTRA_SNAPSHOTS
        scratch = {} if layout is self.layout else search_scratch_sizes(self.builder)
        if PolicyNetwork in layout.tables:
            scratch |= rated_scratch_sizes(self.builder)
        world = World(layout, {**scratch, **workspace}, snapshots)
        scheduler.init_world(world)
        return world

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """Return a new world in which the given bots, by side, can play whole games."""
        if self.builder.max_turns is None and self.resolved["chess"]["draws"] == "unclaimed":
            raise ScenarioError(f"{self.name}: max_turns: with unclaimed draws a game may never end; give a number")
        world = self.world({Seat: len(SIDES), **workspace}, bots.values())
        for side, bot in bots.items():
            Seat(world, SIDES.index(side)).bot = bot_slot(bot) if bot in BOTS or "/" in bot or rating_of(bot) else 0
        return world

    def mark_untrusted(self) -> None:
        """Mark every layout as running a state from a file."""
        for layout in self.layout, self._searching_layout, self._rated_layout:
            untrusted_state.mark_untrusted(layout)

    def is_rated(self, bot: str) -> bool:
        """Return whether the bot is a rated one, or a boss whose level is a rating."""
        return (boss_rating(self.builder) if bot == BOSS else rating_of(bot)) is not None

    def is_slow(self, bots: Iterable[str]) -> bool:
        """Return whether any of the bots searches or comes from a mod. A rated boss does not search."""
        return any(not self.is_rated(bot) and (bot in SEARCH_BOTS or "/" in bot) for bot in bots)

    def layout_for(self, bots: Iterable[str]) -> Layout:
        """Return the smallest of the three layouts on which all of the bots can play."""
        names = set(bots)
        if any(self.is_rated(name) for name in names):
            return self._rated_layout
        return self.layout if names.isdisjoint(SEARCH_BOTS) else self._searching_layout

    @cached_property
    def _searching_layout(self) -> Layout:
        """The layout that includes the search bots."""
        return self._layout(self.layout.interpreted, SEARCH_BOTS.values())

    @cached_property
    def _rated_layout(self) -> Layout:
        """The layout that includes the rated bots too."""
        tables = rated_tables(self.builder, cast(BotSettings, self.settings).bots)
        return self._layout(self.layout.interpreted, [*SEARCH_BOTS.values(), *rated_rules(self.builder)], tables)

    def bot(self, name: str, side: str = "black") -> str:
        """Return the bot's canonical name. Raises ScenarioError if it cannot play that side."""
        name = str(name).strip().lower()
        if not rating_of(name) and name not in (bots := self.bots_for(side, name)):
            raise ScenarioError(f"there is no bot called {name!r}; {advise_on_bot(name, bots)}")
        return name

    def bots_for(self, side: str, wanted: str = "") -> list[str]:
        """Return the bots that can play the side, after loading the mod of the `wanted` one.

        Of the rated bots, it lists only those that the menus offer.
        """
        own = [name for name in BOTS if name != BOSS or (self.builder.boss and side == "black")]
        return [*MENU_BOTS, *own, *mod_bots.available_bots(wanted)]

    def _read_seats(self) -> dict[str, str]:
        """Return the player of each side. Raises SettingError for an unknown side or player."""
        seats = {side: player for side in SIDES if (player := getattr(self.settings.players, side)) is not None}
        for side, player in seats.items():
            if side not in self.builder.sides:
                raise SettingError(f"players.{side}", f"{side.title()} plays only where board.sides = 4")
            if not rating_of(player) and player not in (choices := [HUMAN, *self.bots_for(side, player)]):
                raise SettingError(f"players.{side}", f"nobody is called {player!r}; {advise_on_bot(player, choices)}")
        return seats


def bot_slot(name: str) -> int:
    """Return the number by which `choose_action` and `Seat` know the bot."""
    if rating := rating_of(name):
        return rated_bot.slot + SLOTS * rating
    return BOTS[name].hook.slot if name in BOTS else mod_bots.slot_of(name)


def rated_policy(world: World, name: str) -> dict[int, float]:
    """Return the chance that a rated bot or a rated boss gives each legal action, by its code."""
    entries = world.columns[PolicyEntry][: fill_policy(world, bot_slot(name))]
    return dict(zip(entries["action"].tolist(), (entries["share"] / entries["share"].sum()).tolist(), strict=True))
