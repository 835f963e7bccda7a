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


def test_a_limited_engine_draws_its_moves_as_a_player_of_that_rating_would(gui):
    assert "option name UCI_Elo type spin default 1200 min 600 max 2200" in gui.ask("uci", until="uciok")
    assert gui.so_far("setoption name UCI_Elo value 2300") == ["info string UCI_Elo is from 600 to 2200"]
    gui.so_far("setoption name UCI_LimitStrength value true", "setoption name UCI_Elo value 900")
    answers = [gui.ask("position startpos", "go movetime 9000")[-1].split()[1] for _ in range(200)]
    assert len(set(answers)) > 2
    assert answers.count("e2e4") + answers.count("d2d4") > 40  # Twice the share of moves made at random
    assert gui.ask("go depth 1 searchmoves b1a3") == ["bestmove b1a3"]
    assert gui.ask("setoption name UCI_LimitStrength value false", "go depth 2")[0].startswith("info depth 1")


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


def test_stop_is_heard_at_once_after_a_position_that_came_during_a_search(gui):
    gui.ask("go movetime 900000", until="info depth 2")
    assert moves_in(gui.so_far(MATE_IN_ONE)) == []
    assert chess.Move.from_uci(gui.ask("stop")[-1].split()[1]) in chess.Board().legal_moves
    assert gui.ask("go depth 2")[-1] == "bestmove a1a8"


def test_searches_that_are_sent_together_each_get_their_position_and_their_depth():
    commands = ["go depth 6", "setoption name Hash value 1", MATE_IN_ONE, "go depth 2", "position", "go depth 1"]
    Engine((said := []).append).run(commands)
    first, *others = moves_in(said)
    assert (figure(said[said.index(first) - 1], "depth"), others) == (6, ["bestmove a1a8", "bestmove 0000"])


def test_stop_ends_the_searches_that_are_still_waiting_too(gui):
    assert len(moves_in(gui.so_far("go depth 60", MATE_IN_ONE, "go depth 60", "go infinite", "stop"))) == 3


def test_one_thread_may_be_asked_for(gui):
    assert "option name Threads type spin default 1 min 1 max 1" in gui.ask("uci", until="uciok")
    assert gui.so_far("setoption name Threads value 1") == []
    assert gui.so_far("setoption name Threads value 4") == ["info string Threads can only be 1"]


def first_move(line):
    return line.split(" pv ")[1].split()[0]


@pytest.mark.parametrize("limit", ["depth 6", "nodes 3000"])
def test_multipv_gives_the_best_moves_in_order(gui, limit):
    three_prizes = "position fen 6k1/ppp3pp/8/1q3r2/3N4/1n6/P5PP/2R3K1 w - - 0 1"
    *_, first, second, answer = gui.ask("setoption name MultiPV value 2", three_prizes, f"go {limit}")
    assert [figure(line, "multipv") for line in (first, second)] == [1, 2]
    assert first_move(first) == "d4b5" and first_move(second) in ("a2b3", "d4b3", "d4f5")
    assert figure(first, "cp") > figure(second, "cp")
    assert answer.startswith("bestmove d4b5")


def test_multipv_gives_no_more_lines_than_there_are_moves(gui):
    lines = gui.ask("setoption name MultiPV value 50", "go depth 1")[:-1]
    assert sorted(map(first_move, lines)) == sorted(move.uci() for move in chess.Board().legal_moves)


def test_the_null_move_passes_unless_in_check(gui):
    assert gui.ask("position startpos moves f2f3 e7e5 g2g4 0000 0000", "go depth 2")[-1] == "bestmove d8h4"
    assert "cannot pass" in gui.so_far("position startpos moves e2e4 f7f6 d1h5 0000")[0]


@pytest.mark.parametrize(
    "fen",
    [
        '6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "1";',
        "6k1/5ppp/8/8/8/8/8/R3K3 w KQkq - 0 1",
        "6k1/5ppp/8/8/8/8/8/R3K3 w A -",
    ],
)
def test_positions_load_as_guis_send_them(gui, fen):
    assert gui.ask(f"position fen {fen}", "go depth 2")[-1] == "bestmove a1a8"


def test_go_mate_finds_a_mate_by_zugzwang(gui):
    fen = "n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w - - 0 1"  # From vondele/matetrack
    *_, info, answer = gui.ask(f"position fen {fen}", "go mate 2")
    board = chess.Board(fen)
    for move in info.split(" pv ")[1].split():
        board.push_uci(move)
    assert (figure(info, "mate"), answer.split()[1], board.is_checkmate()) == (2, "e7a3", True)


def test_go_mate_ends_where_there_is_none_and_keeps_to_its_other_limits(gui):
    assert not any("mate" in line for line in gui.ask("go mate 2"))
    assert 5000 <= figure(gui.ask("go mate 9 nodes 5000")[-2], "nodes") < 5100
    lines = gui.ask("position fen 7k/8/8/5K2/8/8/8/6Q1 w - - 0 1", "go mate 1 searchmoves g1g6")  # Stalemate
    assert not any("mate" in line for line in lines)
