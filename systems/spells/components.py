"""The columns of the spells."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

CAST, REACTION, ALWAYS, ATTACKED, REMOVED, CAPTURES, MOVES, FROZEN, THREATENED, ALONE, TURN_END = range(11)
TRIGGERS = (
    *("cast", "reaction", "always", "attacked", "removed", "captures", "moves"),
    *("frozen", "threatened", "alone", "turn-end"),
)
SELF, OTHER, ITS_DOLL = range(3)
CENTRES = ("self", "other", "doll")
PATTERN, LINE, WHOLE_BOARD, RECTANGLE = range(4)
ANYONE, OWN, ENEMY = range(3)
TARGET_SIDES = ("any", "own", "enemy")
ON_PIECE, ON_TILE, ONCE = range(3)  # What an effect acts on
NORMAL_LUCK, NO_LUCK, ALL_LUCK = range(3)  # Whether what is uncertain happens by the dice, never or always

ABILITY_SLOTS = 4  # The most abilities that a character has
MAX_TRIGGERS = 256  # The most that one action may set off
NONE = -1
MAX_COUNT = 99  # Of any count that a rule keeps raising
MAX_POINTS = 9999


class SpellRules(Static, slot=170):
    draft: I16
    mirrored: Flag
    unique: Flag
    crowned: Flag
    summoning: Flag
    barred: I8  # A bit for each side that may not cast
    drafters: I8  # A bit for each side that draws
    points: I16
    largest_army: I16
    spare_rows: I16
    first_reusable: I16  # A boss's cheats know its army by their rows.


class CharacterDef(Static, slot=171):
    """A character of the roster."""

    labels: I64  # A bit for each name or tag of its own that some filter mentions
    triggers: I16  # A bit for each
    abilities: I8
    kind: I8
    gait: I8  # The kind that holds its own moves, or 0
    price: I16
    gap: I16  # The Effect by which it opens gaps, or NONE
    ignore_check_ability: I8  # The ability by which it ignores check, or NONE
    in_pool: Flag
    volatile: Flag
    potent: Flag
    marks: Flag  # Whether it leaves markers


class AbilitySlot(Static, slot=172):
    """Which abilities each character has, in KNACKS rows."""

    ability: I8


class AbilityDef(Static, slot=173):
    by: I64  # These three are sets of labels. The six kinds of piece have the lowest bits.
    only: I64
    spares: I64
    first_effect: I16
    end_effect: I16
    first_offset: I32
    end_offset: I32
    cost: I16  # Or NONE
    worth: I16  # To a bot: of a charge, or of having it at all if it needs none
    trigger: I8
    centre: I8
    shape: I8
    range: I8
    hits: I8
    pick: I8
    side: I8
    chance: I8
    boosted_chance: I8
    charges: I8  # Or NONE, if it needs none
    earns: I8
    verb: I8
    barred: I8  # A bit for each side
    once: Flag
    picks_more: Flag  # Whether an aura adds a pick
    has_aura: Flag
    has_recharge: Flag  # Whether it recharges others
    blocks: Flag  # Whether it has `block`, which comes after a duel and stops a shot too
    survives_annihilation: Flag  # Whether it fires even after annihilation
    harmless: Flag  # Whether it cannot change what attacks what
    king_safe: Flag  # Whether it cannot expose its owner's king
    is_random: Flag  # Whether it rolls dice
    needs_trial: Flag  # Whether it must be tried first, since no trial of legality has covered it


class EffectDef(Static, slot=174):
    rule: I8  # Its place among the rules of `take_effect`
    on: I8
    hostile: Flag  # Whether invulnerability stops it
    spares_royals: Flag
    spares_enemies: Flag
    boosts: Flag  # Whether an aura adds 1 to `amount`
    amount: I16
    extra: I16
    immune_to: I8  # The ability that it makes its owner immune to, or NONE


class ShapeOffset(Static, slot=175):
    """A tile of a shape: to the owner's right, and ahead."""

    right: I8
    ahead: I8


class PresetCharacter(Static, slot=176):
    tile: I32
    character: I8


class OriginalKind(Static, slot=199):
    """For each piece of the opening: what it was before any boss changed it, or NONE if a boss added it."""

    kind: I8


class Drafted(Component, slot=200):
    """The character that a piece began the game as."""

    number: I8


class Character(Component, slot=177):
    """Its fields still hold after the piece has left the board, for the abilities that answer that."""

    number: I8  # Its row of Persona
    gait: I8  # As in Persona, until the piece becomes something else
    home: I16  # Its starting tile, or 0 if the row holds a plain piece


class AbilityCharges(State, slot=178):
    """KNACKS rows for each piece."""

    count: I8  # NONE after the one use of an ability that has `once`


class SideSpellState(State, slot=179):
    """A row for each side."""

    marker_hash: I64  # A hash of its markers and gaps
    points: I16


class CharacterUsed(State, slot=180):
    """For each character, a bit for each side that has had it."""

    sides: I8


class TileMarkers(State, slot=181):
    """For each side and rank, a bit for each file."""

    markers: I32
    gaps: I32


class Frozen(Component, slot=182):
    turns: I8
    by: I8  # The kind of event that did it


class Energy(Component, slot=183):
    left: I8
    ability: I8
    effect: I16


class Angry(Component, slot=184):
    """Its captures annihilate."""


class Aura(Component, slot=185):
    left: I8
    right: I8
    bottom: I8
    top: I8


class Puppeteer(Component, slot=186):
    doll: I16  # Or NOBODY
    ability: I8


class Fallen(Component, slot=187):
    """It has just left the board, or is `returning` to it, so its row is not free."""

    returning: Flag


class TriggerQueue(State, slot=188):
    """What the action under way has set off."""

    move: I64  # The one that has been declared
    head: I16  # The rows of Link that are still to fire
    tail: I16
    chain_capturer: I16  # One more than the piece that may capture again, or 0
    spare_rows_used: I16  # The spare rows that have been used
    cause: I8  # Of the capture that waits in the chain
    bites: I8
    luck: I8
    odds: I8  # Under ALL_LUCK, the chance of the defence that foiled the capture
    running: Flag
    foiled: Flag  # Whether the capture has been dodged or blocked
    lost: Flag  # Whether a piece has left the board since the last test for lone pieces


class TriggerEntry(Scratch, slot=189):
    """A chain is always finished before a pause, and only ever grows, so a trial need not copy it."""

    ability: I16
    owner: I16
    other: I16


class EffectContext(Scratch, slot=190):
    """What an effect may know of the ability that it is a part of."""

    owner: I16
    other: I16
    ability: I16
    centre: I32
    aim: I32
    amount: I16
    extra: I16


class EvasionSearch(Scratch, slot=201):
    """The search for several steps that end a check together."""

    line: I32  # The first of the rows of Offer that hold the steps being tried
    lines_left: I32
    piece: I16
    ability: I16  # Or NONE, if the steps are captures
    longest: I16
    side: I8
    opening: Flag  # Whether the first step begins the cast
    cut_short: Flag  # Whether a line was dropped for its detours


class AbilityUses(Scratch, slot=191):
    """For each ability, how often it has fired in a batch."""

    count: I64
