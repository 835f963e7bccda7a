"""`RogueScenario`: a checked roguelike run, which builds the boards that its army meets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, cast

from pydantic import ValidationError

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import World
from rogueboard.scenarios import solver
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.config.rogue_settings import GOALS, RewardKeys, RogueBossTable, RogueTable
from rogueboard.scenarios.config.rule_sets import settings_model
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN, ScenarioBase
from rogueboard.scenarios.config.validation_errors import explain_errors
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.scenarios.levels.palette import Palette, enemy_kind
from rogueboard.scenarios.rogue import boards
from rogueboard.scenarios.rogue.boards import Placement, Values
from rogueboard.scenarios.rogue.state import KING, Node, Soldier
from rogueboard.scenarios.rogue.tables import GROUPS, TableIndex, TableKey
from rogueboard.scenarios.rogue.validate import check_run
from rogueboard.scenarios.text.bot_names import advise_on_bot
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.ai.install import BOTS
from rogueboard.systems.ai.ratings import DEFAULT_BOT, rating_of
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.pieces.kinds import PieceKind, read_piece_kinds
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.cheats.settings import CheatSettings
from rogueboard.systems.spells.relic_settings import RelicTable
from rogueboard.systems.spells.settings import MAX_RELICS

_OWN_KEYS = {"title", "description", "players", "expect", "rogue"}
_BOARD_KEYS = {"piece", "bots", "mods", "spells"}  # Every board gets these whole.
_LEVEL_KEYS = {"rules", "scenery"}  # So does every level.
_SHARED_KEYS = {*GROUPS, *_BOARD_KEYS, *_LEVEL_KEYS}
_BOTS = [name for name in BOTS if name != BOSS]
_SAMPLE_DRAWS = 10


def is_rogue(source: ScenarioSource) -> bool:
    """Return whether a scenario that has not been checked is a roguelike run."""
    return "rogue" in source.values


class RogueScenario(ScenarioBase):
    """A checked run, whose `table` is [rogue].

    `kinds`, `enemies` and `relics` have its pieces, enemy types and relics by name, and `boss_settings` is by world.
    """

    mode = "rogue"
    settings: Any  # It has the keys of every rule set.
    default_bot = DEFAULT_BOT

    def _prepare(self, interpreted: bool) -> None:
        """Check the settings. Unless they are the built-in ones, also build a sample of every kind of board."""
        settings, self._interpreted = self.settings, interpreted
        self.table: RogueTable = settings.rogue
        self.seats = {"white": settings.players.white}
        if not rating_of(white := settings.players.white) and white not in (players := [HUMAN, *_BOTS]):
            raise SettingError("players.white", f"there is no player called {white!r}; {advise_on_bot(white, players)}")
        self._shared = settings.model_dump(include=_SHARED_KEYS, exclude_unset=True, by_alias=True)
        self._index = TableIndex(self._shared)
        self.relics: dict[str, RelicTable] = settings.relic or {}
        self.kinds: dict[str, PieceKind] = {kind.name: kind for kind in read_piece_kinds(settings.piece)}
        check_run(settings, self.kinds, self.relics)
        self.enemies = {name: enemy_kind(name, table.model_dump()) for name, table in settings.enemy.items()}
        self._palettes: dict[str, Palette] = {}
        self._bosses: dict[str, Values] = {}
        self.boss_settings: dict[str, CheatSettings] = {}
        for name in self.table.worlds:
            if boss := self.table.world[name].boss:
                self._read_boss(name, boss)
        if not self.is_as_shipped:
            self.sample_boards  # noqa: B018

    def _read_boss(self, world: str, boss: RogueBossTable) -> None:
        """Check the settings of a world's boss, apart from the armies, and keep them. Raises ScenarioError."""
        with self._attributing_errors(f"rogue.world.{world}.boss"):
            values = self._bosses[world] = boards.boss_values(boss)
            try:
                self.boss_settings[world] = cast(CheatSettings, settings_model().model_validate(values))
            except ValidationError as error:
                raise ScenarioError(*explain_errors(error, ScenarioSource(self.name, values))) from None

    @property
    def is_as_shipped(self) -> bool:
        """Whether it has a built-in name, and no setting was overridden. See `is_built_in` for a stored run."""
        return self.name in built_in_names() and not self.source.is_overridden_within()

    @property
    def recruits(self) -> list[str]:
        """The keys of the characters who could ever be in the army."""
        offered = (key for name in self.table.worlds for key in self.table.world[name].recruits)
        return [key for key in dict.fromkeys([*self.table.army, *offered]) if key in self.settings.character]

    def character_name(self, key: str) -> str:
        """Return what players call a character."""
        return str(self.settings.character[key].name or key.replace("-", " ").title()[:24])

    def rewards_at(self, node: Node) -> RewardKeys:
        """Return the table that says what winning at the node earns."""
        return cast(RewardKeys, self.table.world[node.world].boss if node.is_boss else self.table.way[node.way])

    def soldiers(self, keys: Iterable[str]) -> list[Soldier]:
        """Return a king and those pieces and characters as an army, for a board that is no part of a run."""
        characters = self.settings.character
        army = [Soldier(0, characters[key].piece, key) if key in characters else Soldier(0, key) for key in keys]
        kings = [soldier for soldier in army if soldier.piece == KING] or [Soldier(0, KING)]
        return [kings[-1], *(soldier for soldier in army if soldier.piece != KING)]

    # Boards

    def level(
        self,
        rng: Random,
        world: str,
        goal: str,
        enemies: Sequence[str],
        army: Sequence[Soldier],
        relics: Sequence[str] = (),
        white: str = HUMAN,
    ) -> BoardScenario:
        """Return a level of the world on a random floor plan. Raises ScenarioError if its parts do not fit on that."""
        table, kinds = self.table.world[world], [self.enemies[name] for name in enemies]
        if goal == "leader":
            kinds[0] = boards.as_leader(kinds[0])
        level = boards.draw_level(rng, self._palette(world), goal, kinds, self._letters(army))
        values = boards.level_values(level, self.table.turns) | self._whole(_LEVEL_KEYS) | {"theme": table.theme}
        values |= {"music": table.music} if table.music else {}
        if goal == "leader":
            leader = self._shared["enemy"][enemies[0]] | {"name": kinds[0].title, "hp": kinds[0].hp}
            values["enemy"] = {enemies[0]: leader}
        wanted = [("enemy", name) for name in enemies] + self._index.named_in(values.get("terrain"))
        return self._board(values, wanted, level.army(), army, relics, white)

    def boss_board(
        self,
        world: str,
        army: Sequence[Soldier],
        relics: Sequence[str] = (),
        white: str = HUMAN,
        rng: Random | None = None,
    ) -> BoardScenario:
        """Return the game against a world's boss. With `rng`, White's first rank is shuffled. Raises ScenarioError."""
        boss, placed = self.table.world[world].boss, boards.place_for_chess(self._letters(army), rng)
        assert boss
        values = boards.with_armies(self._bosses[world], boss, placed)
        values = boards.with_stakes(values, boss.moves, is_last=world == self.table.worlds[-1])
        return self._board(values, self._index.named_in(values.get("cheats")), placed, army, relics, white)

    def _letters(self, army: Sequence[Soldier]) -> str:
        """Return the letters of the army's pieces, apart from the king."""
        return "".join(self.kinds[soldier.piece].letter for soldier in army if soldier.piece != KING)

    def _whole(self, keys: set[str]) -> Values:
        """Return those of the shared keys that the run's file sets."""
        return {key: table for key, table in self._shared.items() if key in keys}

    def _board(
        self,
        own: Values,
        wanted: list[TableKey],
        placed: Placement,
        army: Sequence[Soldier],
        relics: Sequence[str],
        white: str,
    ) -> BoardScenario:
        """Return a board with its own values, the army's characters and relics, and the tables that all those need."""
        named = {soldier.character: soldier.piece for soldier in army if soldier.character}
        values = self._whole(_BOARD_KEYS)
        wanted = [*wanted, *self._index.named_in(values.get("piece"))]
        values |= self._index.select([*wanted, *(("character", k) for k in named), *(("relic", k) for k in relics)])
        spells = values.pop("spells", {})
        if "character" in values:
            for key, piece in named.items():  # She may have been promoted.
                values["character"][key] = values["character"][key] | {"piece": piece}
            letters = ((key, self.kinds[piece].letter) for key, piece in named.items())
            values |= {"characters": boards.character_tiles(placed, letters), "spells": spells | {"draft": 0}}
        for key, value in own.items():
            values[key] = values.get(key, {}) | value if isinstance(value, dict) else value
        values["players"] = values.get("players", {}) | {"white": white}
        if relics:
            values["relics"] = values.get("relics", {}) | {"white": list(relics)}
        return BoardScenario(ScenarioSource(f"{self.name}/board", values), self._interpreted)

    def _palette(self, world: str) -> Palette:
        """Return a world's terrain, sorted into obstacles and grounds by a board that has a tile of each."""
        if world not in self._palettes:
            table = self.table.world[world]
            wanted = [("enemy", table.enemies[0]), *(("terrain", name) for name in table.terrain)]
            own: Values = {"spawn": [{"enemy": table.enemies[0]}]}
            own["terrain"] = {
                name: self._shared["terrain"][name] | {"zone": tile_name(file, 3)}
                for file, name in enumerate(table.terrain)
            }
            palette = Palette.of(self._board(own, wanted, {}, [], (), HUMAN))
            self._palettes[world] = replace(palette, tables={"terrain": palette.tables.get("terrain", {})})
        return self._palettes[world]

    # Samples, for checking and compiling

    @cached_property
    def sample_boards(self) -> list[BoardScenario]:
        """Boards that between them have every enemy, terrain, goal, boss, character and relic. Raises ScenarioError."""
        table, found = self.table, []
        relics = [key for key, relic in self.relics.items() if relic.weight or key in table.relics]
        bags = [relics[first : first + MAX_RELICS] for first in range(0, len(relics), MAX_RELICS)] or [[]]
        army = self.soldiers([*table.army, *table.volunteers][: table.room - 1])
        levels = [name for name in table.worlds if table.world[name].ratings]
        for name in table.worlds:
            world = table.world[name]
            with self._attributing_errors(f"rogue.world.{name}"):
                found += [self._sample_level(name, "slay", army, ())] if world.ratings else []
            with self._attributing_errors(f"rogue.world.{name}.boss"):
                found += [self.boss_board(name, army)] if world.boss else []
        bosses = [name for name in table.worlds if table.world[name].boss]
        army += self.soldiers(key for key in self.recruits[:1] if key not in table.army)[1:]
        with self._attributing_errors(""):
            for bag in bags:
                found += [self._sample_level(name, "slay", army, bag) for name in levels[-1:]]
                found += [self.boss_board(name, army, bag) for name in bosses[-1:]]
            for name in levels[:1]:
                found += [self._sample_level(name, goal, army, (), few=True) for goal in GOALS[1:]]
            return [*found, self.cast_board]

    def _sample_level(
        self, world: str, goal: str, army: Sequence[Soldier], relics: Sequence[str], few: bool = False
    ) -> BoardScenario:
        """Return a level with one of each of the world's enemies, or only its first. Raises ScenarioError."""
        enemies, rng = self.table.world[world].enemies[: 1 if few else None], Random(0)
        for _ in range(_SAMPLE_DRAWS):
            try:
                return self.level(rng, world, goal, enemies, army, relics)
            except ScenarioError:  # It may be only this floor plan that has no room.
                continue
        return self.level(rng, world, goal, enemies, army, relics)

    @cached_property
    def cast_board(self) -> BoardScenario:
        """A board with every enemy type of the run, and every character who could join."""
        worlds = [self.table.world[name] for name in self.table.worlds]
        enemies = dict.fromkeys(name for world in worlds for name in world.enemies)
        wanted = [*(("enemy", name) for name in enemies), *(("character", key) for key in self.recruits)]
        own: Values = {"spawn": [{"enemy": name, "turn": 1} for name in enemies]} | self._whole({"rules"})
        own |= {"spells": {"summoning": True, "pool": "all"}} if self.recruits else {}  # So that all are in play
        own |= {} if enemies else {"goal": {"slay": False, "survive": 1}}
        return self._board(own | {"board": {"width": 16, "height": 16}}, wanted, {}, [], (), HUMAN)

    @property
    def cast(self) -> BoardInfo:
        """A board whose `enemies`, `characters` and `abilities` are the cards of all who could be met."""
        return self.cast_board.stage

    @contextmanager
    def _attributing_errors(self, where: str) -> Iterator[None]:
        """Return a context that reports a board's ScenarioError as the run's, at the key `where`."""
        try:
            yield
        except ScenarioError as error:
            issues = (
                issue._replace(origin=self.name)
                if issue.key.partition(".")[0] in _SHARED_KEYS or not where
                else ValidationIssue(self.name, where, str(issue._replace(origin="")))
                for issue in error.issues
            )
            raise ScenarioError(*issues) from None

    # The interface of ScenarioBase

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """The run's own settings with their defaults, and the tables that its boards draw on."""
        return dict(self.settings.model_dump(include=_OWN_KEYS, exclude_none=True) | self._shared)

    def _used_keys(self) -> set[str]:
        return _OWN_KEYS | _SHARED_KEYS

    def warnings(self) -> list[str]:
        """Return a warning for each override that has no effect, each world left out, and each enemy with no cost."""
        table = self.table
        found = [f"{key}: this has no effect in a run" for key in self.unused_overrides()]
        found += [
            f"rogue.world.{key}: rogue.worlds does not list it, so it is never played"
            for key in table.world
            if key not in table.worlds and self.source.is_overridden_within("rogue", "world", key)
        ]
        enemies = (name.lower() for key in table.worlds for name in table.world[key].enemies)
        return found + [
            f"rogue.threat.enemy.{name}: it has no cost, so one is guessed from its hit points"
            for name in dict.fromkeys(enemies)
            if name not in table.threat.enemy
        ]

    def bot(self, name: str, side: str = "black") -> str:
        """Return the bot's name in its usual spelling. Raises ScenarioError if it cannot play a run."""
        if not rating_of(name := name.strip().lower()) and name not in _BOTS:
            raise ScenarioError(f"no bot that can play a run is called {name!r}; {advise_on_bot(name, _BOTS)}")
        return name

    def compile(self, progress: Progress | None = None, *extra: AnyKernel, bots: Iterable[str] = ()) -> None:
        """Compile the rules of every board that a run can meet, so that entering one compiles nothing."""
        players = [DEFAULT_BOT, *bots, *self.seats.values()]  # A rated bot proves each level.
        for board in self.sample_boards:
            board.compile(progress, *solver.KERNELS, bots=players)

    def seated_world(self, bots: Mapping[str, str], workspace: Mapping[type[Scratch], int]) -> World:
        """Return a world of some board. A batch uses only its stop flag, since each board has a world of its own."""
        return self.cast_board.world(workspace)

    def is_slow(self, bots: Iterable[str]) -> bool:
        """Return True, since a run is many games."""
        return True
