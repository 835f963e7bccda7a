"""Plays chess for any program that speaks the Universal Chess Interface."""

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
from rogueboard.systems.ai.components import TTEntry
from rogueboard.systems.board.settings import printable

# Each option's default, least and most
OPTIONS = {"Hash": (16, 1, 4096), "Threads": (1, 1, 1), "MultiPV": (1, 1, 256), "Move Overhead": (10, 0, 5000)}
MAX_LINE = 1_000_000

_NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft")
_FLAGS = ("infinite", "ponder", "searchmoves")
_MOVES_TO_EXPECT = 28
_OVERRUN = 4  # A depth that has begun may take so many times a move's share of the clock.
_LONGEST_WAIT = 10**9  # In milliseconds
_NO_POSITION = "the last position was refused, so there is nothing to search"


@dataclass
class Limits:
    """What `go` asked for."""

    numbers: dict[str, int] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    moves: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, words: list[str]) -> "Limits":
        limits, coming = cls(), iter(words)
        for word in coming:
            if word in _NUMBERS:
                limits.numbers[word] = _number(word, next(coming, ""))
            elif word in _FLAGS:
                limits.flags.add(word)
            elif "searchmoves" in limits.flags:
                limits.moves.append(word)
        if limits.numbers.keys() <= {"winc", "binc", "movestogo"} and "ponder" not in limits.flags:
            limits.flags.add("infinite")
        return limits

    def milliseconds(self, side: str, overhead: int) -> tuple[float, float]:
        """After the first no new depth begins, and at the second the search stops."""
        soft = hard = float(self.numbers.get("movetime", _LONGEST_WAIT))
        # Given only the other side's clock, it keeps to that.
        clocks = [self.numbers[name] for name in (f"{side[0]}time", "wtime", "btime") if name in self.numbers]
        for clock in clocks[:1]:
            left, moves = clock - overhead, max(1, self.numbers.get("movestogo") or _MOVES_TO_EXPECT)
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
        return not (self._pondering or "infinite" in self.limits.flags)

    @contextmanager
    def running(self, analysis: Analysis, overhead: int) -> Iterator[None]:
        """Within this block, `stop` and the clock halt the analysis."""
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
        with self._lock:
            self._pondering = False
            self._start_clock()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if self._analysis:
                self._analysis.halt()
            self.may_answer.set()

    def _start_clock(self) -> None:
        if self._analysis and self.ends_by_itself and not self.may_answer.is_set():
            soft, hard = self._times
            self.soft_deadline = time.perf_counter() + soft / 1000
            self._timer = threading.Timer(hard / 1000, self.stop)
            self._timer.daemon = True
            self._timer.start()
            self.may_answer.set()


class Engine:
    """Searches run on a second thread, and so does any command that has to wait for one.

    The thread that reads commands is thus always free to hear `isready`, `stop`, `ponderhit` and `quit`.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._options = {name.lower(): default for name, (default, *_) in OPTIONS.items()}
        self._analysis: Analysis | None = None
        self._fen: str | None = None
        self._moves: list[str] = []
        self._refused = False  # Whether the last `position` was
        self._worker = ThreadPoolExecutor(1)
        self._jobs: deque[Future[None]] = deque()
        self._searches: list[SearchJob] = []

    def run(self, lines: Iterable[str]) -> None:
        commands: dict[str, Callable[[list[str]], object]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": lambda words: self._when_idle(partial(self._set_option, words)),
            "ucinewgame": lambda _: self._when_idle(lambda: self._ready().forget()),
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
                    self._say(f"info string the line is over the limit of {MAX_LINE:,} characters")
                    continue
                # The protocol has an engine skip the words that it does not know.
                words = line.removeprefix("\ufeff").split()
                start = next((n for n, word in enumerate(words) if word in commands or word == "quit"), None)
                if start is not None and words[start] == "quit":
                    return
                with self._telling_errors():
                    if start is not None:
                        commands[words[start]](words[start + 1 :])
                    elif words:
                        raise RogueboardError(f"there is no command called {words[0][:40]}")
            self._stop_endless_searches()
            self._wait()  # A script that pipes commands in still wants its last answer.
        finally:
            self._stop()

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except RogueboardError as error:
            self._say(f"info string {' '.join(printable(str(error)).split())}")

    # Taking turns with the searches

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
        self._jobs.append(self._worker.submit(self._telling_errors()(command)))

    def _wait(self) -> None:
        while self._jobs:
            self._jobs.popleft().result()

    def _stop_endless_searches(self) -> None:
        for search in self._searches:
            if not search.ends_by_itself:
                search.stop()

    def _stop(self) -> None:
        for search in self._searches:
            search.stop()
        self._wait()

    def _ponderhit(self) -> None:
        for search in self._searches:
            search.ponderhit()

    # The commands

    def _introduce(self, words: list[str]) -> None:
        self._say(f"id name Rogueboard {files.version()}")
        self._say("id author the Rogueboard project")
        for name, (default, least, most) in OPTIONS.items():
            self._say(f"option name {name} type spin default {default} min {least} max {most}")
        self._say("option name Clear Hash type button")
        self._say("option name Ponder type check default false")
        self._say("uciok")

    def _get_ready(self, words: list[str]) -> None:
        if not self._is_searching():
            self._ready()  # Any compiling happens here, and not on the first move's clock.
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words[1:]).lower().partition(" value ")
        if name == "clear hash":
            self._ready().forget()
        elif known := next((known for known in OPTIONS if known.lower() == name), None):
            _, least, most = OPTIONS[known]
            if not least <= (number := _number(known, value)) <= most:
                raise RogueboardError(
                    f"{known} is from {least} to {most}" if least < most else f"{known} can only be {most}"
                )
            self._options[name] = number
            if name == "hash":
                self._analysis = None
        elif name != "ponder":
            raise RogueboardError(f"there is no option called {name[:40]}")

    def _ready(self) -> Analysis:
        if self._analysis is None:
            self._analysis = self._open(self._fen)
            for move in self._moves:
                self._analysis.play(move)
        return self._analysis

    def _open(self, fen: str | None) -> Analysis:
        return Analysis(fen, (self._options["hash"] << 20) // TTEntry.dtype_.itemsize)

    def _refuse_position(self) -> None:
        self._refused = True

    def _position(self, words: list[str]) -> None:
        analysis, self._refused = self._ready(), True
        cut = words.index("moves") if "moves" in words else len(words)
        if words[:1] not in (["startpos"], ["fen"]):
            raise RogueboardError("position needs startpos or fen")
        fen, moves = " ".join(words[1:cut]) if words[0] == "fen" else None, words[cut + 1 :]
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
        try:
            search = SearchJob(Limits.read(words))
        except RogueboardError as error:
            self._when_idle(partial(self._decline, error))
            return
        self._stop_endless_searches()
        if not self._is_searching():
            self._ready()  # Ctrl-C is heard on this thread alone, and compiling may take long.
            if self._refused:
                self._decline(RogueboardError(_NO_POSITION))
        self._searches.append(search)
        self._queue(partial(self._search, search))

    def _decline(self, error: RogueboardError) -> None:
        self._say(f"bestmove {NULL_MOVE}")  # A GUI waits for this, whatever went wrong.
        raise error

    def _search(self, search: SearchJob) -> None:
        try:
            if self._refused:
                self._decline(RogueboardError(_NO_POSITION))
            work = self._count if "perft" in search.limits.numbers else self._think
            with search.running(analysis := self._ready(), self._options["move overhead"]):
                answer = work(analysis, search)
        finally:
            search.is_over = True  # Before the answer, since the GUI may send its next command at once
        self._say(answer)

    def _count(self, analysis: Analysis, search: SearchJob) -> str:
        counts = analysis.perft(search.limits.numbers["perft"])
        lines = [*(f"{move}: {count}" for move, count in counts.items()), "", f"Nodes searched: {sum(counts.values())}"]
        return "info string the count was stopped" if analysis.halted else "\n".join(lines)

    def _think(self, analysis: Analysis, search: SearchJob) -> str:
        start, line, numbers = time.perf_counter(), [NULL_MOVE], search.limits.numbers
        if analysis.moves():
            budget = max(1, numbers.get("nodes", NO_NODE_LIMIT))
            depths = analysis.deepen(budget, search.limits.moves, self._options["multipv"], numbers.get("mate"))
            with closing(depths):
                for findings in depths:
                    self._report(findings, analysis.nodes, start)
                    line = findings[0].line
                    deep = findings[0].depth >= numbers.get("depth", NO_NODE_LIMIT)
                    if deep or time.perf_counter() > search.soft_deadline:
                        break
        else:
            self._say(f"info depth 0 score {'mate' if analysis.in_check else 'cp'} 0")
        search.may_answer.wait()
        return f"bestmove {' ponder '.join(line[:2])}"

    def _report(self, findings: list[PVLine], nodes: int, start: float) -> None:
        seconds = max(time.perf_counter() - start, 1e-6)
        work = f"nodes {nodes} nps {int(nodes / seconds)} time {int(1000 * seconds)}"
        for rank, finding in enumerate(findings, 1):
            depth = f"depth {finding.depth} seldepth {finding.sel_depth}"
            multipv = f" multipv {rank}" if self._options["multipv"] > 1 else ""
            score = f"cp {finding.centipawns}" if finding.mate is None else f"mate {finding.mate}"
            self._say(f"info {depth}{multipv} score {score} {work} pv {' '.join(finding.line)}")


def read_lines(stream: TextIO) -> Iterator[str]:
    """Of a line that is too long, only enough to tell so."""
    while line := stream.readline(MAX_LINE + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_LINE)


def _number(name: str, text: str) -> int:
    try:
        return max(-NO_NODE_LIMIT, min(NO_NODE_LIMIT, int(text)))
    except ValueError:
        raise RogueboardError(f"{name} needs a whole number, not {text[:20]!r}") from None
