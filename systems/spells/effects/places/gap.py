"""Gap opens a gap on an empty tile, to which the owner may teleport on a later turn. See `turn/spell_actions.py`."""

from dataclasses import replace

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, lsb
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, Position, TileInfo, Unit
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.spells.components import (
    NONE,
    ON_TILE,
    Character,
    CharacterDef,
    EffectContext,
    SideSpellState,
    TileMarkers,
)
from rogueboard.systems.spells.effects.common import SMALL_VALUE
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, PLAYERS, Effect, Table
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import has_gap, marker_row, on_landing

GAP, GAP_CLOSED = NEW.event("gap"), NEW.event("gap-closed")

GAP_TOOLTIP = "Its maker may spend a turn to teleport here. A piece that lands on it closes it."


@kernel
def toggle_gap(w: World, side: int, tile: int, by: int) -> None:
    """Open a gap of the side's on the tile, or close the one that is there."""
    emit(w, GAP_CLOSED if has_gap(w, side, tile) else GAP, BY_SPELL, by, NOBODY, NOWHERE, tile, side)
    TileMarkers(w, marker_row(w, side, TileInfo(w, tile).y)).gaps ^= 1 << TileInfo(w, tile).x
    SideSpellState(w, side).marker_hash ^= hash_mix(2 * side, tile)


@inline
def opens_gaps(w: World, piece: int) -> bool:
    """Return whether the piece is a character with this effect, who can therefore use her side's gaps."""
    return has(w, Character, piece) and CharacterDef(w, Character(w, piece).number).gap != NONE


@kernel
def close_gaps(w: World, side: int) -> None:
    """Close all the side's gaps, unless it still has a piece that can use them."""
    for piece in each(w, Character):
        if Unit(w, piece).side == side and opens_gaps(w, piece):
            return
    for y in range(Board(w).height):
        rank = TileMarkers(w, marker_row(w, side, y))
        while rank.gaps:
            toggle_gap(w, side, tile_at(w, lsb(rank.gaps), y), NOBODY)


@on_landing.rule()
def close_gaps_under(w: World, piece: int) -> None:
    """Close every side's gap on the tile where the piece has landed."""
    tile = Position(w, piece).tile
    for side in range(Board(w).sides):
        if has_gap(w, side, tile):
            toggle_gap(w, side, tile, piece)


@apply_effect.rule()
def gap(w: World, tile: int, row: int, commit: int) -> int:
    """Open a gap of the owner's side on the tile if `commit` is set, and return the effect's value to the bots."""
    owner = EffectContext(w).owner
    side = Unit(w, owner).side
    if has_gap(w, side, tile) or not has(w, Unit, owner):
        return 0
    if commit:
        toggle_gap(w, side, tile, owner)
    return SMALL_VALUE


def card_placeholders(table: Table, settings: Table) -> Table:
    """Return the text for the {shield} placeholder of the ability's card: any invulnerability after a teleport."""
    turns = table["turns"]
    return {"shield": f", and is then invulnerable for {pluralize(turns, 'turn')}" if turns else ""}


MECHANIC = Effect(
    key="gap",
    title="Gap",
    rule=gap,
    on=ON_TILE,
    keys=[replace(TURNS, default=1, check=lambda turns: "")],
    owners=PLAYERS,
    worth=16,
    risk=HARMLESS,
    needs_owner=True,
    always_installed=True,
    relies_on=["shield"],
    character_fields=lambda ability, row: {"gap": row},
    rules=[close_gaps_under],
    rule_text="she opens a gap on {it}",
    note="She may spend a later turn to teleport there{shield}. A piece that lands on a gap closes it.",
    blanks=card_placeholders,
    sentences={"gap": "A gap opens on {target}", "gap-closed": "The gap on {target} closes"},
    side_events=["gap", "gap-closed"],
)
