"""Reads what a player may know of a game's spells: characters, charges, statuses and what lies on the tiles."""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import cache

from rogueboard.ecs.events import EventLog
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import ActionGen, Continuation, SchedulerState
from rogueboard.ecs.snapshots import Speculation, restore_snapshot
from rogueboard.ecs.world import World
from rogueboard.scenarios.config.resolve import CHARACTERS_FILE
from rogueboard.scenarios.config.toml_io import read_toml
from rogueboard.scenarios.view import Question, Spot, Status, Unit
from rogueboard.systems.board import components as board
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.characters import ability_count, ability_in_slot
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.settings import SpellSettings
from rogueboard.systems.spells.turn.casts import PICK_TASK
from rogueboard.systems.spells.turn.piece_moves import BITE_TASK, REACTION_TASK

# The kinds of event whose amount players are told, and those whose amount is a side
COUNTED_EVENTS = {
    kind.partition(" ")[0]
    for effect in EFFECTS.values()
    for kind, sentence in effect.sentences.items()
    if "{turns}" in sentence or "{points}" in sentence
}
SIDE_EVENTS = {kind for effect in EFFECTS.values() for kind in effect.side_events}

_TRIGGERS_TO_NAME = 24


@cache
def _built_in_characters() -> Set[str]:
    """Return the keys of the built-in characters."""
    keys: Set[str] = read_toml(CHARACTERS_FILE.stem, CHARACTERS_FILE, built_in=True)["character"].keys()
    return keys


def fill_in_pool(settings: SpellSettings) -> None:
    """Give a scenario that names no pool its own characters to draw from.

    The roster is the pool only where it has none of its own, and has a [spells] or [characters] table.
    """
    own = [key for key in settings.character if key not in _built_in_characters()]
    wants_characters = not settings.model_fields_set.isdisjoint({"spells", "characters"})
    if "pool" not in settings.spells.model_fields_set and (own or not wants_characters):
        settings.spells.pool = own


def read_characters(w: World, builder: BoardBuilder) -> dict[int, str]:
    """Return the key of each piece's character, by unit id."""
    return {piece: builder.characters[c.Character(w, piece).number] for piece in w.entities(c.Character).tolist()}


def with_character(unit: Unit, w: World, builder: BoardBuilder) -> Unit:
    """Return the unit with the turns of its hold, and its character, charges and energy."""
    piece = unit.id
    if has(w, c.Frozen, piece):
        unit = replace(unit, held=c.Frozen(w, piece).turns)
    if not has(w, c.Character, piece):
        return unit
    charges = tuple(_charges_left(w, piece, slot) for slot in range(ability_count(w, piece)))
    bar = c.Energy(w, piece)
    energy = (bar.left, max(bar.left, c.EffectDef(w, bar.effect).amount)) if has(w, c.Energy, piece) else None
    return replace(unit, character=builder.characters[c.Character(w, piece).number], charges=charges, energy=energy)


def _charges_left(w: World, piece: int, slot: int) -> int | None:
    """Return the charges of one of the piece's abilities, or None if it needs none."""
    if c.AbilityDef(w, ability_in_slot(w, piece, slot)).charges == c.NONE:
        return None
    return c.AbilityCharges(w, c.ABILITY_SLOTS * piece + slot).count


def with_spells(status: Status, w: World, builder: BoardBuilder) -> Status:
    """Return the status with the spell points, markers, gaps, auras, returning characters and open question."""

    def side_of(piece: int) -> str:
        return board.SIDES[board.Unit(w, piece).side]

    auras = [(piece, c.Aura(w, piece)) for piece in w.entities(c.Aura).tolist()]
    fallen = [(piece, c.Character(w, piece)) for piece in w.entities(c.Fallen).tolist()]
    return replace(
        status,
        points={side: c.SideSpellState(w, number).points for number, side in enumerate(builder.sides)},
        markers=tuple(_read_spots(w, builder, "markers")),
        gaps=tuple(_read_spots(w, builder, "gaps")),
        auras=tuple(Spot(side_of(piece), tile_name(a.left, a.bottom), tile_name(a.right, a.top)) for piece, a in auras),
        returning=tuple(
            Spot(side_of(piece), builder.geometry.names[who.home], character=builder.characters[who.number])
            for piece, who in fallen
            if board.Army(w, board.Unit(w, piece).side).units and not SchedulerState(w).over
        ),
        question=None if SchedulerState(w).over else _read_question(w, builder),
    )


def _read_spots(w: World, builder: BoardBuilder, field: str) -> Iterator[Spot]:
    """Yield each tile that has a bit in that field of `TileMarkers`: "markers" or "gaps"."""
    for row, files in enumerate(w.columns[c.TileMarkers][field].tolist()):
        side, y = divmod(row, builder.geometry.height)
        yield from (Spot(board.SIDES[side], tile_name(x, y)) for x in range(files.bit_length()) if files >> x & 1)


def _read_question(w: World, builder: BoardBuilder) -> Question | None:
    """Return the spell decision that the game waits for, or None in an ordinary turn."""
    decision, names = Continuation(w, SchedulerState(w).depth - 1), builder.geometry.names
    if decision.task == REACTION_TASK:
        return Question("reaction", names[source_of(c.TriggerQueue(w).move)], names[target_of(c.TriggerQueue(w).move)])
    if decision.task == BITE_TASK:
        return Question("bite", names[board.Position(w, decision.a).tile])
    if decision.task != PICK_TASK:
        return None
    piece, ability = divmod(decision.a, 256)
    corner = names[decision.b] if c.AbilityDef(w, ability).shape == c.RECTANGLE else None
    return Question(
        "corner" if corner else "pick", names[board.Position(w, piece).tile], corner, builder.spells[ability]
    )


def abort_endless_chain(w: World, builder: BoardBuilder) -> str:
    """Roll back any speculation that an endless chain of triggers left open, and return the error message."""
    numbers = w.columns[c.TriggerEntry]["ability"][-_TRIGGERS_TO_NAME:].tolist()
    names = list(dict.fromkeys(builder.spells[number] for number in numbers if number >= 0))
    if Speculation(w).open:
        restore_snapshot(w, 1)
        Speculation(w).open, EventLog(w).mode = 0, Speculation(w).log_mode
    EventLog(w).count, ActionGen(w).noisy_only = 0, False
    loop = " → ".join([*names, names[0]])
    advice = f"It was stopped after {c.MAX_TRIGGERS}; give one of them charges"
    return f"ability.{names[0]}: a chain of triggers never ends: {loop}. {advice}"
