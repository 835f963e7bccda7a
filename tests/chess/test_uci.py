import queue
import sys
import threading

import chess
import chess.engine
import pytest

from rogueboard.uci import Engine, Limits

MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
PATIENCE = 200  # Seconds. It only keeps a broken test from hanging.


class Gui:
    def __init__(self):
        self.commands, self.answers = queue.SimpleQueue(), queue.SimpleQueue()
        self.thread = threading.Thread(target=Engine(self.answers.put).run, args=[iter(self.commands.get, None)])
        self.thread.start()

    def ask(self, *commands, until="bestmove"):
        for command in commands:
            self.commands.put(command)
        lines = [self.answers.get(timeout=PATIENCE)]
        while not lines[-1].startswith(until):
            lines.append(self.answers.get(timeout=PATIENCE))
        return lines

    def so_far(self, *commands):
        return self.ask(*commands, "isready", until="readyok")[:-1]


@pytest.fixture
def gui():
    started = Gui()
    yield started
    started.commands.put("quit")
    started.thread.join()


def figure(line, name):
    return int(line.split()[line.split().index(name) + 1])


def moves_in(lines):
    return [line for line in lines if line.startswith("bestmove")]


def test_isready_is_answered_during_a_search_and_does_not_stop_it(gui):
    gui.ask("go infinite", until="info depth 3")
    assert moves_in(gui.so_far()) == []
    gui.ask(until="info")
    assert len(moves_in(gui.so_far("stop", "stop"))) == 1


def test_an_infinite_search_that_has_found_mate_still_waits_for_stop(gui):
    lines = gui.ask(MATE_IN_ONE, "go infinite", until="info depth 3")
    threading.Event().wait(0.3)
    assert "score mate 1" in lines[-1]
    assert moves_in(gui.so_far()) == []
    assert moves_in(gui.so_far("stop")) == ["bestmove a1a8"]


def test_a_pondering_search_waits_for_ponderhit(gui):
    gui.ask(MATE_IN_ONE, "go ponder wtime 1000 btime 1000", until="info depth 3")
    assert moves_in(gui.so_far()) == []
    assert gui.ask("ponderhit")[-1] == "bestmove a1a8"


def test_the_word_moves_is_not_taken_for_a_counter(gui):
    counts = gui.ask("position fen 4k3/8/8/8/8/8/4P3/4K3 w - - moves e1d1 e8d8", "go perft 1", until="e2")[-1]
    assert "d1c1: 1" in counts


def test_depth_and_nodes_are_limits(gui):
    assert [figure(line, "depth") for line in gui.ask("go depth 4")[:-1]] == [1, 2, 3, 4]
    assert 5000 <= figure(gui.ask("go nodes 5000")[-2], "nodes") < 5100


def test_a_new_game_forgets_the_last(gui):
    first, second, third = (gui.ask(*commands, "go depth 7")[-2] for commands in ([], [], ["ucinewgame"]))
    assert figure(second, "nodes") < figure(first, "nodes") == figure(third, "nodes")


def test_the_hash_size_can_change_and_the_position_stays(gui):
    assert gui.ask(MATE_IN_ONE, "setoption name hash value 1", "go depth 3")[-1] == "bestmove a1a8"
    assert gui.so_far("setoption name Hash value 0") == ["info string Hash is from 1 to 4096"]


def test_searchmoves_limits_the_choice(gui):
    assert gui.ask(MATE_IN_ONE, "go depth 3 searchmoves a1a2")[-1].startswith("bestmove a1a2")


def test_a_takeback_is_followed(gui):
    gui.ask("position startpos moves f2f3 e7e5 g2g4 a7a6", "go depth 1")
    assert gui.ask("position startpos moves f2f3 e7e5 g2g4", "go depth 2")[-1] == "bestmove d8h4"


def test_a_game_may_run_past_a_repetition(gui):
    lines = gui.ask("position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 3, "go depth 2")
    assert chess.Move.from_uci(lines[-1].split()[1]) in chess.Board().legal_moves


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("position startpos moves e2e4 e2e4", "info string e2e4: there is no piece on e2"),
        ("position fen 8/8 x", "info string FEN: the side to move field"),
        ("position", "info string position needs startpos or fen"),
        ("position startpos moves f2f3 e7e5 g2g4 d8h4", "info depth 0 score mate 0"),
    ],
)
def test_with_no_move_to_make_it_says_why_and_still_answers(gui, position, words):
    lines = gui.ask(position, "go depth 2")
    assert lines[0].startswith(words)
    assert lines[-1] == "bestmove 0000"
    assert gui.ask("position startpos", "go depth 1")[-1] != "bestmove 0000"


def test_unknown_words_are_skipped(gui):
    assert gui.ask("\ufeffhello  uci\r\n", until="uciok")[0].startswith("id name Rogueboard")
    assert gui.so_far("", "dance") == ["info string there is no command called dance"]


@pytest.mark.parametrize("words", ["wtime 60000 btime 100", "wtime 5 btime 100 binc 9000", "btime 100 movestogo 1"])
def test_a_move_never_gets_the_whole_of_its_own_clock(words):
    soft, hard = Limits.read(words.split()).milliseconds("black", 10)
    assert 0 < soft <= hard < 90


@pytest.mark.slow
def test_piped_commands_get_their_answer(program):
    assert program("uci", typed=f"{MATE_IN_ONE}\ngo depth 3\n").stdout.splitlines()[-1] == "bestmove a1a8"


@pytest.mark.slow
def test_another_program_can_play_it_on_a_clock():
    with chess.engine.SimpleEngine.popen_uci([sys.executable, "-m", "rogueboard", "uci"], timeout=PATIENCE) as engine:
        board = chess.Board("4k3/8/8/8/8/8/8/R2QK3 w - - 0 1")
        engine.configure({"Hash": 2})
        while not board.is_game_over():
            board.push(engine.play(board, chess.engine.Limit(white_clock=1, black_clock=1, nodes=5000)).move)
    assert board.is_checkmate()


def test_a_long_count_can_be_stopped(gui):
    assert gui.so_far("go perft 12") == []
    assert gui.so_far("stop") == ["info string the count was stopped"]


def test_given_only_the_other_sides_clock_it_still_answers(gui):
    assert gui.ask("go btime 100")[-1] != "bestmove 0000"
