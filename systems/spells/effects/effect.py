"""How a spell effect is declared: its kind of mechanic, and its numbers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rogueboard.ecs.kernels import AnyRule
from rogueboard.systems.board.mechanic import Allocator, Mechanic
from rogueboard.systems.spells.effects.keys import Key

NEW = Allocator(
    # The numbers before each range are those that saves hold, in the order that the listed effects ask for them.
    slots=[184, *range(448, 470)],
    events=[37, 38, 40, 41, 42, 43, 46, 47, 48, 45, 51, 52, 53, 44, 49, 50, 39, 54, *range(100, 112)],
    causes=[43, 44, *range(60, 63)],
    planes=range(48, 75),
)

# How far an effect can change which pieces attack which: not at all, never so as to expose its owner's king, or freely
HARMLESS, KING_SAFE, DANGEROUS = range(3)

# Those that may own an ability. A player decides on the casts of the first three.
PLAYERS = ("character", "piece", "relic")
UNITS = (*PLAYERS, "enemy")
OWNERS = (*UNITS, "cheat", "terrain")

Table = Mapping[str, Any]  # Resolved settings


@dataclass(frozen=True, kw_only=True)
class Effect(Mechanic):
    """An effect, which an ability names with `do`. A scenario installs the effects that its abilities name.

    `rule_text` is its clause on an ability's card, as in "she freezes {it} for {turns}". The card's texts have the
    blanks {it} for the target, {noun} for what the ability's filter accepts, one for each key, and those of `blanks`.
    They call the owner "she", and the card changes that for an owner who is no character.
    An event has its amount when its sentence has the blank {turns} or {points}.
    """

    kind: ClassVar[str] = "effect"

    # What it does
    rule: AnyRule  # A rule of `apply_effect`. Its other rules go in `rules`.
    on: int  # ON_PIECE, ON_TILE or ONCE
    keys: Sequence[Key] = ()
    hostile: bool = False  # Whether invulnerability stops it
    spares_royals: bool = False
    spares_enemies: bool = False  # Whether it acts only on pieces, and not on a scenario's enemy types
    spares_pieces: bool = False  # Whether its rule does nothing to a piece
    boosts: bool = False  # Whether an aura adds 1 to its amount
    side_events: Sequence[str] = ()  # The kinds of its events whose amount is the side that they belong to

    # What bots and the tests of legality need to know
    worth: int  # Of one use, in hundredths of a pawn
    risk: int = DANGEROUS
    harms: bool = False  # Whether an enemy must warn of it, and bots keep off terrain that has it
    removes: bool = False  # Whether the quiescence search should try it
    changes_in_place: bool = False  # Whether a piece that uses it on itself still blocks and shields as before

    # Where it may be used. A check returns the problem, or an empty string.
    trigger: str | None = None  # The only trigger that it works with
    owners: Sequence[str] = OWNERS
    can_be_passive: bool = False  # Whether it also works with the trigger "always", on its owner
    status_bit: int = 0  # Its bit of `Condition.statuses`, if "always" can keep it up while a condition is met
    moves_owner: bool = False  # If so, a large enemy cannot use it.
    needs_chess: bool = False  # Whether it works only on a board without enemies
    needs_pick: bool = False
    needs_owner: bool = False  # Whether it does nothing once its owner has left the board
    uses_filter: bool = False  # Whether it reads `side`, `only` and `spares`, although it acts on no target
    gives_centre: str | None = None  # The `centre` that it lets its owner's abilities use
    check_ability: Callable[[Any], str] = lambda ability: ""
    check_owner: Callable[[Any, str], str] = lambda table, piece: ""  # The owner's kind of piece, or ""

    # The rest of its card
    self_text: str = ""  # In place of `rule_text`, when the target is the owner
    passive_text: str = ""  # In place of both, with the trigger "always"
    note: str = ""  # Sentences for the end of the card
    note_among_enemies: str = ""  # The same, in a scenario where it can meet an enemy type
    blanks: Callable[[Table, Table], Table] = lambda table, settings: {}

    # For an effect that the general rules of spells know of
    always_installed: bool = False  # Whether they read its columns. Among named characters, they give its marks too.
    relies_on: Sequence[str] = ()  # The effects whose marks or planes it uses
    ability_flags: Sequence[str] = ()  # The flags of `AbilityDef` that it sets
    character_fields: Callable[[int, int], Table] = lambda ability, row: {}  # The fields of `CharacterDef` that it sets

    @property
    def titles(self) -> dict[str, str]:
        """The titles of its own causes. Its key is not a cause: most of its events have the cause "spell"."""
        return dict(self.other_titles)
