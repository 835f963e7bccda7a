"""The scenario keys of a duel. Lengths are in pixels, speeds in pixels a second, and times in frames."""

from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from rogueboard.systems.board.settings import (
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    NfcStr,
    PieceName,
    PrintableStr,
    SettingsTable,
    UnitLook,
    default_table,
    describe_looks,
)
from rogueboard.systems.duel.buttons import MAX_BUFFER_FRAMES
from rogueboard.systems.duel.components import HISTORY_FRAMES
from rogueboard.systems.looks import PIECE_LOOKS

DUEL_KEYS = {"duel", "fighter", "move", "duelist"}
MAX_MOVES = 500
MAX_OWN_FIGHTERS = 20

Size = Annotated[list[Annotated[int, Field(ge=10, le=200)]], Field(min_length=2, max_length=2)]
A_PIECE = "pawn, knight, bishop, rook, queen or king"
A_FIGHTER = "pawn, knight, bishop, rook, queen, king, or a fighter of your own"


def int_field(default: Any, what: str, most: int, least: int = 0) -> Any:
    """Return a pydantic field for a whole number, whose description gives its range."""
    return Field(default, ge=least, le=most, description=f"{what}, a whole number from {least:,} to {most:,}")


def bool_field(default: bool, what: str) -> Any:
    """Return a pydantic field for a switch."""
    return Field(default, description=f"true {what}, or false")


def move_field(what: str) -> Any:
    """Return a pydantic field for the optional key of a move."""
    return Field(None, description=f"the key of the [move.KEY] {what}")


class SparseTable(SettingsTable):
    """A table that lists and stores only the keys that are set, since most uses need few of them."""

    @model_serializer(mode="wrap")
    def _set_keys(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Serialize only the fields that were set explicitly."""
        return {name: value for name, value in dump(self).items() if name in self.model_fields_set}


class MoveTable(SparseTable):
    """A [move.KEY] table: one move's timing, hitbox, cost and effects."""

    kind: Annotated[
        Literal["strike", "shot", "pillar", "roll", "blink", "warp", "stance", "flight", "flask", "counter"],
        CaseInsensitive,
    ] = Field(description="strike, shot, pillar, roll, blink, warp, stance, flight, flask or counter")
    title: PrintableStr = Field("", max_length=40, description="the name that players see, up to 40 characters")
    look: LowercaseStr = Field("", max_length=40, description="the name of a built-in move's look")
    startup: int = int_field(0, "the frames before it acts", 600)
    active: int = int_field(1, "the frames in which it acts", 600, 1)
    recovery: int = int_field(0, "the frames after it has acted", 600)
    reach: int = int_field(0, "how far a blow goes beyond the body, or how wide a shot is", 2000)
    bottom: int = int_field(0, "the height at which its hitbox begins", 2000)
    top: int = int_field(100, "the height at which its hitbox ends, or a flight's ceiling", 2000)
    travel: int = int_field(0, "how far it carries its fighter", 2000)
    power: int = int_field(100, "a hit's percentage of attack", 1000)
    hits: int = int_field(1, "the hits or shots that are spread over its active frames", 10, 1)
    hitstun: int = int_field(12, "the frames for which a hit stops its victim", 600)
    knockback: int = int_field(40, "how far its last hit pushes", 2000)
    speed: int = int_field(0, "how fast a shot flies, or a flight climbs", 3000)
    cost: int = int_field(0, "the stamina that it takes to start", 1000)
    needs: int = int_field(0, "the stamina without which it cannot start", 1000)
    drain: int = int_field(0, "the stamina a second that it takes to keep up", 1000)
    longest: int = int_field(0, "the most frames for which holding the button keeps it up", 30_000)
    cooldown: int = int_field(0, "the frames from its start until it can be used again", 30_000)
    safe_from: int = int_field(1, "its first invulnerable frame", 1800, 1)
    safe_to: int = int_field(0, "its last invulnerable frame", 1800)
    charge_from: int = int_field(0, "the frames of holding after which a shot grows", 600)
    charge_to: int = int_field(0, "the frames of holding that make a full charge", 600)
    full_power: int = int_field(100, "a full charge's percentage of attack", 1000)
    full_speed: int = int_field(0, "a full charge's speed", 3000)
    full_cost: int = int_field(0, "a full charge's stamina, in all", 1000)
    warning: int = int_field(0, "the frames for which a pillar is only a mark on the floor", 600)
    lasts: int = int_field(1, "the frames for which a pillar burns", 600, 1)
    reflect: int = int_field(0, "the percentage of a melee blow that a stance sends back", 1000)
    shelter: int = int_field(0, "the percentage of damage that a stance takes off", 100)
    brace: int = int_field(0, "the percentage of knockback that a stance takes off", 100)
    heal: int = int_field(0, "the percentage of health that a flask gives back", 100)
    chain: LowercaseStr | None = move_field("that its button leads to, once it has hit")
    then: LowercaseStr | None = move_field("that follows it, or that a counter answers with")
    unblockable: bool = bool_field(False, "if a block does nothing against it")
    unparryable: bool = bool_field(False, "if a parry does nothing against it")
    flame: bool = bool_field(False, "if it counts as flame")


class FighterTable(SettingsTable):
    """A [fighter.NAME] table: a fighter's stats in a duel, and the move on each button."""

    like: PieceName | None = Field(
        None, description=f"the usual fighter that a new one starts from, by default the pawn: {A_PIECE}"
    )
    look: UnitLook | None = Field(None, description=describe_looks(PIECE_LOOKS))
    role: PrintableStr = Field("", max_length=60, description="a few words for players, up to 60 characters")
    health: int = int_field(100, "its health", 10_000, 1)
    attack: int = int_field(15, "the damage of its blows before defense", 10_000)
    ranged: int | None = int_field(None, "the damage of its shots, if that is not its attack", 10_000)
    defense: int = int_field(10, "what divides the damage that it takes", 10_000)
    stamina: int = int_field(100, "its most stamina", 1000, 1)
    regen: int = int_field(15, "the stamina that it gets back a second", 1000)
    speed: int = int_field(240, "how fast it walks", 2000)
    size: Size = Field([50, 90], description="its width and height, each from 10 to 200, like [50, 90]")
    jumps: int = int_field(1, "its jumps before it must land", 10)
    jump_height: int = int_field(140, "how high a jump goes", 400, 10)
    jump_frames: int = int_field(40, "how long a jump takes", 120, 10)
    parry_stamina: int = int_field(0, "the stamina that a parry gives back", 1000)
    parry_heal: int = int_field(0, "the health that a parry gives back", 10_000)
    on_attack: LowercaseStr | None = move_field("on the attack button")
    on_shoot: LowercaseStr | None = move_field("on the shoot button")
    on_special: LowercaseStr | None = move_field("on the special button")
    on_dodge: LowercaseStr | None = move_field("on the dodge button")
    on_jump: LowercaseStr | None = move_field("that is its flight")
    on_item: LowercaseStr | None = move_field("on the item button")


class DuelistTable(SparseTable):
    """A [duelist.KEY] table: a duel bot's skill and style."""

    delay: int = int_field(18, "how many frames late it sees the fight", HISTORY_FRAMES - 2, 1)
    slop: int = int_field(4, "the most frames by which it mistimes a press", 30)
    misjudge: int = int_field(25, "the most pixels by which it misjudges a distance", 500)
    lead: int = int_field(50, "the percentage of a foe's walk that it expects to go on", 100)
    alert: int = int_field(65, "the percentage of the threats and chances that it acts on", 100)
    parry: int = int_field(25, "the percentage of its answers that are parries", 100)
    dodge: int = int_field(25, "the percentage of its answers that are dodges; the rest are blocks", 100)
    idle: int = int_field(15, "the percentage of its time in which it dithers", 100)
    guard: int = int_field(20, "the percentage of its time within reach in which it blocks on a guess", 100)
    retreat: int = int_field(10, "the percentage of its time within reach in which it backs off", 100)
    flair: int = int_field(25, "how readily it uses specials, shots, jumps and charges, as a percentage", 100)
    greed: int = int_field(20, "how readily it attacks a boss who is not recovering, as a percentage", 100)
    thirst: int = int_field(45, "the percentage of health below which it drinks", 100)
    thrift: int = int_field(0, "the percentage of its other answers that become parries, if those give stamina", 100)
    wits: int = int_field(
        75, "the percentage of riddles (if it was told the answer) and of warnings that it gets right", 100
    )
    adapts: int = int_field(0, "the percentage of the time in which it sees through a foe who spams", 100)
    rolls: Annotated[Literal["left", "right", "either"], CaseInsensitive] = Field(
        "either", description="left, right or either"
    )
    button: (
        Annotated[Literal["none", "jump", "attack", "shoot", "dodge", "special", "item", "block"], CaseInsensitive]
        | None
    ) = Field(None, description="the only button that it presses, or none")
    every: int = int_field(2, "the frames between two presses of that button; 1 holds it", 3600, 1)
    loop: PrintableStr | None = Field(
        None, max_length=10_000, description='the buttons that it repeats, like "every 56: towards, dodge 0, attack 22"'
    )


class DuelBotsTable(SettingsTable):
    """The [duel.bots] table: who fights each side's duels."""

    white: LowercaseStr | None = Field(None, description="human, or the key of a [duelist.KEY]")
    black: LowercaseStr | None = Field(None, description="human, or the key of a [duelist.KEY]")
    red: LowercaseStr | None = Field(None, description="human, or the key of a [duelist.KEY]")
    blue: LowercaseStr | None = Field(None, description="human, or the key of a [duelist.KEY]")


class DuelTable(SettingsTable):
    """The [duel] table: the arena, and the rules that apply to all fighters."""

    white: LowercaseStr | None = Field(None, description=A_FIGHTER)
    black: LowercaseStr | None = Field(None, description=A_FIGHTER)
    training: bool = bool_field(False, "for a duel that nobody can lose")
    captures: bool = bool_field(False, "to fight each capture on the board as a duel")
    bots: DuelBotsTable = Field(default_factory=default_table(DuelBotsTable), description="a [duel.bots] table")
    stand_in: LowercaseStr = Field(
        "average", description="the key of the [duelist.KEY] who fights for a person who will not"
    )
    resolve: Annotated[Literal["fight", "odds"], CaseInsensitive] = Field(
        "fight", description="fight, or odds to settle the duels of bots by a roll"
    )
    persistent_wounds: bool = bool_field(False, "if a piece keeps its wounds from one duel to the next")
    attacker_bonus: int = int_field(0, "the percentage that is added to the attacker's damage", 1000)
    seconds: int = int_field(60, "the time limit in seconds", 600, 1)
    width: int = int_field(960, "the arena's width", 2000, 600)
    height: int = int_field(480, "the arena's height", 1000, 400)
    apart: int = int_field(400, "how far apart the fighters start", 2000, 50)
    buffer: int = int_field(5, "the frames for which an early press waits", MAX_BUFFER_FRAMES)
    defense_scale: int = int_field(100, "the defense that halves damage", 1000, 1)
    block: int = int_field(65, "the percentage of damage that a block takes off", 100)
    blockstun: int = int_field(8, "the frames for which a block keeps its fighter busy", 600)
    # Stored settings that lack this key were played without pushback, so the usual 100 is set in fighters.toml.
    pushback: int = int_field(
        0, "the percentage of a cornered blocker's slide that the attacker takes instead, usually 100", 1000
    )
    parry: Annotated[Literal["stun", "damage_bonus"], CaseInsensitive] = Field(
        "stun", description="stun or damage_bonus"
    )
    parry_frames: int = int_field(6, "the frames of a fresh block that parry", 600)
    parry_rearm: int = int_field(20, "the frames from one try at a parry until the next counts", 600)
    parry_stun: int = int_field(20, "the frames for which a parry stuns", 600)
    parry_recovery: int = int_field(8, "the frames for which a parry keeps its fighter busy", 600)
    parry_bonus: int = int_field(20, "the percentage that damage_bonus adds to the next hit", 1000, 1)
    bonus_frames: int = int_field(30, "the frames within which that hit must come", 600)
    rest: int = int_field(48, "the frames without spending before stamina comes back", 600)
    least_stamina: int = int_field(10, "the stamina below which nothing that costs any can start", 1000, 1)
    overdraft: bool = bool_field(True, "to let a move start that costs more than is left")
    exhausted_frames: int = int_field(60, "how long exhaustion lasts", 600)
    exhausted_regen: int = int_field(10, "the stamina a second that comes back at first after exhaustion", 1000)
    exhausted_slow: int = int_field(15, "the percentage of speed that exhaustion takes off", 100)
    air_attack_speed: int = int_field(
        25, "the percentage of its speed that a fighter keeps while it attacks in the air", 100
    )
    combo: int = int_field(3, "the hits in a row that earn their victim protection", 100, 1)
    protection: int = int_field(20, "the frames that it lasts", 600)


class DuelSettings(BoardSettings):
    """A scenario's settings, with the tables that duels add."""

    duel: DuelTable = Field(default_factory=default_table(DuelTable), description="a [duel] table")
    fighter: dict[NfcStr, FighterTable] = Field({}, description="[fighter.NAME] tables")
    move: dict[str, MoveTable] = Field({}, max_length=MAX_MOVES, description=f"up to {MAX_MOVES} [move.KEY] tables")
    duelist: dict[str, DuelistTable] = Field({}, max_length=100, description="up to 100 [duelist.KEY] tables")
