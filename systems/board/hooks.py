"""The hooks through which rule sets and bots extend the board."""

from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World


@hook(40)
def generate_actions(w: World, a: int, b: int, side: int) -> int:
    """Push the actions that the side may take on its turn. Return 0, so that the next rule runs too."""
    return 0


@hook(41)
def execute_action(w: World, a: int, b: int, action: int) -> int:
    """Play an action chosen on a turn, and return 1 if it was this rule's to play."""
    return 0


@hook(42)
def contest_capture(w: World, attacker: int, victim: int, action: int) -> bool:
    """Return True to take over a capture, as a dodge or a duel does. The rule must then move or remove the units."""
    return False


@hook(224)
def resist_capture(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Return True to take over a capture after any duel, as a block or an enemy's hit points do."""
    return False


@hook(225)
def on_capture(w: World, winner: int, loser: int, tile: int, value: int, /) -> None:
    """React to a capture on that tile by a move, a strike or a duel. `value` is what the loser was worth."""


@hook(226)
def absorb_hit(w: World, unit: int, by: int, cause: int) -> bool:
    """Return True if the unit survives a hit that is not a move and that would otherwise remove it."""
    return False


@hook(227)
def finish_triggers(w: World) -> None:
    """Resolve whatever the last removals and moves have triggered."""


@hook(229)
def declare_action(w: World, action: int) -> bool:
    """Announce a horse's or an enemy's action. Return True if a side has been asked whether to stop it."""
    return False


@hook(360)
def resume_action(w: World, action: int) -> None:
    """Play an enemy's declared action, which nobody has stopped."""


@hook(361)
def continue_captures(w: World, attacker: int, /) -> bool:
    """Return True if the attacker of a settled duel has been asked for another capture."""
    return False


@hook(362)
def on_restart(w: World) -> None:
    """React to both armies having been set up again."""


@hook(363)
def would_respawn(w: World, unit: int, by: int, /) -> bool:
    """Return whether the unit would come back if it were captured now."""
    return False


@hook(43)
def on_remove(w: World, unit: int, by: int, cause: int, /) -> None:
    """React to the unit having left the board."""


@hook(527)
def index_unit(w: World, unit: int, sign: int) -> None:
    """Add the unit, where it stands, to an index of the board if `sign` is 1, or take it out if it is -1."""


@hook(367)
def on_promotion(w: World, piece: int) -> None:
    """React to a pawn having become another piece. Its move may be only half done."""


@hook(317)
def on_new_kind(w: World, unit: int) -> None:
    """React to the unit having been created, or having changed its kind."""


@hook(54)
def on_move(w: World, piece: int, source: int) -> None:
    """React to a move that the piece has made itself. Any promotion is already done."""


@hook(103)
def on_enter(w: World, unit: int, source: int) -> None:
    """Note that the unit has entered its tile, by any means. `source` is NOWHERE after a spawn or a teleport.

    Its caller is not done with the unit, so a rule may not move or remove anything until `settle`.
    """


@hook(104)
def settle(w: World) -> None:
    """Act on the units that have entered tiles since the last call. Any unit may be gone afterwards."""


@hook(44)
def prepare_ordering(w: World, side: int) -> None:
    """Fill the scratch columns with whatever `move_order_score` needs for this position."""


@hook(45, adds=True)
def move_order_score(w: World, action: int) -> int:
    """Return an estimate of the action's worth without playing it, for move ordering and pruning."""
    return 0


@hook(230)
def mark_dangers(w: World, side: int) -> None:
    """Mark in `Danger` each tile on which the side has been warned that it will lose a piece after this turn.

    A rated bot calls it after `prepare_ordering`, and sometimes overlooks the marks.
    """


@hook(231, adds=True)
def action_gain(w: World, action: int) -> int:
    """Return what a rated bot expects of the action beyond what it would do in chess, in centipawns.

    That leaves out the worth of a captured piece, a pawn's worth for a hit, a promotion, the other army's replies and
    the marked tiles.
    """
    return 0


@hook(220)
def gives_check(w: World, action: int) -> bool:
    """Return whether a quiet move seems to give check. It must be much cheaper than `move_order_score`."""
    return False


@hook(221)
def win_probability(w: World) -> int:
    """Return the probability, in thousandths, that the open chance node ends in CHANCE_WIN."""
    return 0


@hook(222, adds=True)
def side_strength(w: World, side: int) -> int:
    """Return what the side has left to fight with, for a report."""
    return 0


@hook(46, adds=True)
def evaluate(w: World, side: int) -> int:
    """Return the static evaluation for the side, in centipawns."""
    return 0


@hook(50, adds=True)
def evaluate_positional(w: World, side: int) -> int:
    """Return the costly terms of the evaluation. The search adds them after `evaluate`, unless far out of bounds."""
    return 0


@hook(51)
def is_quiet(w: World, side: int) -> bool:
    """Return True only if the evaluation just made shows that the side has no capture worth searching."""
    return False


@hook(47)
def on_search_start(w: World) -> None:
    """Record in scratch columns whatever `evaluate` and `action_gain` need to know about the root position."""


@hook(48)
def replace_turn(w: World, side: int) -> bool:
    """Return True if the side gets no ordinary move this turn. The rule must then call `spend_turn`."""
    return False


@hook(49, adds=True)
def hash_rule_state(w: World) -> int:
    """Return a hash, of at most 56 bits, of the rule's state that must match for a position to repeat."""
    return 0
