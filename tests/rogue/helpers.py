"""Runs for the tests. They use the built-in boards' rules, so they compile nothing of their own."""

from functools import cache

from rogueboard.ecs.events import NOBODY
from rogueboard.scenarios import modes
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.systems.board.components import BLACK, WHITE, Unit
from rogueboard.systems.board.events import BY_MOVE, TIMEOUT
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.board.units import remove_without_triggers
from rogueboard.systems.enemies.events import CLEARED, KING_STRUCK
from rogueboard.systems.goals.components import TOO_SLOW

ENDS = {"win": (WHITE, CLEARED), "death": (BLACK, KING_STRUCK), "draw": (NOBODY, TIMEOUT), "late": (BLACK, TOO_SLOW)}


@cache
def built_in():
    return modes.load("rogue")


def scenario(**settings):
    """The built-in run's first world, with keys of [rogue] changed."""
    changes = {"worlds": ["overworld"], "world.overworld.recruits": []} | settings
    return modes.load("rogue", {f"rogue.{key}": value for key, value in changes.items()})


def start(seed=1, **settings):
    return RogueRun(scenario(**settings) if settings else built_in(), seed)


def end_board(run, how="win", lose=(), promote=(), way=None):
    """Enter a way, take and promote pieces of those kinds by hand, and end the board so."""
    game = run.begin(way)
    own = [unit for unit in game.units() if unit.side == "white"]
    for kind in lose:
        own.remove(unit := next(unit for unit in own if unit.kind == kind))
        remove_without_triggers(game.world, unit.id, BY_MOVE)
    for pawn, kind in zip([unit for unit in own if unit.kind == "pawn"], promote, strict=False):
        Unit(game.world, pawn.id).kind = game.scenario.builder.kinds.index(kind)
    finish_game(game.world, *ENDS[how])
    return run.finish()


def go_to_step(run, step):
    while len(run.state.battles) < step:
        end_board(run)
        run.skip()
    return run


def pieces(run):
    return sorted(soldier.piece for soldier in run.state.army)
