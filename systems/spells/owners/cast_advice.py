"""Has the bots judge a relic's cast on a level by trying it. None of it is a rule.

An effect's own estimate misses most of what a cast does there: a fall into a pit, a collision, a strike that never
comes, and whatever the other relics make of it.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.scheduler import Continuation, SchedulerState
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CAST, VERB_CAST_REMOVAL, detail_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import PAWN_VALUE, WHITE, Tile
from rogueboard.systems.board.hooks import action_gain, finish_triggers, move_order_score
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.enemies.evaluation import FORK_PENALTY, most_valuable_threatened
from rogueboard.systems.spells.components import AbilityDef
from rogueboard.systems.spells.evaluation import spell_order_score
from rogueboard.systems.spells.owners.evaluation import balance
from rogueboard.systems.spells.targets import centre_of
from rogueboard.systems.spells.turn.casts import PICK_TASK
from rogueboard.systems.spells.turn.check_evasion import play_pick

TEMPO = PAWN_VALUE  # What it costs to spend a move on leaving a marked tile
MAX_FORKED_WORTH = 9
RESERVE = 80  # A cast that gains no more than this is better kept for later.
BEFORE_THE_MOVE = 6 * PAWN_VALUE  # A good cast that takes no turn comes first, since any move can still follow it.


@inline
def standing(w: World) -> int:
    """Return White's lead in units, less what the enemies' warnings will cost."""
    packed = most_valuable_threatened(w)
    return balance(w, WHITE) - TEMPO * (packed > 0) - FORK_PENALTY * min(MAX_FORKED_WORTH, packed & 0xFF)


@kernel
def cast_correction(w: World, action: int) -> int:
    """Return what a relic's cast gains when it is tried, less the estimate that `spell_order_score` has given."""
    if not VERB_CAST <= verb_of(action) <= VERB_CAST_REMOVAL:
        return 0
    piece, number = Tile(w, source_of(action)).unit, detail_of(action)
    ability = AbilityDef(w, number)
    if not ability.needs_bearer or ability.pick > 1 or Continuation(w, SchedulerState(w).depth - 1).task == PICK_TASK:
        return 0
    gain = -standing(w) - RESERVE
    begin_legality_test(w)
    play_pick(w, piece, number, centre_of(w, piece, number, NOBODY), target_of(action), True)
    finish_triggers(w)
    gain += standing(w)
    end_speculation(w)
    if gain > 0 and not ability.takes_turn:
        gain += BEFORE_THE_MOVE
    return gain - spell_order_score(w, action)


@action_gain.rule()
def expect_relic_casts(w: World, action: int) -> int:
    """Tell a rated bot what a relic's cast will do."""
    return cast_correction(w, action)


@move_order_score.rule()
def order_relic_casts(w: World, action: int) -> int:
    """Have the other bots try a relic's cast early or late by what it does."""
    return cast_correction(w, action)
