"""Audits a board: plans the searches, has them run on every game, and turns their rows into findings."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np

from rogueboard.scenarios.audit import plan as plans
from rogueboard.scenarios.audit import wording
from rogueboard.scenarios.audit.board_job import NOT_PLAYED, BoardAuditJob
from rogueboard.scenarios.audit.findings import (
    BOARD_KINDS,
    CHEAP_WIN,
    FORCED_LOSS,
    STALL,
    UNWINNABLE,
    AuditResult,
    Finding,
)
from rogueboard.scenarios.audit.job import AuditRun
from rogueboard.scenarios.audit.shrinking import smallest_position
from rogueboard.scenarios.audit.stalls import StallFinder
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.scenarios.solver import (
    LOST,
    NOT_FOUND,
    PLAIN_BOT,
    UNDECIDED,
    WON,
    Played,
    Solver,
    audit_seats,
    audited_side,
)
from rogueboard.scenarios.view import Unit
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.audit.components import STUCK, UNREACHABLE
from rogueboard.systems.audit.reachability import Reachability

DEFAULT_GAMES = 1000

_SEARCH_BOT = "low"
_RETRIED_GAMES, _RETRIES, _SEARCH_RETRIES = 4, 8, 2
_SHORT_RETRIES, _SHORT_MOVES = 139, 30
_SHOWN_MOVES = 5  # After a flawed enemy has arrived
_SHOWN_DECISIONS = 40  # Of a game that goes nowhere
_MAX_REPLAY_WORK = 100_000  # Units times decisions


@dataclass
class Flaw:
    """A finding, with the means to make its replay and its position, which take time.

    Both functions get a solver at the start of the finding's game. That of `shows` is for a smaller scenario, which
    must not pass if it is lost or won sooner: taking units away would then have made a flaw of its own.
    """

    finding: Finding
    actions: Callable[[Solver], Sequence[int]]
    shows: Callable[[Solver], bool]
    keeps_pieces: bool = False


def audit_board(scenario: BoardScenario, run: AuditRun) -> AuditResult:
    """Return the flaws of a board. Raises Halted if the run is stopped."""
    return BoardAudit(scenario, run).result()


class BoardAudit:
    """The audit of one board. Making it searches every game, and `result` looks further into what that has found."""

    def __init__(self, scenario: BoardScenario, run: AuditRun) -> None:
        """Plan the searches, and run them."""
        self._scenario, self._run = scenario, run
        self._bots = audit_seats(scenario, audited_side(scenario))
        run.compile(BoardAuditJob(scenario, self._bots, []))
        self._places = Reachability(scenario.builder, scenario.resolved)
        self._solver = Solver(scenario, faults=self._places.faults, is_stopped=run.is_stopped)
        self._allowed = scenario.resolved.get("audit", {}).get("allow", [])
        self._kinds = [kind for kind in BOARD_KINDS if kind in run.kinds and kind not in self._allowed]
        self._plan = plans.make_plan(self._solver, run.moves, self._kinds)
        job = BoardAuditJob(scenario, self._bots, [], options=asdict(self._plan))
        self._rows = run.play(job, run.games or DEFAULT_GAMES)
        self._positions: dict[object, str] = {}  # Many games may be one and the same.

    def result(self) -> AuditResult:
        """Return the findings, of which the first of each flaw have a replay and a position."""
        searches = {
            FORCED_LOSS: self._forced_losses,
            UNWINNABLE: self._unwinnable_games,
            CHEAP_WIN: self._cheap_wins,
            STALL: self._stalls,
        }
        findings, counts = [], Counter[object]()
        for kind in self._kinds:
            for flaw in searches[kind]():
                counts[flaw.finding.flaw] += 1
                if counts[flaw.finding.flaw] <= self._run.examples:
                    self._illustrate(flaw)
                findings.append(flaw.finding)
        undecided, played = self._rows["loss"] == UNDECIDED, self._rows["bot_ending"] != NOT_PLAYED
        how = wording.searched(self._scenario, self._plan, len(self._rows), int(undecided.sum()), int(played.sum()))
        searched = [f"{kind}: {how[kind]}" for kind in self._kinds]
        searched += [f"{kind}: not looked for, since audit.allow names it." for kind in self._allowed]
        return AuditResult(len(self._rows), findings, searched, self._bots)

    # Forced losses

    def _forced_losses(self) -> Iterator[Flaw]:
        """Yield a flaw for each game that is lost by force."""
        most, lost = self._plan.loss_moves, self._games(self._rows["loss"] >= 0)
        for game in lost:
            moves = int(self._rows["loss"][game])
            sentence = wording.forced_loss(self._scenario, game, moves)
            yield Flaw(
                Finding(FORCED_LOSS, game, sentence, True, {"moves": moves, **self._share(lost)}),
                lambda solver: solver.longest_defence(most, plans.LOSS_BUDGET),
                partial(_has_loss, moves, most),
            )

    # Games that cannot be won

    def _unwinnable_games(self) -> Iterator[Flaw]:
        """Yield a flaw for each game that is proved to have no win, or else those that no bot can win."""
        rows, places = self._rows, self._places
        is_open = (rows["loss"] < 0) & (rows["bot_ending"] != WON) & (rows["win"] == NOT_FOUND) & ~rows["line_wins"]
        is_out_of_reach = (rows["first_faults"] & UNREACHABLE > 0) | places.is_always_unwinnable
        is_walled_in = is_open & is_out_of_reach & (not places.has_other_ways)
        walled_in, hopeless = self._games(is_walled_in), self._games(is_open & rows["is_hopeless"] & ~is_walled_in)
        for game in walled_in:
            yield self._faulty_enemy(UNWINNABLE, UNREACHABLE, game, walled_in, proved=True)
        for game in hopeless:
            moves = plans.hope_moves(self._scenario)
            sentence = wording.hopeless(game, moves)
            finding = Finding(UNWINNABLE, game, sentence, True, {"moves": moves, **self._share(hopeless)})
            yield Flaw(finding, _bot_actions, plans.is_hopeless, keeps_pieces=True)
        is_open &= ~is_walled_in & ~rows["is_hopeless"]
        has_faults = rows["faults"] & UNREACHABLE > 0
        suspects = self._games(is_open & has_faults)
        if suspects and not (has_faults & (rows["bot_ending"] == WON)).any() and not self._can_win(suspects[0]):
            yield self._faulty_enemy(UNWINNABLE, UNREACHABLE, suspects[0], suspects, proved=False)
        elif self._scenario.builder.has_opponent:
            yield from self._unbeaten_rival([] if hopeless else self._games(is_open))
        else:
            yield from self._unwon_games(is_open & (rows["bot_ending"] != NOT_PLAYED))

    def _unwon_games(self, is_unwon: Any) -> Iterator[Flaw]:
        """Yield a flaw if bots win no game at all, or else for each of a few in which they always run out of time."""
        rows = self._rows
        any_won = (rows["bot_ending"] == WON).any() or (rows["win"] >= 0).any() or rows["line_wins"].any()
        if is_general := not (any_won or self._plan.usual):
            games = self._games(is_unwon)[:_RETRIED_GAMES]
            games = [] if any(map(self._can_win, games)) else games[:1]
        else:
            games = self._games(is_unwon & (rows["bot_ending"] != LOST))[:_RETRIED_GAMES]
            games = [game for game in games if not self._can_win(game)]
        for game in games:
            tries = 1 + _RETRIES + _SHORT_RETRIES + _SEARCH_RETRIES
            sentence = wording.unwon(self._scenario, game, tries, int(is_unwon.sum()) if is_general else 0)
            yield Flaw(
                Finding(UNWINNABLE, game, sentence, False, {"tries": tries}),
                _bot_actions,
                lambda solver: all(solver.play_bot(plans.BOT_MOVES, attempt=n).ending != WON for n in range(_RETRIES)),
                keeps_pieces=True,
            )

    def _can_win(self, game: int) -> bool:
        """Return whether any of several more attempts wins the game."""
        self._solver.begin(self._run.seed, game)
        solver, start = self._solver, self._solver.world.state.copy()
        for attempt in range(1, _RETRIES + _SHORT_RETRIES + 1):
            solver.world.state[:] = start
            for action in solver.play_bot(attempt % 4, "random", attempt).actions:  # Or every attempt would be alike.
                solver.step(action)
            if solver.play_bot(plans.BOT_MOVES if attempt <= _RETRIES else _SHORT_MOVES, attempt=attempt).ending == WON:
                return True
        searcher = Solver(self._scenario, bots=[_SEARCH_BOT], is_stopped=self._run.is_stopped)
        searcher.begin(self._run.seed, game)
        return any(searcher.play_bot(plans.BOT_MOVES, _SEARCH_BOT, n).ending == WON for n in range(_SEARCH_RETRIES))

    def _unbeaten_rival(self, games: list[int]) -> Iterator[Flaw]:
        """Yield a flaw if a bot cannot win even against an army that moves at random."""
        if not games or not plans.can_test_rival(self._scenario) or (self._rows["win"] >= 0).any():
            return

        def attempts(solver: Solver) -> Iterator[Played]:
            searcher = Solver(solver.scenario, bots=[_SEARCH_BOT], is_stopped=self._run.is_stopped)
            Seat(searcher.world, 1 - searcher.player).bot = bot_slot("random")
            searcher.world.state[:] = solver.world.state
            return (searcher.play_bot(plans.BOT_MOVES, _SEARCH_BOT, attempt) for attempt in range(_RETRIES))

        self._solver.begin(self._run.seed, games[0])
        if all(played.ending != WON for played in attempts(self._solver)):
            finding = Finding(UNWINNABLE, games[0], wording.unbeaten(_RETRIES), False, {"tries": _RETRIES})
            yield Flaw(
                finding,
                lambda solver: next(attempts(solver)).actions[:_SHOWN_DECISIONS],
                lambda solver: all(played.ending != WON for played in attempts(solver)),
                keeps_pieces=True,
            )

    # Cheap wins

    def _cheap_wins(self) -> Iterator[Flaw]:
        """Yield a flaw for a fixed line that wins most games, or else one for the wins that are far too short."""
        rows, plan = self._rows, self._plan
        if plan.line and rows["line_wins"].mean() >= plans.LINE_SHARE:
            yield self._fixed_line(self._games(rows["line_wins"]))
            return
        lengths = np.where(rows["win"] >= 0, rows["win"], np.where(rows["bot_ending"] == WON, rows["bot_moves"], -1))
        most = plans.SHORT_WIN if self._scenario.builder.has_opponent else plans.longest_cheap_win(plan.usual)
        if cheap := self._games((lengths >= 0) & (lengths <= most)):
            game = min(cheap, key=lambda number: lengths[number])
            moves, is_solved = int(lengths[game]), rows["win"][game] >= 0
            sentence = wording.short_win(self._scenario, game, moves, plan.usual, len(cheap), len(rows), most)
            self._solver.begin(self._run.seed, game)
            won = self._solver.quickest_win(moves, plans.WIN_BUDGET) if is_solved else self._solver.play_bot(moves)
            yield Flaw(
                Finding(CHEAP_WIN, game, sentence, True, {"moves": moves, "usual": plan.usual, **self._share(cheap)}),
                lambda _: won.actions,
                partial(_has_shortest_win, moves) if is_solved else partial(_is_won_by, won.line),
            )

    def _fixed_line(self, won: list[int]) -> Flaw:
        """Return the flaw of the plan's line, which has won those games."""
        line = self._plan.line
        names = [str(self._scenario.action_of(action)) for action in line]
        sentence = wording.fixed_line(names, len(won), len(self._rows))
        self._solver.begin(self._run.seed, won[0])
        is_short = len(line) <= plans.SHORT_WIN
        shortest = self._solver.shortest_win(len(line), plans.WIN_BUDGET)[0] if is_short else NOT_FOUND

        def shows(solver: Solver) -> bool:
            if shortest != NOT_FOUND:
                return _has_shortest_win(shortest, solver)
            return plans.is_cheap_line(solver, line) and plans.line_share(solver, line) >= plans.LINE_SHARE

        finding = Finding(CHEAP_WIN, won[0], sentence, True, {"moves": len(line), "fixed": names, **self._share(won)})
        return Flaw(finding, lambda solver: solver.play_line(line).actions, shows)

    # Stalls

    def _stalls(self) -> Iterator[Flaw]:
        """Yield a flaw if enemies get stuck, and one if the level can be played idly for ever."""
        if stuck := self._games(self._rows["faults"] & STUCK > 0):
            yield self._faulty_enemy(STALL, STUCK, stuck[0], stuck, proved=not self._places.has_other_ways)
        if not self._plan.seeks_stalls:
            return
        finder, seed = StallFinder(self._scenario, self._run.is_stopped), self._run.seed
        idle = self._games(self._rows["stalls"])
        for game in idle[:1] or self._games(self._rows["loss"] < 0)[: plans.REFUGE_GAMES]:
            if stall := finder.from_start(seed, game) if idle else finder.from_refuge(seed, game):
                refuge = self._scenario.action_of(stall.actions[stall.walk - 1]).target if stall.walk else None
                sentence = wording.stall(game, stall.unthreatened, refuge, len(idle), len(self._rows))
                evidence = {"moves": finder.moves, **self._share(idle or [game])}
                finding = Finding(STALL, game, sentence, finder.is_proof, evidence, [refuge] if refuge else [])
                shown = stall.actions[:_SHOWN_DECISIONS]
                yield Flaw(finding, lambda _, shown=shown: shown, partial(_has_stall, seed, game))  # type: ignore[misc]
                return

    # What the kinds share

    def _faulty_enemy(self, kind: str, fault: int, game: int, games: list[int], proved: bool) -> Flaw:
        """Return the flaw of an enemy that arrives where it is out of reach, or stuck."""
        waves = list(self._places.faulty_waves(fault))
        enemy, tile = next(
            ((wave.enemy, wave.tiles[0]) for wave in waves if wave.always), (waves[0].enemy, waves[0].tiles[0])
        )
        self._solver.begin(self._run.seed, game)
        actions = [] if self._rows["first_faults"][game] & fault else _bot_actions(self._solver, plans.BOT_MOVES)
        for step, unit in _arrivals(self._new_game(game), actions):
            if any(unit.kind == wave.enemy and unit.tile in wave.tiles for wave in waves):
                enemy, tile, actions = unit.kind, unit.tile, actions[: step + _SHOWN_MOVES]
                break
        name = self._scenario.stage.kind_name(enemy)
        sentence = wording.faulty_enemy(fault, game, name, tile, proved, len(games), len(self._rows))

        def shows(solver: Solver) -> bool:
            places = Reachability(solver.scenario.builder, solver.scenario.resolved)
            return any(wave.always and wave.enemy == enemy for wave in places.faulty_waves(fault))

        finding = Finding(kind, game, sentence, proved, {"enemy": enemy, "tile": tile, **self._share(games)}, [tile])
        shown = actions or _bot_actions(self._solver, _SHOWN_MOVES)
        return Flaw(finding, lambda _: shown, shows)

    def _illustrate(self, flaw: Flaw) -> None:
        """Give a finding its replay, and the position that it shrinks to."""
        finding, scenario, seed = flaw.finding, self._scenario, self._run.seed
        self._solver.begin(seed, finding.game)
        game = self._new_game(finding.game)
        for action in flaw.actions(self._solver)[: _MAX_REPLAY_WORK // scenario.builder.units]:
            if not game.outcome:
                game.step(scenario.action_of(action))
        finding.replay = replay = game.replay()
        finding.evidence["line"] = [str(decision.action) for decision in game.history]
        finding.tiles = finding.tiles or _busiest_tiles(replay)

        def shows(smaller: BoardScenario) -> bool:
            solver = Solver(smaller, is_stopped=self._run.is_stopped)
            solver.begin(seed, finding.game)
            return not solver.is_over and flaw.shows(solver)

        if self._run.shrinks:
            same = finding.kind, finding.evidence.get("enemy"), repr(replay.steps)
            if same not in self._positions:
                self._positions[same] = smallest_position(scenario, replay, shows, flaw.keeps_pieces)
            finding.position = wording.position_note(scenario.name, finding, seed) + self._positions[same]

    def _new_game(self, game: int) -> Game:
        """Return that game at its start, as a copy: a copy is not registered with esper, so any thread may play it."""
        return Game(self._scenario, self._run.seed, game).copy()

    def _share(self, games: list[int]) -> dict[str, int]:
        """Return the evidence of how many games have a flaw."""
        return {"seed": self._run.seed, "games": len(games), "of": len(self._rows)}

    @staticmethod
    def _games(chosen: Any) -> list[int]:
        """Return the numbers of the games that a mask of the rows picks."""
        return list(np.flatnonzero(chosen).tolist())


def _bot_actions(solver: Solver, most_moves: int = _SHOWN_DECISIONS) -> list[int]:
    """Return the first decisions of the game that the plain bot plays."""
    return solver.play_bot(most_moves, PLAIN_BOT).actions


def _has_loss(fewest: int, most: int, solver: Solver) -> bool:
    """Return whether the game is lost by force within `most` moves, but no sooner than in `fewest`."""
    return solver.moves_to_loss(most, plans.LOSS_BUDGET) >= fewest


def _has_shortest_win(moves: int, solver: Solver) -> bool:
    """Return whether the player can force a win in so many moves, and in no fewer."""
    return solver.shortest_win(moves, plans.WIN_BUDGET)[0] == moves


def _is_won_by(line: list[int], solver: Solver) -> bool:
    """Return whether the line wins the game, with its last move."""
    played = solver.play_line(line)
    return played.ending == WON and played.line == line


def _has_stall(seed: int, game: int, solver: Solver) -> bool:
    """Return whether that game of the solver's scenario has a stall."""
    finder = StallFinder(solver.scenario)
    return bool(finder.from_start(seed, game) or finder.from_refuge(seed, game))


def _arrivals(game: Game, actions: Sequence[int]) -> Iterator[tuple[int, Unit]]:
    """Play the actions, and yield each unit as it first appears, after the number of actions so far."""
    seen = set[int]()
    for step, action in enumerate([0, *actions]):
        if action:
            game.step(game.scenario.action_of(action))
        yield from ((step, unit) for unit in game.units() if unit.id not in seen)
        seen.update(unit.id for unit in game.units())


def _busiest_tiles(replay: Replay) -> list[str]:
    """Return the first tiles of the two units that do the most in the replay."""
    deeds = Counter(event.unit for step in replay.steps for event in step.events)
    units = sorted((unit for unit in replay.steps[0].changed if deeds[unit.id]), key=lambda unit: -deeds[unit.id])
    return [unit.tile for unit in units[:2]]
