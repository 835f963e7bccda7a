"""Parses a PGN file into games: their tags and the moves of their main lines. It knows no rules of chess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.encoding import NOT_TEXT, decode
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.persist.pgn_tokens import (
    MOVE,
    PLAIN_MOVE,
    PLAIN_MOVES,
    RESULTS,
    TOKEN,
    UNFINISHED,
    is_remark,
    normalize_result,
    strip_annotations,
)
from rogueboard.systems.board.settings import printable

MAX_BYTES = 64_000_000
MAX_PLIES = 20_000  # No game can last this long under the 75-move rule.
MAX_TAGS = 1_000
MAX_TAG_LENGTH = 10_000

SEVEN_TAG_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
KNOWN_TAGS = (*SEVEN_TAG_ROSTER, "FEN", "SetUp", "Variant")

_PROPER_NAMES = {name.lower(): name for name in KNOWN_TAGS}
_MAX_QUOTE_LENGTH = 40
_BEFORE_A_GAME = re.compile(rb'\n(?=(?:\xef\xbb\xbf)?\[Event ")')
_TAG_LINE = re.compile(r'\n\[\w++ "')
_LINE_END = re.compile(r"$|[\[{]", re.MULTILINE)
_NUMBERED_MOVE = re.compile(r"[0-9][. ]++(?:[KQRBN]?[a-h]?x?[a-h][1-8]|O-O)\b")
_END_OF_GAME = re.compile(r"(?:\s++|\{[^{}]*+\}|^%.*+|;.*+)*+(?:\[\s*+\w|\x1a|\Z)", re.MULTILINE)


class RawMove(NamedTuple):
    """A move as the file writes it, without annotations, and the number of its line."""

    text: str
    line: int


@dataclass
class RawGame:
    """A parsed game that has not been played.

    `number` counts from 1. A move may be any word: only playing the game shows whether it is one.
    """

    path: StrPath
    number: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    moves: list[RawMove] = field(default_factory=list)

    @property
    def has_begun(self) -> bool:
        """Whether a tag or a move has been read."""
        return bool(self.tags or self.moves)

    def fault(self, line: int, problem: str) -> FileError:
        """Return an error that names the file, this game and the line."""
        return FileError(f"{self.path}: game {self.number}, line {line}: {problem}")


def read_games(path: StrPath) -> Iterator[RawGame]:
    """Return an iterator over the file's games.

    Raises FileError: at once if the file is not readable text, and otherwise on reaching the fault.
    """
    return _Parser(path, _read_text(path)).games()


def why_no_move(word: str) -> str | None:
    """Return why the word cannot be a move, or None if it has the shape of one."""
    if len(word) <= _MAX_QUOTE_LENGTH and MOVE.fullmatch(word):
        return None
    return f"{quoted(word)} is not a move; a remark belongs in {{braces}}"


def quoted(text: str) -> str:
    """Return the text in quotes for a message, shortened if it is long."""
    return repr(text if len(text) <= _MAX_QUOTE_LENGTH else f"{text[:_MAX_QUOTE_LENGTH]}…")


def _read_text(path: StrPath) -> str:
    """Return the file's text, with plain line ends and no byte-order marks. Raises FileError."""
    # Game by game, since a collection is often joined from files in different encodings.
    text = "\n".join(map(decode, _BEFORE_A_GAME.split(files.read_bytes(path, MAX_BYTES))))
    if "\0" in text:
        raise FileError(f"{path}: {NOT_TEXT}")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


class _Parser:
    """Splits PGN text into games.

    A game ends at its result, or where the next one plainly begins. A blank line alone ends nothing.
    """

    def __init__(self, path: StrPath, text: str) -> None:
        self.text, self.game = text, RawGame(path, 1)
        self.line = 1
        self.breaks = 0  # The line ends since the last token that was not skipped
        self.depth = 0  # The number of open variations
        self.variation_line = 0
        self.move_due = False  # Whether a move's number has been read, and not yet its move

    def games(self) -> Iterator[RawGame]:
        """Yield each game as soon as its end has been read. Raises FileError."""
        end = 0
        while token := TOKEN.match(self.text, end):
            kind, text, end = token.lastgroup, token[0], token.end()
            if kind == "skip":
                breaks = text.count("\n")
                self.line += breaks
                self.breaks += breaks
                continue
            if kind in ("number", "word") and (run_end := self._add_plain_moves(token.start())):
                end = run_end
            elif kind == "comment":
                self._check_comment(text)
            elif kind == "mark":
                self._nest(text)
            elif kind == "tag":
                self._check_variations_closed()
                if self._is_next_games_tag(token["name"]):
                    yield self._finish()
                self._add_tag(token)
            elif self.depth:
                pass
            elif kind == "number":
                if self._is_next_games_number(text):
                    yield self._finish()
                self.move_due = True
            elif result := self._result_at(token):
                end = token.start() + len(result)
                if self.game.has_begun or self.game.number == 1:  # Not a result that is written twice
                    yield self._finish(result)
            elif not self.game.has_begun and (move := strip_annotations(text)) and (problem := why_no_move(move)):
                end = self._end_of_prose(token, problem)
            else:
                self._add_word(text)
            self.line += self.text.count("\n", token.start(), end)
            self.breaks = 0
        self._check_variations_closed()
        if self.game.has_begun:
            yield self._finish()

    def _add_plain_moves(self, start: int) -> int:
        """Add any standard moves that come next on the line, as their tokens would, and return their end, or 0."""
        game = self.game
        is_plain = not self.depth and game.has_begun and game.tags.get("Result", UNFINISHED) in RESULTS
        if not (is_plain and (run := PLAIN_MOVES.match(self.text, start))):
            return 0
        moves = PLAIN_MOVE.findall(run[0])
        if len(game.moves) + len(moves) > MAX_PLIES:
            raise self._fault(f"the game is over the limit of {MAX_PLIES:,} plies")
        game.moves += [RawMove(move, self.line) for move in moves]
        self.move_due = False
        return run.end()

    def _fault(self, problem: str) -> FileError:
        """Return the error for a problem on the current line."""
        return self.game.fault(self.line, problem)

    def _finish(self, result: str = UNFINISHED) -> RawGame:
        """Return the present game with its Result tag filled in, and start the next."""
        game = self.game
        self.game, self.move_due = RawGame(game.path, game.number + 1), False
        tagged = game.tags.get("Result", "").strip()
        game.tags["Result"] = normalize_result(result if tagged in ("", "?", UNFINISHED) else tagged)
        return game

    def _result_at(self, token: re.Match[str]) -> str | None:
        """Return the game's result, as written, if it starts at the token.

        Forfeits are spelled like castling (0-0), a null move (--) or an evaluation (+/-). Such a word is the result
        where it repeats the Result tag as the last of the game, or where no move could stand.
        """
        if token.lastgroup == "result":
            return token[0]
        game, start = self.game, token.start()
        tagged = game.tags.get("Result", "").strip()
        at_start = not game.moves and "FEN" not in game.tags
        if self.move_due and not at_start:
            return None
        if tagged and self.text.startswith(tagged, start) and _END_OF_GAME.match(self.text, start + len(tagged)):
            return tagged
        return token[0] if at_start and strip_annotations(token[0]) == "0-0" else None

    def _end_of_prose(self, token: re.Match[str], problem: str) -> int:
        """Return where text outside the games ends: a note after a result, or a heading above a game's tags."""
        start = token.start()
        if self.game.number > 1 and not self.breaks:
            end = _LINE_END.search(self.text, start)
        else:
            end = _TAG_LINE.search(self.text, start)
        if not end or _NUMBERED_MOVE.search(self.text, start, end.start()):
            raise self._fault(problem)
        return end.start()

    def _check_comment(self, text: str) -> None:
        """Raise FileError if a comment's brace is never closed."""
        # A brace that was left open would otherwise swallow whole games, up to the end of a later one's comment.
        tag = _TAG_LINE.search(text)
        if not text.endswith("}") or (tag and "{" in text[tag.end() :]):
            raise self._fault("the comment that opens here with { is never closed")

    def _nest(self, mark: str) -> None:
        """Open or close a variation. Raises FileError for any other mark."""
        if mark == "(":
            if not self.depth:
                self.variation_line = self.line
            self.depth += 1
        elif mark == ")" and self.depth:
            self.depth -= 1
        else:
            raise self._fault(f"there is a stray {mark!r}")

    def _check_variations_closed(self) -> None:
        """Raise an error if a variation is still open."""
        if self.depth:
            raise self.game.fault(self.variation_line, "the variation that opens here with ( is never closed")

    def _is_next_games_tag(self, name: str) -> bool:
        """Return whether the tag begins another game: it follows moves, or repeats Event or the first tag."""
        tags = self.game.tags
        return bool(self.game.moves) or (name in tags and name in ("Event", next(iter(tags))))

    def _is_next_games_number(self, number: str) -> bool:
        """Return whether the move number begins another game, by starting a line with White's first move again."""
        plies = len(self.game.moves)
        return number == "1." and plies > 0 and self.breaks >= (1 if plies > 1 else 2)

    def _add_tag(self, token: re.Match[str]) -> None:
        """Add a tag to the game. Raises FileError if it is malformed or over a limit."""
        name = _PROPER_NAMES.get(token["name"].lower(), token["name"])
        value = token["unescaped"] if token["escaped"] is None else token["escaped"]
        if value is None:
            raise self._fault(f'the tag {quoted(name)} is not whole; write one like [White "Tal"], on one line')
        if len(name) + len(value) > MAX_TAG_LENGTH:
            raise self._fault(f"the tag {quoted(name)} is over the limit of {MAX_TAG_LENGTH:,} characters")
        if "\\" in value:
            value = re.sub(r'\\(["\\])', r"\1", value)
        self.game.tags[name], self.game.tag_lines[name] = printable(value), self.line
        if len(self.game.tags) > MAX_TAGS:
            raise self._fault(f"the game is over the limit of {MAX_TAGS:,} tags")

    def _add_word(self, word: str) -> None:
        """Add a move, unless the word only annotates one. Straight after a move's number, N is no novelty."""
        game, move = self.game, strip_annotations(word)
        if not move or (game.moves and not self.move_due and is_remark(word)):
            return
        if len(game.moves) == MAX_PLIES:
            raise self._fault(f"the game is over the limit of {MAX_PLIES:,} plies")
        game.moves.append(RawMove(move, self.line))
        self.move_due = False
