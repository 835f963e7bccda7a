"""Plays chess for any program that speaks the Universal Chess Interface."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TextIO

from rogueboard.scenarios import files
from rogueboard.scenarios.analysis import NO_BUDGET, Analysis, Finding
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.systems.ai.components import Memo
from rogueboard.systems.board.settings import printable

# Each option's default, least and most
OPTIONS = {"Hash": (16, 1, 4096), "Move Overhead": (10, 0, 5000)}
MAX_LINE = 1_000_000

_NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft")
_FLAGS = ("infinite", "ponder", "searchmoves")
_MOVES_TO_EXPECT = 28
_OVERRUN = 4  # A depth that has begun may take so many times a move's share of the clock.
_LONGEST_WAIT = 10**9  # In milliseconds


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


class Engine:
    """The thread that reads commands never searches, so `isready` and `stop` are always heard."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._options = {name.lower(): default for name, (default, *_) in OPTIONS.items()}
        self._analysis: Analysis | None = None
        self._fen: str | None = None
        self._moves: list[str] = []
        self._refused = False  # Whether the last `position` was
        self._search: threading.Thread | None = None
        self._limits, self._side = Limits(), "white"
        self._may_answer = threading.Event()
        self._timer: threading.Timer | None = None
        self._soft_deadline = float("inf")

    def run(self, lines: Iterable[str]) -> None:
        commands: dict[str, Callable[[list[str]], object]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": lambda _: self._idle().forget(),
            "position": self._position,
            "go": self._go,
            "stop": lambda _: self._stop(),
            "ponderhit": lambda _: self._start_clock() if self._search else None,
            "debug": lambda _: None,
            "register": lambda _: None,
        }
        try:
            for line in lines:
                if len(line) > MAX_LINE:
                    self._refused |= "position" in line
                    self._say(f"info string the line is over the limit of {MAX_LINE:,} characters")
                    continue
                # The protocol has an engine skip the words that it does not know.
                words = line.removeprefix("\ufeff").split()
                start = next((n for n, word in enumerate(words) if word in commands or word == "quit"), None)
                if start is not None and words[start] == "quit":
                    return
                try:
                    if start is not None:
                        commands[words[start]](words[start + 1 :])
                    elif words:
                        raise RogueboardError(f"there is no command called {words[0][:40]}")
                except RogueboardError as error:
                    self._say(f"info string {' '.join(printable(str(error)).split())}")
            self._finish()  # A script that pipes commands in still wants its last answer.
        finally:
            self._stop()

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _introduce(self, words: list[str]) -> None:
        self._say(f"id name Rogueboard {files.version()}")
        self._say("id author the Rogueboard project")
        for name, (default, least, most) in OPTIONS.items():
            self._say(f"option name {name} type spin default {default} min {least} max {most}")
        self._say("option name Clear Hash type button")
        self._say("option name Ponder type check default false")
        self._say("uciok")

    def _get_ready(self, words: list[str]) -> None:
        self._ready()  # Any compiling happens here, and not on the first move's clock.
        self._say("readyok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words[1:]).lower().partition(" value ")
        if name == "clear hash":
            self._idle().forget()
        elif known := next((known for known in OPTIONS if known.lower() == name), None):
            _, least, most = OPTIONS[known]
            if not least <= (number := _number(known, value)) <= most:
                raise RogueboardError(f"{known} is from {least} to {most}")
            self._finish()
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
        return Analysis(fen, (self._options["hash"] << 20) // Memo.dtype_.itemsize)

    def _idle(self) -> Analysis:
        self._finish()
        return self._ready()

    def _position(self, words: list[str]) -> None:
        analysis, self._refused = self._idle(), True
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
        analysis = self._idle()
        try:
            self._limits = Limits.read(words)
            if self._refused:
                raise RogueboardError("the last position was refused, so there is nothing to search")
        except RogueboardError:
            self._say("bestmove 0000")  # A GUI waits for this, whatever went wrong.
            raise
        analysis.halt(False)
        self._may_answer.clear()
        self._soft_deadline, self._side = float("inf"), analysis.to_move
        if "ponder" not in self._limits.flags:
            self._start_clock()
        self._search = threading.Thread(
            target=self._count if "perft" in self._limits.numbers else self._think,
            args=(analysis, self._limits),
            daemon=True,
        )
        self._search.start()

    def _start_clock(self) -> None:
        if self._analysis and "infinite" not in self._limits.flags and not self._may_answer.is_set():
            soft, hard = self._limits.milliseconds(self._side, self._options["move overhead"])
            self._soft_deadline = time.monotonic() + soft / 1000
            self._timer = threading.Timer(hard / 1000, self._analysis.halt)
            self._timer.daemon = True
            self._timer.start()
            self._may_answer.set()

    def _count(self, analysis: Analysis, limits: Limits) -> None:
        try:
            counts = analysis.perft(limits.numbers["perft"])
        except RogueboardError as error:
            self._say(f"info string {error}")
            return
        lines = [*(f"{move}: {count}" for move, count in counts.items()), "", f"Nodes searched: {sum(counts.values())}"]
        self._say("info string the count was stopped" if analysis.halted else "\n".join(lines))

    def _think(self, analysis: Analysis, limits: Limits) -> None:
        start, line = time.monotonic(), ["0000"]
        if analysis.moves():
            numbers, last = limits.numbers, None
            with closing(
                analysis.deepen(max(1, min(numbers.get("nodes", NO_BUDGET), NO_BUDGET)), limits.moves)
            ) as depths:
                for last in depths:
                    self._report(last, analysis.nodes, start)
                    mated = last.mate is not None and 0 < last.mate <= numbers.get("mate", 0)
                    deep = last.depth >= numbers.get("depth", 4 * numbers.get("mate", NO_BUDGET) + 4)
                    if mated or deep or time.monotonic() > self._soft_deadline:
                        break
                else:
                    last = analysis.finding(last.depth if last else 1)
                    self._report(last, analysis.nodes, start)
            line = last.line
        else:
            self._say(f"info depth 0 score {'mate' if analysis.in_check else 'cp'} 0")
        self._may_answer.wait()
        self._say(f"bestmove {' ponder '.join(line[:2])}")

    def _report(self, finding: Finding, nodes: int, start: float) -> None:
        seconds = max(time.monotonic() - start, 1e-6)
        score = f"cp {finding.centipawns}" if finding.mate is None else f"mate {finding.mate}"
        work = f"nodes {nodes} nps {int(nodes / seconds)} time {int(1000 * seconds)}"
        self._say(
            f"info depth {finding.depth} seldepth {finding.deepest} score {score} {work} pv {' '.join(finding.line)}"
        )

    def _stop(self) -> None:
        if self._search and self._analysis:
            self._analysis.halt()
            self._may_answer.set()
            self._finish()

    def _finish(self) -> None:
        """Wait for a search that will end by itself, and stop any other."""
        if self._search and not self._may_answer.is_set():
            self._stop()
        if self._search:
            self._search.join()
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        self._search = self._timer = None


def read_lines(stream: TextIO) -> Iterator[str]:
    """Of a line that is too long, only enough to tell so."""
    while line := stream.readline(MAX_LINE + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_LINE)


def _number(name: str, text: str) -> int:
    try:
        return max(-NO_BUDGET, min(NO_BUDGET, int(text)))
    except ValueError:
        raise RogueboardError(f"{name} needs a whole number, not {text[:20]!r}") from None
