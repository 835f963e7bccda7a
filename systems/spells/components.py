"""The constants and columns that the rules of abilities share.

Every owner of abilities is a *character*: a named one, as in Gensou Chess, or the unnamed one that stands for a kind of
piece, an enemy type or a terrain.
"""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Scratch, State, Static

CAST, REACTION, ALWAYS, ATTACKED, REMOVED, CAPTURES, MOVES, FROZEN, THREATENED, ALONE, TURN_END = range(11)
HURT, ENTERED, OPPONENT_MOVES = range(11, 14)
TRIGGERS = (
    "cast",
    "reaction",
    "always",
    "attacked",
    "removed",
    "captures",
    "moves",
    "frozen",
    "threatened",
    "alone",
    "turn-end",
    "hurt",
    "entered",
    "opponent-moves",
)
SELF, OTHER, ITS_DOLL = range(3)
CENTRES = ("self", "other", "doll")
PATTERN, LINE, WHOLE_BOARD, RECTANGLE = range(4)
ANYONE, OWN, ENEMY = range(3)
TARGET_SIDES = ("any", "own", "enemy")
STATE_LABELS = ("last-moved", "last-moved-kind", "threatened")  # Filters may name these, which units gain and lose.
IS_ROOTED, IS_SHIELDED, IS_BANNED = 1, 2, 4  # The statuses that can last while a condition is met
ON_PIECE, ON_TILE, ONCE = range(3)  # What an effect acts on
NORMAL_LUCK, NO_LUCK, ALL_LUCK = range(
    3
)  # Whether random abilities fire by chance, never, or as `chance_to_miss` needs

ABILITY_SLOTS = 4  # The most abilities that an owner has, apart from its side's relics
MAX_TRIGGERS = 256  # The most abilities that one action may set off, besides one round of every owner's
NONE = -1
MAX_COUNT = 99  # The most charges, turns or other count that a rule may reach
MAX_POINTS = 9999
MAX_BOARD_SIZE = 30  # The most that a shape spans. It is the widest board with markers too, since a rank's are bits.
MAX_HOME = 2**15 - 1  # The highest tile that `Character.home` can hold


class SpellRules(Static, slot=170):
    """The scenario's [spells] table."""

    draft: I16
    mirrored: Flag
    unique: Flag
    crowned: Flag
    summoning: Flag
    barred: I8  # A bit for each side that may not cast
    drafters: I8  # A bit for each side that draws
    points: I16
    largest_army: I16
    spare_rows: I16  # The unit rows that are set aside for summoned pieces
    first_reusable: I16  # The first unit row that a summons may reuse. Cheats know the opening's pieces by row.
    has_points: Flag  # Whether captures earn spell points


class CharacterDef(Static, slot=171):
    """One character of the scenario."""

    labels: I64  # A bit for each name or tag of its own that some filter mentions
    triggers: I16  # A bit for each trigger that one of its abilities has
    first_slot: I16  # Its first row of AbilitySlot
    abilities: I8  # How many it has, with the relics last
    own: I8  # How many of those are not relics
    is_named: Flag
    kind: I8
    gait: I8  # The row of UnitKind that holds its own moves, or 0
    price: I16  # The points that it costs to summon
    gap: I16  # The row of EffectDef by which it opens gaps, or NONE
    ignore_check_ability: I8  # The ability by which it ignores check, or NONE
    in_pool: Flag
    has_capture_effect: Flag  # Whether taking it is certain to set off something that can change what attacks what
    has_move_effect: Flag  # The same, for its own moves
    leaves_markers: Flag


class AbilitySlot(Static, slot=172):
    """The abilities of each character, one after another."""

    ability: I8


class KindInfo(Static, slot=203):
    """What abilities know of each kind of unit."""

    labels: I64  # The bit by which filters name it, if any does
    character: I8  # The unnamed character that has the kind's abilities, or NONE
    is_enemy: Flag


class TerrainOwner(Static, slot=204):
    """For each tile, the unnamed character that has its terrain's abilities, or NONE."""

    first_charge: I32  # Its first row of SharedCharges
    character: I8


class SharedCharges(Static, slot=205):
    """The starting charges of relics and of tiles. They are kept in the last rows of AbilityCharges, in reverse."""

    count: I8


class AbilityDef(Static, slot=173):
    """One ability of the scenario: its settings as numbers, and flags that sum up its effects."""

    by: I64  # These three are sets of labels.
    only: I64
    spares: I64
    first_effect: I16  # Its rows of EffectDef
    end_effect: I16
    first_offset: I32  # Its rows of ShapeOffset
    end_offset: I32
    end_area: I32  # The rows of its `area` follow those.
    first_charge: I16  # A relic's row of SharedCharges for the first side, or NONE
    range: I16
    cost: I16  # In points, or NONE if a use cannot be bought
    worth: I16  # A bot's value of one charge, or of the ability itself if it needs none
    trigger: I8
    centre: I8
    shape: I8
    hits: I8
    pick: I8
    side: I8
    chance: I8
    boosted_chance: I8
    charges: I8  # Or NONE, if it needs none
    earns: I8
    cooldown: I8
    after: I8  # The times that it is set off in vain. Its row of AbilityCharges counts them down.
    verb: I8
    barred: I8  # A bit for each side for which it never fires
    once: Flag
    takes_turn: Flag
    needs_bearer: Flag  # Whether it is a relic that only the side's `relic_bearer` uses
    harms: Flag  # Whether it can harm White's pieces when Black owns it
    warns: Flag  # Whether an enemy must warn of it a round ahead
    picks_more: Flag  # Whether an aura adds a pick
    has_aura: Flag
    has_recharge: Flag  # Whether it recharges others
    blocks: Flag  # Whether it has `block`, which comes after a duel and stops a shot too
    survives_annihilation: Flag  # Whether it fires even after annihilation
    harmless: Flag  # Whether it cannot change what attacks what
    king_safe: Flag  # Whether it cannot expose its owner's king
    is_random: Flag  # Whether it rolls dice
    needs_trial: Flag  # Whether it needs a legality test of its own, since the move's test did not cover it


class Condition(Static, slot=473):
    """For each ability, its `when` and `unless`. Each is a row of AbilityDef after the abilities', or NONE."""

    when: I16
    unless: I16
    statuses: I8  # Those that it keeps up meanwhile, if its trigger is `always`


class StateLabels(Static, slot=472):
    """The bit by which filters name each of STATE_LABELS, or 0 if none does."""

    last_moved: I64
    last_moved_kind: I64
    threatened: I64


class LastMover(State, slot=471):
    """For each side, the piece that it moved in its latest turn."""

    piece: I16
    kind: I8
    has_moved: Flag
    stands: Flag  # Whether the piece is still on the board
    is_new: Flag  # Whether that turn is still under way


class EffectDef(Static, slot=174):
    """One effect of an ability."""

    rule: I8  # Its index among the rules of `apply_effect`
    on: I8
    hostile: Flag  # Whether invulnerability stops it
    spares_royals: Flag
    spares_enemies: Flag
    removes: Flag
    boosts: Flag  # Whether an aura adds 1 to `amount`
    amount: I16  # These four hold the values of its keys.
    extra: I16
    enemy: I8  # The kind of enemy that it summons, or NONE
    immune_to: I8  # The ability that it makes its owner immune to, or NONE


class ShapeOffset(Static, slot=175):
    """One tile of a shape, as its distance to the owner's right and ahead."""

    right: I8
    ahead: I8


class PresetCharacter(Static, slot=176):
    """One line of the [characters] table: the character that starts on a tile."""

    tile: I32
    character: I8


class OriginalKind(Static, slot=199):
    """The kind that each piece of the opening had before a boss changed it, or NONE if a boss added it."""

    kind: I8


class Drafted(Component, slot=200):
    """The character that a piece began the game as."""

    number: I8


class Character(Component, slot=177):
    """A unit that is a character. The fields stay valid after it is removed, for the abilities that this sets off."""

    number: I8  # Its row of CharacterDef
    gait: I8  # As in CharacterDef, until the piece becomes something else
    home: I16  # Its starting tile, or 0 if the row holds a plain piece


class AbilityCharges(State, slot=178):
    """The charges that each unit has left, in ABILITY_SLOTS rows, and then those of `SharedCharges`."""

    count: I8  # NONE after the one use of an ability that has `once`


class AbilityCooldown(State, slot=206):
    """For each row of AbilityCharges, the round from which the ability may be used again."""

    ready: I32


class AbilityRound(State, slot=207):
    """How far the game has come. A game whose only owners are named characters, with no cooldown, does without it."""

    number: I32  # The rounds that have ended
    enemies_act: Flag  # Whether the sides have had their turns of this round
    has_cast: Flag  # Whether the side to move has cast a spell that takes no turn
    is_casting: Flag  # Whether such a spell is acting now


class SideSpellState(State, slot=179):
    """Each side's spell points, and the hash of its markers and gaps."""

    marker_hash: I64
    points: I16


class CharacterUsed(State, slot=180):
    """For each character, a bit for each side that has had it."""

    sides: I8


class TileMarkers(State, slot=181):
    """The markers and gaps on the board. Each side has a row for each rank, with a bit for each file."""

    markers: I32
    gaps: I32


class Frozen(Component, slot=182):
    """A unit that is frozen, rooted or stunned. It cannot move, cast or attack."""

    turns: I8
    by: I8  # The kind of event that began the hold


class Energy(Component, slot=183):
    """A piece whose moves cost energy."""

    left: I8
    ability: I8  # The ability that gives it energy
    effect: I16  # The row of EffectDef with its limit and what it regains


class Aura(Component, slot=185):
    """A piece that keeps up an aura, with the aura's outermost files and ranks."""

    left: I8
    right: I8
    bottom: I8
    top: I8


class Puppeteer(Component, slot=186):
    """A piece that has a doll, with the ability whose filter chooses it."""

    doll: I16  # Or NOBODY
    ability: I8


class Fallen(Component, slot=187):
    """A piece that has just left the board, or is `returning` to it, so that its row cannot be reused."""

    returning: Flag


class TriggerQueue(State, slot=188):
    """The state of the action under way, and of the queue of abilities that it has set off."""

    move: I64  # The move that has been declared
    head: I16  # The rows of TriggerEntry that are still to fire
    tail: I16
    chain_capturer: I16  # One more than the piece that may capture again, or 0
    spare_rows_used: I16
    cause: I8  # The cause of the capture that waits in the queue
    bites: I8  # The extra captures of this turn
    luck: I8  # NORMAL_LUCK, NO_LUCK or ALL_LUCK
    odds: I8  # Under ALL_LUCK, the percentage chance that the defences so far foil the capture
    running: Flag
    foiled: Flag  # Whether the capture has been dodged or blocked
    lost: Flag  # Whether a piece has left the board since the last test for lone pieces
    in_place: Flag  # Whether the dodge that is firing must leave both pieces where they are


class TriggerEntry(Scratch, slot=189):
    """One ability in the trigger queue.

    It is scratch because the queue is empty at every decision and only grows, so a rollback need not restore it.
    """

    ability: I16
    owner: I16
    other: I16
    tile: I32  # Where the owner is, if it is terrain


class EffectContext(Scratch, slot=190):
    """What an effect's rule knows of the ability that is firing."""

    owner: I16
    other: I16  # The piece that set the ability off, or NOBODY
    ability: I16
    centre: I32
    aim: I32
    amount: I16  # As in EffectDef, with an aura's boost
    extra: I16


class EvasionSearch(Scratch, slot=201):
    """The state of the search for several steps that end a check together."""

    line: I32  # The first of the rows of ActionList that hold the steps being tried
    lines_left: I32
    piece: I16
    ability: I16  # Or NONE, if the steps are captures
    longest: I16
    side: I8
    opening: Flag  # Whether the first step begins the cast
    cut_short: Flag  # Whether a line was dropped for its detours


class AbilityUses(Scratch, slot=191):
    """How often each ability has fired in a batch."""

    count: I64
