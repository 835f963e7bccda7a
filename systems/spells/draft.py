"""Assigns the characters at the start of a game: those that the scenario names, or a random draft."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.scheduler import ActionGen, on_new_game, on_world_init, push_action
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    WHITE,
    Board,
    GameState,
    Piece,
    Position,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import on_restart
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.spells.characters import is_named
from rogueboard.systems.spells.components import (
    NONE,
    Character,
    CharacterDef,
    CharacterUsed,
    Drafted,
    Fallen,
    OriginalKind,
    PresetCharacter,
    SideSpellState,
    SpellRules,
    TileMarkers,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.pieces.shield import shield_waiting_king
from rogueboard.systems.spells.spawning import assign_character
from rogueboard.systems.spells.trigger_queue import pop_random_choice, run_trigger_queue

ANY_KIND = -1  # As a set of bits


@on_world_init.rule(22)
def assign_preset_characters(w: World) -> None:
    """Give each side its starting points, and assign the characters of the [characters] table."""
    for side in range(Board(w).sides):
        SideSpellState(w, side).points = SpellRules(w).points
    for row in range(rows(w, PresetCharacter)):
        assign_character(w, Tile(w, PresetCharacter(w, row).tile).unit, PresetCharacter(w, row).character, True)


@inline
def is_drafted(w: World, piece: int) -> bool:
    """Return whether the piece is on the board as a named character."""
    return has(w, Character, piece) and is_named(w, piece)


@inline
def is_plain(w: World, piece: int, side: int) -> bool:
    """Return whether the piece is the side's, is no character yet, and was not added by a boss."""
    plain = has(w, Piece, piece) and Unit(w, piece).side == side and not is_drafted(w, piece)
    return plain and OriginalKind(w, piece).kind != NONE


@inline
def waiting_king_is_safe(w: World) -> bool:
    """Return whether the side that is not to move is out of check, and end the open speculation."""
    safe = not in_check(w, SideInfo(w, GameState(w).side).next)
    end_speculation(w)
    return safe


@kernel
def assign_if_safe(w: World, piece: int, number: int) -> None:
    """Make the piece that character, unless her own moves would attack the king of the side that is not to move."""
    if CharacterDef(w, number).gait:
        begin_speculation(w)
        assign_character(w, piece, number, True)
        if not waiting_king_is_safe(w):
            return
    assign_character(w, piece, number, True)


@kernel
def plain_kinds(w: World, side: int) -> int:
    """Return, as bits, the kinds of the side's pieces that are no character yet."""
    kinds = 0
    for piece in each(w, Piece):
        if is_plain(w, piece, side):
            kinds |= 1 << OriginalKind(w, piece).kind
    return kinds


@kernel
def assign_to_random_piece(w: World, side: int, number: int) -> int:
    """Give the character to a random plain piece of her kind, which the side must have, and return that piece."""
    first = ActionGen(w).count
    for piece in each(w, Piece):
        if is_plain(w, piece, side) and OriginalKind(w, piece).kind == CharacterDef(w, number).kind:
            push_action(w, piece)
    piece = pop_random_choice(w, first)
    assign_if_safe(w, piece, number)
    return piece


@kernel
def draft_one(w: World, side: int, kinds: int) -> int:
    """Give a random character of one of the `kinds` (bits) to a random plain piece. Return that piece, or NOBODY."""
    first, free_kinds = ActionGen(w).count, plain_kinds(w, side)
    for number in range(rows(w, CharacterUsed)):
        taken = CharacterUsed(w, number).sides & (-1 if SpellRules(w).unique else 1 << side)
        if CharacterDef(w, number).in_pool and not taken and (free_kinds & kinds) >> CharacterDef(w, number).kind & 1:
            push_action(w, number)
    number = pop_random_choice(w, first)
    return NOBODY if number == NONE else assign_to_random_piece(w, side, number)


@kernel
def mirror_pick(w: World, piece: int, side: int) -> None:
    """Give the character of White's piece to the side's piece on the matching tile, if it has one."""
    here, last = TileInfo(w, Position(w, piece).tile), Board(w).height - 1
    x, y = here.x, last - here.y
    if Board(w).sides > 2:
        if side == BLACK:
            x = last - x
        elif SideInfo(w, side).dx > 0:
            x, y = here.y, last - x
        else:
            x, y = y, x
    counterpart = Tile(w, tile_at(w, x, y)).unit
    if is_plain(w, counterpart, side) and OriginalKind(w, counterpart).kind == OriginalKind(w, piece).kind:
        assign_if_safe(w, counterpart, Character(w, piece).number)


@inline
def remember_draft(w: World) -> None:
    """Note which character each piece begins as, for `restore_draft`."""
    for piece in each(w, Character):
        if is_named(w, piece):
            Drafted(w, piece).number = Character(w, piece).number
            mark(w, Drafted, piece, True)


@on_new_game.rule(-1)
def draft(w: World) -> None:
    """Draw the characters. The sides draw in turn, so that each has a fair share of the pool."""
    rules = SpellRules(w)
    for number in range(rules.draft):
        for side in range(1 if rules.mirrored else Board(w).sides):
            if not rules.drafters >> side & 1:
                continue
            piece = draft_one(w, side, 1 << KING) if rules.crowned and number == 0 else NOBODY
            if piece == NOBODY:
                piece = draft_one(w, side, ANY_KIND)
            if rules.mirrored and is_drafted(w, piece):
                for other in range(WHITE + 1, Board(w).sides):
                    if rules.drafters >> other & 1:
                        mirror_pick(w, piece, other)
    remember_draft(w)


@on_new_game.rule(2)
def resolve_starting_triggers(w: World) -> None:
    """Pick the dolls, and set off each piece that starts alone."""
    TriggerQueue(w).lost = True
    run_trigger_queue(w)
    shield_waiting_king(w)


@on_restart.rule(10)
def restore_draft(w: World) -> None:
    """Give the opening's characters back with their charges, and reset all else of the spells."""
    for row in range(rows(w, TileMarkers)):
        TileMarkers(w, row).markers = TileMarkers(w, row).gaps = 0
    for side in range(Board(w).sides):
        SideSpellState(w, side).marker_hash, SideSpellState(w, side).points = 0, SpellRules(w).points
    for number in range(rows(w, CharacterUsed)):
        CharacterUsed(w, number).sides = 0
    for piece in each(w, Fallen):
        mark(w, Fallen, piece, False)
    for piece in each(w, Drafted):
        if has(w, Piece, piece):
            assign_if_safe(w, piece, Drafted(w, piece).number)
    resolve_starting_triggers(w)
