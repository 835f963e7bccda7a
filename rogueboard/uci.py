"""Plays chess for any program that speaks the Universal Chess Interface."""

import random
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TextIO

from rogueboard.scenarios.chess.analysis import NO_NODE_LIMIT, NULL_MOVE, Analysis, PVLine
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.pgn_variants import CHESS, CHESS960
from rogueboard.systems.ai.components import TTEntry
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING
from rogueboard.systems.board.settings import printable

# Each option's default, minimum and maximum
OPTIONS = {
    "Hash": (16, 1, 4096),
    "Threads": (1, 1, 1),
    "MultiPV": (1, 1, 256),
    "Move Overhead": (10, 0, 5000),
    "UCI_Elo": (1200, MIN_RATING, MAX_RATING),
}
MAX_LINE = 1_000_000

_NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft")
_FLAGS = ("infinite", "ponder", "searchmoves")
_MOVES_TO_EXPECT = 28
_OVERRUN = 4  # A depth that has begun may take so many times a move's share of the clock.
_LEAST_CHANCE = 1e-12  # So that `searchmoves` can ask for moves that a rated bot never plays
_LONGEST_WAIT = 10**9  # In milliseconds
_NO_POSITION = "the last position was refused, so there is nothing to search"


@dataclass
class Limits:
    """The arguments of a `go` command."""

    numbers: dict[str, int] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    moves: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, words: list[str]) -> "Limits":
        """Parse the words after `go`. With no limit, the search is infinite. Raises RogueboardError."""
        limits, remaining = cls(), iter(words)
        for word in remaining:
            if word in _NUMBERS:
                limits.numbers[word] = _number(word, next(remaining, ""))
            elif word in _FLAGS:
                limits.flags.add(word)
            elif "searchmoves" in limits.flags:
                limits.moves.append(word)
        if limits.numbers.keys() <= {"winc", "binc", "movestogo"} and "ponder" not in limits.flags:
            limits.flags.add("infinite")
        return limits

    def milliseconds(self, side: str, overhead: int) -> tuple[float, float]:
        """Return the soft and the hard time limit for a move. This is the engine's time management.

        No new depth begins after the first, and the search stops at the second.
        """
        soft = hard = float(self.numbers.get("movetime", _LONGEST_WAIT))
        # Given only the other side's clock, it keeps to that.
        clocks = [self.numbers[name] for name in (f"{side[0]}time", "wtime", "btime") if name in self.numbers]
        if clocks:
            left = clocks[0] - overhead
            moves = max(1, self.numbers.get("movestogo") or _MOVES_TO_EXPECT)
            share = left / moves + 0.75 * self.numbers.get(f"{side[0]}inc", 0)
            hard = min(hard, _OVERRUN * share, 0.7 * left)
            soft = min(hard, 0.6 * share)
        return soft, max(1, min(hard, _LONGEST_WAIT))


class SearchJob:
    """One `go`, from its arrival to its answer. It may be stopped, or its clock started, before it has begun."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.soft_deadline = limits, float("inf")
        self.may_answer = threading.Event()
        self.is_over = False
        self._pondering, self._stopped = "ponder" in limits.flags, False
        self._analysis: Analysis | None = None
        self._times = (0.0, 0.0)
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    @property
    def ends_by_itself(self) -> bool:
        """Whether it has a limit: it is neither infinite nor pondering."""
        return not (self._pondering or "infinite" in self.limits.flags)

    @contextmanager
    def running(self, analysis: Analysis, overhead: int) -> Iterator[None]:
        """Return a context in which `stop` and the clock halt the analysis."""
        with self._lock:
            self._analysis, self._times = analysis, self.limits.milliseconds(analysis.to_move, overhead)
            analysis.halt(self._stopped)
            self._start_clock()
        try:
            yield
        finally:
            with self._lock:
                self._analysis = None
            if self._timer:
                self._timer.cancel()

    def ponderhit(self) -> None:
        """Turn a pondering search into an ordinary one, and start its clock."""
        with self._lock:
            self._pondering = False
            self._start_clock()

    def stop(self) -> None:
        """Halt the search, and let it answer."""
        with self._lock:
            self._stopped = True
            if self._analysis:
                self._analysis.halt()
            self.may_answer.set()

    def _start_clock(self) -> None:
        """Set the deadlines, once the search is running and is no longer pondering."""
        if self._analysis and self.ends_by_itself and not self.may_answer.is_set():
            soft, hard = self._times
            self.soft_deadline = time.perf_counter() + soft / 1000
            self._timer = threading.Timer(hard / 1000, self.stop)
            self._timer.daemon = True
            self._timer.start()
            self.may_answer.set()


class Engine:
    """A UCI engine, which reads commands and passes each line of its answers to `write`.

    Searches run on a second thread, and so does any command that has to wait for one. The thread that reads commands is
    thus always free for `isready`, `stop`, `ponderhit` and `quit`.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._options = {name.lower(): default for name, (default, *_) in OPTIONS.items()}
        self._analysis: Analysis | None = None
        self._variant = CHESS
        self._limits_strength = False
        self._fen: str | None = None
        self._moves: list[str] = []
        self._refused = False  # Whether the last `position` command was refused
        self._worker = ThreadPoolExecutor(1)
        self._jobs: deque[Future[None]] = deque()
        self._searches: list[SearchJob] = []

    def run(self, lines: Iterable[str]) -> None:
        """Carry out commands until `quit` or the end of the input."""
        commands: dict[str, Callable[[list[str]], object]] = {
            "uci": self._uci,
            "isready": self._isready,
            "setoption": lambda words: self._when_idle(partial(self._set_option, words)),
            "ucinewgame": lambda _: self._when_idle(lambda: self._ensure_analysis().forget()),
            "position": lambda words: self._when_idle(partial(self._position, words)),
            "go": self._go,
            "stop": lambda _: self._stop(),
            "ponderhit": lambda _: self._ponderhit(),
            "debug": lambda _: None,
            "register": lambda _: None,
        }
        try:
            for line in lines:
                if len(line) > MAX_LINE:
                    if "position" in line:
                        self._when_idle(self._refuse_position)
                    self._send(f"info string the line is over the limit of {MAX_LINE:,} characters")
                    continue
                # The protocol has an engine skip the words that it does not know.
                words = line.removeprefix("\ufeff").split()
                start = next((n for n, word in enumerate(words) if word in commands or word == "quit"), None)
                if start is not None and words[start] == "quit":
                    return
                with self._reporting_errors():
                    if start is not None:
                        commands[words[start]](words[start + 1 :])
                    elif words:
                        raise RogueboardError(f"there is no command called {words[0][:40]}")
            self._stop_endless_searches()
            self._wait()  # A script that pipes commands in still wants its last answer.
        finally:
            self._stop()

    def _send(self, line: str) -> None:
        """Write a line to the GUI, under the lock that keeps threads from interleaving."""
        with self._writing:
            self._write(line)

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        """Return a context that sends any RogueboardError as an `info string`."""
        try:
            yield
        except RogueboardError as error:
            self._send(f"info string {' '.join(printable(str(error)).split())}")

    # Ordering commands and searches

    def _is_searching(self) -> bool:
        """Return whether a search is running or waiting. If none is, all earlier commands have been carried out."""
        self._searches = [search for search in self._searches if not search.is_over]
        if not self._searches:
            self._wait()
        return bool(self._searches)

    def _when_idle(self, command: Callable[[], None]) -> None:
        """Carry the command out now, or else after the searches that came before it."""
        self._stop_endless_searches()
        if self._is_searching():
            self._queue(command)
        else:
            command()

    def _queue(self, command: Callable[[], None]) -> None:
        """Run the command on the search thread, after those that are queued already."""
        self._jobs.append(self._worker.submit(self._reporting_errors()(command)))

    def _wait(self) -> None:
        """Wait for every queued command."""
        while self._jobs:
            self._jobs.popleft().result()

    def _stop_endless_searches(self) -> None:
        """Stop the infinite and pondering searches, which a later command would wait for in vain."""
        for search in self._searches:
            if not search.ends_by_itself:
                search.stop()

    def _stop(self) -> None:
        """Stop every search, and wait for their answers."""
        for search in self._searches:
            search.stop()
        self._wait()

    def _ponderhit(self) -> None:
        """Handle UCI's `ponderhit` by passing it to every search."""
        for search in self._searches:
            search.ponderhit()

    # The commands

    def _uci(self, words: list[str]) -> None:
        """Carry out `uci` by sending the engine's name and options."""
        self._send(f"id name Rogueboard {files.version()}")
        self._send("id author the Rogueboard project")
        for name, (default, minimum, maximum) in OPTIONS.items():
            self._send(f"option name {name} type spin default {default} min {minimum} max {maximum}")
        self._send("option name Clear Hash type button")
        self._send("option name Ponder type check default false")
        self._send("option name UCI_Chess960 type check default false")
        self._send("option name UCI_LimitStrength type check default false")
        self._send("uciok")

    def _isready(self, words: list[str]) -> None:
        """Carry out `isready`, which is answered at once during a search."""
        if not self._is_searching():
            analysis = self._ensure_analysis()  # Any compiling happens here, and not on the first move's clock.
            if self._limits_strength:
                analysis.rated_world()
        self._send("readyok")

    def _set_option(self, words: list[str]) -> None:
        """Carry out `setoption`. Raises RogueboardError."""
        name, _, value = " ".join(words[1:]).lower().partition(" value ")
        if name == "clear hash":
            self._ensure_analysis().forget()
        elif name == "uci_chess960":
            self._set_variant(CHESS960 if _boolean("UCI_Chess960", value) else CHESS)
        elif name == "uci_limitstrength":
            self._limits_strength = _boolean("UCI_LimitStrength", value)
        elif known := next((known for known in OPTIONS if known.lower() == name), None):
            _, minimum, maximum = OPTIONS[known]
            if not minimum <= (number := _number(known, value)) <= maximum:
                raise RogueboardError(
                    f"{known} is from {minimum} to {maximum}" if minimum < maximum else f"{known} can only be {maximum}"
                )
            self._options[name] = number
            if name == "hash":
                self._analysis = None
        elif name != "ponder":
            raise RogueboardError(f"there is no option called {name[:40]}")

    def _set_variant(self, variant: str) -> None:
        """Play that variant from the usual start, since the moves so far may be written otherwise in it."""
        if variant != self._variant:
            self._variant, self._analysis, self._fen, self._moves = variant, None, None, []

    def _ensure_analysis(self) -> Analysis:
        """Return the analysis of the present position, creating it if need be, which may compile."""
        if self._analysis is None:
            self._analysis = self._open(self._fen)
            for move in self._moves:
                self._analysis.play(move)
        return self._analysis

    def _open(self, fen: str | None) -> Analysis:
        """Return a new analysis of the FEN, with a transposition table of the size of the Hash option."""
        return Analysis(fen, (self._options["hash"] << 20) // TTEntry.dtype_.itemsize, variant=self._variant)

    def _refuse_position(self) -> None:
        """Record that the last position was refused."""
        self._refused = True

    def _position(self, words: list[str]) -> None:
        """Carry out `position`. If the moves extend the last ones, only the new ones are played."""
        analysis, self._refused = self._ensure_analysis(), True
        cut = words.index("moves") if "moves" in words else len(words)
        if words[:1] not in (["startpos"], ["fen"]):
            raise RogueboardError("position needs startpos or fen")
        fen = " ".join(words[1:cut]) if words[0] == "fen" else None
        moves = words[cut + 1 :]
        if fen != self._fen:
            analysis = self._analysis = self._open(fen)
            self._fen, self._moves = fen, []
        elif moves[: len(self._moves)] != self._moves:
            analysis.restart()
            self._moves = []
        for move in moves[len(self._moves) :]:
            analysis.play(move)
            self._moves.append(move)
        self._refused = False

    def _go(self, words: list[str]) -> None:
        """Carry out `go` by queueing a search."""
        try:
            search = SearchJob(Limits.read(words))
        except RogueboardError as error:
            self._when_idle(partial(self._refuse_search, error))
            return
        self._stop_endless_searches()
        if not self._is_searching():
            self._ensure_analysis()  # Ctrl-C is heard on this thread alone, and compiling may take long.
            if self._refused:
                self._refuse_search(RogueboardError(_NO_POSITION))
        self._searches.append(search)
        self._queue(partial(self._search, search))

    def _refuse_search(self, error: RogueboardError) -> None:
        """Answer `go` with the null move, and raise the error."""
        self._send(f"bestmove {NULL_MOVE}")  # A GUI waits for this, whatever went wrong.
        raise error

    def _search(self, search: SearchJob) -> None:
        """Run one search on the search thread, and send its answer."""
        try:
            if self._refused:
                self._refuse_search(RogueboardError(_NO_POSITION))
            work = self._perft if "perft" in search.limits.numbers else self._best_move
            with search.running(analysis := self._ensure_analysis(), self._options["move overhead"]):
                answer = work(analysis, search)
        finally:
            search.is_over = True  # Before the answer, since the GUI may send its next command at once
        self._send(answer)

    def _perft(self, analysis: Analysis, search: SearchJob) -> str:
        """Run `go perft`, and return its output."""
        counts = analysis.perft(search.limits.numbers["perft"])
        lines = [*(f"{move}: {count}" for move, count in counts.items()), "", f"Nodes searched: {sum(counts.values())}"]
        return "info string the count was stopped" if analysis.halted else "\n".join(lines)

    def _best_move(self, analysis: Analysis, search: SearchJob) -> str:
        """Search by iterative deepening, reporting each depth, and return the `bestmove` line.

        With UCI_LimitStrength, it draws a rated bot's move instead.
        """
        start, line, numbers = time.perf_counter(), [NULL_MOVE], search.limits.numbers
        if analysis.moves() and self._limits_strength:
            policy = analysis.policy(self._options["uci_elo"])
            moves = [move for move in policy if move in search.limits.moves] or list(policy)
            line = random.choices(moves, [policy[move] or _LEAST_CHANCE for move in moves])
        elif analysis.moves():
            budget = max(1, numbers.get("nodes", NO_NODE_LIMIT))
            depths = analysis.deepen(budget, search.limits.moves, self._options["multipv"], numbers.get("mate"))
            with closing(depths):
                for pv_lines in depths:
                    self._report(pv_lines, analysis.nodes, start)
                    line = pv_lines[0].line
                    deep = pv_lines[0].depth >= numbers.get("depth", NO_NODE_LIMIT)
                    if deep or time.perf_counter() > search.soft_deadline:
                        break
        else:
            self._send(f"info depth 0 score {'mate' if analysis.in_check else 'cp'} 0")
        search.may_answer.wait()
        return f"bestmove {' ponder '.join(line[:2])}"

    def _report(self, pv_lines: list[PVLine], nodes: int, start: float) -> None:
        """Send an `info` line for each principal variation."""
        seconds = max(time.perf_counter() - start, 1e-6)
        work = f"nodes {nodes} nps {int(nodes / seconds)} time {int(1000 * seconds)}"
        for rank, pv_line in enumerate(pv_lines, 1):
            depth = f"depth {pv_line.depth} seldepth {pv_line.sel_depth}"
            multipv = f" multipv {rank}" if self._options["multipv"] > 1 else ""
            score = f"cp {pv_line.centipawns}" if pv_line.mate is None else f"mate {pv_line.mate}"
            self._send(f"info {depth}{multipv} score {score} {work} pv {' '.join(pv_line.line)}")


def read_lines(stream: TextIO) -> Iterator[str]:
    """Yield the stream's lines. One that is too long is cut just past `MAX_LINE`, so that it can be refused."""
    while line := stream.readline(MAX_LINE + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_LINE)


def _boolean(name: str, text: str) -> bool:
    """Parse the value of a check option. Raises RogueboardError."""
    if text not in ("true", "false"):
        raise RogueboardError(f"{name} is true or false")
    return text == "true"


def _number(name: str, text: str) -> int:
    """Parse a whole number, clamped to ±`NO_NODE_LIMIT`. Raises RogueboardError."""
    try:
        return max(-NO_NODE_LIMIT, min(NO_NODE_LIMIT, int(text)))
    except ValueError:
        raise RogueboardError(f"{name} needs a whole number, not {text[:20]!r}") from None
