import csv
import gzip
import io
import pickle
import random
import re
import time

import chess
import chess.pgn
import pytest

import rogueboard as rb
from rogueboard.scenarios.board.pgn_export import write_pgn
from rogueboard.scenarios.chess.pgn_import import read_game, read_pgn
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import pgn_parser
from rogueboard.scenarios.persist.pgn_parser import read_games
from rogueboard.systems.chess.settings import STANDARD_FEN

OPENING = ["e4", "e5", "Nf3", "Nc6"]
PINNED_TWIN = "4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "games.pgn"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content: list(read_pgn(saved(content)))


def moves(game):
    return [decision.san for decision in game.history]


def played(*texts, name="chess", **settings):
    game = rb.load(name, seed=1, settings={key.replace("__", "."): value for key, value in settings.items()}).copy()
    for text in texts:
        game.step(text)
    return game


def at_random(game, plies, seed):
    chance = random.Random(seed)
    while not game.outcome and len(game.history) < plies:
        game.step(chance.choice(game.legal_actions()))
    return game


def movetext(game):
    return " ".join(write_pgn(game).split("\n\n")[1].split())


# Reading


@pytest.mark.slow
def test_public_files_give_the_expected_games(public_data):
    folder = public_data / "pgn"
    with (folder / "expected.tsv").open() as table:
        expected = [list(row.values()) for row in csv.DictReader(table, delimiter="\t")]
    found = [
        [path.name, str(number), str(len(game.history)), game.tags["Result"], game.fen()]
        for path in sorted(folder.glob("*.pgn"))
        for number, game in enumerate(read_pgn(path), 1)
    ]
    assert found == expected


@pytest.mark.slow
def test_public_files_survive_being_written_again(public_data, read):
    for path in sorted((public_data / "pgn").glob("*.pgn")):
        games = list(read_pgn(path))
        for game, again in zip(games, read("".join(map(write_pgn, games))), strict=True):
            assert (moves(again), again.fen()) == (moves(game), game.fen())
            assert game.tags.items() <= again.tags.items()


@pytest.mark.parametrize("move", ["Nc3", "Nbc3", "b1c3"])
def test_a_pinned_twin_may_be_named_but_is_not_written(read, move):
    [game] = read(f'[FEN "{PINNED_TWIN}"]\n1. {move} *')
    assert movetext(game) == "1. Nc3 *"


def test_blank_lines_do_not_split_a_game(read):
    [game] = read('[Event "a"]\n\n[White "w"]\n\n\n1. e4 e5 *\n')
    assert (moves(game), game.tags) == (["e4", "e5"], {"Event": "a", "White": "w", "Result": "*"})


def test_games_need_no_blank_line_between_them(read):
    games = read('[Event "a"]\n[Result "*"]\n1. e4 *\n[Event "b"]\n[Site "?"]\n[Result "*"]\n\n1. d4 *\n')
    assert [(game.tags["Event"], moves(game)) for game in games] == [("a", ["e4"]), ("b", ["d4"])]


@pytest.mark.parametrize(
    "content",
    [
        "1. e4 e5 2. Nf3 Nc6",
        "e4 e5 Nf3 Nc6",
        "1.e4 e5 2.Nf3 Nc6*",
        "1 e4 e5 2 Nf3 Nc6",
        "1. e4, e5, 2. Nf3, Nc6.",
        "1. e4 1... e5 2. Nf3 2…Nc6",
        "1. e4\n\n1. ... e5\n\n2. Nf3\n\n2. … Nc6",
        "1. e2e4 e7-e5 2. Ng1-f3 b8c6",
        "1.\xa0e4 e5 2. ♘f3 ♞c6",
        "1. e4!? $1 e5$2 2. Nf3 !! Nc6?!",
        "1. e4 +- e5 -+ 2. Nf3+/- = Nc6± +/= ∞ =+ +−",
        '1. e4 {( 1-0 ; [Event "x"]} e5 {\n[Event "y"]\n\n1. d4 *\n% } 2. Nf3{a { b}Nc6 * {after}',
        '1. e4 ; { ( 1-0 [Event "x"]\ne5 2. Nf3 Nc6',
        '% 1. d4 {\n{before}\n[Event "a"]\n% (\n1. e4 e5\n%)\n2. Nf3 Nc6',
        "1. e4 (\n1. d4 {)} d5 (1... f5 ; )\n 0-1) *) e5 2. Nf3 () Nc6",
        "1. e4 e5 2. Nf3 Nc6 1-0 1-0\n\x1a",
        '\ufeff[Event "a"]\r\n\r\n1. e4 e5 ; x\r\n2. Nf3 Nc6 *\r\n',
        '[Event "a"]\r\r1. e4 e5 ; x\r% y\r2. Nf3 Nc6 *\r',
        '[Variant "From Position"] [FEN ""] 1. e4 e5 2. Nf3 Nc6',
        b'[White "R\xe9ti"]\n1. e4 {tr\xe8s bien \xe9} e5 2. Nf3 Nc6',
        "1. e4 N e5 2. Nf3 TN Nc6 N",
        "1. e4N e5!N 2. Nf3N Nc6 N!",
        "1. e4 D e5 [#] 2. Nf3 RR [%clk 0:01:00] Nc6 (D)",
        "1. e4‼ e5 ⁉ 2. Nf3 =/∞ ⇄ Nc6 <=> ~~ +-- ×",
        "1. e4² e5 µ 2. ¤f3 ƒ ¤c6³".encode("cp1252"),
        "1.e4!e5?2.Nf3!?Nc6!1-0",
        "1.\u200e e4\u200b e5\t2 . Ng1–f3 Nc6 1 - 0",
        "1. e4 {[%clk 0:09:58.7]} 1... e5 { [%eval 0.2] } { Book. } 2. Nf3 $1 $14 2... Nc6 1-0 Black resigns",
        'Club games, round 1\n===================\n\n[Event "a"]\n1. e4 e5 2. Nf3 Nc6 *\n\n-----\n',
        pytest.param("1. e4 " + "(1. d4 " * 50_000 + ")" * 50_000 + " e5 2. Nf3 Nc6", id="deep"),
    ],
)
def test_the_main_line_is_found_however_it_is_typed(read, content):
    assert [moves(game) for game in read(content)] == [OPENING]


@pytest.mark.parametrize("castles", ["O-O", "0-0", "o-o", "0–0!", "e1g1", "O - O", "0 - 0", "OO", "O-ON"])
def test_castling_has_several_spellings(read, castles):
    [game] = read(f'[FEN "4k3/8/8/8/8/8/8/4K2R w K -"] 1.{castles} 1-0')
    assert moves(game) == ["O-O"]


@pytest.mark.parametrize("capture", ["exd6", "exd6 e.p.", "exd6e.p.", "exd6 ep", "exd6ep", "e×d6 e.p.!", "e:d6", "ed6"])
def test_en_passant_may_be_marked(read, capture):
    [game] = read(f"1. e4 a6 2. e5 d5 3. {capture} a5")
    assert moves(game)[-2:] == ["exd6", "a5"]


@pytest.mark.parametrize(
    "promotion", ["a8=N", "a8N", "a7a8n", "a8=N=", "a8(N)", "a8/N", "a8=♘", "a8=N N", "a8 = N", "a8 N"]
)
def test_promotion_has_several_spellings(read, promotion):
    [game] = read(f'[fen "4k3/P7/8/8/8/8/8/4K3 w - -"] 1. {promotion}')
    assert moves(game) == ["a8=N"]


@pytest.mark.parametrize("null", ["--", "Z0", "0000", "<>", "@@@@"])
def test_a_null_move_passes_the_turn(read, null):
    [game] = read(f"1. e4 {null} 2. d4")
    assert movetext(game) == "1. e4 -- 2. d4 *"


def test_a_game_runs_past_an_unclaimed_draw(read):
    [game] = read("Nf3 Nf6 Ng1 Ng8 " * 6 + "e4")
    assert (len(game.history), game.outcome) == (25, None)


@pytest.mark.parametrize(
    ("content", "result"),
    [
        ("1. e4 ½-½", "1/2-1/2"),
        ("1. e4 1/2", "1/2-1/2"),
        ("1. e4 0–1", "0-1"),
        ("1. e4 1/2 - 1/2", "1/2-1/2"),
        ("1. e4 0,5:0,5", "1/2-1/2"),
        ("1. e4 1:0", "1-0"),
        ("1. f3 e5 2. g4 Qh4#0-1", "0-1"),
        ('[Result "*"] 1. e4 0-1', "0-1"),
        ("1. e4", "*"),
        ('[Result "1-0"] 1. e4 *', "1-0"),
        ('[Result "½-½"] 1. e4', "1/2-1/2"),
    ],
)
def test_the_result_is_the_tags_or_else_the_movetexts(read, content, result):
    assert [game.tags["Result"] for game in read(content)] == [result]


@pytest.mark.parametrize(
    ("result", "exported"),
    [
        *((result, "*") for result in ("0-0", "0 - 0", "0F-0F", "---", "--", "1/2-0")),
        *((result, "1-0") for result in ("+/-", "+--", "+ -", "1F-0F", "1-0 ff")),
        *((result, "0-1") for result in ("-/+", "--+", "-:+", "0-1 (forfeit)")),
    ],
)
def test_a_forfeit_is_a_game_of_no_moves(read, result, exported):
    forfeit, after = read(f'[Result "{result}"]\n\n{result}\n\n[Result "*"]\n\n1. e4 *')
    assert (moves(forfeit), forfeit.tags["Result"], moves(after)) == ([], result, ["e4"])
    assert movetext(forfeit) == f"{{Recorded as {result}.}} {exported}"


@pytest.mark.parametrize(
    ("ending", "castled"),
    [("0-0", []), ("4. 0-0", ["O-O"]), ("4. 0-0 0-0", ["O-O"]), ("0-0 0-0 0-0 {both left}", ["O-O", "O-O"])],
)
def test_castling_is_told_from_a_double_forfeit(read, ending, castled):
    [game] = read(f'[Result "0-0"] [FEN "4k2r/8/8/8/8/8/5P2/4K2R w Kk - 0 4"] {ending}')
    assert moves(game) == castled


def test_a_collection_may_be_joined_from_files_in_different_encodings(read):
    game = '[Event "Göteborg"]\r\n\r\n1. e4 ½-½\r\n'
    games = read(b"".join(game.encode(encoding) for encoding in ("utf-8", "latin-1", "utf-8-sig", "latin-1")))
    assert [game.tags for game in games] == [{"Event": "Göteborg", "Result": "1/2-1/2"}] * 4


def test_a_novelty_is_no_knight(read):
    [game] = read("1. d4 d5 2. c4 N e6 *")
    assert moves(game) == ["d4", "d5", "c4", "e6"]


@pytest.mark.parametrize(
    "content", [b"", b"\xef\xbb\xbf", "\r\n".encode("utf-16"), b"% ours\n{only a remark}\n", b"\xff\xfe", b"\xfe\xff"]
)
def test_an_empty_file_has_no_games(read, content):
    assert read(content) == []


@pytest.mark.parametrize("keep", ["copy", "pickle", "save"])
def test_a_kept_game_has_its_tags_and_its_result(read, tmp_path, keep):
    [game] = read('[White "Müller, Zoë"] [PlyCount "3"] [ECO "C20"] 1. e4 -- 2. d4 1-0')
    game.save(tmp_path / "save.json")
    kept = {
        "copy": game.copy,
        "pickle": lambda: pickle.loads(pickle.dumps(game)),
        "save": lambda: rb.restore(tmp_path / "save.json"),
    }[keep]()
    assert (kept.tags, kept.pgn(), movetext(kept)) == (game.tags, game.pgn(), "1. e4 -- 2. d4 1-0")
    kept.step("e5")
    assert movetext(kept) == "1. e4 -- 2. d4 e5 *"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"Cup \"', "Cup \\"),
        (r'"Cup \\"', "Cup \\"),
        (r'"a \"] b"', 'a "] b'),
        ('"The "Immortal" game"', 'The "Immortal" game'),
        ('"{(;%] 1-0"', "{(;%] 1-0"),
        ("“Réti”", "Réti"),
        ('""', ""),
    ],
)
def test_a_tag_keeps_its_value(read, written, value):
    [game] = read(f'[Event {written}] [Site "s"]\n1. e4')
    assert game.tags == {"Event": value, "Site": "s", "Result": "*"}


@pytest.mark.parametrize(
    ("content", "plies"),
    [
        ("1. e4 e5 1-0 1. d4 0-1\n1. c4", [2, 1, 1]),
        ("1. e4 e5\n1. d4\n\n1. c4", [2, 1, 1]),
        ('[Event "a"]\n1. e4\n[Event "b"]\n1. d4 d5', [1, 2]),
        ('[Event "a"]\n[Site "s"]\n\n[Event "b"]\n1. d4', [0, 1]),
        ('\ufeff[Event "a"]\n1. e4 *\n\ufeff[Event "b"]\n*', [1, 0]),
    ],
)
def test_games_are_told_apart_without_tags_or_results(read, saved, content, plies):
    assert [len(game.history) for game in read(content)] == plies
    assert len(list(read_games(saved(content)))) == len(plies)


def test_the_title_names_the_players(read):
    games = read(f'[White "Tal"][Black "Fischer"] * [Event "Study"] * [White "{"x" * 200}"] * 1. e4')
    assert [game.scenario.stage.title for game in games] == ["Tal – Fischer", "Study", "x" * 79 + "…", "Chess"]


def test_one_game_is_read_without_playing_the_others(saved):
    path = saved("1. e5 what *\n1. d4 *")
    assert moves(read_game(path, 1)) == ["d4"]
    for number in 2, -1:
        with pytest.raises(FileError, match="the file has 2 games"):
            read_game(path, number)


# Refusing


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("1. e4 {a\nb} e5\n2. Nf3 Nf5", "line 4: 2... Nf5: no knight of yours can go to f5"),
        ("1. e4 resign", "line 2: 1... 'resign' is not a move"),
        ("1. e4 e5 2. pass", "line 2: 2. 'pass' is not a move"),
        ("1. e4 e5 2. N f3", "line 2: 2. 'N' is not a move"),
        ("1. e4 e5 2. nf3", "line 2: 2. nf3: "),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "line 2: 3. a3: the game is over (checkmate)"),
        ("1. e4 f5 2. Qh5+ Z0", "line 2: 2... Z0: "),
        ("My best games", "line 2: 'My' is not a move"),
        ("1. e4 {oops\ne5 *", "line 2: the comment that opens here with { is never closed"),
        ('1. e4 {oops *\n[Event "b"]\n1. d4 {fine} d5 *', "line 2: the comment that opens here"),
        ("1. e4 (1. d4\n(1. c4) e5 *", "line 2: the variation that opens here with ( is never closed"),
        ('1. e4 (1. d4 *\n[Event "b"]\n1. d4 ) *', "line 2: the variation that opens here"),
        ("1. e4 ) e5", "line 2: there is a stray ')'"),
        ("1. e4 } e5", "line 2: there is a stray '}'"),
        ('[Event "a]\n1. e4', "line 2: the tag 'Event' is not whole"),
        ('[Event "a"]\n[Variant "Horde"]', "line 3: the variant is 'Horde'"),
        ('[FEN "4k3/8/8/8/8/8/8/4K3 x - - 0 1"]', "line 2: FEN tag: the side to move field cannot be 'x'"),
        ('[FEN "4k3/8/8/8/1p15/8/8/4K3 w - - 0 1"]', "line 2: FEN tag: rank 4 has 17 tiles"),
        ('[FEN "4k3/8/8/8/8/8/8/4K3 w K - 0 1"] 1. 0-0', "line 2: 1. 0-0: "),
        ("1. e4 ♘ f6", "line 2: 1... 'N' is not a move"),
        ('Blitz: 1. e4 e5\n[Event "b"]', "line 2: 'Blitz' is not a move"),
        ('[FEN "8/8/8/8/8/8/8/4K3 w - - 0 1"]', "line 2: FEN tag: in the piece placement, Black has no king"),
        ('[FEN "4k3/P7/8/8/8/8/8/4K3 w - - 0 40"] a8', "line 2: 40. a8: say what the pawn becomes"),
    ],
)
def test_a_fault_is_placed_and_the_games_before_it_are_kept(saved, content, complaint):
    path = saved(f"1. d4 *\n{content}")
    games = read_pgn(path)
    assert moves(next(games)) == ["d4"]
    with pytest.raises(FileError) as refusal:
        next(games)
    assert str(refusal.value).startswith(f"{path}: game 2, {complaint}")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("1. e4 *".encode("utf-16-le"), "UTF-16"),
        (gzip.compress(b"1. e4 *", mtime=0), "binary"),
        (b"Dear Sir", "'Dear' is not a move"),
    ],
)
def test_a_file_that_is_not_pgn_is_refused(saved, read, content, complaint):
    for attempt in read, lambda content: len(list(read_games(saved(content)))):
        with pytest.raises(FileError, match=rf"games\.pgn: .*{complaint}"):
            attempt(content)


def test_a_missing_file_is_refused_at_the_call(tmp_path):
    for path in tmp_path / "none.pgn", tmp_path, "a\0b":
        with pytest.raises(FileError):
            read_pgn(path)


def test_the_limits_are_kept(saved, read, monkeypatch):
    for content in (
        "Nf3 Nf6 Ng1 Ng8 " * (pgn_parser.MAX_PLIES // 4) + "e4",
        "".join(f'[T{number} ""]' for number in range(pgn_parser.MAX_TAGS + 1)),
        f'[Event "{"x" * pgn_parser.MAX_TAG_LENGTH}"]',
    ):
        with pytest.raises(FileError, match="over the limit"):
            read(content)
    monkeypatch.setattr(pgn_parser, "MAX_BYTES", 5)
    with pytest.raises(FileError, match="over the limit"):
        read_pgn(saved("1. e4 *"))


@pytest.mark.slow
@pytest.mark.parametrize("start", ["", '[A "', "1. e4 ", "1. e4 {", "["])
@pytest.mark.parametrize("piece", ["1", "1 ", " ", "{", "(", "[", '" ', "\\", "e.", "a1", "+", '\n[A "', '[A "\\"]'])
def test_long_runs_of_anything_take_little_time(saved, start, piece):
    path, began = saved(start + piece * 40_000 + "~"), time.process_time()
    with pytest.raises(FileError):
        read_game(path, 10**6)
    assert time.process_time() - began < 2


# Writing


def test_export_format_has_the_roster_first():
    game = played("f3", "e5", "g4", "Qh4")
    game.tags |= {"ECO": "A00", "White": "Fool"}
    assert write_pgn(game) == (
        '[Event "Chess"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "Fool"]\n'
        '[Black "Casual player (1200)"]\n'
        '[Result "0-1"]\n[ECO "A00"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
    )


def test_other_tags_have_the_standards_order_names_and_lengths():
    game = played("e4")
    game.tags |= {"WhiteElo": 2700, "a-b": "1", "a+b": "2", "Équipe": "3", "1st": "4", "result": "5", "ECO": "A00"}
    game.tags |= {"Annotator": '"' * 300, "x" * 300: "y" * 300}
    lines = write_pgn(game).split("\n\n")[0].splitlines()
    tags = dict(re.fullmatch(r'\[(\w+) "((?:[^"\\]|\\.)*)"\]', line).groups() for line in lines)
    others = ["A_b", "A_b_2", "Annotator", "ECO", "Equipe", "Result_2", "Tag1st", "WhiteElo", "X" + "x" * 99]
    assert list(tags) == [*pgn_parser.SEVEN_TAG_ROSTER, *others]
    assert (tags["A_b"], tags["A_b_2"], tags["Result"], tags["WhiteElo"]) == ("1", "2", "*", "2700")
    assert max(map(len, lines)) == 254


def test_another_first_position_is_written_with_its_move_number():
    fen = "4k3/p7/8/8/8/8/P7/4K3 b - - 3 12"
    assert write_pgn(played("a5", "a4", "Kd7", board__fen=fen, players__black="human")).endswith(
        f'[FEN "{fen}"]\n[SetUp "1"]\n\n12... a5 13. a4 Kd7 *\n\n'
    )


def test_a_resignation_is_a_result_and_a_timeout_is_none():
    assert movetext(played("e4", "resign")) == "1. e4 1-0"
    assert movetext(played("e4", "resign", name="bosses/jester")) == "1. e4 1-0"
    assert movetext(played("e4", "e5", max_turns=2)) == "1. e4 e5 *"


def test_an_imported_result_holds_only_for_the_imported_moves(read):
    [game] = read('[PlyCount "2"] 1. e4 e5 1-0')
    assert movetext(game.copy()) == "1. e4 e5 1-0"
    game.undo()
    game.step("c5")
    assert movetext(game) == "1. e4 c5 *"
    assert "PlyCount" not in write_pgn(game)


def test_no_text_can_close_a_tag(read):
    game = played("e4")
    game.tags |= {"White": 'a"]\n[Black "b\\', 'my "own"] tag': "c"}
    [again] = read(write_pgn(game))
    assert (again.tags["White"], again.tags["Black"]) == ('a"] [Black "b\\', "Casual player (1200)")
    assert (again.tags["My__own___tag"], moves(again)) == ("c", ["e4"])


@pytest.mark.slow
@pytest.mark.parametrize("fen", [STANDARD_FEN, "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R b KQkq - 0 9"])
@pytest.mark.parametrize("seed", range(6))
def test_random_games_go_to_python_chess_and_back(read, fen, seed):
    game = at_random(played(board__fen=fen, players__black="human"), 160, seed)
    text = write_pgn(game)
    theirs = chess.pgn.read_game(io.StringIO(text))
    assert not theirs.errors
    assert theirs.end().board().fen() == game.fen()
    assert theirs.accept(chess.pgn.StringExporter(columns=None, headers=False)) == movetext(game)
    assert max(map(len, text.splitlines())) < 80
    for again in read(f"{text}{theirs}"):
        assert (moves(again), again.fen(), write_pgn(again)) == (moves(game), game.fen(), text)


def test_a_wide_board_comes_back(read):
    game = at_random(played(board__fen="r4k3r/10/10/10/10/10/10/10/10/R4K3R w - - 0 1"), 40, 0)
    assert [again.fen() for again in read(write_pgn(game))] == [game.fen()]


@pytest.mark.parametrize("name", ["bosses/kings-son", "bosses/queen", "bosses/jester", "enemies/level-9"])
def test_cheats_and_enemies_are_told_in_comments(read, name):
    game = at_random(played(name=name), 40, 1)
    text, told = write_pgn(game), movetext(game)
    assert f'[Variant "Rogueboard: {game.scenario.stage.title}"]' in text
    assert max(map(len, text.split("\n\n")[1].splitlines())) < 80
    assert [word for word in re.sub("{.*?}", "", told).split()[:-1] if not word.endswith(".")] == moves(game)
    assert not re.search(r"} [A-Za-z]", told)
    numbers = [(int(number), dots) for number, dots in re.findall(r"\b(\d+)(\.+) ", re.sub("{.*?}", "", told))]
    assert numbers == sorted(numbers)
    events = [event for step in game.replay().steps for event in step.events]
    notable = [event for event in events if event.kind in ("cheat", "capture") and event.cause != "move"]
    assert notable
    assert all(str(event) in told for event in notable)
    with pytest.raises(FileError, match=r"the variant is .Rogueboard: "):
        read(text)


def test_no_text_can_close_a_comment(monkeypatch):
    monkeypatch.setattr("rogueboard.scenarios.event.describe_event", lambda event: "a} 1-0\n{" + " %" * 90)
    text = write_pgn(played("e4", name="enemies/level-2"))
    assert re.fullmatch(r"{[^{}]*}\s1\. e4\s{[^{}]*}\s\*\s*", text.split("\n\n")[1])
    assert "\n%" not in text
