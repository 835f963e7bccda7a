"""Plays the games of a PGN file."""

import threading
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.chess.move_reader import MoveReader
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError, IllegalAction, ScenarioError
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.persist.pgn_parser import RawGame, RawMove, quoted, read_games, why_no_move
from rogueboard.scenarios.persist.pgn_tokens import CAST
from rogueboard.scenarios.persist.pgn_variants import CHESS960, scenario_of_variant
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.chess.settings import STANDARD_FEN

_IMPORT_SETTINGS = {"players.black": HUMAN, "chess.draws": "unclaimed", "chess.null_moves": True}
_MAX_TITLE_LENGTH = 80
_KEPT_SCENARIOS = 16


def read_pgn(path: StrPath, progress: Progress | None = None) -> Iterator[Game]:
    """Return an iterator over the file's games, each with its main line played.

    Raises FileError on reaching a faulty game.
    """
    player = PgnPlayer()
    return (player.play(raw, progress) for raw in read_games(path))


def read_game(path: StrPath, number: int, progress: Progress | None = None) -> Game:
    """Return the game with that index, from 0, without playing the others. Raises FileError."""
    count = 0
    for count, raw in enumerate(read_games(path), 1):
        if count == number + 1:
            return PgnPlayer().play(raw, progress)
    raise FileError(f"{path}: there is no such game; the file has {pluralize(count, 'game')}, numbered from 0")


def has_several_games(path: StrPath) -> bool:
    """Return whether anything follows the file's first game."""
    try:
        return len(list(islice(read_games(path), 2))) > 1
    except FileError:
        return True


class PgnPlayer:
    """Plays parsed games. Those with the same rules and start position share the work of loading their scenario."""

    def __init__(self) -> None:
        self._readers: dict[tuple[str, str], MoveReader] = {}
        self._lock = threading.Lock()  # A reader has one world, so threads take turns.

    def play(self, raw: RawGame, progress: Progress | None) -> Game:
        """Return a game with the parsed moves played. Raises FileError, naming the line, at an illegal one."""
        with self._lock:
            return self._play(raw, progress)

    def _play(self, raw: RawGame, progress: Progress | None) -> Game:
        """Play the game's moves in bulk, and one at a time where that stops."""
        reader, moves = self._reader_for(raw, progress), [move.text for move in raw.moves]
        game, done = reader.new_game(_title(raw.tags)), 0
        game.tags = raw.tags
        while done < len(moves):
            if not (count := reader.play(game, moves, done)):
                _play_word(game, raw, raw.moves[done])
            done += count or 1
        game.recorded_moves = [str(decision.action) for decision in game.history]
        return game

    def _reader_for(self, raw: RawGame, progress: Progress | None) -> MoveReader:
        """Return a reader for the game's scenario. Raises FileError."""
        key = raw.tags.get("Variant", ""), raw.tags.get("FEN", "").strip()
        if key not in self._readers:
            if len(self._readers) == _KEPT_SCENARIOS:
                self._readers.clear()
            self._readers[key] = MoveReader(_scenario_of(raw), progress)
        return self._readers[key]


def _play_word(game: Game, raw: RawGame, move: RawMove) -> None:
    """Play one word of the game, however it is spelled. Raises FileError if it is no legal move."""
    if problem := why_no_move(move.text):
        raise raw.fault(move.line, f"{_move_number(game)} {problem}")
    try:
        for action in _actions_of(move.text):
            game.step(game.read_action(action, strict=True))
    except IllegalAction as error:
        reason = str(error).split(": ", 1)[-1]  # The refusal may spell the move otherwise than the file does.
        raise raw.fault(move.line, f"{_move_number(game)} {move.text}: {reason}") from None


def _actions_of(move: str) -> list[str]:
    """Return the actions that one word of PGN stands for: any spells that are cast first, and the move."""
    actions = []
    while cast := CAST.match(move):
        actions.append(f"{cast[1]}:{cast[2]}")
        move = move[cast.end() :]
    return [*actions, move] if move else actions


def _scenario_of(raw: RawGame) -> BoardScenario:
    """Return the scenario that a game's Variant and FEN tags ask for. Raises FileError."""
    variant, fen = raw.tags.get("Variant", ""), raw.tags.get("FEN", "").strip()
    try:
        name = scenario_of_variant(variant)
    except ValueError as error:
        raise raw.fault(raw.tag_lines["Variant"], f"the variant is {quoted(variant)}; {error}") from None
    position = {"board.fen": fen or STANDARD_FEN} if fen or name == CHESS960 else {}
    try:
        return BoardScenario.load(name, _IMPORT_SETTINGS | {"title": _title(raw.tags)} | position)
    except ScenarioError as error:
        if not fen:
            raise
        raise raw.fault(raw.tag_lines["FEN"], f"FEN tag: {error.issues[0].problem}") from None


def _title(tags: dict[str, str]) -> str:
    """Return a game's title: its players, or else its event."""
    white, black, event = (" ".join(tags.get(name, "").split()).strip("?") for name in ("White", "Black", "Event"))
    title = event or "Chess"
    if white or black:
        title = f"{white or '?'} – {black or '?'}"
    title = normalize("NFC", title)
    return title if len(title) <= _MAX_TITLE_LENGTH else f"{title[: _MAX_TITLE_LENGTH - 1]}…"


def _move_number(game: Game) -> str:
    """Return the next move's number as PGN writes it: "12." for White and "12..." for Black."""
    _, side, *_, number = game.fen().split()
    return f"{number}." if side == "w" else f"{number}..."
