"""The columns of a fight against a boss. The player is fighter 0, and the boss's bodies come after."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, State, Static

PLAYER = 0
NONE = -1

PUNISHMENTS = ("nothing", "unlevelled", "healing", "cruelty")
NO_PUNISHMENT, UNLEVELLED, HEALING, CRUELTY = range(len(PUNISHMENTS))
MIRRORS = ("nobody", "class", "last-build")
NO_MIRROR, CLASS, LAST_BUILD = range(len(MIRRORS))
RECALLS = ("memory", "once", "live", "recent")
MEMORY, ONCE, LIVE, RECENT = range(len(RECALLS))

RECENT_SECONDS = 10


class SoulsRules(Static, slot=300):
    """The settings that apply to all bosses. `settings.SoulsTable` describes each one."""

    flasks: I16
    level_bonus: I16
    damage: I16
    pause: I16
    attackers: I16
    read_chance: I16
    death_bonus: I16
    most_deaths: I16
    most_chance: I16
    unlevelled: I16
    offence: I16
    most_offence: I16
    riddle_seconds: I16
    wrong_answer: I16
    mirror: I16
    mirror_slowness: I16
    weapons: I16  # The first rows of Gear
    on_dodge: I16
    on_items: I16
    on_passivity: I16
    on_aggression: I16
    on_rhythm: I16
    on_off_beat: I16
    weapon_bonus: I16
    lapses: I16


class ClassCounter(Static, slot=301):
    """The move with which a boss counters each piece."""

    move: I16


class ClassAnswer(Static, slot=574):
    """For each boss and then each piece, a move that it keeps for that class, and the chance that it picks it."""

    move: I16
    chance: I16


class BossDef(Static, slot=302):
    """A boss's health and traits, and its rows of PhaseDef."""

    health: I32
    first_phase_row: I16
    phase_count: I16
    weak_to_flame: I16
    punishes: I16
    insight: I16
    riddles: I16


class PhaseDef(Static, slot=303):
    """A phase's bodies and behaviour, and its rows of PhaseMove."""

    kit: I16
    bodies: I16
    first_move: I16
    moves: I16
    least_rest: I16
    most_rest: I16
    delay: I16
    mirrors: I16
    recalls: I16
    riddle_every: I16
    reshuffle_every: I16
    burns_lore: Flag


class CopyStrength(Static, slot=576):
    """For each phase and then each piece, the percentage of that piece's damage that a copy of it deals."""

    percent: I16


class PhaseMove(Static, slot=304):
    """A move that a phase may use."""

    required_bosses: I64  # A bit for each boss, of whom the player must have met one, or 0
    move: I16


class Gear(Static, slot=305):
    """The modifiers of each weapon, followed by those of each passive."""

    power: I16
    guard: I16
    regen: I16
    speed: I16
    slowness: I16
    flasks: I16
    burn: I16


class Loadout(State, slot=310):
    """What the player brings. The code that sets up a fight fills in this and RememberedHabits."""

    passives: I64  # A bit for each that it has
    met: I64  # A bit for each boss that it has fought
    unheard: I64  # A bit for each riddle whose answer it was not told
    offences: I32
    lore: I32
    health_level: I16
    attack_level: I16
    defense_level: I16
    stamina_level: I16
    boss: I16
    weapon: I16
    phase_shard: Flag


class RememberedHabits(State, slot=311):
    """What the boss remembers of the player from earlier fights."""

    dodge_left: I32
    dodge_right: I32
    attacks: I32
    passive_frames: I32
    items: I32
    fights: I32
    deaths: I32
    class_uses: I32
    offences: I32  # Those of earlier runs
    favourite_weapon: I16  # This and the next two may be NONE.
    last_piece: I16
    last_weapon: I16
    last_dodge: I16  # -1 for left, 1 for right, or 0


class CounterChances(State, slot=312):
    """The percentage chance that the boss counters each habit, and the player's usual dodge direction."""

    dodge: I16
    items: I16
    passivity: I16
    aggression: I16
    piece: I16
    way: I8


class BossFightState(State, slot=313):
    """The current phase, and what the boss has noticed and done in this fight."""

    deck: I64  # A bit for each of the phase's moves that is in use
    said: I64  # A bit for each cause that it has spoken of in this phase
    began: I32  # The frame at which the phase began
    burnt: I32
    heals: I32  # In thirds of a flask
    drank_at: I32
    noticed: I32  # The first frame of the last of the player's moves that it has reacted to
    phase: I8
    weapon: I8  # The one that the boss has taken from the player, or NONE
    snare_direction: I8  # The direction that the last snare was laid for, or 0
    drank_twice: Flag  # Whether the player has drunk twice in quick succession
    lunge_pending: Flag  # Whether to lunge at the player during this drink
    shard_used: Flag
    shard_holds: Flag
    weapon_shown: Flag


class BossBodyState(State, slot=314):
    """Each body's planned move and timers. The player's row uses only `burns_until`."""

    ready_at: I32
    snare_at: I32
    burns_until: I32
    plan: I16
    counter_cause: I16  # The habit that the plan counters, or 0


class Lapses(State, slot=575):
    """What the boss has seen of a player who is not watching it."""

    hit_at: I32
    wary_at: I32  # When it last became wary
    count: I16
    read: I16  # The buttons whose rhythm it has read


class RiddleState(State, slot=315):
    """The open riddle, and when the next one is due."""

    due: I32
    waited: I32
    asked: I16
    riddle: I16  # From 1, while one is open
    shuffle: I16  # The right answer's place is this modulo 3.


class RecentHabits(State, slot=316):
    """The player's HabitCounts at each of the last RECENT_SECONDS seconds. Rows are copied whole."""

    dodge_left: I32
    dodge_right: I32
    attacks: I32
    passive_frames: I32
    items: I32
    heals: I32
    attacked_at: I32
