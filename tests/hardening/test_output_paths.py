"""Every command and call that writes keeps one rule.

It replaces its own earlier output of that kind, never its input, and anything else only when forced.
"""

import ast
import inspect
import re
import shlex
from pathlib import Path

import pytest
import typer
from PIL import Image

import rogueboard as rb
from rogueboard import cli
from rogueboard.scenarios.app import memory_writer
from rogueboard.scenarios.souls import endings
from tests.design.pretend_levels import skip_fitting

pytestmark = pytest.mark.slow

LEVEL = "enemies/level-1"
FEW = {"games": 4, "seed": 1, "workers": 1}
TUNE = {"target": "turns=1..", "vary": {"max_turns": "5..6"}, "games": 20, "seed": 1}
STUDY = "--games 4 --seed 1 --out out"
TUNING = "--target turns=1.. --vary max_turns=5..6 --games 20 --seed 1"

# For each command line, a file that it writes
COMMANDS = {
    f"simulate {LEVEL} {STUDY}": "out/games.csv",
    f"rate {LEVEL} --set max_turns=2 {STUDY}": "out/rating.csv",
    f"compare {LEVEL} --change max_turns=3 {STUDY}": "out/report.html",
    f"sweep {LEVEL} --vary max_turns=2,3 {STUDY}": "out/sweep.json",
    f"ablate enemies/level-9 --set max_turns=2 {STUDY}": "out/ablation.csv",
    f"tune {LEVEL} {TUNING} --out out --file out/x.toml": "out/tuning.parquet",
    f"tune {LEVEL} {TUNING} --file tuned.toml": "tuned.toml",
    f"generate level.toml --from {LEVEL} --seed 1": "level.toml",
    "matrix --set duel.seconds=1 --games 1 --seed 1 --out out": "out/matrix.svg",
    f"audit {LEVEL} {STUDY}": "out/audit.json",
    f"check expects.toml --expect {STUDY}": "out/expectations.json",
    f"pack {LEVEL} --out level.rogueboard": "level.rogueboard",
    f"bench {LEVEL} --seconds 0.001 --save figures.json": "figures.json",
    f"new level.toml --from {LEVEL}": "level.toml",
    **{f"replay board.json --export game.{suffix}": f"game.{suffix}" for suffix in ("json", "pgn", "png", "gif")},
    **{f"replay duel.json --export game.{suffix}": f"game.{suffix}" for suffix in ("json", "png", "gif")},
}


def board():
    game = rb.load(LEVEL, 1)
    game.play("e2e3")
    return game


def duel():
    fight = rb.load("bloody/duel", 1)
    fight.tick({"right"})
    return fight


def pictures():
    board().watch(images := rb.ImageRenderer())
    return images


def study(call, *arguments, **options):
    return lambda path, **force: call(*arguments, **options, **force, out=path.parent)


# For each call: the file, and a function that writes it
CALLS = {
    "Game.save": ("level.toml", lambda path, **force: board().save(path, **force)),
    "Duel.save": ("a.json", lambda path, **force: duel().save(path, **force)),
    "Run.save": ("a.json", lambda path, **force: rb.load("souls/run", 1).save(path, **force)),
    "Campaign.save": ("a.json", lambda path, **force: rb.load("campaign", 1).save(path, **force)),
    "RogueRun.save": ("a.json", lambda path, **force: rb.load("rogue", 1).save(path, **force)),
    "Replay.save": ("a.json", lambda path, **force: board().replay().save(path, **force)),
    "DuelReplay.save": ("a.json", lambda path, **force: duel().replay().save(path, **force)),
    "ImageRenderer.save": ("a.png", lambda path, **force: pictures().save(path, **force)),
    "pack": ("a.rogueboard", lambda path, **force: rb.pack(LEVEL, path, **force)),
    "bench": ("a.json", lambda path, **force: rb.bench(LEVEL, 0.001, save=path, **force)),
    "simulate": ("summary.csv", study(rb.simulate, LEVEL, **FEW)),
    "rate": ("rating.json", study(rb.rate, LEVEL, settings={"max_turns": 2}, **FEW)),
    "compare": ("comparison.json", study(rb.compare, LEVEL, LEVEL, **FEW)),
    "sweep": ("report.html", study(rb.sweep, LEVEL, {"max_turns": [2]}, **FEW)),
    "ablate": ("ablation.json", study(rb.ablate, "enemies/level-9", settings={"max_turns": 2}, **FEW)),
    "expect": ("report.html", study(rb.expect, LEVEL, settings={"expect": [{"turns": "1.."}]}, **FEW)),
    "audit": ("report.html", study(rb.audit, LEVEL, **FEW)),
    "matrix": ("matrix.png", study(rb.matrix, games=1, settings={"duel.seconds": 1})),
    "generate": ("level.toml", lambda path, **force: rb.generate(path, LEVEL, seed=1, **force)),
    "tune": ("tuned.toml", lambda path, **force: rb.tune(LEVEL, file=path, **TUNE, **force)),
}


@pytest.fixture(autouse=True)
def quick_levels(monkeypatch):
    skip_fitting(monkeypatch)


@pytest.fixture
def run(command, tmp_path):
    board().replay().save(tmp_path / "board.json")
    duel().replay().save(tmp_path / "duel.json")
    (tmp_path / "expects.toml").write_text(f"extends = '{LEVEL}'\n[[expect]]\nturns = '1..'")
    return lambda line, status=0: command(*shlex.split(line), status=status)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("line", "name"), COMMANDS.items())
def test_a_command_replaces_a_strangers_file_only_when_forced_and_its_own_freely(line, name, run, tmp_path):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text("{}")
    before = files_in(tmp_path)
    refusal = run(line, status=2).stderr
    assert path.name in refusal and "--force" in refusal
    assert files_in(tmp_path) == before
    run(f"{line} --force")
    assert path.read_bytes() != b"{}"
    run(line)


@pytest.mark.parametrize(("name", "write"), CALLS.values(), ids=CALLS)
def test_a_call_replaces_a_strangers_file_only_when_forced(name, write, tmp_path):
    (path := tmp_path / name).write_text("{}")
    with pytest.raises(rb.FileError, match=name):
        write(path)
    assert files_in(tmp_path) == {path: b"{}"}
    write(path, force=True)
    assert path.read_bytes() != b"{}"


@pytest.mark.parametrize(
    "line",
    [
        "replay board.json --export board.json --step 0",
        "replay duel.json --export ./link.json",
        "replay game.pgn --export game.pgn",
        "replay out --game 0 --export out/summary.json",
        "new expects.toml --from expects.toml",
        "new expects.toml --from child.toml",
        "generate expects.toml --from child.toml",
        f"tune child.toml {TUNING} --file child.toml",
        f"tune child.toml {TUNING} --file expects.toml",
    ],
)
def test_a_command_never_replaces_its_input(line, run, tmp_path):
    (tmp_path / "link.json").symlink_to("duel.json")
    (tmp_path / "game.pgn").write_text("1. e4 *")
    (tmp_path / "child.toml").write_text("extends = 'expects.toml'")
    if " out " in line:
        run(f"simulate {LEVEL} {STUDY}")
    before = files_in(tmp_path)
    assert "is an input" in run(f"{line} --force", status=2).stderr
    assert files_in(tmp_path) == before


def test_a_call_never_replaces_its_input(tmp_path):
    (path := tmp_path / "report.html").write_text(text := f"extends = '{LEVEL}'")
    for write in (
        lambda: rb.load(path, 1).save(path, force=True),
        lambda: rb.tune(path, file=path, force=True, **TUNE),
        lambda: rb.simulate(path, out=tmp_path, force=True, **FEW),
    ):
        with pytest.raises(rb.FileError, match="is an input"):
            write()
    assert path.read_text() == text


def test_a_save_and_a_replay_do_not_replace_each_other(tmp_path):
    game = board()
    game.save(tmp_path / "save.json")
    game.replay().save(tmp_path / "replay.json")
    for write, name in (game.save, "replay.json"), (game.replay().save, "save.json"):
        with pytest.raises(rb.FileError, match="left alone"):
            write(tmp_path / name)


def test_the_terminals_save_replaces_only_a_save(command, tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    done = command("play", LEVEL, "--renderer", "terminal", typed="save notes\nsave mine\nsave mine\n")
    assert (tmp_path / "notes.json").read_text() == "{}" and (done.stdout + done.stderr).count("left alone") == 1
    assert rb.restore(tmp_path / "mine.json").turn == 0


@pytest.mark.parametrize("suffix", ["pgn", "png", "gif"])
def test_an_export_is_the_users_once_they_have_edited_it(suffix, run, tmp_path):
    run(line := f"replay board.json --export game.{suffix}")
    path = tmp_path / f"game.{suffix}"
    if suffix == "pgn":
        path.write_text(path.read_text().replace("e3", "e3 {A fine move}"))
    else:
        with Image.open(path) as picture:
            picture.seek(picture.n_frames - 1)  # The signature leaves all of it readable.
            turned = picture.rotate(180)
        turned.save(path)
    assert "left alone" in run(line, status=2).stderr


def test_the_editor_which_alone_changes_its_input_opens_only_a_scenario(run, tmp_path):
    before = files_in(tmp_path)
    assert "only scenario files" in run("edit board.json", status=2).stderr
    with pytest.raises(rb.FileError, match="only scenario files"):
        rb.edit(tmp_path / "board.json")
    for name in "expects.toml", "new.toml", LEVEL:
        assert "needs a window" in run(f"edit {name}", status=2).stderr
    assert files_in(tmp_path) == before


def test_every_command_that_writes_is_walked_here():
    writers = {
        name
        for name, command in typer.main.get_command(cli.app).commands.items()
        if {"out", "export", "file", "save"} & {parameter.name for parameter in command.params}
    }
    assert writers == {"edit", *(line.split()[0] for line in COMMANDS)}


def test_every_call_that_writes_is_walked_here():
    public = {name: getattr(rb, name) for name in rb.api.__all__}
    savers = {f"{name}.save" for name, value in public.items() if inspect.isclass(value) and hasattr(value, "save")}
    studies = {
        name
        for name, value in public.items()
        if inspect.isfunction(value) and {"where", "out", "file", "save"} & inspect.signature(value).parameters.keys()
    }
    assert savers | studies <= {"edit", *CALLS} and len(savers | studies) > 10


def test_the_page_of_endings_is_the_players_once_they_have_edited_it(home):
    path = home / endings.FILE
    for page in "# Old", "# New":
        assert memory_writer._write_endings(page) == []
        assert path.read_text().endswith(page)
    path.write_text(edited := path.read_text() + " and my notes")
    assert memory_writer._write_endings("# Newer") == [] and path.read_text() == edited


def test_no_other_code_opens_a_file_for_writing(pytestconfig):
    """All goes through `scenarios/persist/files.py`, or else into the compile cache or a study's locked folder."""
    root, found = pytestconfig.rootpath, set()
    layers = [root / name for name in ("ecs", "systems", "scenarios", "renderers", "rogueboard")]
    for path in (path for layer in layers for path in layer.rglob("*.py")):
        source = path.read_text("utf-8")
        if not re.search(r"open\b|write_text|write_bytes|\.rename|\.replace|shutil", source):
            continue  # Parsing every file takes seconds.
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            name, words = (
                ast.unparse(call.func),
                {ast.literal_eval(a) for a in call.args if isinstance(a, ast.Constant)},
            )
            opens = name.endswith("open") and words & {"w", "wb", "a", "ab", "x", "xb", "r+", "r+b"}
            unchecked = name.endswith(("write_text", "write_bytes", ".rename", "os.replace", "atomic_file.replace"))
            if (opens or unchecked or name.startswith("shutil.copy")) and name != "wave.open":
                found.add(Path(path).resolve().relative_to(root).as_posix())
    assert found == {
        "ecs/atomic_file.py",
        "scenarios/persist/files.py",
        "scenarios/editing/document.py",  # The editor changes its input, after merging any change from outside.
        "rogueboard/lab/execution/study_folder.py",
        "rogueboard/lab/publish.py",
        "rogueboard/lab/execution/parquet_csv.py",
    }
