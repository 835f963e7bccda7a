"""The columns that every level with enemies has. A behaviour declares its own in its module."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

INTERRUPT_NONE, INTERRUPT_STOPPED, INTERRUPT_DECLINED = range(3)  # The values of EnemyRound.interrupt

NEVER = -2  # A round so early that it is neither this one nor the last
BLOCKED, UNREACHED = -1, 1 << 60  # The scores of a tile where a footprint does not fit, and of one with no piece near
HAZARDOUS = -2  # The score of a tile where a footprint fits, but would cover a hazard


class Enemy(Component, slot=80):
    """A unit that follows the enemy rules, and belongs to no army."""

    struck_on: I32  # The round of its last strike, or NEVER


class Health(Component, slot=81):
    """The hit points that an enemy has left."""

    hp: I16


class Target(Component, slot=83):
    """The tile of the piece that an enemy has seen. `detection` attaches it, and `highlight` makes it a warning."""

    tile: I32


class Telegraph(Component, slot=84):
    """A strike that an enemy has warned of. These three tiles fix what it covers, even if the enemy is moved."""

    aim: I32
    origin: I32  # Where the enemy stood when it warned
    landing: I32  # Where it will lunge to, or NOWHERE for a shot


class Retreat(Component, slot=85):
    """The tile that an enemy is about to back off to. Every level has the column, since every level's saves do."""

    tile: I32


class StrikeQueue(State, slot=86):
    """The enemies that have warned, oldest warning first."""

    enemy: I16


class EnemyRound(State, slot=87):
    """How far the enemies' round has got, so that it can pause for a decision and go on."""

    warnings: I16  # The rows of StrikeQueue in use
    strikes: I16  # How many of those have been dealt with
    pursuers: I16  # Enemies in lower rows have had their step.
    kept: I16  # The warnings that must wait for another round. They are moved to the front of StrikeQueue.
    tiles_struck: I16  # The tiles of the current strike that have been dealt with, while a duel holds it up
    interrupt: I8  # Whether a side has been asked to stop that strike, and its answer
    number: I32  # The rounds so far, counted only where Black takes turns too
    to_come: I16  # The enemies that have yet to arrive


class WaveProgress(State, slot=88):
    """For each Wave, how many of its enemies have arrived."""

    count: I16


class EnemyType(Static, slot=90):
    """What every enemy type has. Its row is the same as in UnitKind."""

    hp: I16
    reach: I16  # The distance from which it attacks
    filters_targets: Flag  # Whether to ask `rejects_target` about each piece that it sees
    first_offset: I32  # Its rows of AttackOffset
    end_offset: I32
    blank_map: I32  # Where its rows of BlankPathMap begin


class AttackOffset(Static, slot=91):
    """One tile of a strike pattern, measured from the target."""

    dx: I16
    dy: I16


class BlankPathMap(Static, slot=92):
    """For each size of footprint and each tile, UNREACHED if it is safe there, or else HAZARDOUS or BLOCKED."""

    score: I64


class Wave(Static, slot=93):
    """One [[spawn]] table. The enemies of those with turn 0 are also listed in InitialSpawn."""

    kind: I8
    count: I16
    turn: I32
    first_point: I32  # Its first row of SpawnPoint
    points: I32  # The number of those rows


class SpawnPoint(Static, slot=94):
    """A tile of a spawn area at which the wave's footprint fits."""

    tile: I32


class InitialSpawn(Static, slot=95):
    """An enemy that is there from the start, in spawn order."""

    wave: I32
    fallback: I32  # Its tile in an arrangement that is known to fit
    draw_order: I32  # The column lists all rows in the order that tiles are drawn for them: hardest to place first.


class InitialSpawnTile(Scratch, slot=96):
    """For each InitialSpawn, the tile that was drawn for it in this game."""

    tile: I32


class AttackTile(Scratch, slot=97):
    """The tiles that a strike covers, as `scan_attack_zone` last listed them."""

    tile: I32
