"""Measures sections of docs/results.md again: `python -m tools.results SECTION...`.

A section's figures stand between `<!-- NAME -->` and `<!-- end -->`. The text around them is left alone.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import rogueboard as rb
from tools import relics
from tools.reference import table

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "results.md"
LEVELS = [*(f"level-{number}" for number in range(1, 11)), "bestiary", "horde"]
BOSSES = {"kings-son": "King's Son", "queen": "The Queen", "jester": "The Jester", "king": "The King"}


def interval(rate: rb.Estimate, digits: int = 0) -> str:
    """Return a rate and its 95% interval as text."""
    return f"{rate.value:.{digits}%} ({rate.low:.{digits}%} to {rate.high:.{digits}%})"


def levels(games: int = 10_000) -> str:
    """Return the table of how `greedy` fares in each built-in level."""
    rows = []
    for name in LEVELS:
        scenario = f"enemies/{name}"
        game = rb.load(scenario, seed=1)
        summary = rb.simulate(scenario, games // 10 if name == "horde" else games, seed=1, bot="greedy")
        lost = summary.pieces_lost.value
        rows.append(
            (
                f"`{name}`",
                str(sum(unit.side == "white" for unit in game.units())),
                str(sum(spawn["count"] for spawn in game.settings["spawn"])),
                interval(summary.rates["white"], 2),
                str(summary.outcomes["timeout"]),
                f"{summary.turns.value:.1f}",
                f"{lost:.2f}" if lost >= 0.01 else f"{lost:.4f}",
            )
        )
    return table(("Level", "Pieces", "Enemies", "Wins (95% interval)", "Timeouts", "Turns", "Pieces lost"), rows)


def campaign(level_games: int = 1000, slow_games: int = 160) -> str:
    """Return the table of how often each difficulty's player wins each stage, and a stronger player on Normal."""
    scenario, rows = rb.load("campaign").scenario, []
    bots = {
        (it["set"]["campaign"]["stage"], it["set"]["campaign"]["difficulty"]): it["bot"]
        for it in scenario.resolved["expect"]
    }
    for key in scenario.route:
        is_board, stage = scenario.kind_of(key).has_board, scenario.scenario(key, "normal")
        is_level = is_board and not (stage.stage.is_chess or scenario.settings.stage[key].duels)
        games = level_games if is_level else slow_games
        columns = [(difficulty, bots[key, difficulty], games) for difficulty in ("easy", "normal", "hard")]
        columns.append(("normal", bots[key, "hard"], games // 4))
        cells = []
        for difficulty, bot, count in columns:
            settings = {"campaign.stage": key, "campaign.difficulty": difficulty}
            wins = rb.simulate("campaign", count, 7, settings, bot=bot).rates["white"]
            cells.append(f"{wins.value:.0%} ± {50 * (wins.high - wins.low):.0f}")
        rows.append((f"**`{key}`**" if key in BOSSES else f"`{key}`", *cells))
    return table(("Stage", "Easy, `elo-700`", "Normal, `elo-1100`", "Hard, `elo-1600`", "Normal, `elo-1600`"), rows)


def ratings() -> str:
    """Return the table of how often players of each rating win the built-in levels."""
    games = {600: 1000, 900: 1000, 1200: 1000, 1500: 1000, 1800: 400, 2200: 400}

    def wins(name: str, rating: int) -> str:
        return f"{rb.simulate(f'enemies/{name}', games[rating], seed=1, bot=f'elo-{rating}').rates['white'].value:.0%}"

    rows = [(f"`{name}`", *(wins(name, rating) for rating in games)) for name in LEVELS[3:10]]
    return table(("Level", *map(str, games)), rows)


def bosses() -> str:
    """Return the table of how often players of three ratings beat each boss."""
    bots = "elo-800", "elo-1200", "elo-1600"

    def wins(boss: str, bot: str) -> str:
        return interval(rb.simulate(f"bosses/{boss}", 200, seed=1, bot=bot).rates["white"])

    rows = [(title, *(wins(boss, bot) for bot in bots)) for boss, title in BOSSES.items()]
    return table(("Boss", *(f"`{bot}`" for bot in bots)), rows)


def relic_prices() -> str:
    """Return the table of what starting with each relic adds to a roguelike run."""
    study: Any = rb.ablate("rogue", seed=2, workers=1)
    rows = [
        (
            part.title,
            f"{part.games:,}",
            f"{part.price.value:+.1f} ({part.price.low:+.1f} to {part.price.high:+.1f})",
            f"{part.gains['win-rate'].value:+.0%}",
        )
        for part in study.parts
    ]
    boards, wins = study.whole["boards-passed"].value, interval(study.whole["win-rate"])
    summary = f"As it stands, a run passes {boards:.1f} boards, and wins {wins}. The study played {study.games:,} runs."
    return f"{table(('Starting with', 'Runs', 'More boards passed', 'More wins'), rows)}\n\n{summary}"


def timeouts() -> str:
    """Return the table of how often random games run out of time."""
    names = [f"gensou/{name}" for name in ("standard", "chaos", "summoning", "four-player")]
    rows = []
    for name in names:
        seats = {f"players.{side}": "random" for side, player in rb.load(name).settings["players"].items() if player}
        rows.append((f"`{name}`", f"{rb.simulate(name, 5000, seed=1, settings=seats).rates['timeout'].value:.1%}"))
    return table(("Scenario", "Timeouts"), rows)


def matrix(scenario: str, games: int, bot: str, with_seconds: bool) -> str:
    """Return the table of how often each row's fighter beats each column's."""
    pairings = rb.matrix(scenario, games, seed=1, bot=bot).pairings

    def cell(pairing: Any) -> str:
        wins, seconds = f"{pairing.wins.value:.0%}", pairing.seconds_to_kill.value
        return f"{wins}, {seconds:.0f} s" if with_seconds and seconds else wins

    rows = [(name.title(), *map(cell, row.values())) for name, row in pairings.items()]
    return table(("", *(name.replace("-", " ").title() for name in pairings["pawn"])), rows)


def bench() -> str:
    """Return the table of what `rogueboard bench` prints."""
    rows = []
    for name in "enemies/level-4", "enemies/horde-256":
        timing: Any = rb.bench(name, seed=1, bot="greedy")
        times = timing.latency_us["p50"], timing.latency_us["p99"], timing.thinking_us["p50"]
        rows.append((f"`{name}`", f"{timing.ticks_per_second:,.0f}", *(f"{each:,.2f} µs" for each in times)))
    headings = "Scenario", "Ticks a second", "Median tick", "99th percentile", "Median move by `greedy`"
    return table(headings, rows) + machine()


def commands() -> str:
    """Return the table of how long whole commands take, start-up included, with the rules already compiled."""
    studies = (
        "simulate enemies/level-4 --games 10000",
        "simulate enemies/level-4 --games 100000",
        "simulate bosses/queen --games 200",
        "ablate bosses/queen --games 200",
    )
    rows = []
    with tempfile.TemporaryDirectory() as cache:
        for study in studies:
            # This leaves the cache as earlier runs do, with no compiler still at work.
            _run("rogueboard", *study.split()[:2], "--games", "2", ROGUEBOARD_CACHE=cache, ROGUEBOARD_TAILOR="0")
        for study in studies:
            start = time.perf_counter()
            _run("rogueboard", *study.split(), "--seed", "1", ROGUEBOARD_CACHE=cache)
            rows.append((f"`rogueboard {study} --seed 1`", f"{time.perf_counter() - start:.1f} s"))
    return table(("Command", "Time"), rows) + machine()


def benchmark(*arguments: str) -> str:
    """Return the summary that pytest prints for some of the benchmarks."""
    summary = re.search(r"^=+ ratios.*?\n(.*?)\n(?:=|-{5}|\d+ passed|$)", _run("pytest", *arguments), re.S | re.M)
    if not summary:
        raise SystemExit(f"pytest {' '.join(arguments)} measured nothing")
    return f"```text\n{summary[1].rstrip()}\n```{machine()}"


def printed(*arguments: str) -> str:
    """Return all that a module prints, as a block of text."""
    return f"```text\n{_run(*arguments).strip()}\n```"


def machine() -> str:
    """Return a paragraph that says where a timing was taken."""
    return (
        f"\n\nThis was measured on {os.cpu_count()} {platform.machine()} cores, with {platform.system()}, "
        f"Python {platform.python_version()} and numba {version('numba')}."
    )


def _run(*arguments: str, **environment: str) -> str:
    command = [sys.executable, "-m", *arguments]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | environment, encoding="utf-8")


SECTIONS: dict[str, Callable[[], str]] = {
    "commands": commands,
    "rated": partial(benchmark, "benchmarks/test_rated.py"),
    "bench": bench,
    "peers": partial(benchmark, "benchmarks/peers"),
    "scaling": partial(
        benchmark,
        *(f"benchmarks/test_{name}.py" for name in ("horde", "envs", "batches")),
        "benchmarks/test_arena.py::test_boss_frames",
    ),
    "startup": partial(benchmark, "benchmarks/test_startup.py"),
    "frames": partial(benchmark, "benchmarks/test_frame_time.py", "benchmarks/test_editor_frames.py"),
    "design": partial(benchmark, "benchmarks/test_design.py"),
    "mods": partial(printed, "tools.time_mods"),
    "audits": partial(benchmark, "benchmarks/test_audit.py"),
    "strength": partial(benchmark, "benchmarks/test_strength.py"),
    "ratings": ratings,
    "levels": levels,
    "bosses": bosses,
    "campaign": campaign,
    "rogue": partial(printed, "rogueboard", "check", "rogue", "--expect", "--seed", "1"),
    "rogue-route": partial(printed, "rogueboard", "simulate", "rogue", "--games", "1000", "--seed", "77"),
    "rogue-ratings": partial(printed, "tools.rogue_threat", "test", "--seed", "2"),
    "rogue-wait": partial(benchmark, "benchmarks/test_rogue.py"),
    "relic-prices": relic_prices,
    "relic-choices": relics.report,
    "characters": lambda: _run("tools.characters", "worth").strip(),
    "draft": lambda: _run("tools.characters", "fairness").strip(),
    "timeouts": timeouts,
    "duels": partial(matrix, "bloody/duel", 2000, "average", with_seconds=True),
    "duelists": partial(benchmark, "benchmarks/test_arena.py::test_levels"),
    "souls": partial(matrix, "souls/watcher", 400, "varied", with_seconds=False),
    "loops": partial(benchmark, "benchmarks/test_arena.py::test_loop_search"),
    "memory": partial(benchmark, "benchmarks/test_arena.py::test_memory"),
}


def with_section(page: str, name: str, figures: str) -> str:
    """Return the page with one section's figures replaced."""
    before, start, rest = page.partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->\n")
    if not end:
        raise ValueError(f"the page has no section called {name}")
    return f"{before}{start}\n{figures}\n\n{end}{after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="+", choices=[*SECTIONS, "all"])
    names = parser.parse_args().sections
    for name in SECTIONS if "all" in names else names:
        figures = SECTIONS[name]()
        PAGE.write_text(with_section(PAGE.read_text("utf-8"), name, figures), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
