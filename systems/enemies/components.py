"""The columns of the enemy rules."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

MELEE, RANGED, BOTH = range(3)
ATTACK_NAMES = ("melee", "ranged", "both")
CHASE, HOLD, KEEP_DISTANCE = range(3)
AI_NAMES = ("chase", "hold", "keep-distance")

INTERRUPT_NONE, INTERRUPT_STOPPED, INTERRUPT_DECLINED = range(3)  # The values of Round.hearing

NEVER = -2
BLOCKED, UNREACHED = -1, 1 << 60


class Enemy(Component, slot=80):
    struck_on: I32  # The round of its last strike, or NEVER


class Health(Component, slot=81):
    hp: I16


class PendingKnockback(Component, slot=82):
    """Survived a hit, and is about to be knocked back."""

    action: I64


class Target(Component, slot=83):
    """Has seen a piece, and is about to warn."""

    tile: I32


class Telegraph(Component, slot=84):
    """A committed strike. The red tiles follow from these three, whatever happens to the enemy meanwhile."""

    aim: I32
    origin: I32
    landing: I32  # NOWHERE for a shot


class Retreat(Component, slot=85):
    tile: I32


class StrikeQueue(State, slot=86):
    """The enemies that have warned, oldest warning first."""

    enemy: I16


class EnemyRound(State, slot=87):
    warnings: I16  # Rows of Strikers in use
    strikes: I16  # How many of those have been dealt with
    pursuers: I16  # Enemies in lower rows have had their step
    kept: I16  # The first rows of Strikers hold so many warnings that must wait for another round.
    tiles_struck: I16  # The tiles of the present strike that have been dealt with, while a duel holds it up
    interrupt: I8  # Whether anybody has been asked to stop that strike, and the answer
    number: I32  # Counted only where Black takes turns too
    to_come: I16  # Enemies in waves that have not arrived


class WaveProgress(State, slot=88):
    """A row for each Wave."""

    count: I16


class EnemyRules(Static, slot=89):
    diagonal_knight: Flag
    knockback_interrupts: Flag


class EnemyType(Static, slot=90):
    """An enemy type. It has the same row as its Kind."""

    hp: I16
    reach: I16
    attack: I8
    ai: I8
    beeline: Flag  # Nothing is in its way, and looking at every piece is cheaper than mapping paths
    first_offset: I32
    end_offset: I32
    ground: I32  # Where its rows of Ground begin
    paths: I32  # Where its rows of Path begin


class AttackOffset(Static, slot=91):
    """One tile of a strike pattern, measured from the target."""

    dx: I16
    dy: I16


class BlankPathMap(Static, slot=92):
    """For each size of footprint and each tile: UNREACHED if it fits there, else BLOCKED. It is a blank Path map."""

    score: I64


class Wave(Static, slot=93):
    """One [[spawn]] table. Those of turn 0 arrive through Opener."""

    kind: I8
    count: I16
    turn: I32
    first_spot: I32
    spots: I32


class SpawnPoint(Static, slot=94):
    tile: I32


class InitialSpawn(Static, slot=95):
    """An enemy that is there from the start, in spawn order."""

    wave: I32
    reserve: I32  # Its place in an arrangement that is known to fit
    draw: I32  # The row to find a place for at this turn of the draw: the hardest to place go first


class InitialSpawnTile(Scratch, slot=96):
    """For each Opener, the place that this game's draw has given it."""

    tile: I32


class AttackTile(Scratch, slot=97):
    """The red tiles of the last enemy that `scan_attack_zone` was asked about."""

    tile: I32


class PathMap(Scratch, slot=98):
    score: I64


class Frontier(Scratch, slot=99):
    tile: I32


class PathMapVersion(Scratch, slot=100):
    """For each Breed, the pursuit for which its Path rows were filled. Row 0 counts pursuits."""

    pursuit: I64


class DangerMap(Scratch, slot=101):
    """For each tile, the last survey that found it red."""

    survey: I64


class DangerScan(Scratch, slot=102):
    number: I64
    prey: I32  # The tile of the enemy that a bot heads for, or NOWHERE
