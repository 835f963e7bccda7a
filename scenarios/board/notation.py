"""Reads and writes actions and positions in chess notation: coordinates, SAN and FEN."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import digits

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.extract import read_castling, read_side
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.mods.install import installed_mods
from rogueboard.scenarios.mods.notation import typed_form, why_not_offered
from rogueboard.scenarios.mods.shown_state import read_variant_fields
from rogueboard.scenarios.text import illegal_cast, illegal_move
from rogueboard.scenarios.text.illegal_move import RulesQuery
from rogueboard.scenarios.text.messages import prompt_line
from rogueboard.scenarios.view import Scene
from rogueboard.systems.board import actions
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    PAWN,
    SIDES,
    Board,
    CastlingHome,
    CastlingRight,
    EnPassant,
    GameState,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.geometry import TILE_PATTERN, file_name, tile_xy
from rogueboard.systems.chess.events import KING_TAKEN

_MOVE = re.compile(r"(.*[0-9])\s*=?([a-z])?", re.IGNORECASE)
_COORDINATES = re.compile(rf"({TILE_PATTERN})[-x]?({TILE_PATTERN})")
_CASTLING = re.compile(r"[Oo0]-?[Oo0](-?[Oo0])?")
FOUGHT_PREFIX = "fought:"
TIME_FORFEIT = "time-forfeit"

_MAX_MOVE_LENGTH = 60
_FILES_BEFORE_X = 23
_SIDEWAYS = ("red", "blue")  # The sides whose pawns move along ranks
_NULL_MOVES = ("pass", "--", "z0", "0000")


@dataclass(frozen=True, slots=True)
class Action:
    """One legal choice. `str` gives the text that `Game.play` takes. A pass or a resignation has no tiles.

    `spell` is an ability's key, teleport, or summon. A summons has a `character`, and no source.
    `mod_action` is the key of an action that a mod adds, such as a drop, which may name a kind of `piece`.
    A duel ends with the action auto, or with one that has the `buttons` that it was fought with.
    """

    source: str | None
    target: str | None
    promotion: str | None
    code: int = field(repr=False, compare=False)
    spell: str | None = None
    character: str | None = None
    buttons: str | None = field(default=None, repr=False)
    letter: str = field(default="", repr=False, compare=False)  # The capital of `promotion`, or of `piece`
    mod_action: str | None = None
    piece: str | None = None
    notation: str = field(default="", repr=False, compare=False)  # Of a mod's action

    @property
    def resigns(self) -> bool:
        """Whether this action is a resignation, or a loss on time."""
        return actions.verb_of(self.code) == actions.VERB_RESIGN

    @property
    def is_time_forfeit(self) -> bool:
        """Whether this action ends the game because the clock has run out."""
        return self.code in (LOSS_ON_TIME.code, DRAW_ON_TIME.code)

    @property
    def passes(self) -> bool:
        """Whether this action is a pass."""
        return self.code == actions.PASS

    @property
    def ends_duel(self) -> bool:
        """Whether this action settles a pending duel."""
        return actions.verb_of(self.code) == actions.VERB_CHANCE

    def __str__(self) -> str:
        """Return the action in its text notation, such as "e2e4" or "pass"."""
        if self.ends_duel:
            return FOUGHT_PREFIX + self.buttons if self.buttons else "auto"
        if self.mod_action:
            return self.notation.format(piece=self.letter, source=self.source, target=self.target)
        if self.spell:
            return ":".join(filter(None, (self.source, self.spell, self.character, self.target)))
        if self.source:
            return f"{self.source}{self.target}{self.letter.lower()}"
        if self.is_time_forfeit:
            return TIME_FORFEIT
        return "resign" if self.resigns else "pass"


PASS = Action(None, None, None, actions.encode_action(actions.VERB_PASS, 0, 0, 0))
RESIGN = Action(None, None, None, actions.encode_action(actions.VERB_RESIGN, 0, 0, 0))
LOSS_ON_TIME = Action(None, None, None, actions.encode_action(actions.VERB_RESIGN, 0, 1, 0))
DRAW_ON_TIME = Action(None, None, None, actions.encode_action(actions.VERB_RESIGN, 0, 2, 0))
AUTO = Action(None, None, None, actions.CHANCE_ROLL)


def decode_action(code: int, builder: BoardBuilder) -> Action:
    """Return the `Action` for an action code of the rules."""
    if code == actions.CHANCE_ROLL:
        return AUTO
    names, verb, detail = builder.geometry.names, actions.verb_of(code), actions.detail_of(code)
    source, target = names.get(actions.source_of(code)), names.get(actions.target_of(code))
    if verb == actions.VERB_MOD:
        added = installed_mods(builder).actions[detail]
        piece = builder.piece_kinds[actions.promotion_of(code)]
        name, letter = (piece.name, piece.letter) if "{piece}" in added.notation else (None, "")
        return Action(
            source, target, None, code, letter=letter, mod_action=added.key, piece=name, notation=added.notation
        )
    if verb == actions.VERB_SUMMON:
        return Action(source, target, None, code, "summon", builder.characters[detail])
    if verb >= actions.VERB_CAST:
        return Action(
            source, target, None, code, "teleport" if verb == actions.VERB_TELEPORT else builder.spells[detail]
        )
    if not actions.promotion_of(code):
        return Action(source, target, None, code)
    kind = builder.piece_kinds[actions.promotion_of(code)]
    return Action(source, target, kind.name, code, letter=kind.letter)


def parse_action(
    text: str, legal: Sequence[Action], scene: Scene, rules: RulesQuery, strict: bool = False
) -> list[Action]:
    """Return the legal action that the text names, or all its promotions if it leaves the piece out.

    If `strict`, as for a file, a capital is always a piece and a small letter a file. Raises IllegalAction, with the
    reason.
    """
    if len(text) > _MAX_MOVE_LENGTH:
        raise IllegalAction(f"{text[:_MAX_MOVE_LENGTH]}… is too long to be a move")
    if scene.stage.actions and (added := _match_mod_action(text, legal, scene)):
        return added
    if ":" in text or (scene.stage.abilities and _hyphenated(text) in (*scene.stage.abilities, "teleport", "summon")):
        return [_match_spell(text, legal, scene, rules)]
    legal = [action for action in legal if not (action.spell or action.mod_action)]
    text = re.sub(r"\s*e\.?p\.?$", "", text.strip().rstrip("+#!?")).rstrip("+#")
    if (question := scene.status.question) and (question.kind != "bite" or text.lower() in _NULL_MOVES):
        passes = [action for action in legal if action.passes and text.lower() in _NULL_MOVES]
        return _require(passes, f"{text}: {prompt_line(scene.status)}")
    if text.lower() in _NULL_MOVES:
        usual = "not pass" if scene.stage.is_chess else "pass only when you have no move"
        when = "not pass in check" if scene.status.check else usual
        return _require([a for a in legal if a.passes], f"{text}: you may {when}")
    if castling := _CASTLING.fullmatch(text):
        if found := _castles(legal, bool(castling[1]), scene):
            return found
        raise IllegalAction(f"{text}: {illegal_move.why_not_castle(bool(castling[1]), scene, rules)}")
    if not (typed := _MOVE.fullmatch(text)):
        raise IllegalAction(f"{text!r} is not a move; write one like e2e4 or Nf3")
    move, promotion = "".join(typed[1].split()), typed[2]
    # Files run through x and past z, so the text cannot be cut up. It is matched against each move's spellings.
    near = [action for action in legal if action.target and move.lower().endswith(action.target)]
    letters = "".join(scene.stage.piece_letters.values())
    has_letter = re.match(f"[{letters.removeprefix('P')}][a-z]", move) or (
        scene.stage.width <= 26 and re.match("[A-Za-z]{2}", move)
    )
    pair = None if has_letter else _COORDINATES.fullmatch(move.lower())
    if pair and move[0] in letters and (strict or not illegal_move.on_board(pair[1], scene)):
        pair = None  # R4h5 is a rook's move on a board that has no r file.
    # People also type nf3 and E4. As typed comes first, so that bc4 stays a pawn's move and Bc4 a bishop's.
    if pair:
        readings = [move, move.lower()]
    elif strict:
        readings = [move]
    else:
        readings = [move, move.capitalize(), move.lower()]
    for spelling in readings:
        found = [action for action in near if spelling in _spellings(action, scene)]
        if len({(action.source, action.target) for action in found}) > 1:
            raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
        if found:
            return _filter_promotion(found, promotion, text)
    reason = (
        illegal_move.why_not_move(pair[1], pair[2], scene, rules)
        if pair
        else illegal_move.why_not_san(move, scene, rules)
    )
    raise IllegalAction(f"{text}: {reason}")


def _match_mod_action(text: str, legal: Sequence[Action], scene: Scene) -> list[Action]:
    """Return the mod's action that the text names, or nothing if it is not written as one. Raises IllegalAction."""
    typed = typed_form(text)
    found = [action for action in legal if action.mod_action and str(action).lower() == typed]
    is_spell = not found and any(action.spell and str(action) == typed for action in legal)
    if not (found or is_spell) and (reason := why_not_offered(typed, scene)):
        raise IllegalAction(f"{text}: {reason}")
    return found[:1]


def _hyphenated(words: str) -> str:
    """Return typed words in the form of a key: lower case, with hyphens, and without apostrophes or annotations."""
    return re.sub(r"[\s_]+", "-", re.sub("['’]", "", words.strip().rstrip("+#!?").strip().lower()))  # noqa: RUF001


def _match_spell(text: str, legal: Sequence[Action], scene: Scene, rules: RulesQuery) -> Action:
    """Return the legal spell that the text names. The caster's tile may be left out if only one could be meant."""
    parts, spells = [_hyphenated(part) for part in text.split(":")], [action for action in legal if action.spell]
    found = [a for a in spells if ":".join(parts) in (str(a), str(a).removeprefix(f"{a.source}:"))]
    if len(found) > 1:
        raise IllegalAction(f"{text}: that could be {' or '.join(map(str, found))}")
    if not found:
        raise IllegalAction(f"{text}: {illegal_cast.why_not_cast(parts, list(map(str, spells)), scene, rules)}")
    return found[0]


def _require(found: list[Action], message: str) -> list[Action]:
    """Return the actions found. Raises IllegalAction with the message if there are none."""
    if not found:
        raise IllegalAction(message)
    return found


def is_queenside(castle: int, side: str | None, sides: int) -> bool:
    """Return whether the castling is O-O-O. With four sides, Black's and Red's kingsides lie the other way."""
    return (actions.target_of(castle) < actions.source_of(castle)) != (sides > 2 and side in ("black", "red"))


def _castles(legal: Sequence[Action], long: bool, scene: Scene) -> list[Action]:
    """Return the legal castling moves on the queenside if `long`, or else on the kingside."""
    castles = (action for action in legal if actions.verb_of(action.code) == actions.VERB_CASTLE)
    return [a for a in castles if is_queenside(a.code, scene.status.to_move, len(scene.stage.players)) == long]


def _filter_promotion(found: list[Action], letter: str | None, text: str) -> list[Action]:
    """Return the actions that promote to that letter's piece, or all of them if there is no letter."""
    choices = [action.letter for action in found if action.promotion]
    problem = f"a pawn may become {', '.join(choices)}" if choices else "that move does not promote"
    return _require([a for a in found if not letter or a.letter == letter.upper()], f"{text}: {problem}")


def _spellings(action: Action, scene: Scene) -> set[str]:
    """Return every accepted way to write a move, without its promotion."""
    source, target = action.source or "", action.target or ""
    file, mover = source.rstrip(digits), scene.occupants[tile_xy(source)]
    letter = scene.stage.piece_letters[mover.kind]
    starts = [source, *(letter + origin for origin in ("", file, source.removeprefix(file), source))]
    if mover.kind == "pawn":
        x, y = tile_xy(target)
        is_straight = y == mover.y if mover.side in _SIDEWAYS else x == mover.x
        starts.append("" if is_straight else file)
    return {start + separator + target for start in starts for separator in (("", "x", "-") if start else ("",))}


def write_san(action: Action, offered: NDArray[np.int64], w: World, builder: BoardBuilder) -> str:
    """Return the action in algebraic notation, without a sign for check. `offered` holds the legal action codes."""
    code, verb = action.code, actions.verb_of(action.code)
    if action.mod_action:
        return re.sub("^P@", "@", str(action))
    if action.spell or action.ends_duel:
        return str(action) if action.spell else "duel"
    if action.is_time_forfeit:
        return "out of time"
    if not action.source or not action.target:
        return "resigns" if action.resigns else "--"
    source, target = actions.source_of(code), actions.target_of(code)
    side = SIDES[Unit(w, Tile(w, source).unit).side]
    if verb == actions.VERB_CASTLE:
        return "O-O-O" if is_queenside(code, side, Board(w).sides) else "O-O"
    kind, file = Unit(w, Tile(w, source).unit).kind, action.source.rstrip(digits)
    captures = verb == actions.VERB_EN_PASSANT or Tile(w, target).unit >= 0
    separator = "x" if captures else ""
    promotion = f"={action.letter}" if action.promotion else ""
    if Board(w).width > _FILES_BEFORE_X:  # The short form would be ambiguous: Qxaa5 could be read three ways.
        letter = "" if kind == PAWN else builder.piece_kinds[kind].letter
        return f"{letter}{action.source}{separator or '-'}{action.target}{promotion}"
    if kind == PAWN and installed_mods(builder).changes_laws and not _is_plain_pawn_move(code, offered, w):
        return f"{action.source}{separator or '-'}{action.target}{promotion}"
    if kind == PAWN:
        if not captures:
            return f"{action.target}{promotion}"
        origin = action.source if side in _SIDEWAYS else file  # Two such pawns of one file can take on one tile.
        return f"{origin}x{action.target}{promotion}"
    offered = offered[offered >> 48 == actions.VERB_MOVE]
    starts = (offered[offered >> actions.TILE_BITS & actions.TILE_MASK == target] & actions.TILE_MASK).tolist()
    here = TileInfo(w, source)
    rivals = [TileInfo(w, tile) for tile in starts if tile != source and Unit(w, Tile(w, tile).unit).kind == kind]
    shares_file, shares_rank = any(rival.x == here.x for rival in rivals), any(rival.y == here.y for rival in rivals)
    origin = file if rivals and (shares_rank or not shares_file) else ""
    if shares_file:
        origin += str(here.y + 1)
    return f"{builder.piece_kinds[kind].letter}{origin}{separator}{action.target}"


def _is_plain_pawn_move(code: int, offered: NDArray[np.int64], w: World) -> bool:
    """Return whether the short form names the pawn's move. One that a mod permits may need its source."""
    source, target = actions.source_of(code), actions.target_of(code)
    here, there = TileInfo(w, source), TileInfo(w, target)
    captures = actions.verb_of(code) == actions.VERB_EN_PASSANT or Tile(w, target).unit >= 0
    moves = [move for move in offered.tolist() if actions.verb_of(move) == actions.VERB_MOVE]
    others = {actions.source_of(move) for move in moves if actions.target_of(move) == target} - {source}
    has_twin = any(TileInfo(w, tile).x == here.x and Unit(w, Tile(w, tile).unit).kind == PAWN for tile in others)
    return captures == (here.x != there.x) and not has_twin


def write_fen(scene: Scene, w: World, builder: BoardBuilder, shredder: bool = False) -> str:
    """Return the position as FEN. Enemies and walls are written as empty tiles."""
    capitals = scene.stage.piece_letters
    letters = {
        (unit.x, unit.y): capitals[unit.kind] if unit.side == "white" else capitals[unit.kind].lower()
        for unit in scene.units.values()
        if unit.kind in capitals
    }
    mods, ranks = installed_mods(builder), []
    pocket, promoted, checks = read_variant_fields(w, mods.state, builder)
    written = letters | {cell: f"{letters[cell]}~" for cell in promoted if cell in letters}
    for y in reversed(range(scene.stage.height)):
        runs = groupby((written.get((x, y), "") for x in range(scene.stage.width)), key=bool)
        ranks.append("".join("".join(run) if full else str(len(list(run))) for full, run in runs))
    state, passant, side = GameState(w), EnPassant(w), read_side(w)
    rights = _castling_field(letters, w, builder, shredder)
    passed = builder.geometry.names[passant.tile] if passant.tile and passant.side == side else "-"
    move = scene.status.move or builder.opening.move + state.turn
    if mods.changes_laws and scene.status.outcome and state.reason in (KING_TAKEN, *mods.mates):
        turns = Board(w).first_side + state.turn  # The game may have ended before the turn passed on.
        side, move, passed = turns % 2, builder.opening.move + turns // 2, "-"
    placement = "/".join(ranks) + ("" if pocket is None else f"[{pocket}]")
    counts = f" {checks[0]}+{checks[1]}" if checks else ""
    return f"{placement} {'wb'[side]} {rights or '-'} {passed}{counts} {state.halfmove_clock} {move}"


def _castling_field(letters: dict[tuple[int, int], str], w: World, builder: BoardBuilder, shredder: bool) -> str:
    """Return the castling rights as in X-FEN, which names a rook by its file only if another stands further out.

    Shredder-FEN names every one so.
    """
    field = ""
    for right in read_castling(w, builder):
        row = list(builder.castles).index(right)
        x, y = builder.geometry.xy((CastlingHome(w, row) if rows(w, CastlingHome) else CastlingRight(w, row)).rook)
        beyond = range(x + 1, builder.opening.drawn_width) if right in "Kk" else range(x)
        is_ambiguous = any(letters.get((other, y)) == letters.get((x, y)) for other in beyond)
        file = file_name(x).upper() if right.isupper() else file_name(x)
        field += file if (shredder or is_ambiguous) and file not in "KQkq" and len(file) == 1 else right
    return field
