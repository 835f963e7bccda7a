"""Doll ties the owner to a random piece, on which her other abilities can be centred."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.rng import roll
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Piece, Position, Unit
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe
from rogueboard.systems.spells.characters import emit_ability
from rogueboard.systems.spells.components import NORMAL_LUCK, ONCE, EffectContext, Puppeteer, TriggerQueue
from rogueboard.systems.spells.effects.common import show_unit
from rogueboard.systems.spells.effects.effect import NEW, PLAYERS, Effect
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.targets import passes_filter

DOLL = NEW.event("doll")
DOLL_PLANE = NEW.plane("doll")


@inline
def could_be_doll(w: World, owner: int, piece: int) -> bool:
    """Return whether the piece is another one on the board that the owner's filter accepts."""
    return has(w, Piece, piece) and piece != owner and passes_filter(w, owner, Puppeteer(w, owner).ability, piece)


@kernel
def pick_doll(w: World, owner: int) -> None:
    """Draw a new doll for the owner. She has none if no piece fits, or while chance is switched off."""
    puppeteer, choices = Puppeteer(w, owner), 0
    puppeteer.doll = NOBODY
    for piece in each(w, Piece):
        choices += could_be_doll(w, owner, piece)
    if choices == 0 or TriggerQueue(w).luck != NORMAL_LUCK:
        return
    to_skip = roll(w, choices)
    for piece in each(w, Piece):
        if could_be_doll(w, owner, piece):
            if to_skip == 0:
                puppeteer.doll = piece
                emit_ability(w, owner, puppeteer.ability, piece, Position(w, piece).tile)
                emit(w, DOLL, BY_SPELL, piece, owner, NOWHERE, Position(w, piece).tile, 0)
            to_skip -= 1


@inline
def replace_lost_dolls(w: World) -> None:
    """Draw a doll for each puppeteer who has none, or whose doll no longer fits."""
    for owner in each(w, Puppeteer):
        if not could_be_doll(w, owner, Puppeteer(w, owner).doll):
            pick_doll(w, owner)


@apply_effect.rule()
def doll(w: World, nobody: int, row: int, commit: int) -> int:
    """Make the owner a puppeteer. Her doll is drawn once the trigger queue is empty."""
    puppeteer = Puppeteer(w, EffectContext(w).owner)
    puppeteer.doll, puppeteer.ability = NOBODY, EffectContext(w).ability
    mark(w, Puppeteer, EffectContext(w).owner, True)
    return 0


@observe.rule()
def observe_dolls(w: World) -> None:
    """Mark each doll that is on the board in the observation plane."""
    for owner in each(w, Puppeteer):
        if has(w, Unit, Puppeteer(w, owner).doll):
            show_unit(w, DOLL_PLANE, Puppeteer(w, owner).doll, 1)


def dolls(w: World) -> set[int]:
    """Return the pieces that are some puppeteer's doll."""
    return {Puppeteer(w, owner).doll for owner in w.entities(Puppeteer).tolist()} - {NOBODY}


MECHANIC = Effect(
    key="doll",
    title="Doll",
    rule=doll,
    on=ONCE,
    owners=PLAYERS,
    worth=0,
    trigger="always",
    uses_filter=True,
    gives_centre="doll",
    always_installed=True,
    columns=[Puppeteer],
    rules=[observe_dolls],
    rule_text="a random {noun} is her doll",
    note="If it is lost, another is drawn.",
    sentences={"doll": "The {name} on {target} is now the doll of {whom}"},
    unit_marks=[
        UnitMark("doll", "&", "It is on a puppeteer's strings, and her spell is centred on it.", dolls, priority=4)
    ],
    extra_planes=[DOLL_PLANE],
)
