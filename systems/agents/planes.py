"""A board as an agent sees it: the same readings for each tile. What holds for the whole game is on every tile."""

from rogueboard.ecs.driver import Flow, decider
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.agents.components import Lobby, Reading
from rogueboard.systems.agents.features import (
    CASTLING,
    CHECK,
    EN_PASSANT,
    INVULNERABLE,
    KIND,
    OWN,
    QUIET,
    REPEATS,
    ROYAL,
    SIDE,
    TO_MOVE,
    TURNS_LEFT,
    WALLED,
    WOUNDS,
    YOU,
    note,
)
from rogueboard.systems.agents.omens import note_cheats, note_waves, paint_cheats, paint_enemies
from rogueboard.systems.agents.sorcery import note_spells, paint_spells
from rogueboard.systems.agents.tiles import paint, paint_unit, start_of
from rogueboard.systems.board.components import (
    WALL,
    Board,
    Castle,
    Invulnerable,
    Match,
    Passant,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.cheats.components import Boss
from rogueboard.systems.chess.components import Scoresheet, Seen
from rogueboard.systems.contest.components import Wounds
from rogueboard.systems.duel.fighters import whole_points
from rogueboard.systems.enemies.components import Round
from rogueboard.systems.spells.components import Chain


@inline
def note_game(w: World, start: int, viewer: int) -> None:
    match = Match(w)
    note(w, start, YOU, viewer, 1)
    if not Flow(w).over:
        note(w, start, TO_MOVE, decider(w), 1)
    note(w, start, TURNS_LEFT, 0, max(0, Board(w).max_turns - match.turn))
    note(w, start, CHECK, 0, match.check)
    note(w, start, QUIET, 0, match.quiet)
    if rows(w, Scoresheet):
        last, repeats = Scoresheet(w).seen - 1, 0
        for row in range(last):
            repeats += Seen(w, row).key == Seen(w, last).key
        note(w, start, REPEATS, 0, repeats)
    if rows(w, Round):
        note_waves(w, start)
    if rows(w, Boss) and not Flow(w).over:
        note_cheats(w, start)
    if rows(w, Chain):
        note_spells(w, start)


@inline
def paint_units(w: World, view: int, viewer: int) -> None:
    board = Board(w)
    for y in range(board.height):
        for x in range(board.width):
            unit, start = Tile(w, tile_at(w, x, y)).unit, start_of(w, view, x, y)
            if unit == WALL:
                note(w, start, WALLED, 0, 1)
            elif unit >= 0:
                note(w, start, SIDE, Unit(w, unit).side, 1)
                note(w, start, KIND, Unit(w, unit).kind, 1)
                note(w, start, OWN, 0, Unit(w, unit).side == viewer)
                note(w, start, ROYAL, 0, has(w, Royal, unit))
                if rows(w, Wounds):
                    note(w, start, WOUNDS, 0, whole_points(Wounds(w, unit).lost))


@kernel
def draw_board(w: World, view: int, viewer: int) -> None:
    start, width = start_of(w, view, 0, 0), Lobby(w).width
    for at in range(start, start + width):
        Reading(w, at).value = 0
    note_game(w, start, viewer)
    # Copying the first tile over the others also wipes the last picture.
    done, size = width, width * Board(w).width * Board(w).height
    while done < size:
        copy_rows(w, Reading, start + done, Reading, start, min(done, size - done))
        done *= 2
    paint_units(w, view, viewer)
    for row in range(rows(w, Castle)):
        paint(w, view, Castle(w, row).rook, CASTLING, 0, Match(w).castling >> row & 1)
    if Passant(w).tile:
        paint(w, view, Passant(w).tile, EN_PASSANT, 0, 1)
    for unit in each(w, Invulnerable):
        paint_unit(w, view, unit, INVULNERABLE, max(1, Invulnerable(w, unit).turns))
    if rows(w, Round):
        paint_enemies(w, view)
    if rows(w, Boss):
        paint_cheats(w, view)
    if rows(w, Chain):
        paint_spells(w, view)
