"""Where rule sets and bots meet the board."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(40)
def generate_actions(w: World, a: int, b: int, side: int) -> int:
    """Offer what the side may do on its turn. Answer 0, so that the next rule is asked too."""
    return 0


@hook(41)
def execute_action(w: World, a: int, b: int, action: int) -> int:
    """Play an action chosen on a turn, and answer 1 if it was this rule's to play."""
    return 0


@hook(42)
def contest_capture(w: World, attacker: int, victim: int, action: int) -> bool:
    """Answer True to settle the capture in this rule's own way. Both units are then its to move or remove."""
    return False


@hook(224)
def resist_capture(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Like `contest_capture`, but it comes after any duel."""
    return False


@hook(225)
def on_capture(w: World, winner: int, loser: int, tile: int, prize: int, /) -> None:
    """A move, a strike or a duel has taken a unit off that tile. `prize` is what the unit was worth."""


@hook(226)
def absorb_hit(w: World, unit: int, by: int, cause: int) -> bool:
    """A blow that is no move would remove the unit. Answer True if it takes the blow and stays."""
    return False


@hook(227)
def finish_triggers(w: World) -> None:
    """Finish whatever the last removals and moves have set off."""


@hook(229)
def declare_action(w: World, action: int) -> bool:
    """A horse or an enemy is about to act. Answer True if somebody has been asked whether to stop it."""
    return False


@hook(360)
def resume_action(w: World, action: int) -> None:
    """Nobody has stopped an enemy's declared action."""


@hook(361)
def continue_captures(w: World, attacker: int, /) -> bool:
    """A duel has been settled. Answer True if its attacker has been asked for another capture."""
    return False


@hook(362)
def on_restart(w: World) -> None:
    """Both armies have been set up again."""


@hook(363)
def would_respawn(w: World, unit: int, by: int, /) -> bool:
    """Whether the unit would come back, if it were captured now."""
    return False


@hook(43)
def on_remove(w: World, unit: int, by: int, cause: int, /) -> None:
    """The unit has left the board."""


@hook(54)
def on_move(w: World, piece: int, source: int) -> None:
    """The piece has made a move of its own, and any promotion is done."""


@hook(44)
def prepare_ordering(w: World, side: int) -> None:
    """Fill the workspace with whatever `move_order_score` needs for this position."""


@hook(45, adds=True)
def move_order_score(w: World, action: int) -> int:
    """Guess at an action's worth without playing it. It decides what a bot tries first, and what it skips."""
    return 0


@hook(220)
def gives_check(w: World, action: int) -> bool:
    """Whether a move that takes nothing seems to give check. It must be much cheaper than `move_order_score`."""
    return False


@hook(221)
def win_probability(w: World) -> int:
    """How many of a thousand such gambles as the open one end in WINS."""
    return 0


@hook(222, adds=True)
def side_strength(w: World, side: int) -> int:
    """What the side has left to fight with, for a report."""
    return 0


@hook(46, adds=True)
def evaluate(w: World, side: int) -> int:
    """How good the position is for the side, in hundredths of a pawn."""
    return 0


@hook(50, adds=True)
def evaluate_positional(w: World, side: int) -> int:
    """The costly rest of `evaluate`, worth a pawn or two. It follows that, unless the score is beyond caring."""
    return 0


@hook(51)
def is_quiet(w: World, side: int) -> bool:
    """Asked just after an evaluation. Answer True only if that showed that the side has no capture worth trying."""
    return False


@hook(47)
def on_search_start(w: World) -> None:
    """A bot is about to think. Note in the workspace whatever `evaluate` needs to know of where it started."""


@hook(48)
def replace_turn(w: World, side: int) -> bool:
    """Answer True if the side gets no ordinary move this turn. The rule must then call `spend_turn`."""
    return False


@hook(49, adds=True)
def hash_rule_state(w: World) -> int:
    """A hash, of at most 56 bits, of whatever else must match for two positions to be the same."""
    return 0
