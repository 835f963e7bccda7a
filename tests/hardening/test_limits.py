"""Input past a stated limit is refused by that limit, in little time and memory."""

import base64
import io
import json
import os
import sys
import threading
import zlib
from contextlib import suppress
from functools import cache, partial

import pytest

import rogueboard as rb
from rogueboard.cli.options import read_settings
from rogueboard.renderers.terminal.renderer import read_line
from rogueboard.scenarios.arena.recording import MAX_TICKS
from rogueboard.scenarios.config import toml_io
from rogueboard.scenarios.souls import memory_file
from rogueboard.systems.board.settings import MAX_UNITS
from rogueboard.uci import Engine, read_lines
from tests.hardening import sample_sessions
from tests.hardening.resource_limits import run_with_limits

READERS = {"save": rb.restore, "replay": rb.read_replay, "memory": memory_file.read, "scenario": rb.load}
READERS |= {"pgn": lambda path: list(rb.read_pgn(path))}
MEGABYTES = {"save": 256, "replay": 256, "memory": 1, "scenario": 4, "pgn": 64}


@pytest.fixture(scope="module", autouse=True)
def compiled():
    rb.load("chess", 1), rb.load("bloody/duel", 1)


def refusal(work, *arguments):
    answer = run_with_limits(partial(work, *arguments), memory=400_000_000)
    assert answer.startswith("rogueboard.scenarios.") and len(answer) < 3000, answer[:300]
    return answer


@pytest.mark.parametrize("kind", READERS)
def test_a_huge_file(kind, tmp_path):
    (path := tmp_path / "huge").touch()
    os.truncate(path, 10**10)
    assert f"over the limit of {MEGABYTES[kind]} MB" in refusal(READERS[kind], path)


@pytest.mark.parametrize("kind", ["save", "memory", "scenario"])
def test_a_file_without_end(kind, tmp_path):
    def pour():
        with suppress(BrokenPipeError), path.open("wb") as pipe:
            while pipe.write(b" " * 1_000_000):
                pass

    def read():
        threading.Thread(target=pour, daemon=True).start()
        READERS[kind](path)

    os.mkfifo(path := tmp_path / "pipe")
    # A stranger's scenario can name a memory, and a pipe with no writer would hang it.
    cause = "not an ordinary file" if kind == "memory" else f"over the limit of {MEGABYTES[kind]} MB"
    assert cause in refusal(read)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "start", "piece", "times", "end", "cause"),
    [
        ("save", "", "[", 10**7, "", "nested too deeply"),
        ("replay", "", '{"a":', 10**6, "", "nested too deeply"),
        ("memory", '{"lore":', "[", 10**5, "", "nested too deeply"),
        ("save", '{"seed":', "9", 10**7, "}", "too many digits"),
        ("memory", '{"attacks":', "9", 10**5, "}", "too many digits"),
        ("scenario", "title = ", "[", 10**5, "", "nested too deeply"),
        ("scenario", "title = ", "[", 10**6, "", "limit of 250,000 keys"),
        ("scenario", "title = ", "{a=", 10**4, "", "nested too deeply"),
        ("scenario", "title = ", "{a=", 10**6, "", "limit of 250,000 keys"),
        ("scenario", "max_turns = ", "9", 10**5, "", "too many digits"),
        ("scenario", "max_turns = 0x", "f", 10**5, "", "max_turns"),
        ("scenario", "", "a.", 10**6, "a = 1", "limit of 32 parts"),
        ("scenario", "[", '"a b" . ', 10**5, "", "limit of 32 parts"),
        ("scenario", "title = {", "a.", 40, "a = 1}", "limit of 32 parts"),
        ("scenario", 'extends = "campaign"\nstage.scout.set."', "a.", 10**6, '" = 1', "limit of 32 parts"),
        ("scenario", "", "[[expect]]\n", 101, "", "it has 101, and the limit is 100"),
        ("scenario", 'board.fen = "', "8/", 10**6, '8"', "limit is 256"),
        ("scenario", 'board.fen = "', "9", 10**6, '/8"', "limit is 256"),
        ("scenario", 'board.layout = "', ".", 10**6, '"', "limit is 256"),
        ("pgn", "", "Nf3 Nf6 Ng1 Ng8 ", 10**6, "", "limit of 20,000 plies"),
        ("pgn", '[Event "', "a", 10**7, '"]', "limit of 10,000 characters"),
        ("pgn", "1. ", "e", 10**7, "", "is not a move"),
    ],
)
def test_endless_repetition(kind, start, piece, times, end, cause, tmp_path):
    (path := tmp_path / "long").write_text(start + piece * times + end)
    assert cause in refusal(READERS[kind], path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "piece", "times", "cause"),
    [
        ("", "[enemy.e%d]\nhp = 1\n", 130_000, "250,000 keys"),
        ("", "e%d = {}\n", 40_001, "40,000 tables"),
        ("", "enemy.e%d.hp = 1\n", 40_001, "40,000 tables"),
        ("", "[%d]\n", 40_001, "40,000 tables"),
        ("", '"%d".a = 1\n', 40_001, "40,000 tables"),
        ("", "[e%d.a.a.a.a.a.a.a.a.a]\n", 4_001, "40,000 tables"),
        ("title = {", "e%d.a.a.a.a.a.a.a.a.a.a = 1,", 4_000, "32 parts"),
        ("", "e%d" + ".a" * 30 + " = 1\n", 8_000, "40,000 tables"),
        ("", "e%d" + ".a" * 200 + " = 1\n", 240, "32 parts"),
        ("", "e%d" + '."="' * 900 + " = 1\n", 100, "32 parts"),
        ("[" + "a." * 900 + "a]\n", "k%d=1\n", 200_000, "32 parts"),
        ("title = [", "[[[[[[[[[%d]]]]]]]]],", 25_000, "250,000 keys"),
        ("", "k%d=1\n", 250_001, "250,000 keys"),
        ("enemy.grunt.move = [", "%d,", 500_000, "250,000 keys"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_crowded_scenario_is_refused_in_little_time_and_memory(start, piece, times, cause, tmp_path):
    (path := tmp_path / "crowded.toml").write_text(start + piece * times % tuple(range(times)))
    assert f"limit of {cause}" in refusal(rb.load, path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "table", "end"),
    [
        ("", '[[spawn]]\nenemy = "a"\ntile = "a1"\nturn = 1\ncount = 1\n', ""),
        ("spawn = [", '{enemy="a", tile="a1", turn=1, count=1},\n', "]"),
    ],
)
def test_a_table_for_each_unit_is_within_the_limits(start, table, end, tmp_path):
    offsets = "move = [" + "    [1, 2],\n" * 2000 + "]\n"
    (path := tmp_path / "full.toml").write_text(offsets + start + table * MAX_UNITS + end)
    assert len(toml_io.read_toml("full", path)["spawn"]) == MAX_UNITS


@pytest.mark.parametrize("pair", ["a." * 60_000 + "a=1", "title={" + "a." * 60_000 + "a=1}"], ids=["key", "value"])
def test_an_endless_key_on_the_command_line(pair):
    assert "limit of 32 parts" in refusal(lambda: rb.load("chess", 1, read_settings([pair])))


def test_a_rank_of_every_other_pawn_is_no_dotted_key(tmp_path):
    ranks = "\n".join(["." * 256] * 7 + ["P." * 128, "K" + "." * 255])
    (path := tmp_path / "wide.toml").write_text(f'extends = "enemies/level-1"\nboard.layout = """\n{ranks}"""')
    assert sum(unit.kind == "pawn" for unit in rb.load(path, 1).units()) == 128


@cache
def bomb():
    """A gigabyte of zeros. Each full flush packs alike, so one can be repeated."""
    packer = zlib.compressobj()
    first, block = (packer.compress(bytes(10**6)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return base64.b64encode(first + block * 1000).decode()


@pytest.fixture
def replay(tmp_path):
    sample_sessions.fight("bloody/duel", 5).replay().save(tmp_path / "replay.json")
    return json.loads((tmp_path / "replay.json").read_text())


def refusal_of(content, folder):
    (folder / "replay.json").write_text(json.dumps(content))
    return refusal(rb.read_replay, folder / "replay.json")


def test_buttons_that_unpack_to_a_gigabyte(replay, tmp_path):
    assert "buttons are garbled, cut short or too many" in refusal_of(replay | {"buttons": bomb()}, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("fields", "cause"), [(16, "too many"), (64, "limit of 256 numbers")])
def test_a_film_that_unpacks_to_a_gigabyte(replay, fields, cause, tmp_path):
    replay["film"]["ticks"] = MAX_TICKS
    replay["film"]["reels"][0] = {"rows": 16, "fields": ["x"] * fields, "numbers": bomb()}
    assert cause in refusal_of(replay, tmp_path)


def test_a_board_with_days_of_duels(replay, tmp_path):
    rb.load("chess", 1).replay().save(tmp_path / "board.json")
    board = json.loads((tmp_path / "board.json").read_text())
    board["steps"] = [board["steps"][0] | {"film": replay["film"] | {"ticks": MAX_TICKS}}] * 100
    assert "limit of 648,000 frames" in refusal_of(board, tmp_path)


def test_a_replay_keeps_no_more_films_than_can_be_read(monkeypatch):
    game = rb.load("bloody/board", 1, {"board.fen": "4k3/8/8/3p1p2/4P1P1/8/8/4K3", "players.black": "human"})
    for action in "e4d5", "auto", "f5g4", "auto":
        game.step(action)
    first, _ = (step.film.ticks for step in game.replay().steps if step.film)
    monkeypatch.setattr("rogueboard.scenarios.board.replay.MAX_RECORDED_TICKS", first)
    assert [step.film.ticks for step in game.replay().steps if step.film] == [first]


def test_an_endless_move():
    assert "too long to be a move" in refusal(rb.load("chess", 1).play, "e2" * 10**7)


class Babble(io.RawIOBase):
    """A line of so many bytes, and then the rest."""

    def __init__(self, start, length, rest=b""):
        self.start, self.length, self.rest = io.BytesIO(start), length, io.BytesIO(rest)

    def readable(self):
        return True

    def readinto(self, buffer):
        if count := self.start.readinto(buffer):
            return count
        count = min(len(buffer), self.length)
        buffer[:count], self.length = b" " * count, self.length - count
        return count or self.rest.readinto(buffer)


def test_an_endless_line_at_the_prompt():
    def read():
        sys.stdin = io.TextIOWrapper(io.BufferedReader(Babble(b"e2", 10**12)))
        read_line("")

    assert "limit of 1,000,000 characters" in refusal(read)


def test_the_uci_engine_skips_a_line_that_it_could_not_hold_and_goes_on():
    def talk():
        stream = Babble(b"position startpos", 150_000_000, b"moves e2e4\ngo depth 1\nisready\n")
        engine.run(read_lines(io.TextIOWrapper(io.BufferedReader(stream))))
        return "\n".join(said)

    (engine := Engine((said := []).append)).run(["isready"])
    _, told, answer, _, ready = run_with_limits(talk, memory=100_000_000).splitlines()
    assert (told, answer, ready) == (
        "info string the line is over the limit of 1,000,000 characters",
        "bestmove 0000",
        "readyok",
    )


@pytest.mark.parametrize(
    "use", [rb.restore, rb.read_replay, rb.read_pgn, rb.load, lambda path: rb.load("chess", 1).save(path)]
)
def test_a_name_that_no_file_can_have(use):
    for name in "a\0.json", "a" * 5000:
        with pytest.raises(rb.RogueboardError):
            use(name)
