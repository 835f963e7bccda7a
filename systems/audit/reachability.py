"""Finds the tiles where an enemy that must be slain can never be hit, and those where one is stuck.

Both are flood fills that ignore units, and let everything go wherever it possibly could. So what they rule out is
ruled out for certain, unless `has_other_ways` says that some rule could move or hurt a unit in another way.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.audit.components import STUCK, UNREACHABLE
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import KING, PAWN, WHITE, MoveVector, StartPiece, TileInfo, UnitKind
from rogueboard.systems.enemies.behaviours.pursuit import holds_ground
from rogueboard.systems.enemies.components import BLOCKED, BlankPathMap, EnemyType, SpawnPoint, Wave
from rogueboard.systems.terrain.components import HAZARD, SLIPPERY, TerrainTile
from rogueboard.systems.terrain.install import tiles_with

Mask = NDArray[np.bool_]  # By tile number
Step = tuple[int, bool]  # A difference of tiles, and whether it can be repeated within one move


class FaultyWave(NamedTuple):
    """A [[spawn]] table, numbered from 1, and those of its tiles that have a fault. `always` if it has no other."""

    number: int
    enemy: str
    tiles: list[str]
    always: bool


class Reachability:
    """The faults of each place where an enemy of a level can arrive. `settings` are the scenario's resolved ones."""

    def __init__(self, builder: BoardBuilder, settings: dict[str, Any]) -> None:
        """Fill `faults`, by kind of unit and then by tile."""
        self._builder, self._settings, board = builder, settings, builder.geometry
        self._floor: Mask = ~np.asarray(builder.tables[TileInfo])["wall"]
        terrain = builder.tables.get(TerrainTile)
        self._traits = np.zeros(board.size, np.int8) if terrain is None else np.asarray(terrain)["traits"]
        self._kinds, self._vectors = (
            np.asarray(builder.tables[table], table.dtype_) for table in (UnitKind, MoveVector)
        )
        self._safe: Mask = self._floor & (self._traits & HAZARD == 0)
        starters = np.asarray(builder.tables[StartPiece], StartPiece.dtype_)
        self._army = starters[starters["side"] == WHITE]
        self._waves = np.asarray(builder.tables.get(Wave, []), Wave.dtype_)
        self._types = {
            kind: settings["enemy"][builder.kinds[kind]]
            for kind in self._waves["kind"][self._waves["count"] > 0].tolist()
        }
        self.faults = np.zeros((len(builder.kinds), board.size), np.int8)
        if builder.has_opponent or not self._types:
            return
        covered = self._tiles_that_pieces_reach()
        for kind in self._types:
            is_out_of_reach = self._out_of_reach(kind, covered) & self.must_slay(builder.kinds[kind])
            self.faults[kind] = (UNREACHABLE * is_out_of_reach + STUCK * self._without_a_path(kind)) * self._safe

    @cached_property
    def has_other_ways(self) -> bool:
        """Whether a mod, an ability, another enemy or a hazard might move or hurt a unit."""
        settings, hazards, ice = self._settings, (self._traits & HAZARD).any(), (self._traits & SLIPPERY).any()
        large = any(table["size"] != [1, 1] for table in self._types.values())
        charges = any(table["attack"] == "charge" for table in self._types.values())
        return bool(
            settings.get("mods")
            or self._builder.characters
            or self._builder.duels
            or not all(map(self._is_harmless, self._builder.spells))
            or settings.get("rules", {}).get("friendly_fire")
            or any("rules" in relic for relic in settings.get("relic", {}).values())
            or (hazards and (large or charges or ice or self._builder.castles))
            or (ice and large)
        )

    @cached_property
    def is_always_unwinnable(self) -> bool:
        """Whether some [[spawn]] table has no tile where its enemy could be reached."""
        return any(wave.always for wave in self.faulty_waves(UNREACHABLE))

    def must_slay(self, enemy: str) -> bool:
        """Return whether the level can be won only by slaying every enemy of that type."""
        goal = self._settings.get("goal", {})
        slay = goal.get("slay", True)
        is_target = slay is True or str(slay).strip().casefold() == enemy.casefold()
        return is_target and not (goal.get("survive") or goal.get("reach"))

    def faulty_waves(self, fault: int) -> Iterator[FaultyWave]:
        """Yield each [[spawn]] table whose enemies can arrive on a tile with that fault."""
        for number, (kind, count, _, first, points) in enumerate(self._waves.tolist(), 1):
            tiles = np.asarray(self._builder.tables[SpawnPoint])["tile"][first : first + points]
            if count and len(bad := tiles[self.faults[kind, tiles] & fault > 0]):
                names = [self._builder.geometry.names[tile] for tile in bad.tolist()]
                yield FaultyWave(number, self._builder.kinds[kind], names, len(bad) == points)

    def _is_harmless(self, key: str) -> bool:
        """Return whether the ability can neither put a unit where no path leads, nor hurt an enemy there.

        Lava's is harmless, since it kills any piece that enters, and no enemy steps onto it.
        """
        ability, hazards = self._settings["ability"][key], tiles_with(self._builder, HAZARD)
        effects = {
            effect["do"] for effect in ability["effects"] if not (effect["do"] == "summon" and "enemy" in effect)
        }
        if effects <= ({"heal"} if hazards.any() else {"heal", "armour"}):  # Armour gets a piece across lava.
            return True
        terrains = [
            name for name, table in self._settings.get("terrain", {}).items() if key in table.get("abilities", ())
        ]
        is_one_tile = (ability["trigger"], ability["centre"], ability["shape"]) == ("entered", "self", "centre")
        burns = effects == {"damage"} and is_one_tile and not (ability["spares"] or ability.get("area"))
        return burns and all(hazards[self._builder.opening.terrain[name]].all() for name in terrains)

    def _tiles_that_pieces_reach(self) -> Mask:
        """Return the tiles that any of White's pieces could move onto, or be pushed or slide onto."""
        covered, stride = np.zeros_like(self._floor), self._builder.geometry.stride
        pushers = any(table.get("push") for table in self._settings["enemy"].values())
        starts = {
            kind: self._mask(self._army["tile"][self._army["kind"] == kind])
            for kind in range(len(self._builder.piece_kinds))
        }
        for kind in PAWN, KING, *(other for other in starts if other not in (PAWN, KING)):
            if starts[kind].any() and (self._safe & ~covered).any():
                steps = (
                    [(stride - 1, False), (stride, True), (stride + 1, False)] if kind == PAWN else self._steps(kind)
                )
                reached = self._flood(starts[kind], steps + self._steps(KING) * pushers, self._floor)
                covered |= reached
                for promoted in self._builder.promotions if kind == PAWN else ():
                    starts[promoted] |= reached & (
                        np.asarray(self._builder.tables[TileInfo])["promotes"] >> WHITE & 1 > 0
                    )
        return covered & self._safe

    def _out_of_reach(self, kind: int, covered: Mask) -> Mask:
        """Return where an enemy of that kind can neither be hit, nor step or lunge to where it can be."""
        table, fits = self._types[kind], self._fits(kind)
        exposed = fits & self._within(table["size"], covered, 0)
        if not (fits & self._safe & ~exposed).any():
            return np.zeros_like(fits)
        if lunge := {"melee": table["sight"], "both": 1}.get(table["attack"]):
            exposed |= fits & self._safe & self._within(table["size"], covered, lunge)
        steps = [] if holds_ground(table) else self._steps(kind)
        if table["attack"] == "charge":
            steps += self._steps(KING)
        return fits & ~self._flood_back(exposed, steps, fits)

    def _without_a_path(self, kind: int) -> Mask:
        """Return where an enemy that should chase has no path to a place in reach of a tile where a piece starts."""
        table, fits = self._types[kind], self._fits(kind)
        is_open = table["move"] == "king" and self._floor.sum() == self._builder.walls.size and not self._traits.any()
        if holds_ground(table) or is_open:
            return np.zeros_like(fits)
        reach = int(np.asarray(self._builder.tables[EnemyType], EnemyType.dtype_)["reach"][kind])
        in_reach = fits & self._safe & self._within(table["size"], self._mask(self._army["tile"]), reach)
        return fits & ~self._flood_back(in_reach, self._steps(kind), fits)

    def _flood(self, start: Mask, steps: list[Step], room: Mask) -> Mask:
        """Return the tiles of `room` that the steps lead to. Only a slide leaves a hazard; ice leads anywhere."""
        reached, frontier = start.copy(), np.flatnonzero(start)
        while len(frontier):
            alive, icy = frontier[self._safe[frontier]], frontier[self._traits[frontier] & SLIPPERY > 0]
            targets = [(frontier if slides else alive) + step for step, slides in steps]
            frontier = self._newly_reached([*targets, *(icy + step for step, _ in self._steps(KING))], room, reached)
        return reached

    def _flood_back(self, goal: Mask, steps: list[Step], room: Mask) -> Mask:
        """Return the tiles from which `_flood` would come to the goal."""
        reached, frontier = goal.copy(), np.flatnonzero(goal)
        while len(frontier) and steps:
            sources = [(frontier - step, slides) for step, slides in steps]
            walked = [tiles if slides else tiles[self._safe[tiles]] for tiles, slides in sources]
            around = np.concatenate([frontier - step for step, _ in self._steps(KING)])
            frontier = self._newly_reached([*walked, around[self._traits[around] & SLIPPERY > 0]], room, reached)
        return reached

    @staticmethod
    def _newly_reached(groups: Iterable[NDArray[np.intp]], room: Mask, reached: Mask) -> NDArray[np.intp]:
        """Add those of the tiles that lie in `room` to `reached`, and return the ones that were not there yet."""
        tiles = np.concatenate(list(groups))
        tiles = np.unique(tiles[room[tiles] & ~reached[tiles]])
        reached[tiles] = True
        return tiles

    def _within(self, size: list[int], tiles: Mask, distance: int) -> Mask:
        """Return the lower left corners of the footprints that are at most `distance` from one of the tiles."""
        board = self._builder.geometry
        ranks, files = np.indices(self._builder.walls.shape)
        numbers = board.tile(files, ranks)
        totals = np.pad(tiles[numbers].cumsum(0).cumsum(1), ((1, 0), (1, 0)))  # A summed-area table
        left, right = (np.clip(files + shift, 0, board.width) for shift in (-distance, size[0] + distance))
        low, high = (np.clip(ranks + shift, 0, board.height) for shift in (-distance, size[1] + distance))
        return self._mask(
            numbers[totals[high, right] - totals[low, right] - totals[high, left] + totals[low, left] > 0]
        )

    def _fits(self, kind: int) -> Mask:
        """Return where the kind's footprint is clear of walls."""
        first = int(np.asarray(self._builder.tables[EnemyType], EnemyType.dtype_)["blank_map"][kind])
        return np.asarray(
            np.asarray(self._builder.tables[BlankPathMap])["score"][first : first + len(self._floor)] != BLOCKED
        )

    def _steps(self, kind: int) -> list[Step]:
        """Return the steps by which a kind of unit moves."""
        vectors = self._vectors[self._kinds["first_vector"][kind] : self._kinds["end_vector"][kind]]
        return list(zip(vectors["step"].tolist(), vectors["slides"].tolist(), strict=True))

    def _mask(self, tiles: NDArray[Any]) -> Mask:
        """Return a mask of those tiles."""
        mask = np.zeros_like(self._floor)
        mask[tiles] = True
        return mask


def reachability_warnings(builder: BoardBuilder, settings: dict[str, Any]) -> Iterator[str]:
    """Yield a warning for each [[spawn]] table that can put an enemy which must be slain out of every piece's reach."""
    if not builder.enemies or (places := Reachability(builder, settings)).has_other_ways:
        return
    for wave in places.faulty_waves(UNREACHABLE):
        where = wave.tiles[0] if len(wave.tiles) == 1 else f"{len(wave.tiles):,} of its tiles, such as {wave.tiles[0]}"
        result = "the level is unwinnable" if wave.always else "the level is unwinnable on some seeds"
        yield f"spawn.{wave.number}: no piece can ever reach the {wave.enemy} on {where}, so {result}"
