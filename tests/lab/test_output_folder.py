"""A study's folder holds one whole result."""

import json
import pickle
import shutil
from itertools import count
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.lab.execution import study_folder
from rogueboard.lab.execution.study_folder import MANIFEST, StudyFolder
from tests.lab.helpers import EVEN_ODDS, LEVEL, ctrl_c

pytestmark = pytest.mark.slow


def contents(path):
    found = (file for file in path.rglob("*") if file.is_file() and ".unfinished" not in file.parts)
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in found}


def pages(path):
    return {page.name for page in path.glob(".unfinished/*.page")}


def compare(out, **options):
    return rb.compare(LEVEL, change={"max_turns": 3}, games=20, seed=1, out=out, **options)


def stop(out, **options):
    with pytest.raises(rb.Interrupted) as stopped:
        rb.simulate(LEVEL, 100_000, 2, EVEN_ODDS, workers=1, out=out, progress=ctrl_c(1), **options)
    return stopped.value


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    rb.simulate(LEVEL, 20, 1, EVEN_ODDS, out=(path := tmp_path_factory.mktemp("finished")))
    return path


@pytest.fixture
def out(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "out")


@pytest.mark.parametrize("name", ["report.html", "games.csv", "summary.json", "replays/longest.json"])
def test_a_file_of_the_users_is_refused_before_any_game_is_played(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("{}")
    with pytest.raises(rb.FileError, match=f"{Path(name).name}: Rogueboard did not write that"):
        rb.simulate(LEVEL, 20, 1, out=tmp_path, progress=lambda stage, *_: pytest.fail(stage))
    assert contents(tmp_path) == {name: b"{}"} and not (tmp_path / ".unfinished").exists()


def test_a_table_that_the_user_has_edited_is_theirs(out):
    with (out / "summary.csv").open("a") as table:
        table.write("my notes\n")
    with pytest.raises(rb.FileError, match=r"summary\.csv.*edited"):
        rb.simulate(LEVEL, 20, 1, out=out)


def test_a_file_that_appears_during_the_games_is_kept_and_so_are_the_games(tmp_path):
    with pytest.raises(rb.FileError, match=r"report\.html.*--resume"):
        rb.simulate(LEVEL, 20, 1, out=tmp_path, progress=lambda *_: (tmp_path / "report.html").write_text("mine"))
    assert contents(tmp_path) == {"report.html": b"mine"} and pages(tmp_path)


def test_a_stopped_batch_leaves_a_finished_result_whole_until_it_is_finished_too(out):
    before, stopped = contents(out), stop(out)
    assert contents(out) == before and not stopped.published
    rb.simulate(LEVEL, 30, settings=EVEN_ODDS, out=out, resume=True)
    assert json.loads(contents(out)["summary.json"])["games"] == 30


def test_an_interruption_comes_back_whole_from_a_pickle(tmp_path):
    stopped = stop(tmp_path)
    copy = pickle.loads(pickle.dumps(stopped))
    assert copy.published and copy.result.to_dict() == stopped.result.to_dict()


def test_another_kind_of_study_is_refused_and_when_forced_leaves_none_of_the_old_files(out):
    (out / "notes.txt").write_text("mine")
    before = contents(out)
    with pytest.raises(rb.FileError, match=r"another kind of study, in summary\.json"):
        compare(out)
    assert contents(out) == before
    compare(out, force=True)
    assert contents(out).keys() == {*study_folder.study_file_names("comparison"), MANIFEST, "notes.txt"}


def test_unfinished_work_is_deleted_only_when_asked(out):
    stop(out)
    kept = pages(out)
    for seed, problem in (2, "go on with --resume"), (3, "other settings, bots or seed"):
        with pytest.raises(rb.FileError, match=problem):
            rb.simulate(LEVEL, 20, seed, EVEN_ODDS, out=out)
    assert kept and pages(out) == kept
    rb.simulate(LEVEL, 20, 3, EVEN_ODDS, out=out, force=True)
    assert not (out / ".unfinished").exists()


def test_a_result_without_its_manifest_is_still_known(out):
    (out / MANIFEST).unlink()
    with pytest.raises(rb.FileError, match="another kind of study"):
        compare(out)
    assert not stop(out).published


@pytest.mark.parametrize("name", ["losses.csv", "replays/typical-win.json"])
def test_a_result_of_the_first_release_does_not_vouch_for_files_that_it_never_wrote(name, out):
    for path in (out / MANIFEST, *out.glob("losses.*"), *out.glob("replays/typical-*")):
        path.unlink()
    summary = json.loads((out / "summary.json").read_text())
    del summary["losses"]
    (out / "summary.json").write_text(json.dumps(summary))
    (out / name).write_text("mine")
    with pytest.raises(rb.FileError, match="did not write that"):
        rb.simulate(LEVEL, 20, 1, out=out)
    assert (out / name).read_text() == "mine"
    (out / name).unlink()
    assert rb.simulate(LEVEL, 20, 1, out=out).games == 20


@pytest.mark.parametrize("name", ["replays", ".unfinished", ".unfinished/draft", ".unfinished/lock", "report.html"])
def test_a_link_in_a_shared_folder_does_not_choose_where_we_write(name, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "report.html").write_text("mine")
    (link := tmp_path / "out" / name).parent.mkdir(parents=True)
    link.symlink_to(elsewhere / "report.html" if link.name in ("lock", "report.html") else elsewhere)
    with pytest.raises(rb.FileError, match=link.name):
        rb.simulate(LEVEL, 20, 1, out=tmp_path / "out")
    assert contents(elsewhere) == {"report.html": b"mine"}


def test_a_manifest_cannot_have_other_files_deleted(out):
    (mine := out.parent / "mine.txt").write_text("mine")
    manifest = json.loads((out / MANIFEST).read_text())
    manifest["checksums"]["../mine.txt"] = study_folder._checksum(mine)
    (out / MANIFEST).write_text(json.dumps(manifest))
    rb.simulate(LEVEL, 20, 1, out=out)
    assert mine.read_text() == "mine"


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_of_publishing_leaves_one_result_and_never_a_mixture(tmp_path, monkeypatch):
    names, rename, endings = study_folder.study_file_names("summary"), Path.rename, set()

    def publish(path, text):
        with (study := StudyFolder(path, "summary")).opened():
            for name in names:
                (study.draft / name).parent.mkdir(exist_ok=True)
                (study.draft / name).write_text(text)
            study.publish(finished=True)

    def texts(path):
        return [text for name, text in contents(path).items() if name != MANIFEST]

    for fatal in range(2 * len(names) + 3):
        publish(out := tmp_path / str(fatal), "old")

        def rename_or_die(source, target, steps=count(), fatal=fatal):  # noqa: B008
            if next(steps) == fatal:
                raise Killed
            return rename(source, target)

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(Path, "rename", rename_or_die)
            publish(out, "new")
        assert len(set(texts(out))) <= 1
        with StudyFolder(out, "summary").opened():
            assert len(texts(out)) == len(names) and len(set(texts(out))) == 1
        endings.add(texts(out)[0])
    assert endings == {b"old", b"new"}
