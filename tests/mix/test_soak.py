"""Random games of every pair of rule sets and of all together, checked at each decision and then played again.

Set ROGUEBOARD_SOAK_GAMES to the games for each mixture, and pass -s to see how they end.
"""

import os
from collections import Counter
from itertools import combinations

import pytest

import rogueboard as rb
from rogueboard.ecs.chance import pick
from rogueboard.ecs.columns import I64, Workspace
from rogueboard.ecs.driver import Flow, Offer, advance, begin, decide, decider, list_actions
from rogueboard.ecs.events import CAUSES, COUNT, Log
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.snapshots import Trials, digest
from rogueboard.ecs.world import World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.actions import MOVES, source_of, target_of, verb_of
from rogueboard.systems.board.audit import audit
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    Army,
    Board,
    Capturable,
    Invulnerable,
    Kind,
    Match,
    Piece,
    Position,
    Royal,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.turn import is_a_turn
from rogueboard.systems.board.units import unit_key
from rogueboard.systems.contest.components import Challenge, Champion, Wounds
from rogueboard.systems.enemies.collision import collision, propose_move
from rogueboard.systems.enemies.components import Enemy, Health, Round, Shoved, Strikers, Telegraph
from rogueboard.systems.spells.components import FAIR, Chain, Character, Frozen
from rogueboard.systems.spells.ground import has_gap
from tests.spells.test_soak import hits

FEWEST_GAMES, CLOSE_LOOK_EVERY = 40, 250

BOSSES = ["bosses/kings-son", "bosses/queen", "bosses/jester", "bosses/king"]
MONSTERS = {
    "enemy.grunt.fighter": "pawn",
    "enemy.ogre": {"hp": 3, "size": [2, 2], "fighter": "rook"},
    "enemy.wraith": {"sight": 2, "attack": "both", "move": "bishop", "strike": [3, 1], "fighter": "knight"},
    "enemy.archer": {"hp": 1, "sight": 3, "attack": "ranged", "ai": "keep-distance"},
    "spawn": [
        {"enemy": enemy, "zone": "a4:h5", "turn": turn}
        for turn in (0, 15)
        for enemy in ("ogre", "wraith", "archer", "grunt")
    ],
    "allow_enemies_with_boss": True,
}
ALL_CHEATS = {
    f"cheats.{name}.enabled": True
    for name in ("horses", "shake", "slack", "enchant", "slam", "mind-control", "on-top", "back-off")
}
SWITCHES = {
    "enemies": MONSTERS,
    "boss": {},
    "spells": {"spells.draft": 9, "spells.points": 20, "spells.summoning": True, "spells.sides": ["white", "black"]},
    "duels": {"duel.captures": True},
    "champions": {"champions": {"d1": "ash-knight", "b1": "ash-knight"}},
}
MIXTURES = [*combinations(SWITCHES, 2), ("enemies", "boss", "spells"), tuple(SWITCHES)]

FAULTS = [
    "",
    "a side has no action",
    "a move is offered that a frozen piece makes, or that takes what cannot be taken",
    "a king that check binds is attacked while it waits, or has gone",
    "the key, an army's count or the tiles are wrong",
    "a component is on the wrong kind of unit, or an enemy has no hit points",
    "a gap lies under a unit, or a pawn stands on its last rank",
    "a trial, a chain, a push, a duel or a strike is unfinished",
    "a warning is not listed once",
]
STUCK, BAD_MOVE, KING, BOARD, STRAY, MISPLACED, UNFINISHED, WARNING = range(1, len(FAULTS))


class Played(Workspace, slot=247):
    action: I64


@kernel
def fault_in_offers(w: World, offers: int) -> int:
    for row in range(offers):
        action = Offer(w, row).action
        victim = Tile(w, target_of(action)).unit
        if verb_of(action) == MOVES:
            safe = has(w, Invulnerable, victim) or (victim != EMPTY and Unit(w, victim).side == decider(w))
            if safe or has(w, Frozen, Tile(w, source_of(action)).unit):
                return BAD_MOVE
    for side in range(Board(w).sides * Board(w).alternates):
        king = Army(w, side).king
        if not (has(w, Capturable, king) or has(w, Royal, king)):
            return KING
        if is_a_turn(w) and side != decider(w) and not (has(w, Capturable, king) or has(w, Invulnerable, king)):
            for piece in each(w, Piece):
                if Unit(w, piece).side != side and hits(w, piece, king):
                    return KING
    return 0 if offers else STUCK


@kernel
def fault_on_board(w: World) -> int:
    key, covered, units = 0, 0, 0
    for unit in each(w, Unit):
        here, body = Position(w, unit), Kind(w, Unit(w, unit).kind)
        key, covered, units = key ^ unit_key(w, unit), covered + body.width * body.height, units + 1
        if Tile(w, here.tile).unit != unit:
            return BOARD
        if has(w, Piece, unit) == has(w, Enemy, unit) or has(w, Enemy, unit) != has(w, Health, unit):
            return STRAY
        if has(w, Enemy, unit) and (Health(w, unit).hp <= 0 or has(w, Character, unit) or has(w, Champion, unit)):
            return STRAY
        if Unit(w, unit).kind == PAWN and Square(w, here.tile).promotes >> Unit(w, unit).side & 1:
            return MISPLACED
        for side in range(Board(w).sides if rows(w, Chain) and is_a_turn(w) else 0):
            if has_gap(w, side, here.tile):
                return MISPLACED
    for unit in range(rows(w, Unit)):
        held = has(w, Character, unit) or has(w, Enemy, unit) or has(w, Frozen, unit) or has(w, Telegraph, unit)
        if held and not has(w, Unit, unit):
            return STRAY
    for tile in range(rows(w, Tile)):
        covered -= Tile(w, tile).unit >= 0
    for side in range(Board(w).sides):
        units -= Army(w, side).units
    return BOARD if covered or units or key != Match(w).key else 0


@kernel
def fault_between_turns(w: World) -> int:
    match = Match(w)
    if Trials(w).open or match.spared or (rows(w, Chain) and (Chain(w).tail or Chain(w).luck != FAIR)):
        return UNFINISHED
    if not is_a_turn(w):
        return 0
    if match.aside or match.gamble or match.interlude or (rows(w, Challenge) and Challenge(w).move):
        return UNFINISHED
    if rows(w, Round) and (Round(w).strikes or Round(w).kept or Round(w).blows or Round(w).hearing):
        return UNFINISHED
    for unit in each(w, Unit):
        if has(w, Shoved, unit) or (rows(w, Wounds) and Wounds(w, unit).lost):
            return UNFINISHED
    for enemy in each(w, Telegraph):
        listed = 0
        for row in range(Round(w).warnings):
            listed += Strikers(w, row).enemy == enemy
        if listed != 1:
            return WARNING
    return 0


@kernel
def play_checked(w: World, seed: int) -> int:
    """Answers with the decisions that it made, or with the negative of a fault."""
    begin(w, seed, 0)
    advance(w)
    count = 0
    while not Flow(w).over:
        offers = list_actions(w, 0)
        fault = max(fault_in_offers(w, offers), fault_on_board(w), fault_between_turns(w))
        if fault:
            return -fault
        Played(w, count).action = Offer(w, pick(seed, count, offers)).action
        decide(w, Played(w, count).action)
        advance(w)
        count += 1
    return count if fault_on_board(w) == 0 else -fault_on_board(w)


@kernel
def play_again(w: World, seed: int, count: int) -> int:
    """Nothing is listed this time, so no game can depend on what looking at it leaves behind."""
    begin(w, seed, 0)
    advance(w)
    for row in range(count):
        decide(w, Played(w, row).action)
        advance(w)
    return digest(w)


def tables_of(mixture):
    """The scenarios that the mixture's games are shared out among."""
    settings = {key: value for name in mixture for key, value in SWITCHES[name].items()}
    if "boss" in mixture:
        bases = [*((boss, {}) for boss in BOSSES), ("bosses/queen", ALL_CHEATS | {"boss.cheats_can_mate": False})]
    else:
        bases = [("chess", {}), *[("enemies/level-1", {})] * ("enemies" in mixture)]
    return [Scenario.load(name, {"max_turns": 300} | settings | more) for name, more in bases]


def retraced(scenario, seed, count):
    game = rb.Game(scenario, seed)
    for decision in range(count):
        actions = game.legal_actions()
        game.step(actions[pick(seed, decision, len(actions))])
    return game


def look_closely(scenario, seed, count, ending, folder):
    game = retraced(scenario, seed, count)
    audit(game.world)
    assert digest(game.world) == ending
    game.replay(films=False).save(folder / "replay.json")
    assert rb.read_replay(folder / "replay.json").verify() is None


def soak(scenarios, games, folder):
    tables = [(scenario, *(scenario.world({Played: 20_000}) for _ in range(2))) for scenario in scenarios]
    endings = Counter()
    for seed in range(games):
        scenario, world, twin = tables[seed % len(tables)]
        Log(world).mode = COUNT
        count = play_checked(world, seed)
        assert count > 0, f"{scenario.name}, seed {seed}, turn {Match(world).turn}: {FAULTS[-count]}"
        twin.columns[Played][:count] = world.columns[Played][:count]
        assert play_again(twin, seed, count) == digest(world), f"{scenario.name}, seed {seed} goes another way"
        if seed % CLOSE_LOOK_EVERY == len(tables) - 1:
            look_closely(scenario, seed, count, digest(world), folder)
        endings[CAUSES[Match(world).reason]] += 1
    return endings


GAMES = int(os.environ.get("ROGUEBOARD_SOAK_GAMES") or FEWEST_GAMES)


@pytest.mark.slow
@pytest.mark.parametrize("mixture", MIXTURES, ids="+".join)
def test_random_games_of_each_mixture_break_no_rule_and_replay_exactly(mixture, tmp_path):
    print(f"\n{'+'.join(mixture)}: {dict(soak(tables_of(mixture), GAMES, tmp_path))}", end="")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("mix/everything", {}),
        ("gensou/four-player", {"enemies.enabled": True, "enemies.count": 6, "duel.captures": True, "max_turns": 200}),
        ("enemies/level-10", {"spells.draft": 16, "spells.points": 50, "duel.captures": True}),
    ],
)
def test_random_games_on_other_boards_do_too(name, settings, tmp_path):
    print(f"\n{name}: {dict(soak([Scenario.load(name, settings)], GAMES, tmp_path))}", end="")


@propose_move.rule(-1)
def barge(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    interlude, Match(w).interlude = Match(w).interlude, False
    collision(w, enemy, tile, event, cause)
    Match(w).interlude = interlude
    return True


@pytest.mark.slow
def test_the_soak_notices_enemies_that_step_aside_from_in_front_of_a_king(tmp_path):
    scenario = Scenario.load("chess", MONSTERS)
    scenario.layout.rules[propose_move.slot] = [barge]
    with pytest.raises(AssertionError, match="a king that check binds is attacked"):
        soak([scenario], 2000, tmp_path)
