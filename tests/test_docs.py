"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import shlex
from pathlib import Path

import pytest

import rogueboard as rb
from tools import reference, results

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    found = [(page, re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)) for page in PAGES]
    return [pytest.param(text, id=f"{page.stem}-{n}") for page, texts in found for n, text in enumerate(texts)]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("text", blocks("toml"))
def test_example_scenarios_can_be_won(text, tmp_path):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    assert any(rb.simulate(tmp_path / "example.toml", games, seed=1).outcomes["white"] for games in (3, 20))


def test_the_readmes_commands_run_at_a_small_size(command, tmp_path):
    for line in re.findall("^rogueboard (.*)", PAGES[0].read_text("utf-8"), re.MULTILINE):
        assert command(*shlex.split(re.sub("--games [0-9]+", "--games 8", line), comments=True)).stdout
    assert {"results", "game.gif", "gate.toml"} <= {path.name for path in tmp_path.iterdir()}


def test_the_studys_commands_run_at_a_small_size(command, tmp_path):
    """Two games cannot pass an expectation, and any figure is within a target of 0 to 100%."""
    page = (ROOT / "docs" / "study.md").read_text("utf-8")
    page = re.sub("(--games 200 )?--seed", "--games 2 --seed", page)
    *commands, last = re.findall("^rogueboard (.*)", re.sub("white=[0-9.]+%", "white=0..100%", page), re.MULTILINE)
    for line in commands:
        assert "played by elo-" in command(*shlex.split(line)).stdout
    assert all((tmp_path / name).exists() for name in ("queen/report.html", "cheats/report.html", "queen-tuned.toml"))
    (tmp_path / "queen-tuned.toml").write_text(re.findall("```toml\n(.*?)```", page, re.DOTALL)[0], "utf-8")
    assert "undecided" in command(*shlex.split(last), status=3).stdout


def test_the_tutorials_commands_run_at_a_small_size(command, tmp_path):
    """The level as it stands is well within a target of any rating up to 2000."""
    page = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    (tmp_path / "gate.toml").write_text(re.findall("```toml\n(.*?)```", page, re.DOTALL)[0], "utf-8")
    page = re.sub("(--games 1000 )?--seed", "--games 4 --seed", page).replace("rating=1300", "rating=..2000")
    for line in re.findall("^rogueboard (.*)", page, re.MULTILINE):
        terminal = ["--renderer", "terminal"] if line.startswith("play") else []
        assert command(*shlex.split(line), *terminal, typed="quit\n").stdout
    assert all((tmp_path / name).exists() for name in ("results/report.html", "sweep/report.html", "gate-tuned.toml"))


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"[^\\]\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_index_lists_every_page():
    docs = ROOT / "docs"
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", (docs / "index.md").read_text("utf-8"), re.MULTILINE)
    assert set(docs.rglob("*.md")) - {docs / name for name in listed} == {docs / "index.md"}


def test_the_reference_is_current():
    stale = [path.name for path, text in reference.pages().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `python -m tools.reference`"


def test_each_section_of_the_results_has_a_command():
    marked = re.findall(r"^<!-- ([\w-]+) -->$", results.PAGE.read_text("utf-8"), re.MULTILINE)
    assert marked == [mark for name in results.SECTIONS for mark in (name, "end")]


def test_measuring_a_section_replaces_only_its_figures():
    page = "a\n<!-- one -->\n\n1\n\n<!-- end -->\nb\n<!-- two -->\n\n2\n\n<!-- end -->\n"
    assert results.with_section(page, "one", "3") == page.replace("1", "3")
