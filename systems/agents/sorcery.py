"""What a player sees of the spells: who is who, their charges and statuses, the ground, and the open question."""

from rogueboard.ecs.driver import Flow, Frame
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.agents.features import (
    AIM,
    ANGRY,
    ASKED,
    AURA,
    CHARACTER,
    CHARGES,
    DOLL,
    ENERGY,
    GAP,
    HELD,
    MARKER,
    PICKS_LEFT,
    POINTS,
    QUESTION,
    RETURNING,
    note,
)
from rogueboard.systems.agents.tiles import paint, paint_unit, start_of
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import Army, Board, Position, Unit
from rogueboard.systems.spells.casting import PICK_TASK
from rogueboard.systems.spells.characters import abilities_of
from rogueboard.systems.spells.components import (
    KNACKS,
    RECTANGLE,
    Ability,
    Angry,
    Aura,
    Chain,
    Character,
    Charge,
    Energy,
    Fallen,
    Frozen,
    Ground,
    Puppeteer,
    Purse,
)
from rogueboard.systems.spells.ground import ground_row
from rogueboard.systems.spells.moving import BITE_TASK, REACTION_TASK

QUESTIONS = ("reaction", "bite", "pick", "corner")
TO_REACT, TO_BITE, TO_PICK, TO_CORNER = range(len(QUESTIONS))
NO_QUESTION = -1


@inline
def question(w: World) -> int:
    if Flow(w).over:
        return NO_QUESTION
    frame = Frame(w, Flow(w).depth - 1)
    if frame.task == PICK_TASK:
        return TO_CORNER if Ability(w, frame.a & 0xFF).shape == RECTANGLE else TO_PICK
    return TO_REACT if frame.task == REACTION_TASK else TO_BITE if frame.task == BITE_TASK else NO_QUESTION


@kernel
def note_spells(w: World, start: int) -> None:
    for side in range(Board(w).sides):
        note(w, start, POINTS, side, Purse(w, side).points)
    asked = question(w)
    if asked != NO_QUESTION:
        note(w, start, QUESTION, asked, 1)
        note(w, start, PICKS_LEFT, 0, Frame(w, Flow(w).depth - 1).b * (asked == TO_PICK))


@kernel
def paint_characters(w: World, view: int) -> None:
    for piece in each(w, Character):
        paint(w, view, Position(w, piece).tile, CHARACTER, Character(w, piece).number, 1)
        for place in range(abilities_of(w, piece)):
            paint(w, view, Position(w, piece).tile, CHARGES, place, max(0, Charge(w, KNACKS * piece + place).count))
    for piece in each(w, Frozen):
        paint_unit(w, view, piece, HELD, max(1, Frozen(w, piece).turns))
    for piece in each(w, Energy):
        paint_unit(w, view, piece, ENERGY, Energy(w, piece).left)
    for piece in each(w, Angry):
        paint_unit(w, view, piece, ANGRY, 1)
    for piece in each(w, Puppeteer):
        paint_unit(w, view, Puppeteer(w, piece).doll, DOLL, 1)
    for piece in each(w, Fallen):
        if Army(w, Unit(w, piece).side).units and not Flow(w).over:
            paint(w, view, Character(w, piece).home, RETURNING, Unit(w, piece).side, 1)


@kernel
def paint_ground(w: World, view: int) -> None:
    for side in range(Board(w).sides):
        for y in range(Board(w).height):
            rank = Ground(w, ground_row(w, side, y))
            for x in range(Board(w).width if rank.markers | rank.gaps else 0):
                note(w, start_of(w, view, x, y), MARKER, side, rank.markers >> x & 1)
                note(w, start_of(w, view, x, y), GAP, side, rank.gaps >> x & 1)
    for piece in each(w, Aura):
        aura = Aura(w, piece)
        for y in range(aura.bottom, aura.top + 1):
            for x in range(aura.left, aura.right + 1):
                note(w, start_of(w, view, x, y), AURA, Unit(w, piece).side, 1)


@kernel
def paint_spells(w: World, view: int) -> None:
    paint_characters(w, view)
    paint_ground(w, view)
    asked = question(w)
    if asked == TO_REACT:
        paint(w, view, source_of(Chain(w).move), ASKED, 0, 1)
        paint(w, view, target_of(Chain(w).move), AIM, 0, 1)
    elif asked != NO_QUESTION:
        frame = Frame(w, Flow(w).depth - 1)
        paint_unit(w, view, frame.a if asked == TO_BITE else frame.a >> 8, ASKED, 1)
        if asked == TO_CORNER:
            paint(w, view, frame.b, AIM, 0, 1)
