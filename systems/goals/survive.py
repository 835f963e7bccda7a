"""Survive: win by lasting a number of turns."""

from dataclasses import replace

from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE, Army, Position, Royal
from rogueboard.systems.board.hooks import evaluate
from rogueboard.systems.board.planes import observe, show_lasting_value
from rogueboard.systems.board.tile_math import king_distance
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.goals.components import SURVIVED, GoalRules, judge_round
from rogueboard.systems.goals.goal import NEW, Goal, GoalSetup, Progress, for_side, hash_goal_clock, rounds_played

TURNS_TO_SURVIVE = NEW.plane("goal-survive")

SAFE_DISTANCE = 4
CROWDING_PENALTY = 12  # For each step by which an enemy is nearer to the king than that


@judge_round.rule()
def judge_survive(w: World) -> bool:
    """Win if the turns have passed."""
    if rounds_played(w) < GoalRules(w).survive:
        return False
    finish_game(w, WHITE, SURVIVED)
    return True


@evaluate.rule()
def evaluate_survive(w: World, side: int) -> int:
    """Count the enemies that are close to White's king against it."""
    king, score = Army(w, WHITE).king, 0
    if has(w, Royal, king):
        for enemy in each(w, Enemy):
            distance = king_distance(w, Position(w, king).tile, Position(w, enemy).tile)
            score -= CROWDING_PENALTY * max(0, SAFE_DISTANCE - distance)
    return for_side(side, score)


@observe.rule()
def observe_survive(w: World) -> None:
    """Report the turns that are left to survive."""
    show_lasting_value(w, TURNS_TO_SURVIVE, max(0, GoalRules(w).survive - rounds_played(w)))


def progress(w: World) -> Progress:
    """Return the turns that have been survived. The one in which the game was lost is not among them."""
    total = GoalRules(w).survive
    done = min(total, max(0, rounds_played(w) - (Army(w, WHITE).royals_lost > 0)))
    return Progress(f"{done:,} of {total:,}", done, total)


def install(setup: GoalSetup) -> Goal | None:
    """Set the turns to survive. Raises SettingError if the game cannot last so long."""
    if not (turns := setup.table.survive):
        return None
    setup.check_turns("goal.survive", turns)
    setup.rules["survive"] = turns
    return replace(MECHANIC, rule_text=f"survive {pluralize(turns, 'turn')}")


MECHANIC = Goal(
    key="survive",
    title="Survive",
    rule_text="survive",
    wins=True,
    install=install,
    progress=progress,
    rules=[judge_survive, evaluate_survive, observe_survive, hash_goal_clock],
    extra_planes=[TURNS_TO_SURVIVE],
)
