"""The document keeps a file's bytes, its history, and both sides' work."""

import codecs
import os
import signal
import time
import tomllib

import pytest

from rogueboard.ecs import atomic_file
from rogueboard.scenarios.config.resolve import LIBRARY, built_in_names
from rogueboard.scenarios.editing.document import Document
from rogueboard.scenarios.editing.history import recent_files
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.persist import files

TEXT = '# Café\nextends = "enemies/level-1"\nmax_turns = 50\n\n[board]\nlayout = """\n. . .\n. . .\nK . .\n"""\n'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "level.toml").write_bytes(TEXT.encode())
    return tmp_path / "level.toml"


def values(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_opening_and_saving_any_built_in_scenario_changes_no_byte(tmp_path):
    for number, name in enumerate(built_in_names()):
        content = (LIBRARY / f"{name}.toml").read_bytes()
        (path := tmp_path / f"{number}.toml").write_bytes(content)
        document = Document.open(path)
        document.save()
        assert path.read_bytes() == content
        document.replace(f"{document.text}# More\n")
        document.undo()
        assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["enemies/level-5", LIBRARY / "enemies/level-5.toml"], ids=["name", "path"])
def test_a_built_in_scenario_is_copied(name):
    content = (LIBRARY / "enemies/level-5.toml").read_bytes()
    document = Document.open(name)
    assert document.path.is_relative_to(files.home_folder()) and not document.path.exists()
    document.apply({"spawn.1.count": 4})
    assert document.path.read_bytes() == content.replace(b"count = 3", b"count = 4")
    assert (LIBRARY / "enemies/level-5.toml").read_bytes() == content
    assert Document.open(name).path != document.path


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")],
)
def test_an_edit_keeps_the_encoding_and_the_line_endings(mark, encoding, path):
    text = TEXT.replace("\n", "\r\n")
    path.write_bytes(mark + text.encode(encoding))
    Document.open(path).apply({"max_turns": 60})
    assert path.read_bytes() == mark + text.replace("50", "60").encode(encoding)


def test_text_that_the_encoding_cannot_hold_makes_the_file_utf_8(path):
    path.write_bytes(TEXT.encode("cp1252"))
    Document.open(path).apply({"title": "城"})
    assert values(path)["title"] == "城" and "Café" in path.read_text(encoding="utf-8")


def test_a_missing_file_is_a_new_level_that_is_written_at_its_first_edit(tmp_path):
    document = Document.open(path := tmp_path / "deep" / "the-pit.toml")
    assert not path.exists()
    document.apply({"max_turns": 9})
    assert (values(path)["title"], recent_files(5)) == ("The pit", [path])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("game.json", b"{}", "only scenario files"),
        ("art.toml", b"\x89PNG\0\0\1", "binary"),
        ("level.rogueboard", b"PK", "unzip"),
        ("enemies/level-55", None, "did you mean enemies/level-5"),
    ],
)
def test_what_is_no_scenario_is_refused(name, content, words, tmp_path):
    if content:
        (name := tmp_path / name).write_bytes(content)
    with pytest.raises(RogueboardError, match=words):
        Document.open(name)


def test_undo_and_redo_outlast_the_editor(path):
    document = Document.open(path)
    for turns in 60, 70, 80:
        document.apply({"max_turns": turns})
    document.undo()
    again = Document.open(path)
    again.redo()
    assert values(path)["max_turns"] == 80
    for _ in range(4):
        again.undo()
    assert path.read_bytes() == TEXT.encode()


def test_a_change_from_outside_is_one_step(path):
    document = Document.open(path)
    document.apply({"max_turns": 60})
    ours = document.text
    path.write_bytes(f"{ours}# Theirs\n".encode())
    assert document.refresh() and document.text.endswith("# Theirs\n") and not document.both_versions
    document.undo()
    assert path.read_bytes() == ours.encode()
    document.redo()
    assert path.read_bytes().endswith(b"# Theirs\n")


def test_an_edit_is_merged_with_a_change_that_was_not_yet_noticed(path):
    document = Document.open(path)
    path.write_bytes(TEXT.replace("K . .", "K . R").replace("50", "55  # Theirs").encode())
    document.apply({"board.layout": "# . .\n. . .\nK . .\n"})
    assert values(path)["board"]["layout"] == "# . .\n. . .\nK . R\n"
    assert b"55  # Theirs" in path.read_bytes()


def test_edits_that_a_stale_text_editor_overwrites_can_be_kept_with_its_own(path):
    document = Document.open(path)
    document.apply({"goal.survive": 8})
    document.apply({"spawn": [{"enemy": "charger"}]})
    for turns in "52", "55":
        path.write_bytes(TEXT.replace("50", turns).encode())
        assert document.refresh()
    document.replace(document.both_versions)
    assert [values(path)[key] for key in ("max_turns", "goal", "spawn")] == [55, {"survive": 8}, [{"enemy": "charger"}]]


def test_broken_text_from_outside_is_never_overwritten_by_an_edit(path):
    document = Document.open(path)
    path.write_bytes(b"title = [")
    document.apply({"max_turns": 60})
    assert path.read_bytes() == b"title = ["
    document.undo()
    assert values(path)["max_turns"] == 60


def test_edits_that_cannot_be_written_are_reported_and_come_back(path, monkeypatch):
    def replace(target, content, real=atomic_file.replace):
        if target == path:
            raise OSError(28, "No space left on device")
        real(target, content)

    with monkeypatch.context() as patch:
        patch.setattr(atomic_file, "replace", replace)
        document = Document.open(path)
        document.apply({"max_turns": 60})
        assert "No space left" in document.write_error and path.read_bytes() == TEXT.encode()
        copy = document.save_copy()
        assert copy.parent == path.parent and values(copy)["max_turns"] == 60
        assert Document.open(copy).history.can_undo
    Document.open(path).save()
    assert values(path)["max_turns"] == 60


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a forked child starts without importing the engine again")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("delay", [0, 0.002, 0.005])
def test_a_kill_loses_no_edit(delay, path):
    Document.open(path).apply({"max_turns": 1})  # So that the child has nothing left to import
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            document = Document.open(path)
            for turns in range(2, 250):
                document.apply({"max_turns": turns})
                os.write(writing, bytes([turns]))
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        done = pipe.read(3)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        done += pipe.read()
    kept = values(path)["max_turns"]
    assert kept in (done[-1], done[-1] + 1)
    Document.open(path).undo()
    assert values(path)["max_turns"] == kept - 1
