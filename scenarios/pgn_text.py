"""Cuts a PGN file into games: their tags and the moves of their main lines. It knows no rules of chess."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rogueboard.scenarios import files
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.files import Name
from rogueboard.systems.board.settings import printable

MAX_BYTES = 64_000_000
MAX_PLIES = 20_000  # No game can last this long under the 75-move rule.
MAX_TAGS = 1_000
MAX_TAG_LENGTH = 10_000

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
WHITE_WINS, BLACK_WINS, DRAWN, UNFINISHED = RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

_PROPER_NAMES = {name.lower(): name for name in (*ROSTER, "FEN", "SetUp", "Variant")}
_RESULT_SPELLINGS = {result: result for result in RESULTS} | dict.fromkeys(("½-½", "½", "1/2", "0.5-0.5"), DRAWN)
_AS_TYPED = str.maketrans("–—−\u2011×♔♕♖♗♘♚♛♜♝♞", "----xKQRBNKQRBN", "♙♟")
_GLYPHS = "+-=/#!?±∓⩲⩱∞□⨀⟳→↑⇆∆"
_LONGEST_QUOTE = 40

# Every character starts a token, and a branch that scans far and then fails is followed by one that takes the same
# text or stops the reading. That keeps the time linear.
_TOKEN = re.compile(
    r"""
      (?P<skip> [\s,\ufeff\x1a]++ | ^%.*+ | ;.*+ | \$[0-9]++ | [.…]++ | e\.[ ]?p\b\.? | ep\b )
    | (?P<comment> \{ [^}]*+ \}? )
    | (?P<tag> \[ \s*+ (?P<name> [A-Za-z0-9][\w+\#=:-]*+ ) \s*+
        (?: (?: " (?P<escaped> (?: [^"\\\n]++ | \\. )*+ ) " | ["“] (?P<unescaped> .*? ) ["”] ) \s*+ \] )? )
    | (?P<result> \* | 0\.5-0\.5 )
    | (?P<number> [0-9]++ (?: [ \t]*+ [.…] )++ | [1-9][0-9]*+ (?= [\sA-Za-z] | \Z ) )
    | (?P<word> (?: (?!e\.p) [^\s,\ufeff\x1a;$.…{}()\[\]*] )++ )
    | (?P<mark> . )
    """,
    re.VERBOSE | re.MULTILINE,
)
_MOVE = re.compile(r"[A-Za-z][-A-Za-z0-9]*[0-9](=?[A-Za-z]|ep)?|[Oo0]-?[Oo0](-?[Oo0])?|--|0000")
_TAG_LINE = re.compile(r'\n\[\w++ "')


@dataclass(frozen=True, slots=True)
class RawMove:
    text: str
    line: int


@dataclass
class RawGame:
    """`number` counts from 1. A move may be any word: only playing the game shows whether it is one."""

    path: Name
    number: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    moves: list[RawMove] = field(default_factory=list)

    def fault(self, line: int, problem: str) -> FileError:
        return FileError(f"{self.path}: game {self.number}, line {line}: {problem}")


def read_games(path: Name) -> Iterator[RawGame]:
    """Raises FileError: at once if the file is not readable text, and otherwise on coming to the fault."""
    return _Reader(path, _read_text(path)).games()


def why_no_move(word: str) -> str | None:
    """None if the word has the shape of a move."""
    if len(word) <= _LONGEST_QUOTE and _MOVE.fullmatch(word):
        return None
    advice = "save the file as UTF-8" if "\ufffd" in word else "a remark belongs in {braces}"
    return f"{quoted(word)} is not a move; {advice}"


def quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def _read_text(path: Name) -> str:
    content = files.read_bytes(path, MAX_BYTES)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise FileError(f"{path}: the file is UTF-16; save it again as UTF-8")
    if b"\0" in content:
        raise FileError(f"{path}: the file is binary or UTF-16, not PGN; unpack it, or save it again as UTF-8")
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


class _Reader:
    """A game ends at its result, or where the next one plainly begins. A blank line alone ends nothing."""

    def __init__(self, path: Name, text: str) -> None:
        self.text, self.game = text, RawGame(path, 1)
        self.line = 1
        self.breaks = 0  # The line ends since the last token that was not skipped
        self.depth = 0
        self.variation_line = 0

    def games(self) -> Iterator[RawGame]:
        for token in _TOKEN.finditer(self.text):
            kind, text = token.lastgroup, token[0]
            if kind == "skip":
                self.line += (breaks := text.count("\n"))
                self.breaks += breaks
                continue
            if kind == "comment":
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
            elif not (result := _RESULT_SPELLINGS.get(word := text.translate(_AS_TYPED))):
                self._add_move(word)
            elif self.game.tags or self.game.moves or self.game.number == 1:  # Not a result that is written twice
                yield self._finish(result)
            self.line += text.count("\n")
            self.breaks = 0
        self._check_variations_closed()
        if self.game.tags or self.game.moves:
            yield self._finish()
        elif self.game.number == 1:
            raise FileError(f"{self.game.path}: there is no game in the file")

    def _fault(self, problem: str) -> FileError:
        return self.game.fault(self.line, problem)

    def _finish(self, result: str = UNFINISHED) -> RawGame:
        game, self.game = self.game, RawGame(self.game.path, self.game.number + 1)
        written = game.tags.get("Result") or result
        game.tags["Result"] = _RESULT_SPELLINGS.get(written.strip().translate(_AS_TYPED), written)
        return game

    def _check_comment(self, text: str) -> None:
        # A brace that was left open would otherwise swallow whole games, up to the end of a later one's comment.
        tag = _TAG_LINE.search(text)
        if not text.endswith("}") or (tag and "{" in text[tag.end() :]):
            raise self._fault("the comment that opens here with { is never closed")

    def _nest(self, mark: str) -> None:
        if mark == "(":
            self.variation_line = self.variation_line if self.depth else self.line
            self.depth += 1
        elif mark == ")" and self.depth:
            self.depth -= 1
        else:
            raise self._fault(f"there is a stray {mark!r}")

    def _check_variations_closed(self) -> None:
        if self.depth:
            raise self.game.fault(self.variation_line, "the variation that opens here with ( is never closed")

    def _is_next_games_tag(self, name: str) -> bool:
        tags = self.game.tags
        return bool(self.game.moves) or (name in tags and name in ("Event", next(iter(tags))))

    def _is_next_games_number(self, number: str) -> bool:
        """Whether a line starts again at White's first move."""
        plies = len(self.game.moves)
        return number == "1." and plies > 0 and self.breaks >= (1 if plies > 1 else 2)

    def _add_tag(self, token: re.Match[str]) -> None:
        name = _PROPER_NAMES.get(token["name"].lower(), token["name"])
        value = token["unescaped"] if token["escaped"] is None else token["escaped"]
        if value is None:
            raise self._fault(f'the tag {quoted(name)} is not whole; write one like [White "Tal"], on one line')
        if len(name) + len(value) > MAX_TAG_LENGTH:
            raise self._fault(f"the tag {quoted(name)} is over the limit of {MAX_TAG_LENGTH:,} characters")
        self.game.tags[name], self.game.tag_lines[name] = printable(re.sub(r'\\(["\\])', r"\1", value)), self.line
        if len(self.game.tags) > MAX_TAGS:
            raise self._fault(f"the game is over the limit of {MAX_TAGS:,} tags")

    def _add_move(self, word: str) -> None:
        game, move = self.game, "--" if word.rstrip("!?+") == "--" else word.rstrip(_GLYPHS)
        if not move:
            return
        if not game.tags and not game.moves and (problem := why_no_move(move)):
            raise self._fault(problem)  # So that prose is not counted as a game
        if len(game.moves) == MAX_PLIES:
            raise self._fault(f"the game is over the limit of {MAX_PLIES:,} plies")
        game.moves.append(RawMove(move, self.line))
