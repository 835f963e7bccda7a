"""A generated level before it is written down: a floor plan, an army, waves of enemies and a goal."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.levels.floor_plans import CAMP_RANKS, Cell, FloorPlan, draw_floor_plan
from rogueboard.scenarios.levels.palette import EnemyKind, Palette
from rogueboard.systems.board.geometry import tile_name

MAX_TURNS, SURVIVE_TURNS = 150, 20


class Odds(NamedTuple):
    """The choices for the pieces besides the king and the pawns, and how hard the enemies press, from 0 to 2."""

    officers: tuple[str, ...]
    pressure: int


_SMALL_ARMIES, _MIDDLING_ARMIES = ("RN", "RB", "Q", "NN", "NB"), ("RBN", "RNN", "RRN", "QN", "RRB")
ODDS = (  # From the best for the player to the worst
    Odds(("QRBN", "QRRBN", "RRBBN"), 0),
    Odds(("RBBN", "RRBN", "QRN", "QBN", "RRNN"), 0),
    Odds(_MIDDLING_ARMIES, 0),
    Odds(_MIDDLING_ARMIES, 1),
    Odds(_SMALL_ARMIES, 1),
    Odds(_SMALL_ARMIES, 2),
    Odds(("R", "N", "NB"), 2),
)
GOALS = "slay", "slay", "slay", "leader", "leader", "survive", "reach", "protect", "within"

_MAX_ENEMIES, _MAX_WAVES = 20, 6
_LEADERS_WAVE = 2  # A leader that is there from the start falls to the first rush.
_MAX_PAWNS = 6
_ADJECTIVES = "old", "broken", "silent", "lost", "high", "grey", "last", "hidden", "windy", "forsaken", "far", "outer"


class Recruit(NamedTuple):
    """One enemy, and the wave that it comes in. Wave 0 is there from the start."""

    kind: EnemyKind
    wave: int


@dataclass(frozen=True)
class Blueprint:
    """A level that is made harder by taking more `enemies` from the start of its `roster`.

    `goal` is one of GOALS. `extra_turns` moves the deadline of a goal that has one. `has_fixed_army` forbids changing
    the pieces.
    """

    palette: Palette = field(compare=False, repr=False)
    plan: FloorPlan
    title: str
    officers: str
    pawns: int
    has_fixed_army: bool
    roster: tuple[Recruit, ...]
    enemies: int
    first_wave: int
    wave_gap: int
    waves_flank: bool
    goal: str
    extra_turns: int

    def scenario(self) -> BoardScenario:
        """Return the level, ready to play. Raises ScenarioError if its enemies or its goal do not fit."""
        return BoardScenario(ScenarioSource(self.title, self.values()))

    def values(self) -> dict[str, Any]:
        """Return all the level's settings, as a scenario file would hold them."""
        army, spawns = self.army(), self._spawns()
        rows = [[army.get((x, y), symbol) for x, symbol in enumerate(row)] for y, row in enumerate(self.plan.rows)]
        layout = "".join(f"{' '.join(row)}\n" for row in reversed(rows))
        goal, description = self._goal(army)
        values = {"title": self.title, "description": description, "max_turns": MAX_TURNS, "spawn": spawns}
        values |= {"board": {"layout": layout}} | ({"goal": goal} if goal else {})
        return values | self.palette.tables_for((spawn["enemy"] for spawn in spawns), layout)

    def neighbours(self, harder: bool, is_near: bool = False) -> list["Blueprint"]:
        """Return the levels that differ by one step, which should make them harder or easier, with the largest first.

        If the level `is_near` to what is wanted, the smallest come first, and they include some that may go either way.
        """
        step, last_wave = 1 if harder else -1, max(recruit.wave for recruit in self.roster[: self.enemies])
        steps = []
        if 1 <= self.enemies + step <= len(self.roster):
            steps.append(replace(self, enemies=self.enemies + step))
        if not self.has_fixed_army and 0 <= self.pawns - step <= _MAX_PAWNS:
            steps.append(replace(self, pawns=self.pawns - step))
        if last_wave > 1 and 2 <= self.wave_gap - step <= 8:
            steps.append(replace(self, wave_gap=self.wave_gap - step))
        if is_near and last_wave:
            steps.append(replace(self, waves_flank=not self.waves_flank))
        if is_near and not self.has_fixed_army:
            steps += [replace(self, officers=self.officers.replace(old, new, 1)) for old, new in ("NB", "BN")]
        if last_wave and 2 <= self.first_wave - step <= 10:
            steps.append(replace(self, first_wave=self.first_wave - step))
        if self.goal in ("survive", "within") and abs(self.extra_turns) < 6:
            steps.append(replace(self, extra_turns=self.extra_turns + (step if self.goal == "survive" else -step)))
        return steps[::-1] if is_near else steps

    def army(self) -> dict[Cell, str]:
        """Return White's pieces by tile: the king in the middle of his officers, with the pawns in front."""
        plan = self.plan
        cells = sorted(plan.open_cells(), key=lambda cell: (cell[1], abs(2 * cell[0] + 1 - plan.width), -cell[0]))
        officers = sorted(self.officers, key=lambda letter: "QBNR".find(letter))
        army = dict(zip(cells, ["K", *officers], strict=False))
        ahead = [cell for cell in cells if cell[1] > 0 and cell not in army]
        if plan.width % 2 and self.pawns % 2 == 0 and self.pawns < plan.width - 2:
            ahead = ahead[1:]  # An even number stands on either side of the middle file.
        return army | dict.fromkeys(ahead[: self.pawns], "P")

    def _turn_of(self, wave: int) -> int:
        """Return the turn on which a wave arrives."""
        return self.first_wave + (wave - 1) * self.wave_gap if wave else 0

    def _spawns(self) -> list[dict[str, Any]]:
        """Return the [[spawn]] tables, in the order of their turns."""
        counts = Counter(sorted(self.roster[: self.enemies], key=lambda recruit: recruit.wave))
        return [
            {"enemy": recruit.kind.name, "count": count}
            | self._area(recruit, count)
            | ({"turn": self._turn_of(recruit.wave)} if recruit.wave else {})
            for recruit, count in counts.items()
        ]

    def _area(self, recruit: Recruit, count: int) -> dict[str, Any]:
        """Return where an enemy appears. Fighters start in front of those that stay back, and waves at the far edge."""
        kind, width, top = recruit.kind, self.plan.width, self.plan.height
        if kind.is_large:
            return {"ranks": list(range(top - max(CAMP_RANKS, kind.size[1]) + 1, top + 1))}
        if recruit.wave and self.waves_flank:
            return {"zone": [f"{tile_name(x, top - 2)}:{tile_name(x + 1, top - 1)}" for x in (0, width - 2)]}
        if recruit.wave or kind.stays_back:
            return {"ranks": [top] if recruit.wave or count < 3 else [top - 1, top]}
        opening = (other.kind.size for other in self.roster[: self.enemies] if not other.wave)
        front = sum(top - CAMP_RANKS <= y < top - 1 for _, y in self.plan.open_cells())
        is_crowded = 3 * sum(files * ranks for files, ranks in opening) > 2 * front
        return {"ranks": [top - 2, top - 1, top] if is_crowded else [top - 2, top - 1]}

    def _goal(self, army: dict[Cell, str]) -> tuple[dict[str, Any], str]:
        """Return the [goal] table, and a description of the level for players."""
        place, recruits = self.plan.place, self.roster[: self.enemies]
        waves = max(recruit.wave for recruit in recruits)
        more = " More are on their way." if waves else ""
        match self.goal:
            case "leader":
                leader = recruits[0].kind
                words = f"The {leader.title} that commands the {place} is on its way. Slay it, and the rest will flee."
                return {"slay": leader.name}, words
            case "survive":
                turns = SURVIVE_TURNS + self.extra_turns
                return {"survive": turns}, f"Hold the {place} for {turns} turns, until help comes."
            case "reach":
                top = [cell for cell in self.plan.open_cells() if cell[1] == self.plan.height - 1]
                tile = tile_name(*min(top, key=lambda cell: (abs(2 * cell[0] + 1 - self.plan.width), cell[0])))
                return {"slay": False, "reach": tile}, f"The way out is beyond the {place}. Bring your king to {tile}."
            case "protect":
                tile = tile_name(*next(cell for cell, letter in army.items() if letter != "K"))
                return {"protect": [tile]}, f"Clear the {place}, and do not lose the piece that starts on {tile}.{more}"
            case "within":
                turns = self._turn_of(waves) // 2 + sum(min(recruit.kind.hp, 4) for recruit in recruits) + 12
                turns += self.extra_turns
                return {"within": turns}, f"Clear the {place} in {turns} turns, before the alarm is raised.{more}"
        return {}, f"Clear the {place} of every enemy.{more}"


def draw_blueprint(rng: Random, palette: Palette, odds: Odds, army: str | None = None) -> Blueprint | None:
    """Return a random level, or None if none of the enemies that could hurt a piece can cross its floor plan.

    `army` has the letters of the player's pieces besides the king, if they are not to be drawn too.
    """
    plan = draw_floor_plan(rng, palette.obstacles, palette.grounds)
    kinds = [kind for kind in palette.enemies if plan.lets_through(kind.size)]
    # The rank and file are small and armed if the palette allows it.
    ranks = [(kind.is_armed, not kind.is_large) for kind in palette.enemies]
    fighters = [kind for kind in kinds if (kind.is_armed, not kind.is_large) == max(ranks)]
    if not fighters:
        return None
    if army is not None:
        officers, pawns = army.replace("P", ""), army.count("P")
    else:
        officers, pawns = rng.choice(odds.officers), rng.randint(2, 4)
        if palette.own_pieces:
            officers = officers[:-1] + rng.choice(palette.own_pieces)
    common = rng.choice(fighters)
    others = [kind for kind in kinds if kind != common]
    others = rng.sample(others, min(len(others), rng.randint(2, 3)))
    has_leader = any(kind.hp >= max(2, common.hp) for kind in others)
    goal = rng.choice([goal for goal in GOALS if (has_leader or goal != "leader") and (officers or goal != "protect")])
    leader = []
    if goal == "leader":
        others.sort(key=lambda kind: kind.hp)
        leader = [Recruit(others.pop(), _LEADERS_WAVE)]
    return Blueprint(
        palette=palette,
        plan=plan,
        title=draw_title(rng, plan),
        officers=officers,
        pawns=pawns,
        has_fixed_army=army is not None,
        roster=(*leader, *_draw_roster(rng, common, others, odds.pressure))[:_MAX_ENEMIES],
        enemies=1,
        first_wave=rng.randint(4, 6) - odds.pressure,
        wave_gap=rng.randint(2, 3) if goal == "survive" or odds.pressure > 1 else rng.randint(3, 5),
        waves_flank=rng.random() < 0.4,
        goal=goal,
        extra_turns=0,
    )


def draw_title(rng: Random, plan: FloorPlan) -> str:
    """Return a title for a level with that floor plan."""
    return f"The {rng.choice(_ADJECTIVES)} {plan.place}"


def _draw_roster(rng: Random, common: EnemyKind, others: list[EnemyKind], pressure: int) -> list[Recruit]:
    """Return the enemies in the order in which they are added: those at the start, and then each wave."""
    armed = [kind for kind in others if kind.is_armed]
    opening = [common]
    for kind in others + armed * max(1, pressure):
        opening += [kind] if pressure and kind in opening else [kind, common]
    roster: list[Recruit] = []
    room = rng.randint(6, 8) + 3 * pressure  # Roughly in tiles
    for kind in opening + [common] * room:
        if (tiles := max(1, kind.size[0] * kind.size[1] * 3 // 4)) <= room or not roster:
            roster.append(Recruit(kind, 0))
            room -= tiles
    for wave in range(1, _MAX_WAVES + 1):
        kind = rng.choice([common, *armed])
        roster += [Recruit(kind, wave)] * ((rng.randint(1, 2) if kind.is_large else rng.randint(2, 4)) + pressure // 2)
    return roster
