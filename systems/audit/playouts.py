"""Plays a game on from its present state, with the player's side played by a bot, by a fixed line, or idly.

The other sides are played by the bots in their seats. Each playout is recorded in `PlayedAction` and `Playout`.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import call_hook_at, each, has, hash_mix, rows
from rogueboard.ecs.rng import FIRST_BOT_STREAM, stream_key
from rogueboard.ecs.scheduler import ActionList, SchedulerState, advance, apply_action, deciding_side, list_actions
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import StopFlag
from rogueboard.systems.ai.selfplay import seated_bot_action
from rogueboard.systems.audit.components import EnemyPlace, PlayedAction, Playout, ScriptedAction, SolverInfo
from rogueboard.systems.audit.solver import has_lost, is_move_of
from rogueboard.systems.board.actions import PASS, VERB_MOVE, encode_action, source_of, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, PAWN, GameState, Position, Royal, Tile, Unit
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.terrain.hooks import leads_to_hazard

# Who plays for the player: a bot; `ScriptedAction`; one who repeats moves, and hits nothing; one who never moves
BY_BOT, BY_SCRIPT, IDLY, STANDING_STILL = range(4)


@inline
def note_arrivals(w: World, first: int) -> None:
    """Add the faults of the places where the enemies from the row `first` on stand."""
    if rows(w, EnemyPlace) and GameState(w).entities > first:
        for enemy in each(w, Enemy):
            if enemy >= first:
                row = Unit(w, enemy).kind * rows(w, Tile) + Position(w, enemy).tile
                Playout(w).faults |= EnemyPlace(w, row).faults


@inline
def is_legal(w: World, action: int) -> bool:
    """Return whether the deciding side is offered the action."""
    found = False
    for row in range(list_actions(w, 0)):
        found |= ActionList(w, row).action == action
    return found


@inline
def idle_rank(w: World, action: int, last: int) -> int:
    """Return how much an idle player likes the action, after playing `last`. Taking that back is best."""
    if action == PASS:
        return 2
    if verb_of(action) != VERB_MOVE:
        return 0
    piece, target = Tile(w, source_of(action)).unit, target_of(action)
    if Tile(w, target).unit != EMPTY or leads_to_hazard(w, piece, target):
        return 1
    if action == encode_action(VERB_MOVE, target_of(last), source_of(last), 0):
        return 7
    if Unit(w, piece).kind == PAWN:
        return 4
    return 6 if source_of(action) == target_of(last) else 3 if has(w, Royal, piece) else 5


@inline
def idle_action(w: World, last: int) -> int:
    """Return the action of a player who heeds no warning, and hits nothing unless there is no other move."""
    choice, best = 0, -1
    for row in range(list_actions(w, 0)):
        rank = idle_rank(w, ActionList(w, row).action, last)
        if rank > best:
            choice, best = ActionList(w, row).action, rank
    return choice


@inline
def players_action(w: World, style: int, choice: int, last: int, step: int) -> int:
    """Return the player's decision of that number, or 0 if their line cannot go on. See `play_on`."""
    if style == BY_SCRIPT:
        action = ScriptedAction(w, step).action if step < choice else 0
        return action if is_legal(w, action) else 0
    if style == BY_BOT:
        bot, attempt, side = choice & 0xFFFFFFFF, choice >> 32, deciding_side(w)
        key = hash_mix(stream_key(w, FIRST_BOT_STREAM + side), SchedulerState(w).decisions) + attempt
        return call_hook_at(w, bot % SLOTS, key, side, bot // SLOTS)
    if style == STANDING_STILL and is_move_of(w, deciding_side(w)):
        return PASS
    return choice if step == 0 and choice else idle_action(w, last)


@kernel
def play_on(w: World, style: int, choice: int, most_moves: int) -> None:
    """Play until the game is over for the player, their line breaks off, or they have made `most_moves`.

    For BY_BOT, `choice` is the bot's number, with that of the attempt in its upper half. Attempt 0 is the game that a
    batch plays. For BY_SCRIPT it is the line's length, and for IDLY the first action, or 0.
    """
    playout, player, last, step = Playout(w), SolverInfo(w).player, 0, 0
    playout.decisions = playout.moves = playout.faults = 0
    note_arrivals(w, 0)
    while not (SchedulerState(w).over or has_lost(w, player) or StopFlag(w).now):
        is_players, is_move = deciding_side(w) == player and not GameState(w).chance_node, is_move_of(w, player)
        if playout.decisions == rows(w, PlayedAction) or playout.moves + is_move > most_moves:
            return
        action = players_action(w, style, choice, last, step) if is_players else seated_bot_action(w)
        if action == 0:
            return
        entities, played = GameState(w).entities, PlayedAction(w, playout.decisions)
        played.action, played.is_players = action, is_players
        playout.decisions += 1
        playout.moves += is_move
        step += is_players
        last = action if is_move else last
        apply_action(w, action)
        advance(w)
        note_arrivals(w, entities)
