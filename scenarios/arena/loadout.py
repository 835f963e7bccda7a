"""What a player brings to a boss, what the boss knows of them, and what a fight adds to that."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Build:
    """The player's class, gear and history, as they go into a boss fight.

    `weapon` is standard, flame or heavy. `levels` is by stat: health, attack, defense or stamina.

    `passives` are keys of the scenario's [passive] tables. `met` has the optional bosses that this run has fought.
    `offences` counts skipped dialogue and killed NPCs, and `unheard` has the keys of the riddles whose answers the
    player has not been told. `lore` is how many entries there are to burn.
    """

    piece: str = "pawn"
    weapon: str = "standard"
    levels: dict[str, int] = field(default_factory=dict)
    passives: tuple[str, ...] = ()
    phase_shard: bool = False
    met: tuple[str, ...] = ()
    offences: int = 0
    unheard: tuple[str, ...] = ()
    lore: int = 0


@dataclass(frozen=True)
class Habits:
    """Counts of what a fighter did. A frame is passive once two seconds have gone by without an attack."""

    dodge_left: int = 0
    dodge_right: int = 0
    attacks: int = 0
    passive_frames: int = 0
    items: int = 0
    heals: int = 0


NO_HABITS = Habits()


@dataclass(frozen=True)
class BossMemory:
    """What one boss remembers: the player's `habits` over all boss `fights`, and their `deaths` to this boss.

    `class_uses` counts fights with the present class. The `last_` fields describe the last finished run, if there was
    one; `last_dodge` is left, right or None. `offences` counts the talks skipped, the people killed and the betrayals
    of earlier runs.
    """

    habits: Habits = NO_HABITS
    fights: int = 0
    deaths: int = 0
    class_uses: int = 0
    favourite_weapon: str | None = None
    last_piece: str | None = None
    last_weapon: str | None = None
    last_dodge: str | None = None
    offences: int = 0
