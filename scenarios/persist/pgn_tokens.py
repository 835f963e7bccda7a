"""The tokens of PGN, as programs and people spell and space them."""

import re
from functools import lru_cache

WHITE_WINS, BLACK_WINS, DRAWN, UNFINISHED = RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

_DASHES = "–—−\u2010\u2011"
# ChessBase's figurine fonts draw the pieces in the places of ¢£¤¥¦§.
_TO_ASCII = str.maketrans(f"{_DASHES}♔♕♖♗♘♚♛♜♝♞¢£¤¥¦", "-----KQRBNKQRBNKQNBR", "♙♟§")
_SPACE = r"\s,\x1a\u200b\u200e\u200f"
_IN_WORD = rf"(?!e\.p)[^{_SPACE};$.…{{}}()\[\]*]"
_DASH = rf"[ \t]*+[-{_DASHES}][ \t]*+"
_POINTS = r"(?:1/2|0[.,]5|[01½])[Ff]?"

# Every character starts a token, and a branch that scans far and then fails is followed by one that takes the same
# text or stops the reading. That keeps the time linear.
TOKEN = re.compile(
    rf"""
      (?P<skip> [{_SPACE}]++ | ^%.*+ | ;.*+ | \$[0-9]++ | [.…]++ | e\.[ ]?p\b\.? | ep\b | \[[\#%][^\[\]\n]*+\] )
    | (?P<comment> \{{ [^}}]*+ \}}? )
    | (?P<tag> \[ \s*+ (?P<name> [A-Za-z0-9][\w+\#=:-]*+ ) \s*+
        (?: (?: " (?P<escaped> (?: [^"\\\n]++ | \\. )*+ ) " | ["“„] (?P<unescaped> .*? ) ["”“] ) \s*+ \] )? )
    | (?P<castling> [Oo0] (?: {_DASH} [Oo0] ){{1,2}}+ (?! [./] [25] \b | [Ff] ) )
    | (?P<result> \* | {_POINTS} (?: {_DASH} | [ ]?:[ ]? ) {_POINTS} (?![\w/]) | (?: 1/2 | ½ ) (?![\w/]) )
    | (?P<number> [0-9]++ (?: [ \t]*+ [.…] )++ | [1-9][0-9]*+ (?= [\sA-Za-z] | \Z ) )
    | (?P<word> (?: [a-h][x:]? )? [a-h][18] (?: \( [QRBN] \) | [ ]?=?[ ]? [QRBN] (?![\w:×-]) )
        | {_IN_WORD} (?: (?! (?<=[+\#!?]) [0-9A-Za-z½] ) {_IN_WORD} )*+ )
    | (?P<mark> . )
    """,
    re.VERBOSE | re.MULTILINE,
)
# Moves that need no cleaning up, and that no text after them can change. Move 1 may begin another game.
_STANDARD = rf"[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h](?:[2-7]|[18]=[QRBN])|O-O(?:-O)?+(?![ \t]*+[-{_DASHES}])"
_PLAIN_COMMENT = r"\{[^{}\n]*+\}"
_PLAIN_NUMBER = r"(?!1\.)[1-9][0-9]*+\.++"
PLAIN_MOVE = re.compile(rf"({_STANDARD})[+#]?(?:[ ]{_PLAIN_COMMENT})?")
PLAIN_MOVES = re.compile(
    rf"(?:[ ]?(?:{_PLAIN_NUMBER}[ ]?)?(?:{_STANDARD})[+#]?(?=[ \n])(?:[ ]{_PLAIN_COMMENT})?){{1,256}}+"
)
CAST = re.compile(r"([a-z][a-z-]++)@([a-z]++[0-9]++)&?")  # A spell before a move, as in freeze@e4&Nf3
_PLAIN_MOVE = r"[A-Za-z][-A-Za-z0-9]*[0-9](=?[A-Za-z]|ep)?|[Oo0]-?[Oo0](-?[Oo0])?|[A-Za-z]?@[a-z]+[0-9]+|--|0000"
MOVE = re.compile(rf"(?:{CAST.pattern})*+(?:{_PLAIN_MOVE})|(?:{CAST.pattern})++")

# Signs such as !?, +- and ⩲. Chess fonts draw some of them in the places of letters.
_ANNOTATION_GLYPHS = re.compile(r"^(?:\W|[_²³µƒΔ])*+")
_REMARKS = ("N", "TN", "D", "RR", "ch", "mate")  # A novelty, a diagram, an editor's note, and check in words
_NULL_MOVES = ("--", "<>", "@@@@")
_NOVELTY = re.compile(r"([KQRBN].*[0-9]|[a-z].*(?<![0-9])[2-7]|.*=[QRBN])T?N")  # Not a8N, which promotes
_PROMOTION = re.compile(r"(?<=[0-9])[(/](?=[QRBN]$)")
_FORFEITS = {WHITE_WINS: ("+/-", "+-", "+--", "+:-"), BLACK_WINS: ("-/+", "-+", "--+", "-:+")}


@lru_cache(4096)
def is_remark(word: str) -> bool:
    """Return whether the word is one of the abbreviations that annotators put after a move."""
    return _strip_glyphs(word) in _REMARKS


@lru_cache(4096)
def strip_annotations(word: str) -> str:
    """Return the word in ordinary letters, without its annotations. Signs alone leave nothing."""
    word = "".join(word.translate(_TO_ASCII).split())
    if word.rstrip("!?+") in _NULL_MOVES:
        return "--"
    move = re.sub("[×:]", "x", _strip_glyphs(word))
    novelty = _NOVELTY.fullmatch(move)
    return novelty[1] if novelty else _PROMOTION.sub("=", move)


def _strip_glyphs(word: str) -> str:
    """Return the word without the annotation signs at its end."""
    return _ANNOTATION_GLYPHS.sub("", word[::-1])[::-1]  # Backwards, since a search for a suffix takes quadratic time


def normalize_result(text: str) -> str:
    """Return a score in PGN's spelling. One that PGN has no word for, such as a forfeit's, stays as it is."""
    score = re.sub(f"[:{_DASHES}]", "-", re.sub(r"½|0[.,]5|=", "1/2", "".join(text.split())))
    score = DRAWN if score == "1/2" else score
    return score if score in RESULTS else text


def standard_result(recorded: str) -> str:
    """Return the nearest of PGN's four results. A game won by forfeit is won, and a double forfeit has no result."""
    score = normalize_result(re.sub(r"(?i)[\s()]|forfeit|f", "", recorded))
    if score in RESULTS:
        return score
    return next((result for result, spellings in _FORFEITS.items() if score in spellings), UNFINISHED)
