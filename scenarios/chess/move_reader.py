"""Plays the plainly written moves of a PGN game in bulk. `Game.step` is left the rest, and explains any mistake."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from string import digits

import numpy as np

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.board.game import Decision, Game
from rogueboard.scenarios.board.notation import Action, is_queenside
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.actions import VERB_CASTLE, verb_of
from rogueboard.systems.board.components import PAWN, SIDES
from rogueboard.systems.chess.written_moves import (
    ANY,
    LONG_CASTLING,
    SHORT_CASTLING,
    UNREADABLE,
    PlayedMove,
    StateBefore,
    WrittenMove,
    play_written_moves,
)

_MOVE = re.compile(r"([A-Z])?([a-w])?([1-9])?([x-])?([a-w])([1-9])(?:=?([A-Za-z]))?")
_CASTLINGS = {"O-O": SHORT_CASTLING, "0-0": SHORT_CASTLING, "O-O-O": LONG_CASTLING, "0-0-0": LONG_CASTLING}
_SIGNS = "", "+", "#"
_MOVES_AT_ONCE = 256
_CACHED_MOVES = 1 << 16


class MoveReader:
    """Starts games of one scenario, and plays their moves."""

    def __init__(self, scenario: BoardScenario, progress: Progress | None) -> None:
        scenario.compile(progress, play_written_moves)
        self._scenario, self._opening = scenario, Game(scenario, seed=0)
        rows = {WrittenMove: _MOVES_AT_ONCE, PlayedMove: _MOVES_AT_ONCE}
        self._world = scenario.world(rows | {StateBefore: _MOVES_AT_ONCE * len(self._opening.world.state)})
        self._states = self._world.columns[StateBefore].view(np.int64).reshape(_MOVES_AT_ONCE, -1)
        self._kinds = {kind.letter: number for number, kind in enumerate(scenario.builder.piece_kinds)}
        self._encoded = lru_cache(_CACHED_MOVES)(self._encode)
        self._described = lru_cache(_CACHED_MOVES)(self._describe)

    def new_game(self, title: str) -> Game:
        """Return a game with that title, before its first move."""
        game = self._opening.copy()  # A copy steps without esper, which is quicker.
        game.scenario = self._scenario.with_title(title)
        return game

    def play(self, game: Game, moves: Sequence[str], first: int) -> int:
        """Play some of the moves from the index `first` on, and return how many. With 0, that one needs `Game.step`."""
        if self._scenario.builder.spells:
            return 0
        world, written = self._world, b"".join(map(self._encoded, moves[first : first + _MOVES_AT_ONCE]))
        world.columns[WrittenMove].view(np.uint8)[: len(written)] = np.frombuffer(written, np.uint8)
        world.state[:] = game.world.state
        count = play_written_moves(world, len(written) // WrittenMove.dtype_.itemsize)
        game.world.state[:] = world.state
        # Compressing a state would take longer than all the rest of a move, so they are kept as they are.
        game.history += [
            Decision(*self._described(played), state.tobytes())
            for played, state in zip(world.columns[PlayedMove][:count].tolist(), self._states, strict=False)
        ]
        return count

    def _encode(self, move: str) -> bytes:
        """Return the row of `WrittenMove` for a move's text."""
        row = self._read(move) or (_CASTLINGS.get(move, UNREADABLE), 0, 0, 0, 0, 0)
        return array("b", row).tobytes()

    def _read(self, move: str) -> tuple[int, ...] | None:
        """Return the fields of `WrittenMove` for a move in algebraic notation or in coordinates, or else None."""
        if not (found := _MOVE.fullmatch(move)):
            return None
        letter, file, rank, separator, target_file, target_rank, promotion = found.groups()
        if letter:
            kind = self._kinds.get(letter)
        elif file and rank:
            kind = ANY
        elif not (rank or file == target_file or (separator and not file)):
            kind, file = PAWN, file or target_file
        else:
            return None
        promotes_to = self._kinds.get(promotion.upper()) if promotion else 0
        if kind is None or promotes_to is None or (promotion and promotes_to == PAWN):
            return None
        source = ord(file) - ord("a") if file else ANY, int(rank) - 1 if rank else ANY
        return kind, *source, ord(target_file) - ord("a"), int(target_rank) - 1, promotes_to

    def _describe(self, played: tuple[int, ...]) -> tuple[str, Action, str]:
        """Return the side, the action and the algebraic notation of a row of `PlayedMove`."""
        code, side, kind, sign, captures, needs_file, needs_rank = played
        action = self._scenario.action_of(code)
        if verb_of(code) == VERB_CASTLE:
            san = "O-O-O" if is_queenside(code, SIDES[side], 2) else "O-O"
        else:
            source = action.source or ""
            file = source.rstrip(digits)
            letter = "" if kind == PAWN else self._scenario.builder.piece_kinds[kind].letter
            origin = (file if needs_file else "") + (source.removeprefix(file) if needs_rank else "")
            promotion = f"={action.letter}" if action.promotion else ""
            san = f"{letter}{origin}{'x' if captures else ''}{action.target}{promotion}"
        return SIDES[side], action, san + _SIGNS[sign]
