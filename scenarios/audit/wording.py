"""The sentences of a board's findings, and those that say what was searched."""

from collections.abc import Sequence

from rogueboard.scenarios.audit import plan as plans
from rogueboard.scenarios.audit.findings import CHEAP_WIN, FORCED_LOSS, STALL, UNWINNABLE, Finding
from rogueboard.scenarios.audit.plan import Plan
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.solver import PLAIN_BOT
from rogueboard.systems.audit.components import STUCK
from rogueboard.systems.board.settings import printable
from rogueboard.systems.board.wording import pluralize

_MAX_MOVES_NAMED = 8


def forced_loss(scenario: BoardScenario, game: int, moves: int) -> str:
    """Return the sentence of a game that is lost within so many moves."""
    if not moves:
        return f"Game {game} is lost before the player has had a move."
    rival = ", if the other side plays its best" if scenario.builder.has_opponent else ""
    return f"Game {game} is lost within {pluralize(moves, 'move')}, whatever the player does{rival}."


def hopeless(game: int, moves: int) -> str:
    """Return the sentence of a game in which every line ends without a win."""
    return f"Game {game} cannot be won: every line ends without a win, within {pluralize(moves, 'move')}."


def unwon(scenario: BoardScenario, game: int, tries: int, games: int) -> str:
    """Return the sentence of a game that no bot has won. `games` is how many they played, if they won none at all."""
    if games:
        played = f"Bots won none of {pluralize(games, 'game')}, nor game {game} in {tries} tries"
        return f"{played}, so this goal may be out of reach: {scenario.stage.goal}"
    return f"Game {game} may have no win: bots won it in none of {tries} tries, though they win other games."


def unbeaten(tries: int) -> str:
    """Return the sentence of an army that a bot cannot beat even when it moves at random."""
    return f"There may be no way to win: a bot won none of {tries} games against an army that moved at random."


def faulty_enemy(fault: int, game: int, enemy: str, tile: str, proved: bool, count: int, games: int) -> str:
    """Return the sentence of an enemy that is out of reach, or stuck."""
    if fault == STUCK:
        stuck = f"In game {game}, the {enemy} on {tile} is stuck for good: it has no path to the player's army."
        return stuck + _how_often(count, games)
    if proved:
        return f"Game {game} cannot be won: no piece can ever reach the {enemy} on {tile}."
    reach = (
        f"In game {game}, no piece's own moves can reach the {enemy} on {tile}, and no bot found another way to win."
    )
    return reach + _how_often(count, games)


def short_win(scenario: BoardScenario, game: int, moves: int, usual: int, count: int, games: int, most: int) -> str:
    """Return the sentence of the shortest win. `count` games have one of at most `most` moves."""
    against = "against any defence" if scenario.builder.has_opponent else f"where a usual win takes {usual}"
    others = f" At least {count:,} of {games:,} games can be won in {most} or fewer." if count > 1 else ""
    return f"Game {game} can be won in {pluralize(moves, 'move')}, {against}.{others}"


def fixed_line(moves: Sequence[str], count: int, games: int) -> str:
    """Return the sentence of a line that has won `count` games."""
    named = " ".join(moves[:_MAX_MOVES_NAMED]) + (" and so on" if len(moves) > _MAX_MOVES_NAMED else "")
    return f"One fixed line of {pluralize(len(moves), 'move')} wins {count:,} of {pluralize(games, 'game')}: {named}."


def stall(game: int, unthreatened: bool, refuge: str | None, count: int, games: int) -> str:
    """Return the sentence of a game that can be played idly for ever."""
    if refuge:
        return f"In game {game}, the king can walk to {refuge}, where no enemy gets at him, and never lose or finish."
    why = "No enemy ever gets at the king" if unthreatened else "The enemies miss a player who merely keeps moving"
    return f"{why} in game {game}, so it can go on without a loss or a finish.{_how_often(count, games)}"


def position_note(name: str, finding: Finding, seed: int) -> str:
    """Return the comment of a finding's smallest position."""
    heading = f"The smallest position that shows this {finding.kind} finding of {name}:"
    lines = heading, finding.sentence, f"If chance plays a part in it, use --seed {seed} --game {finding.game}."
    return "".join(f"# {' '.join(printable(line).split())}\n" for line in lines)


def searched(scenario: BoardScenario, plan: Plan, games: int, undecided: int, played: int) -> dict[str, str]:
    """Return a sentence for each kind of flaw, on how it was looked for."""
    every = "the one game" if games == 1 else f"each of {games:,} games"
    loss = f"an exhaustive search of {pluralize(plan.loss_moves, 'move')} in {every}."
    if undecided:
        loss += f" In {pluralize(undecided, 'game')} it was too large to finish."
    refuges = f"a walk to a refuge in the first {min(games, plans.REFUGE_GAMES)}"
    stalls = f"standing still and idle play in {every}, {refuges}, and each enemy's path to the army."
    if not plan.seeks_stalls:
        stalls = (
            "not looked for against an army." if scenario.builder.has_opponent else "each enemy's path to the army."
        )
    return {
        FORCED_LOSS: loss,
        UNWINNABLE: _searched_wins(scenario, played),
        CHEAP_WIN: _searched_cheap_wins(scenario, plan, games),
        STALL: stalls,
    }


def _searched_wins(scenario: BoardScenario, played: int) -> str:
    """Return how it was tested that games can be won."""
    if scenario.builder.has_opponent:
        bot = ", and a bot's games against random moves" if plans.can_test_rival(scenario) else ""
        return f"a search for a line that does not end without a win{bot}."
    bots = f"{pluralize(played, 'game')} played by {PLAIN_BOT}" if played else "no game was played out"
    return f"the pieces' paths to every tile where an enemy can arrive; {bots}."


def _searched_cheap_wins(scenario: BoardScenario, plan: Plan, games: int) -> str:
    """Return how cheap wins were looked for."""
    if scenario.builder.units > plans.MAX_UNITS:
        return "not looked for among so many units."
    parts = [f"every line of {pluralize(plan.win_moves, 'move')}"] if plan.win_moves else []
    if plan.deep_win_moves > plan.win_moves:
        first = pluralize(min(games, plans.DEEP_GAMES), "game")
        parts.append(f"every line of {pluralize(plan.deep_win_moves, 'move')} in the first {first}")
    if plan.usual:
        parts.append(f"the bot's wins against its usual {pluralize(plan.usual, 'move')}")
    return "; ".join([*parts, "winning lines replayed on other games."])


def _how_often(count: int, games: int) -> str:
    """Return a further sentence on how many games have the flaw, if others do."""
    return f" That happens in {count:,} of {games:,} games." if count > 1 else ""
