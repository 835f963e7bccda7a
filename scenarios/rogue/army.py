"""How the army grows, and what a finished board leaves of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.extract_spells import read_characters
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import KING, PAWN, RogueState, Soldier
from rogueboard.systems.board.components import WHITE, Piece, StartPiece, Unit
from rogueboard.systems.spells.components import Fallen, SpellRules, TriggerQueue

CHARACTER_WORTH = 3  # In pawns, beyond that of her piece


def worth_of(scenario: RogueScenario, soldiers: Iterable[Soldier]) -> int:
    """Return the soldiers' worth in pawns. A plain king has none."""
    return sum(
        (0 if each.piece == KING else scenario.kinds[each.piece].worth) + (CHARACTER_WORTH if each.character else 0)
        for each in soldiers
    )


def enlist(scenario: RogueScenario, state: RogueState, who: Iterable[str], seed: int) -> list[Soldier]:
    """Add pieces and characters to the state's army, and return those who stay in it.

    A character who is a king takes the king's place. If there is no room, those who are worth least leave.
    """
    army, first = list(state.army), state.enlisted
    for key in who:
        if character := scenario.settings.character.get(key):
            soldier = Soldier(state.enlisted, character.piece, key, scenario.character_name(key))
            state.met += (key,)
        else:
            soldier = Soldier(state.enlisted, key, None, _name_for(scenario.table.names, state.enlisted, seed))
        state.enlisted += 1
        if soldier.piece == KING:
            army[0] = replace(soldier, boards=army[0].boards)
        else:
            army.append(soldier)
    while len(army) > scenario.table.room:
        army.remove(min(army[1:], key=lambda each: (worth_of(scenario, [each]), -each.id)))
    state.army = tuple(army)
    return [soldier for soldier in army if soldier.id >= first]


def _name_for(names: Sequence[str], number: int, seed: int) -> str:
    """Return the name of the plain piece with that id. A run uses them all before it repeats one."""
    return names[(Random(seed).randrange(len(names)) + number) % len(names)] if names else ""


def has_officer(army: Iterable[Soldier]) -> bool:
    """Return whether the army has any piece besides its king and pawns."""
    return any(soldier.piece not in (KING, PAWN) for soldier in army)


def survivors(army: Sequence[Soldier], board: BoardScenario, w: World) -> dict[int, str]:
    """Return the kind that each surviving soldier has at the end of a board, by id.

    Pieces that were summoned or given during the board are not soldiers. One that waits to respawn has survived.
    """
    builder, found = board.builder, {}
    characters = read_characters(w, builder)
    # Once the spare rows are used up, a summoned piece may have the row of a dead soldier.
    may_be_reused = SpellRules in w.columns and 0 < SpellRules(w).spare_rows <= TriggerQueue(w).spare_rows_used
    for row, soldier in _rows_of(army, board).items():
        if (has(w, Piece, row) or has(w, Fallen, row)) and Unit(w, row).side == WHITE:
            kind = builder.kinds[Unit(w, row).kind]
            is_same = characters.get(row) == soldier.character and soldier.piece in (kind, PAWN)
            if is_same or not may_be_reused:
                found[soldier.id] = kind
    return found


def _rows_of(army: Sequence[Soldier], board: BoardScenario) -> dict[int, Soldier]:
    """Return the soldier that each of White's starting pieces is, by its row. Raises ValueError if they differ."""
    builder, waiting, rows = board.builder, list(army), {}
    characters = getattr(board.settings, "characters", {})
    for row, (tile, kind, side, _) in enumerate(builder.tables[StartPiece]):
        if side == WHITE:
            wanted = builder.kinds[kind], characters.get(builder.geometry.names[tile])
            rows[row] = waiting.pop([(each.piece, each.character) for each in waiting].index(wanted))
    if waiting:
        raise ValueError("the board lacks a part of the army")
    return rows


def check_army(army: Sequence[Soldier], board: BoardScenario) -> None:
    """Raise ValueError unless White starts the board with exactly that army."""
    try:
        _rows_of(army, board)
    except ValueError:
        raise ValueError("its army and its board do not go together") from None
