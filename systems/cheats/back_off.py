"""Back Off! Every few turns the boss uses one of four abilities at random, two of which help the player."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, State, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, hash_mix, mark
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, list_actions, push_action, restart_round, system
from rogueboard.ecs.snapshots import begin_speculation, end_speculation, restore_past, save_past
from rogueboard.ecs.world import Past, World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, source_of, target_of, verb_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    PAWN,
    WHITE,
    Army,
    Board,
    GameState,
    Invulnerable,
    PieceList,
    Position,
    Tile,
)
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.hooks import execute_action, finish_triggers, hash_rule_state
from rogueboard.systems.board.planes import observe
from rogueboard.systems.board.reasons import Refusal, declare_reason, explains, refuses
from rogueboard.systems.board.settings import CaseInsensitive
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.turn import black_turn_number, expire_invulnerability
from rogueboard.systems.board.units import count_material, create_piece, despawn_unit, index_units, pawn_group
from rogueboard.systems.cheats.cheat import (
    COUNT_RANGE,
    EVERY,
    FIRST_OR_EVERY,
    NEW,
    TURNS_RANGE,
    Cheat,
    CheatTable,
    CheatTables,
    Count,
    Turns,
)
from rogueboard.systems.cheats.common import (
    NOTHING,
    add_skipped_turns,
    cheat_timer,
    emit_cheat_event,
    has_black_pawn,
    new_draw_key,
    next_boss_turn,
    pop_random,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.components import BossState
from rogueboard.systems.cheats.events import CHEAT, CONVERSION, EXPIRY, FIZZLE, REWIND
from rogueboard.systems.chess.attacks import king_tile
from rogueboard.systems.chess.legal_movegen import forbids
from rogueboard.systems.chess.legality_filter import VICTIM_INVULNERABLE

BY_BACK_OFF = NEW.cause("back-off")
BY_INVULNERABLE, BY_PITY = NEW.cause("invulnerable"), NEW.cause("pity")
BY_UNDO, BY_FREEZE = NEW.cause("undo"), NEW.cause("freeze")
COUNTDOWN = NEW.plane("countdown:back-off")
MOVE_UNDONE = declare_reason("move-undone", "that move has just been undone, so you must find another")
LEVITATING = declare_reason("levitating", "the {victim} is levitating, and cannot be taken")

BackOffAbilityName = Literal["invulnerable", "pity", "undo", "freeze"]
BackOffAbility = Annotated[BackOffAbilityName, CaseInsensitive]

ABILITIES = {"invulnerable": BY_INVULNERABLE, "pity": BY_PITY, "undo": BY_UNDO, "freeze": BY_FREEZE}
PITY_RANKS = 3  # From White's second


class BackOffTable(CheatTable):
    """The [cheats.back-off] table."""

    every: Turns = Field(2, description=EVERY)
    first: Turns | None = Field(None, description=FIRST_OR_EVERY)
    abilities: Annotated[list[BackOffAbility], Field(min_length=1, max_length=4)] = Field(
        list(get_args(BackOffAbilityName)), description="a list from invulnerable, pity, undo and freeze"
    )
    invulnerable_turns: Turns = Field(3, description=f"the player's moves that levitation lasts, {TURNS_RANGE}")
    lost_turns: Count = Field(1, description=f"the turns that freezing costs the boss, {COUNT_RANGE}")
    bans_undone_move: bool = Field(True, description="true if an undone move may not be played again at once, or false")


class BackOffRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    first: I32  # Counted from the start of the second phase, where there is one
    every: I32
    invulnerable_turns: I16
    lost_turns: I16
    abilities: I8  # A bit for each, in the order of their causes
    bans: Flag


class LastMove(State, slot=NEW.slot(), rewinds=False):
    """White's last move, if `Past` holds the position before it."""

    action: I64
    banned: I64
    undone: Flag  # Whether the undo happened in this round
    was_punished: Flag  # Whether that move and the reply won the boss material


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due."""
    return turns_until(turn - BossState(w).second_phase, BackOffRules(w).first, BackOffRules(w).every)


@system(Phase.DECIDE, 300)
def end_levitation(w: World) -> None:
    """Announce that the king lands. It comes before the referee, so that an attack on him is an ordinary check."""
    king = Army(w, BLACK).king
    if GameState(w).side == BLACK and has(w, Invulnerable, king) and Invulnerable(w, king).turns == 1:
        emit(w, EXPIRY, BY_INVULNERABLE, king, NOBODY, NOWHERE, king_tile(w, BLACK), 0)


@system(Phase.DECIDE, 400)
def save_undo_point(w: World) -> None:
    """Save the position before White's move, if the cheat is due after it."""
    if GameState(w).side == WHITE and not BossState(w).in_first_phase and turns_to_wait(w, next_boss_turn(w)) == 0:
        save_past(w)


@execute_action.rule(-20)
def record_last_move(w: World, a: int, b: int, action: int) -> int:
    """Remember White's action for a later undo, and lift any ban."""
    if GameState(w).side == WHITE:
        LastMove(w).action, LastMove(w).banned = action, 0
    return 0


@inline
def boss_lead(w: World) -> int:
    """Return Black's material less White's, in pawns."""
    return count_material(w, BLACK) - count_material(w, WHITE)


@system(Phase.RESPOND, 5)
def judge_last_moves(w: World) -> None:
    """Note whether the last move of each side won the boss material, before any cheat changes the count."""
    LastMove(w).was_punished = False
    if LastMove(w).action and not BossState(w).in_first_phase and turns_to_wait(w, black_turn_number(w)) == 0:
        begin_speculation(w)
        restore_past(w)
        lead_before = boss_lead(w)
        end_speculation(w)
        LastMove(w).was_punished = boss_lead(w) > lead_before


@refuses(MOVE_UNDONE)
@forbids.rule()
def ban_undone_move(w: World, action: int, side: int) -> bool:
    """Return whether the action is the undone move, which White may not repeat at once."""
    return side == WHITE and action == LastMove(w).banned


@explains(ban_undone_move)
def explain_levitation(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Say that the boss's king is invulnerable because it levitates."""
    if found == Refusal(VICTIM_INVULNERABLE) and target_of(move) == king_tile(w, BLACK):
        return Refusal(LEVITATING)
    return found


@inline
def try_levitate(w: World) -> bool:
    """Make the king invulnerable if that is fair, and return whether it was done."""
    king = Army(w, BLACK).king
    if has(w, Invulnerable, king):
        return False
    begin_legality_test(w)
    mark(w, Invulnerable, king, True)
    if not end_fairness_test(w):
        return False
    emit(w, CHEAT, BY_INVULNERABLE, king, NOBODY, NOWHERE, king_tile(w, BLACK), 0)
    Invulnerable(w, king).turns = BackOffRules(w).invulnerable_turns
    mark(w, Invulnerable, king, True)
    return True


@kernel
def give_pawn(w: World, gift: int) -> None:
    """Give White one of Black's pawns. `gift` holds the pawn above 32 bits, and its new tile below."""
    pawn, tile = gift >> 32, gift & 0xFFFFFFFF
    source = Position(w, pawn).tile
    despawn_unit(w, pawn)
    create_piece(w, pawn, PAWN, WHITE, tile, False)
    emit(w, CONVERSION, BY_PITY, pawn, NOBODY, source, tile, 0)
    finish_triggers(w)


@kernel
def try_pity(w: World, key: int) -> bool:
    """Give White a random pawn on the nearest rank where that is fair, and return whether it was done."""
    first = ActionGen(w).count
    for y in range(1, 1 + PITY_RANKS):
        start = tile_at(w, 0, y)
        for pawn in each_in(w, PieceList, pawn_group(BLACK)):
            for tile in range(start, start + Board(w).width):
                if Tile(w, tile).unit == EMPTY:
                    push_action(w, pawn << 32 | tile)
        while ActionGen(w).count > first:
            gift = pop_random(w, first, key)
            begin_legality_test(w)
            give_pawn(w, gift)
            if end_fairness_test(w):
                emit_cheat_event(w, CHEAT, BY_PITY)
                give_pawn(w, gift)
                ActionGen(w).count = first
                return True
    return False


@kernel
def try_undo(w: World) -> bool:
    """Take back the last move of each side, unless they won the boss material. Return whether it was done.

    The count of turns goes on, or the same ability would be due for ever.
    """
    last, turn = LastMove(w), GameState(w).turn
    if not last.action or last.was_punished:
        return False
    index_units(w, -1)
    restore_past(w)
    index_units(w, 1)
    bans = BackOffRules(w).bans and verb_of(last.action) <= VERB_EN_PASSANT  # A spell may be cast again.
    GameState(w).turn = turn
    last.banned = last.action if bans else 0
    last.action = 0
    GameState(w).environment_phase = last.undone = True
    emit_cheat_event(w, CHEAT, BY_UNDO)
    emit_cheat_event(w, REWIND, BY_UNDO)
    return True


@inline
def try_ability(w: World, ability: int, key: int) -> bool:
    """Use the ability if it can be used, and return whether it was."""
    if ability == BY_INVULNERABLE:
        return try_levitate(w)
    if ability == BY_PITY:
        return try_pity(w, key)
    if ability == BY_UNDO:
        return try_undo(w)
    if BossState(w).turns_to_skip:
        return False
    emit_cheat_event(w, CHEAT, BY_FREEZE)
    add_skipped_turns(w, BackOffRules(w).lost_turns, BY_FREEZE)
    return True


@system(Phase.RESPOND, 70)
def back_off(w: World) -> None:
    """Use a random one of the abilities that can be used, if the cheat is due."""
    if BossState(w).in_first_phase or turns_to_wait(w, black_turn_number(w)):
        return
    first, key = ActionGen(w).count, new_draw_key(w)
    for ability in range(BY_INVULNERABLE, BY_FREEZE + 1):
        if BackOffRules(w).abilities >> ability - BY_INVULNERABLE & 1:
            push_action(w, ability)
    ability = pop_random(w, first, key)
    while ability != NOTHING and not try_ability(w, ability, key):
        ability = pop_random(w, first, key)
    ActionGen(w).count = first
    if ability == NOTHING:
        emit_cheat_event(w, FIZZLE, BY_BACK_OFF)


@system(Phase.RESPOND, 95)
def after_undo(w: World) -> None:
    """Start the round again after an undo, since the enemies have had their turn in the position that came back."""
    if LastMove(w).undone:
        LastMove(w).undone = False
        restart_round(w)


@hash_rule_state.rule()
def back_off_position_key(w: World) -> int:
    """Return a hash of the countdown, the banned move and the king's invulnerability."""
    king = Army(w, BLACK).king
    wait = -1 if BossState(w).in_first_phase else turns_to_wait(w, next_boss_turn(w))
    return hash_mix(LastMove(w).banned, wait << 16 | Invulnerable(w, king).turns) >> 8


@observe.rule()
def observe_back_off(w: World) -> None:
    """Write the countdown into an agent's observation, once the first phase is over, while an ability can work."""
    only_pities = BackOffRules(w).abilities == 1 << BY_PITY - BY_INVULNERABLE
    if not BossState(w).in_first_phase and (has_black_pawn(w) or not only_pities):
        show_cheat_countdown(w, COUNTDOWN, turns_to_wait(w, next_boss_turn(w)))


def read_banned_move(w: World, board: Geometry) -> dict[str, Any]:
    """Return the undone move that White may not play again, as a field of `Status`. An only move is never banned."""
    banned = LastMove(w).banned
    if not source_of(banned) or banned in w.columns[ActionList]["action"][: list_actions(w, 0)]:
        return {}
    return {"banned": (board.names[source_of(banned)], board.names[target_of(banned)])}


def install(builder: BoardBuilder, table: BackOffTable, cheats: CheatTables) -> None:
    """Fill in `BackOffRules` from the cheat's table."""
    abilities = sum({1 << ABILITIES[name] - BY_INVULNERABLE for name in table.abilities})
    turns = table.first or table.every, table.every, table.invulnerable_turns, table.lost_turns
    builder.tables[BackOffRules] = [(*turns, abilities, table.bans_undone_move)]


def rule_text(table: Mapping[str, Any]) -> str:
    """Return the sentence that tells players which abilities the boss has."""
    descriptions = {
        "invulnerable": f"levitates out of reach for {table['invulnerable_turns']} moves",
        "pity": "gives you one of his pawns",
        "undo": "undoes your last move and his reply",
        "freeze": "loses a turn",
    }
    *others, last = [descriptions[name] for name in dict.fromkeys(table["abilities"])]
    choice = f"{', '.join(others)} or {last}" if others else last
    proviso = " He never undoes moves that won him material." if "undo" in table["abilities"] else ""
    return f"At random, the king {choice}.{proviso}"


MECHANIC = Cheat(
    key="back-off",
    title="Back Off!",
    other_titles={
        "invulnerable": "I'm Invulnerable Now!",
        "pity": "Oh, I'll Pity You...",
        "undo": "That Move Doesn't Count!",
        "freeze": "I... I Don't Know...",
    },
    rule_text=rule_text,
    settings=BackOffTable,
    install=install,
    columns=[LastMove, Past, Invulnerable],
    rules=[
        end_levitation,
        save_undo_point,
        record_last_move,
        judge_last_moves,
        ban_undone_move,
        expire_invulnerability,
        back_off,
        after_undo,
        back_off_position_key,
        observe_back_off,
    ],
    sentences={
        "expiry invulnerable": "The king comes down",
        "conversion": "The pawn on {source} joins White on {target}",
        "rewind": "The last move of each side is undone",
    },
    recaps={"conversion": "{who} changed sides, and landed on {target}"},
    timers=[cheat_timer("back-off", COUNTDOWN, lambda w: "second phase" if BossState(w).in_first_phase else "")],
    status=read_banned_move,
)
