"""The scenario keys of the arena's bosses."""

from typing import Annotated, Literal

from pydantic import Field

from rogueboard.systems.board.settings import Loose, PieceName, Table, Text, Word, blank
from rogueboard.systems.duel.settings import A_PIECE, DuelSettings, Size, Sparse, a_move, number, switch

SOULS_KEYS = {"souls", "arena_boss", "weapon", "passive"}
MOST = 60  # Of anything that the rules keep as a set of bits

Line = Annotated[Text, Field(max_length=160)]


def lines(when: str) -> list[str]:
    return Field([], max_length=10, description=f"up to 10 lines of 160 characters, for {when}")


class LinesTable(Sparse):
    greeting: list[Line] = lines("the start of each phase")
    deaths: list[Line] = lines("a player who has died to it once, twice and so on")
    dodge: list[Line] = lines("a snare, in each phase; {way} stands for left or right")
    item_spam: list[Line] = lines("a lunge at a flask, in each phase")
    passivity: list[Line] = lines("a grab, in each phase")
    aggression: list[Line] = lines("a parry, in each phase")
    piece: list[Line] = lines("an answer to the player's class, in each phase")
    punishment: list[Line] = lines("what it punishes, in each phase")
    mirror: list[Line] = lines("copying the player")
    last_build: list[Line] = lines("copying the last run's build")
    phase_shard: list[Line] = lines("a copy that the Phase Shard has spoilt")
    victory: list[Line] = lines("the player's death")
    defeat: list[Line] = lines("its own end")


class RiddleTable(Table):
    question: Line = Field(description="up to 160 characters")
    answer: Line = Field(description="up to 160 characters")
    wrong: list[Line] = Field(min_length=2, max_length=2, description="a list of two wrong answers")


class PhaseTable(Sparse):
    moves: list[Word] = Field([], max_length=MOST // 2, description=f"up to {MOST // 2} keys of [move.KEY] tables")
    borrows: list[Word] = Field([], max_length=10, description="the bosses whose moves it has too")
    borrows_if_met: list[Word] = Field([], max_length=10, description="those whose moves it has if they were fought")
    bodies: int = number(1, "the bodies that share the phase's health", 8, 1)
    size: Size = Field([80, 130], description="a body's width and height, each from 10 to 200")
    speed: int = number(150, "how fast it walks", 2000)
    attack: int | None = number(None, "its attack in this phase", 10_000)
    rest: Annotated[list[Annotated[int, Field(ge=0, le=600)]], Field(min_length=2, max_length=2)] = Field(
        [20, 50], description="the fewest and the most frames between two moves, up to 600, like [20, 50]"
    )
    delay: int = number(0, "the most frames by which it holds a blow back", 600)
    mirrors: Annotated[Literal["nobody", "class", "last-build"], Loose] = Field(
        "nobody", description="nobody, class or last-build"
    )
    recalls: Annotated[Literal["memory", "once", "live", "recent"], Loose] = Field(
        "memory", description="memory; once or live, to add this fight; or recent, for the last ten seconds alone"
    )
    riddle_every: int = number(0, "the frames between two riddles", 30_000)
    reshuffle_every: int = number(0, "the frames after which it takes up other moves", 30_000)
    burns_lore: bool = switch(False, "if each pillar of flame that hits burns a lore entry")


class ArenaBossTable(Table):
    name: Text = Field(max_length=60, description="the name that players see, up to 60 characters")
    look: Word = Field("ash-knight", max_length=40, description="the key of a built-in boss whose look it has")
    health: int = number(250, "its health, which its phases share equally", 10_000, 1)
    attack: int = number(20, "the damage of its blows before defense", 10_000)
    defense: int = number(0, "what divides the damage that it takes", 10_000)
    weak_to_flame: int = number(0, "the percentage that flame adds to the damage that it takes", 1000)
    insight: int = number(100, "how well it reads habits, as a percentage", 1000)
    punishes: Annotated[Literal["nothing", "unlevelled", "healing", "cruelty"], Loose] = Field(
        "nothing", description="nothing, unlevelled, healing or cruelty"
    )
    phases: list[PhaseTable] = Field(min_length=1, max_length=10, description="from 1 to 10 tables of phases")
    lines: LinesTable = Field(default_factory=blank(LinesTable), description="a table of what it says")
    riddles: dict[str, RiddleTable] = Field({}, max_length=MOST, description=f"up to {MOST} tables of riddles")


class GearTable(Sparse):
    power: int = number(0, "the percentage that it adds to attack", 200, -90)
    guard: int = number(0, "the defense that it adds", 200)
    regen: int = number(0, "the percentage that it adds to stamina's return", 200, -90)
    speed: int = number(0, "the percentage that it adds to walking", 200, -90)
    slowness: int = number(0, "the frames that it adds to each attack's startup", 60)
    flasks: int = number(0, "the flasks that it adds", 20)
    burn: int = number(0, "the damage a second of the flame that its blows leave", 100)


class LevelsTable(Table):
    health: int = number(0, "its levels", 200)
    attack: int = number(0, "its levels", 200)
    defense: int = number(0, "its levels", 200)
    stamina: int = number(0, "its levels", 200)


class CountersTable(Table):
    dodge: Word | None = a_move("that rises where the usual dodge ends")
    items: Word | None = a_move("that answers item spam")
    passivity: Word | None = a_move("that answers passivity")
    aggression: Word | None = a_move("that answers aggression")
    pawn: Word | None = a_move("that answers a Pawn's attack")
    knight: Word | None = a_move("that answers a Knight in the air")
    bishop: Word | None = a_move("that answers a Bishop's shot")
    rook: Word | None = a_move("that answers a Rook's attack")
    queen: Word | None = a_move("that answers a Queen in the air")
    king: Word | None = a_move("that answers a King's attack")


class SoulsTable(Table):
    boss: Word = Field("ash-knight", description="the key of an [arena_boss.KEY]")
    piece: PieceName = Field("pawn", alias="class", description=A_PIECE)
    weapon: Word = Field("standard", description="the key of a [weapon.KEY]")
    levels: LevelsTable = Field(default_factory=blank(LevelsTable), description="a table of levels, by stat")
    passives: list[Word] = Field([], max_length=MOST, description="keys of [passive.KEY] tables")
    phase_shard: bool = switch(False, "to bring the Phase Shard")
    met: list[Word] = Field([], max_length=MOST, description="the bosses that count as fought")
    offences: int = number(0, "the talks skipped and the people killed", 1000)
    lore: int = number(3, "the lore entries that there are to burn", 1000)
    memory: str | None = Field(None, description="the path of a memory file, in quotes")
    seconds: int = number(180, "the time limit of a bot's fight", 600, 1)
    flasks: int = number(3, "the flasks for each fight", 20)
    level_bonus: int = number(5, "the percentage that a level adds", 100)
    pause: int = number(45, "the frames between two phases", 600)
    attackers: int = number(2, "the most bodies that attack at once", 8, 1)
    read_chance: int = number(45, "the percentage chance that a boss counters a habit that it is sure of", 100)
    death_bonus: int = number(6, "what each death to that boss adds to the chance", 100)
    most_deaths: int = number(5, "the most deaths that count", 100)
    most_chance: int = number(75, "the most that the chance can be", 100)
    unlevelled: int = number(25, "the percentage that having no levels adds to the damage of a boss who minds", 1000)
    offence: int = number(5, "the percentage that each offence adds to the damage of a boss who minds", 1000)
    most_offence: int = number(25, "the most that offences add", 1000)
    riddle_seconds: int = number(10, "the time for a riddle; 0 is no limit", 500)
    wrong_answer: int = number(15, "the percentage of health that a wrong or late answer costs", 100)
    mirror: Word = Field("novice", description="the key of the [duelist.KEY] that a copied piece fights as")
    mirror_slowness: int = number(6, "the frames that are added to a copied piece's wind-ups", 60)
    counters: CountersTable = Field(default_factory=blank(CountersTable), description="a [souls.counters] table")


class SoulsSettings(DuelSettings):
    souls: SoulsTable = Field(default_factory=blank(SoulsTable), description="a [souls] table")
    arena_boss: dict[str, ArenaBossTable] = Field({}, max_length=MOST, description="[arena_boss.KEY] tables")
    weapon: dict[str, GearTable] = Field({}, max_length=MOST, description="[weapon.KEY] tables")
    passive: dict[str, GearTable] = Field({}, max_length=8, description="up to 8 [passive.KEY] tables")
