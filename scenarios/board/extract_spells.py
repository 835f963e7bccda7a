"""Reads what a player may know of a game's spells: characters, charges, statuses and what lies on the tiles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from rogueboard.ecs.events import EventLog
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import ActionGen, Continuation, SchedulerState
from rogueboard.ecs.snapshots import Speculation, restore_snapshot
from rogueboard.ecs.world import World
from rogueboard.scenarios.config.resolve import built_in_roster
from rogueboard.scenarios.view import Question, Relic, Spot, Status, Telegraph, TileAbility, Unit
from rogueboard.systems.board import components as board
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.reasons import generated
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    is_barred,
    is_named,
    relic_bearer,
    shared_row,
    slot_row,
    turns_to_cool,
)
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.pieces.armour import armour_of
from rogueboard.systems.spells.owners.warnings import AbilityWarning, Warned, first_warning, push_warned_spots
from rogueboard.systems.spells.settings import SpellSettings
from rogueboard.systems.spells.targets import spot_tile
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


def fill_in_pool(settings: SpellSettings) -> None:
    """Give a scenario that names no pool its own characters to draw from.

    The roster is the pool only where it has none of its own, and has a [spells] or [characters] table.
    """
    own = [key for key in settings.character if key not in built_in_roster()["character"]]
    wants_characters = not settings.model_fields_set.isdisjoint({"spells", "characters"})
    if "pool" not in settings.spells.model_fields_set and (own or not wants_characters):
        settings.spells.pool = own


def read_relics(settings: SpellSettings) -> Iterator[Relic]:
    """Yield each side's relics that have a [relic.NAME] table, in the order in which it lists them."""
    for side, keys in settings.relics or ():
        for key in dict.fromkeys(keys):
            if table := (settings.relic or {}).get(key):
                sleeps = not settings.is_awake(table)
                yield Relic(key, side, table.name(key), table.description, table.look, tuple(table.abilities), sleeps)


def read_characters(w: World, builder: BoardBuilder) -> dict[int, str]:
    """Return the key of each piece's named character, by unit id."""
    pieces = w.entities(c.Character).tolist() if builder.characters else []
    return {piece: key for piece in pieces if (key := _character_of(w, builder, piece))}


def _character_of(w: World, builder: BoardBuilder, piece: int) -> str | None:
    """Return the key of the named character that the piece is, or was when it fell."""
    return builder.characters[c.Character(w, piece).number] if is_named(w, piece) else None


def with_abilities(unit: Unit, w: World, builder: BoardBuilder) -> Unit:
    """Return the unit with the turns of its hold, its armour, and its character, abilities, charges and energy."""
    piece = unit.id
    if has(w, c.Frozen, piece):
        unit = replace(unit, held=max(1, c.Frozen(w, piece).turns))
    if armour := armour_of(w, piece):
        unit = replace(unit, armour=armour)
    if not has(w, c.Character, piece):
        return unit
    slots, character = _shown_slots(w, piece), _character_of(w, builder, piece)
    keys = tuple(builder.spells[ability_in_slot(w, piece, slot)] for slot in slots)
    bar = c.Energy(w, piece)
    return replace(
        unit,
        character=character,
        abilities=() if character and c.AbilityRound not in w.columns else keys,
        charges=tuple(_charges_left(w, piece, slot) for slot in slots),
        cooldowns=tuple(turns_to_cool(w, slot_row(w, piece, slot)) for slot in slots if c.AbilityCooldown in w.columns),
        energy=(bar.left, max(bar.left, c.EffectDef(w, bar.effect).amount)) if has(w, c.Energy, piece) else None,
    )


def _shown_slots(w: World, piece: int) -> list[int]:
    """Return the slots of the unit's own abilities, and of its side's relics if it bears those."""
    own, slots = c.CharacterDef(w, c.Character(w, piece).number).own, range(ability_count(w, piece))
    if own == len(slots) or piece != relic_bearer(w, board.Unit(w, piece).side):
        return list(range(own))
    return [slot for slot in slots if slot < own or not is_barred(w, piece, ability_in_slot(w, piece, slot))]


def _charges_left(w: World, piece: int, slot: int) -> int | None:
    """Return the charges of one of the piece's abilities, or None if it needs none."""
    if c.AbilityDef(w, ability_in_slot(w, piece, slot)).charges == c.NONE:
        return None
    return c.AbilityCharges(w, slot_row(w, piece, slot)).count


def read_ability_warnings(w: World, builder: BoardBuilder) -> Iterator[Telegraph]:
    """Yield each ability that an enemy has warned of and is free to fire."""
    names = builder.geometry.names
    for enemy in w.entities(Warned).tolist():
        rows = (AbilityWarning(w, row) for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)))
        targets = {row.ability: row.aim or row.centre for row in rows if row.centre and not is_immobile(w, enemy)}
        for ability, target in targets.items():
            spots = generated(w, partial(push_warned_spots, w, enemy, ability))
            tiles = tuple(dict.fromkeys(names[spot_tile(spot)] for spot in spots))
            yield Telegraph(enemy, "ability", names[target], tiles, ability=builder.spells[ability])


def with_spells(status: Status, w: World, builder: BoardBuilder) -> Status:
    """Return the status with the spell points, markers, gaps, auras, returning characters and open question."""

    def side_of(piece: int) -> str:
        return board.SIDES[board.Unit(w, piece).side]

    auras = [(piece, c.Aura(w, piece)) for piece in w.entities(c.Aura).tolist()]
    fallen = [(piece, c.Character(w, piece)) for piece in w.entities(c.Fallen).tolist()]
    earners = builder.sides if c.SpellRules(w).has_points else ()
    return replace(
        status,
        points={side: c.SideSpellState(w, number).points for number, side in enumerate(earners)},
        markers=tuple(_read_spots(w, builder, "markers")),
        gaps=tuple(_read_spots(w, builder, "gaps")),
        auras=tuple(Spot(side_of(piece), tile_name(a.left, a.bottom), tile_name(a.right, a.top)) for piece, a in auras),
        returning=tuple(
            Spot(side_of(piece), builder.geometry.names[who.home], character=_character_of(w, builder, piece))
            for piece, who in fallen
            if board.Army(w, board.Unit(w, piece).side).units and not SchedulerState(w).over
        ),
        question=None if SchedulerState(w).over else _read_question(w, builder),
        tile_abilities=tuple(_read_tile_abilities(w, builder)) if c.TerrainOwner in builder.tables else (),
    )


def _read_tile_abilities(w: World, builder: BoardBuilder) -> Iterator[TileAbility]:
    """Yield each ability of a tile that has used a charge, or is cooling down."""
    owners = np.asarray(builder.tables[c.TerrainOwner])["character"]
    for tile in np.flatnonzero(owners != c.NONE).tolist():
        owner = c.TerrainOwner(w, tile)
        terrain = c.CharacterDef(w, owner.character)
        for slot in range(terrain.abilities):
            ability, number = c.AbilitySlot(w, terrain.first_slot + slot).ability, owner.first_charge + slot
            charges, wait = c.AbilityCharges(w, shared_row(w, number)).count, turns_to_cool(w, shared_row(w, number))
            if wait or charges != c.SharedCharges(w, number).count:
                left = None if c.AbilityDef(w, ability).charges == c.NONE else max(0, charges)
                yield TileAbility(builder.geometry.names[tile], builder.spells[ability], left, wait)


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
    EventLog(w).count, ActionGen(w).noisy_only, ActionGen(w).may_defer = 0, False, False
    loop = " → ".join([*names, names[0]])
    advice = f"It was stopped after {len(w.columns[c.TriggerEntry])}; give one of them charges"
    return f"ability.{names[0]}: a chain of triggers never ends: {loop}. {advice}"
