"""The scenario keys of a duel against a boss."""

from typing import Annotated, Literal

from pydantic import Field

from rogueboard.systems.board.settings import (
    CaseInsensitive,
    LowercaseStr,
    PieceName,
    PrintableStr,
    SettingsTable,
    default_table,
)
from rogueboard.systems.duel.settings import A_PIECE, DuelSettings, Size, SparseTable, bool_field, int_field, move_field

SOULS_KEYS = {"souls", "arena_boss", "weapon", "passive"}
MAX_BITSET_SIZE = 60  # The most items in anything that the rules keep as a set of bits

Line = Annotated[PrintableStr, Field(max_length=160)]


def lines_field(when: str) -> list[str]:
    """Return a pydantic field for a list of lines that a boss says."""
    return Field([], max_length=10, description=f"up to 10 lines of 160 characters, for {when}")


class LinesTable(SparseTable):
    """What a boss says on each occasion."""

    greeting: list[Line] = lines_field("the start of each phase")
    deaths: list[Line] = lines_field("a player who has died to it once, twice and so on")
    dodge: list[Line] = lines_field("a snare, in each phase; {way} stands for left or right")
    item_spam: list[Line] = lines_field("a lunge at a flask, in each phase")
    passivity: list[Line] = lines_field("a grab, in each phase")
    aggression: list[Line] = lines_field("a parry, in each phase")
    piece: list[Line] = lines_field("an answer to the player's class, in each phase")
    rhythm: list[Line] = lines_field("a rhythm that it has read, in each phase")
    recklessness: list[Line] = lines_field("growing wary of a player who ignores its blows, in each phase")
    weapon: list[Line] = lines_field("taking up the player's most used weapon")
    grudge: list[Line] = lines_field("the offences of earlier runs, if it punishes cruelty")
    punishment: list[Line] = lines_field("what it punishes, in each phase")
    mirror: list[Line] = lines_field("copying the player")
    last_build: list[Line] = lines_field("copying the last run's build")
    phase_shard: list[Line] = lines_field("a copy that the Phase Shard has spoilt")
    victory: list[Line] = lines_field("the player's death")
    defeat: list[Line] = lines_field("its own end")


class RiddleTable(SettingsTable):
    """A riddle, with its right answer and two wrong ones."""

    question: Line = Field(description="up to 160 characters")
    answer: Line = Field(description="up to 160 characters")
    wrong: list[Line] = Field(min_length=2, max_length=2, description="a list of two wrong answers")


class PhaseTable(SparseTable):
    """One phase of a boss: its bodies, its moves and how it adapts."""

    moves: list[LowercaseStr] = Field(
        [], max_length=MAX_BITSET_SIZE // 2, description=f"up to {MAX_BITSET_SIZE // 2} keys of [move.KEY] tables"
    )
    borrows: list[LowercaseStr] = Field([], max_length=10, description="the bosses whose moves it has too")
    borrows_if_met: list[LowercaseStr] = Field(
        [], max_length=10, description="those whose moves it has if they were fought"
    )
    bodies: int = int_field(1, "the bodies that share the phase's health", 8, 1)
    size: Size = Field([80, 130], description="a body's width and height, each from 10 to 200")
    speed: int = int_field(150, "how fast it walks", 2000)
    attack: int | None = int_field(None, "its attack in this phase", 10_000)
    rest: Annotated[list[Annotated[int, Field(ge=0, le=600)]], Field(min_length=2, max_length=2)] = Field(
        [20, 50], description="the fewest and the most frames between two moves, up to 600, like [20, 50]"
    )
    delay: int = int_field(0, "the most frames by which it holds a blow back", 600)
    mirrors: Annotated[Literal["nobody", "class", "last-build"], CaseInsensitive] = Field(
        "nobody", description="nobody, class or last-build"
    )
    strength: dict[PieceName, Annotated[int, Field(ge=0, le=1000)]] = Field(
        {}, description="the percentage of each class's damage that its copy deals, up to 1,000, like { rook = 150 }"
    )
    recalls: Annotated[Literal["memory", "once", "live", "recent"], CaseInsensitive] = Field(
        "memory", description="memory; once or live, to add this fight; or recent, for the last ten seconds alone"
    )
    riddle_every: int = int_field(0, "the frames between two riddles", 30_000)
    reshuffle_every: int = int_field(0, "the frames after which it takes up other moves", 30_000)
    burns_lore: bool = bool_field(False, "if each pillar of flame that hits burns a lore entry")


class AnswerTable(SettingsTable):
    """A move that a boss keeps for one class."""

    move: LowercaseStr = Field(description="the key of a [move.KEY]")
    chance: int = int_field(25, "the percentage of its moves for which it picks this one", 100)


class ArenaBossTable(SettingsTable):
    """An [arena_boss.KEY] table: a boss's stats, phases, lines and riddles."""

    name: PrintableStr = Field(max_length=60, description="the name that players see, up to 60 characters")
    look: LowercaseStr = Field("ash-knight", max_length=40, description="the key of a built-in boss whose look it has")
    health: int = int_field(250, "its health, which its phases share equally", 10_000, 1)
    attack: int = int_field(20, "the damage of its blows before defense", 10_000)
    defense: int = int_field(0, "what divides the damage that it takes", 10_000)
    weak_to_flame: int = int_field(0, "the percentage that flame adds to the damage that it takes", 1000)
    insight: int = int_field(100, "how well it reads habits, as a percentage", 1000)
    punishes: Annotated[Literal["nothing", "unlevelled", "healing", "cruelty"], CaseInsensitive] = Field(
        "nothing", description="nothing, unlevelled, healing or cruelty"
    )
    phases: list[PhaseTable] = Field(min_length=1, max_length=10, description="from 1 to 10 tables of phases")
    answers: dict[PieceName, AnswerTable] = Field({}, description="a table of the moves that it keeps for each class")
    lines: LinesTable = Field(default_factory=default_table(LinesTable), description="a table of what it says")
    riddles: dict[str, RiddleTable] = Field(
        {}, max_length=MAX_BITSET_SIZE, description=f"up to {MAX_BITSET_SIZE} tables of riddles"
    )


class GearTable(SparseTable):
    """A [weapon.KEY] or [passive.KEY] table: what it adds to a fighter's stats."""

    power: int = int_field(0, "the percentage that it adds to attack", 200, -90)
    guard: int = int_field(0, "the defense that it adds", 200)
    regen: int = int_field(0, "the percentage that it adds to stamina's return", 200, -90)
    speed: int = int_field(0, "the percentage that it adds to walking", 200, -90)
    slowness: int = int_field(0, "the frames that it adds to each attack's startup", 60)
    flasks: int = int_field(0, "the flasks that it adds", 20)
    burn: int = int_field(0, "the damage a second of the flame that its blows leave", 100)


class LevelsTable(SettingsTable):
    """The player's levels in each stat."""

    health: int = int_field(0, "its levels", 200)
    attack: int = int_field(0, "its levels", 200)
    defense: int = int_field(0, "its levels", 200)
    stamina: int = int_field(0, "its levels", 200)


class CountersTable(SettingsTable):
    """The [souls.counters] table: the move with which a boss counters each habit and class."""

    dodge: LowercaseStr | None = move_field("that rises where the usual dodge ends")
    items: LowercaseStr | None = move_field("that answers item spam")
    passivity: LowercaseStr | None = move_field("that answers passivity")
    aggression: LowercaseStr | None = move_field("that answers aggression")
    rhythm: LowercaseStr | None = move_field("that meets an attack that it foresees; without one, it foresees none")
    off_beat: LowercaseStr | None = move_field("that it times to land between the beats of a rhythm")
    pawn: LowercaseStr | None = move_field("that answers a Pawn's attack")
    knight: LowercaseStr | None = move_field("that answers a Knight in the air")
    bishop: LowercaseStr | None = move_field("that answers a Bishop's shot")
    rook: LowercaseStr | None = move_field("that answers a Rook's attack")
    queen: LowercaseStr | None = move_field("that answers a Queen in the air")
    king: LowercaseStr | None = move_field("that answers a King's attack")


class SoulsTable(SettingsTable):
    """The [souls] table: the boss, the player's build, and the rules that apply to all bosses."""

    boss: LowercaseStr = Field("ash-knight", description="the key of an [arena_boss.KEY]")
    piece: PieceName = Field("pawn", alias="class", description=A_PIECE)
    weapon: LowercaseStr = Field("standard", description="the key of a [weapon.KEY]")
    levels: LevelsTable = Field(default_factory=default_table(LevelsTable), description="a table of levels, by stat")
    passives: list[LowercaseStr] = Field([], max_length=MAX_BITSET_SIZE, description="keys of [passive.KEY] tables")
    phase_shard: bool = bool_field(False, "to bring the Phase Shard")
    met: list[LowercaseStr] = Field([], max_length=MAX_BITSET_SIZE, description="the bosses that count as fought")
    offences: int = int_field(0, "the talks skipped and the people killed", 1000)
    lore: int = int_field(3, "the lore entries that there are to burn", 1000)
    memory: str | None = Field(None, description="the path of a memory file, in quotes")
    seconds: int = int_field(180, "the time limit of a bot's fight", 600, 1)
    flasks: int = int_field(3, "the flasks for each fight", 20)
    level_bonus: int = int_field(5, "the percentage that a level adds", 100)
    damage: int = int_field(100, "the percentage of its damage that a boss deals", 1000)
    pause: int = int_field(45, "the frames between two phases", 600)
    attackers: int = int_field(2, "the most bodies that attack at once", 8, 1)
    read_chance: int = int_field(45, "the percentage chance that a boss counters a habit that it is sure of", 100)
    death_bonus: int = int_field(6, "what each death to that boss adds to the chance", 100)
    most_deaths: int = int_field(5, "the most deaths that count", 100)
    weapon_bonus: int = int_field(5, "what bringing the most used weapon adds to the chance of a class's counter", 100)
    lapses: int = int_field(4, "the lapses that make a boss wary; with 0 it never is", 100)
    most_chance: int = int_field(75, "the most that the chance can be", 100)
    unlevelled: int = int_field(25, "the percentage that having no levels adds to the damage of a boss who minds", 1000)
    offence: int = int_field(5, "the percentage that each offence adds to the damage of a boss who minds", 1000)
    most_offence: int = int_field(25, "the most that offences add", 1000)
    riddle_seconds: int = int_field(10, "the time for a riddle; 0 is no limit", 500)
    wrong_answer: int = int_field(15, "the percentage of health that a wrong or late answer costs", 100)
    mirror: LowercaseStr = Field("average", description="the key of the [duelist.KEY] that a copied piece fights as")
    mirror_slowness: int = int_field(6, "the frames that are added to a copied piece's wind-ups", 60)
    counters: CountersTable = Field(
        default_factory=default_table(CountersTable), description="a [souls.counters] table"
    )


class SoulsSettings(DuelSettings):
    """A scenario's settings, with the tables that boss fights add."""

    souls: SoulsTable = Field(default_factory=default_table(SoulsTable), description="a [souls] table")
    arena_boss: dict[str, ArenaBossTable] = Field({}, max_length=MAX_BITSET_SIZE, description="[arena_boss.KEY] tables")
    weapon: dict[str, GearTable] = Field({}, max_length=MAX_BITSET_SIZE, description="[weapon.KEY] tables")
    passive: dict[str, GearTable] = Field({}, max_length=8, description="up to 8 [passive.KEY] tables")
