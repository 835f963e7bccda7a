"""Summon puts a new piece, a copy of the owner or an enemy on an empty tile."""

from dataclasses import replace
from typing import Any

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    PAWN,
    PAWN_VALUE,
    GameState,
    SideInfo,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.units import create_piece, new_entity
from rogueboard.systems.board.wording import with_article
from rogueboard.systems.spells.components import (
    NONE,
    ON_TILE,
    Character,
    CharacterDef,
    EffectContext,
    EffectDef,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.common import emit_piece_event
from rogueboard.systems.spells.effects.effect import KING_SAFE, NEW, Effect, Table
from rogueboard.systems.spells.effects.keys import ENEMY, LIMIT, PIECE, non_kings
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.spawning import assign_character, free_row
from rogueboard.systems.spells.tile_markers import on_arrival
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.ground import traits_at

SUMMON = NEW.event("summon")

COPY = KING  # In place of a kind, since no king is ever summoned
ONE_KING = "a side has one king, so a king cannot respawn or copy itself"


@hook(209)
def summon_enemy(w: World, tile: int, kind: int, commit: int) -> int:
    """Return the worth to Black of an enemy of that kind on the tile, or 0 if none can come. If `commit`, create it."""
    return 0


@inline
def is_first_rank(w: World, tile: int, side: int) -> bool:
    """Return whether the tile is just behind one from which the side's pawns may step twice."""
    return TileInfo(w, tile + SideInfo(w, side).forward).double_step >> side & 1 == 1


@inline
def count_copies(w: World, character: int, side: int) -> int:
    """Return how many of the side's pieces are that character."""
    count = 0
    for piece in each(w, Character):
        count += Character(w, piece).number == character and Unit(w, piece).side == side
    return count


@inline
def emit_summon(w: World, piece: int, character: int) -> None:
    """Announce a piece that has come onto the board. The event's amount packs its kind, side and character."""
    if character != NONE and not CharacterDef(w, character).is_named:
        character = NONE
    packed = Unit(w, piece).kind | (Unit(w, piece).side << 8) | ((character + 1) << 16)
    emit_piece_event(w, SUMMON, piece, packed)
    TriggerQueue(w).lost = True  # Its army's pieces may have to be counted again.


@kernel
def summon_piece(w: World, side: int, kind: int, character: int, tile: int) -> None:
    """Put a new piece on an empty tile. `character` is NONE for a plain piece."""
    piece = free_row(w, side)
    if piece == GameState(w).entities:
        piece = new_entity(w)
        TriggerQueue(w).spare_rows_used += 1
    Character(w, piece).home = 0
    create_piece(w, piece, kind, side, tile, False)
    emit_summon(w, piece, character)
    if character == NONE:
        on_arrival(w, piece)
    else:
        assign_character(w, piece, character, False)


@apply_effect.rule()
def summon(w: World, tile: int, row: int, commit: int) -> int:
    """Summon a piece of the kind `extra`, or else an enemy or a copy of the owner, of which there may be `amount`."""
    context = EffectContext(w)
    side = Unit(w, context.owner).side
    if traits_at(w, tile) & HAZARD:
        return 0
    if EffectDef(w, row).enemy != NONE:
        worth = summon_enemy(w, tile, EffectDef(w, row).enemy, commit)
        return worth if side == BLACK else -worth
    character = Character(w, context.owner).number if context.extra == COPY else NONE
    kind = context.extra if character == NONE else CharacterDef(w, character).kind
    if kind == PAWN and (is_first_rank(w, tile, side) or TileInfo(w, tile).promotes >> side & 1):
        return 0
    if (character != NONE and count_copies(w, character, side) >= context.amount) or free_row(w, side) == NOBODY:
        return 0
    if commit:
        summon_piece(w, side, kind, character, tile)
    return PAWN_VALUE * UnitKind(w, kind).worth


def check_summoner(table: Any, piece: str) -> str:
    """Return why an owner cannot summon that, or an empty string. An enemy or a terrain has no `piece`."""
    if not piece and table.enemy is None:
        return (
            'only a side with an army can summon pieces; name an enemy type, as in { do = "summon", enemy = "grunt" }'
        )
    return ONE_KING if piece == "king" and table.piece == "copy" else ""


def card_placeholders(table: Table, settings: Table) -> Table:
    """Return the text for the placeholders of the ability's card. A plain piece has no note on its limit."""
    if "enemy" in table:
        name = settings.get("enemy", {}).get(table["enemy"], {}).get("name", table["enemy"])
        return {"a_piece": with_article(name), "limit_note": f"Only {table['limit']} can be summoned at a time."}
    if table["piece"] != "copy":
        return {"a_piece": with_article(table["piece"]), "limit_note": ""}
    return {"a_piece": "a copy of herself", "limit_note": f"A side may have at most {table['limit']} of her."}


MECHANIC = Effect(
    key="summon",
    title="Summon",
    rule=summon,
    on=ON_TILE,
    keys=[
        replace(PIECE, default="pawn", choices=lambda names: non_kings(names) | {"copy": COPY}),
        LIMIT.with_default(8),
        ENEMY,
    ],
    worth=50,
    risk=KING_SAFE,
    ability_flags=["picks_more"],
    check_owner=check_summoner,
    rule_text="she summons {a_piece} onto {it}",
    note="{limit_note}",
    blanks=card_placeholders,
    sentences={"summon": "{who} appears on {target}"},
)
