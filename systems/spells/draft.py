"""Who is who at the start: the hand-picked characters, or a random draft."""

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
    Army,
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
from rogueboard.systems.spells.effects.pieces import make_invulnerable
from rogueboard.systems.spells.spawning import assign_character
from rogueboard.systems.spells.trigger_queue import pop_random_choice, run_trigger_queue


@on_world_init.rule(22)
def assign_preset_characters(w: World) -> None:
    for side in range(Board(w).sides):
        SideSpellState(w, side).points = SpellRules(w).points
    for row in range(rows(w, PresetCharacter)):
        assign_character(w, Tile(w, PresetCharacter(w, row).tile).unit, PresetCharacter(w, row).character, True)


@inline
def is_plain(w: World, piece: int, side: int) -> bool:
    plain = has(w, Piece, piece) and Unit(w, piece).side == side and not has(w, Character, piece)
    return plain and OriginalKind(w, piece).kind != NONE


@inline
def waiting_king_is_safe(w: World) -> bool:
    """End the open trial."""
    safe = not in_check(w, SideInfo(w, GameState(w).side).next)
    end_speculation(w)
    return safe


@kernel
def assign_if_safe(w: World, piece: int, number: int) -> None:
    if CharacterDef(w, number).gait:  # Its own moves might reach the king.
        begin_speculation(w)
        assign_character(w, piece, number, True)
        if not waiting_king_is_safe(w):
            return
    assign_character(w, piece, number, True)


@kernel
def draft_one(w: World, side: int, kinds: int) -> int:
    """Give a random character of those kinds to a random plain piece of its kind. Answers with it, or NOBODY."""
    first, free = ActionGen(w).count, 0
    for piece in each(w, Piece):
        free |= 1 << OriginalKind(w, piece).kind if is_plain(w, piece, side) else 0
    for number in range(rows(w, CharacterDef)):
        taken = CharacterUsed(w, number).sides & (-1 if SpellRules(w).unique else 1 << side)
        if CharacterDef(w, number).in_pool and not taken and (free & kinds) >> CharacterDef(w, number).kind & 1:
            push_action(w, number)
    number = pop_random_choice(w, first)
    if number == NONE:
        return NOBODY
    for piece in each(w, Piece):
        if is_plain(w, piece, side) and OriginalKind(w, piece).kind == CharacterDef(w, number).kind:
            push_action(w, piece)
    piece = pop_random_choice(w, first)
    assign_if_safe(w, piece, number)
    return piece


@kernel
def mirror_pick(w: World, piece: int, side: int) -> None:
    """Give White's character to the side's piece on the like tile, if it has one."""
    here, last = TileInfo(w, Position(w, piece).tile), Board(w).height - 1
    x, y = here.x, last - here.y
    if Board(w).sides > 2:
        x, y = (last - x, y) if side == BLACK else (here.y, last - x) if SideInfo(w, side).dx > 0 else (y, x)
    twin = Tile(w, tile_at(w, x, y)).unit
    if is_plain(w, twin, side) and OriginalKind(w, twin).kind == OriginalKind(w, piece).kind:
        assign_if_safe(w, twin, Character(w, piece).number)


@on_new_game.rule(-1)
def draft(w: World) -> None:
    """The sides draw in turn, so that none is left with the dregs of a shared pool."""
    book = SpellRules(w)
    for number in range(book.draft):
        for side in range(1 if book.mirrored else Board(w).sides):
            if not book.drafters >> side & 1:
                continue
            piece = draft_one(w, side, 1 << KING) if book.crowned and number == 0 else NOBODY
            piece = draft_one(w, side, -1) if piece == NOBODY else piece
            for other in range(WHITE + 1, Board(w).sides if book.mirrored and has(w, Character, piece) else 0):
                if book.drafters >> other & 1:
                    mirror_pick(w, piece, other)
    for piece in each(w, Character):
        Drafted(w, piece).number = Character(w, piece).number
        mark(w, Drafted, piece, True)


@on_new_game.rule(2)
def resolve_starting_triggers(w: World) -> None:
    """Pick the dolls, and set off each piece that starts alone.

    If that attacks the waiting king, he is invulnerable until his turn, so that he can answer it.
    """
    waiting = SideInfo(w, GameState(w).side).next
    TriggerQueue(w).lost = True
    run_trigger_queue(w)
    if in_check(w, waiting):
        make_invulnerable(w, Army(w, waiting).king, 1)


@on_restart.rule(10)
def restore_draft(w: World) -> None:
    """The opening's characters come back with their charges, and all else of the spells is forgotten."""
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
