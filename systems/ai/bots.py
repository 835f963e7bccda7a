"""The quick bots. Every bot answers a hook of its own, given a key for its random numbers and its side."""

from rogueboard.ecs.chance import FIRST_BOT_STREAM, pick, reseed_rules, stream
from rogueboard.ecs.driver import Flow, Offer, advance, decide, decider, list_actions
from rogueboard.ecs.kernels import AnyRule, hook, inline, kernel
from rogueboard.ecs.primitives import mix, rows, run_task
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.snapshots import begin_trial, drop_trial, end_trial, retry
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.ai.components import SHORTLIST, Candidate
from rogueboard.systems.ai.scores import BOUNDLESS, judge
from rogueboard.systems.board.actions import CHANCE, LOSES, WINS, promotion_of
from rogueboard.systems.board.components import PAWN_VALUE, Board, Kind, Match
from rogueboard.systems.board.hooks import chances, promise, survey, take_stock

WHIM = 16  # Noise on each promise, so that games differ
PATIENCE = 8  # After so many moves without a blow the noise grows, and a bot that is stuck wanders free
WILDEST = 80
WORDS_TO_THINK_WITH = 40_000  # Trying an action costs about as much as the state is large.
FEWEST_TRIES = 3


@hook(70)
def random_seat(w: World, key: int, side: int, unused: int) -> int:
    return 0


@hook(71)
def greedy_seat(w: World, key: int, side: int, unused: int) -> int:
    return 0


@hook(78)
def mod_seat(w: World, key: int, side: int, number: int) -> int:
    return 0


@kernel
def think(w: World, bot: int) -> int:
    """The action that the bot chooses: its slot, plus SLOTS times its number there. The state is left as it was."""
    if Match(w).gamble:
        return CHANCE
    side = decider(w)
    return run_task(w, bot % SLOTS, mix(stream(w, FIRST_BOT_STREAM + side), Flow(w).decisions), side, bot // SLOTS)


@random_seat.rule()
def choose_at_random(w: World, key: int, side: int, unused: int) -> int:
    return Offer(w, pick(key, 0, list_actions(w, 0))).action


@inline
def restlessness(w: World) -> int:
    return min(WILDEST, 2 * max(0, Match(w).quiet - PATIENCE))


@inline
def shortlist(w: World, key: int, side: int, room: int) -> int:
    """Fill `Candidate` with the most promising actions, best first, and answer with their number."""
    survey(w, side)
    listed = 0
    for row in range(list_actions(w, 0)):
        action = Offer(w, row).action
        value = promise(w, action) + pick(key, row, WHIM + restlessness(w))
        if promotion_of(action):
            value += PAWN_VALUE * Kind(w, promotion_of(action)).worth
        if listed < room or value > Candidate(w, room - 1).promise:
            listed = min(listed + 1, room)
            place = listed - 1
            while place > 0 and Candidate(w, place - 1).promise < value:
                Candidate(w, place).action = Candidate(w, place - 1).action
                Candidate(w, place).promise = Candidate(w, place - 1).promise
                place -= 1
            Candidate(w, place).action, Candidate(w, place).promise = action, value
    return listed


@kernel
def finish_round(w: World, side: int) -> int:
    """Each further duel goes the likelier way, and each small decision gets its first answer, which is to pass."""
    while not Flow(w).over and (Match(w).gamble or Match(w).aside):
        list_actions(w, 0)
        decide(w, (WINS if chances(w) >= 500 else LOSES) if Match(w).gamble else Offer(w, 0).action)
        advance(w)
    return judge(w, side, 0)


@kernel
def judge_round(w: World, side: int) -> int:
    """Enemies are judged once they have all acted. Of their duels, both ends of the first are weighed."""
    if not Match(w).gamble:
        return finish_round(w, side)
    odds, total = chances(w), 0
    for result in range(WINS, LOSES + 1):
        begin_trial(w)
        decide(w, result)
        advance(w)
        total += finish_round(w, side) * (odds if result == WINS else 1000 - odds)
        end_trial(w)
    return total // 1000


@greedy_seat.rule()
def choose_greedily(w: World, key: int, side: int, unused: int) -> int:
    """Play each promising action, and the enemies' answer, through the real rules. Keep the best."""
    tries = max(FEWEST_TRIES, min(SHORTLIST, WORDS_TO_THINK_WITH // rows(w, StateWord)))
    take_stock(w)
    begin_trial(w)
    choice, best, noise = 0, -BOUNDLESS, 1 + restlessness(w)
    for row in range(shortlist(w, key, side, tries)):
        reseed_rules(w, key)
        decide(w, Candidate(w, row).action)
        advance(w)
        score = (judge(w, side, 0) if Board(w).alternates else judge_round(w, side)) + pick(key, -1 - row, noise)
        retry(w)
        if score > best:
            choice, best = Candidate(w, row).action, score
    drop_trial(w)
    return choice


QUICK_BOTS: dict[str, AnyRule] = {"random": choose_at_random, "greedy": choose_greedily}
