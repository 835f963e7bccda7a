"""Every built-in mechanic, and their words by name. A replay is told with these, since it has no rules installed."""

from rogueboard.systems.board.mechanic import Mechanic
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.cheats.common import BOSS
from rogueboard.systems.enemies.behaviours import BEHAVIOURS
from rogueboard.systems.goals import GOALS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.owners.marks import ENEMY_ABILITIES
from rogueboard.systems.spells.owners.terrain import TERRAIN_ABILITIES
from rogueboard.systems.terrain.mechanic import MECHANIC as TERRAIN

MECHANICS: list[Mechanic] = [
    *CHEATS,
    BOSS,
    *BEHAVIOURS,
    *EFFECTS.values(),
    ENEMY_ABILITIES,
    TERRAIN_ABILITIES,
    TERRAIN,
    *GOALS,
]

TITLES = {cause: title for mechanic in MECHANICS for cause, title in mechanic.titles.items()}
SENTENCES = {event: sentence for mechanic in MECHANICS for event, sentence in mechanic.sentences.items()}
RECAPS = {event: sentence for mechanic in MECHANICS for event, sentence in mechanic.recaps.items()}
TIMERS = {timer.name: timer for mechanic in MECHANICS for timer in mechanic.timers}
UNIT_MARKS = {mark.name: mark for mechanic in MECHANICS for mark in mechanic.unit_marks}
