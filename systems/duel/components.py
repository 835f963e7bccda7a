"""The columns of a duel.

Lengths and stamina are in sixtieths, so that a rate per second is a whole number per frame. Health is in hundredths.
A timer holds a frame number, so nothing has to count down.

The loops that run in every frame count through the rows of Body, since the compiler cannot unroll `each`.
"""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

FPS = PIXEL = POINT = 60
HP = 100
MAX_DAMAGE = 2_100_000 * HP  # More than any health, and ten times as much still fits in 32 bits
LONG_AGO = -10_000

MOVE_KINDS = ("none", "strike", "shot", "pillar", "blink", "roll", "warp", "stance", "flight", "flask", "counter")
NO_MOVE, STRIKE, SHOT, PILLAR, BLINK, ROLL, WARP, STANCE, FLIGHT, FLASK, COUNTER = range(len(MOVE_KINDS))
HITS, BLOCKED, PARRIED, BRACED, COUNTERED = range(5)  # The outcomes of a contact
HURT, STUNNED = 1, 2  # The causes of hitstun: a hit, or being parried

MAX_PROJECTILES = 16
HISTORY_FRAMES = 32  # The frames of the past that a bot can look at
NO_BOT = -1


class DuelRules(Static, slot=256):
    """The settings that apply to all fighters. `settings.DuelTable` describes each one."""

    width: I32
    height: I32
    apart: I32
    defense_scale: I32
    least_stamina: I32
    exhausted_regen: I32
    buffer: I16
    block: I16
    blockstun: I16
    pushback: I16
    parry_frames: I16
    parry_rearm: I16
    parry_stun: I16
    parry_recovery: I16
    parry_bonus: I16  # If it is not 0, a parry gives this and does not stun.
    bonus_frames: I16
    rest: I16
    exhausted_frames: I16
    exhausted_slow: I16
    air_attack_speed: I16
    combo: I16
    protection: I16
    attacker_bonus: I16
    timers: I16  # Rows of Cooldown for each fighter
    overdraft: Flag
    training: Flag


class Kit(Static, slot=257):
    """The stats and moves of a kind of fighter. The six pieces are the first rows."""

    health: I32
    attack: I32
    ranged: I32
    defense: I32
    stamina: I32
    regen: I32
    speed: I32
    width: I32
    height: I32
    leap: I32  # A jump's first step upwards
    gravity: I32
    parry_stamina: I32
    parry_heal: I32
    jumps: I16
    on_attack: I16
    on_shoot: I16
    on_special: I16
    on_dodge: I16
    on_jump: I16
    on_item: I16
    poise: Flag  # Whether it is immune to hitstun and knockback


class MoveDef(Static, slot=258):
    """A move's frame data, as `settings.MoveTable` describes it. Row 0 is no move."""

    reach: I32
    bottom: I32
    top: I32
    travel: I32
    knockback: I32
    speed: I32
    full_speed: I32
    cost: I32
    full_cost: I32
    needs: I32
    drain: I32
    kind: I16
    startup: I16
    active: I16
    recovery: I16
    total: I16
    power: I16
    full_power: I16
    charge_from: I16
    charge_to: I16
    hits: I16
    hitstun: I16
    safe_from: I16
    safe_to: I16
    cooldown: I16
    timer: I16
    longest: I16
    warning: I16
    lasts: I16
    chain: I16
    then: I16
    reflect: I16
    shelter: I16
    brace: I16
    heal: I16
    unblockable: Flag
    unparryable: Flag
    flame: Flag


class BotProfile(Static, slot=259):
    """A bot's skill and style. `settings.DuelistTable` describes each field."""

    delay: I16
    slop: I16
    misjudge: I16
    lead: I16
    alert: I16
    parry: I16
    dodge: I16
    idle: I16
    guard: I16
    retreat: I16
    flair: I16
    greed: I16
    thirst: I16
    thrift: I16
    wits: I16
    adapts: I16
    rolls: I16  # The direction in which it always rolls, or 0 for either
    button: I16  # If `every` is not 0, it only ever presses this.
    every: I16


class DuelState(State, slot=260):
    """The time limit, the attacking side and the number of fighters."""

    limit: I32  # In frames, or 0
    attacker: I8
    bodies: I8  # The number of rows that have ever had a Body
    judged: Flag  # Whether running out of time has a winner


class Team(State, slot=261):
    """A side's fighter and total health. The code that sets up a duel fills in `kit` and `wounds`."""

    kit: I16
    wounds: I32
    reserve: I32  # The health of phases to come
    most: I32


class Body(Component, slot=262):
    """The position and size of a fighter who is standing. Systems propose a `step`; only `collision` changes `x`."""

    x: I32
    y: I32
    step: I32
    rise: I32
    width: I32
    height: I32
    side: I8
    facing: I8
    jumps: I8  # Made since it last landed
    flown: Flag


class Stats(State, slot=263):
    """A fighter's own stats: its kit's, changed by any levels and gear."""

    attack: I32
    ranged: I32
    defense: I32
    speed: I32
    regen: I32
    kit: I16
    slowness: I16  # Frames added to each attack's startup
    flasks: I16


class Vitals(State, slot=264):
    """A fighter's health, and its timers for stun and invulnerability."""

    hp: I32
    most: I32
    free_at: I32  # The frame at which its hitstun or blockstun ends
    safe_until: I32
    wounded_at: I32
    combo: I8
    reeling: I8  # 0, HURT or STUNNED


class Stamina(State, slot=265):
    """A fighter's stamina, and the timers that delay its regeneration."""

    left: I32
    most: I32
    spent_at: I32
    exhausted_at: I32
    slow_regen: I16  # The frames of slow regeneration that are left


class ActiveMove(State, slot=266):
    """The move that a fighter is making. Its `age` pauses for `hold` frames when it reaches `hold_at`."""

    began: I32
    ended: I32
    origin: I32
    spent: I32
    move: I16
    age: I16
    hold: I16
    hold_at: I16
    charge: I16  # Frames for which it has been charged or kept up
    struck: I16  # A bit for each fighter that this hit has met
    last: I16
    button: I16
    streak: I8  # How many times in a row it has made this attack
    way: I8
    climb: I8
    evaded: Flag  # Whether somebody has evaded this hit


class Guard(State, slot=267):
    """Whether a fighter is blocking, and its parry timers."""

    armed_at: I32  # When its last try at a parry began
    met_at: I32  # When it last blocked or parried
    bonus_until: I32
    up: Flag


class InputState(State, slot=268):
    """The buttons that a fighter holds in this frame and held in the last, and its input buffer."""

    buffer: I64
    held: I16
    before: I16
    lean: I8  # The direction that was last held while a press waited in the buffer


class Cooldown(State, slot=269):
    """The frame at which a move can be used again, for each fighter and each move that has a cooldown."""

    ready_at: I32


class KnockbackSlide(Component, slot=270):
    """The distance and the frames that are left of a fighter's knockback."""

    left: I32
    frames: I16


class Projectile(Component, slot=271):
    """A shot in flight, or a pillar, which has no speed."""

    x: I32
    y: I32
    speed: I32
    base_damage: I32
    began: I32  # The frame at which its owner's wind-up began
    armed_at: I32
    move: I16
    charge: I16  # In hundredths
    owner: I8
    evaded: Flag


class FighterHistory(State, slot=272):
    """A ring buffer of what each fighter looked like in the last HISTORY_FRAMES frames, for bots to see."""

    x: I32
    y: I32
    began: I32
    move: I16
    age: I16  # Less what is left of a slow weapon's wind-up, which anyone can allow for
    reeling: I16  # The frames of hitstun that are left
    facing: I8
    streak: I8


class HabitCounts(State, slot=273):
    """Counts of what each side has done in this fight, from which a boss learns habits."""

    dodge_left: I32
    dodge_right: I32
    attacks: I32
    passive_frames: I32
    items: I32
    heals: I32
    attacked_at: I32


class Contact(Scratch, slot=274):
    """A hitbox that overlaps a hurtbox. All of a frame's contacts are found first, so neither side goes first."""

    base_damage: I32  # The damage before defence
    attacker: I8
    victim: I8
    way: I8
    verdict: I8
    move: I16
    last: Flag  # Whether this is the move's last hit


class ContactCount(Scratch, slot=275):
    """The number of rows of Contact that this frame has filled."""

    count: I32


class Displacement(Scratch, slot=281):
    """How far each body's own step has moved it in this frame. It is 0 for a long blink or warp."""

    x: I32


class BotSeat(Scratch, slot=276):
    """The row of BotProfile that plays each side, or NO_BOT."""

    bot_profile: I16


class BotRolls(Scratch, slot=530):
    """For each fighter, the random numbers that its bot keeps to between two choices, and their two keys."""

    key: I64
    choice: I64  # The number of the choice, which is negative; 0 before the first
    percent: I8
    stance: I8
    greed: I8
    flair: I8
    misjudge: I64  # 32 random bits


class MoveUsage(Scratch, slot=277):
    """How often each side has used each move over a batch, and the damage that it dealt."""

    uses: I64
    damage: I64
