"""Scenarios that take little time, and ways to compare and to stop studies."""

import json
import signal

import pyarrow.parquet as pq

LEVEL = "enemies/level-1"
EVEN_ODDS = {"max_turns": 4}  # About half of the level's games are over by then.

_SHORT = {"bots.low": 10, "bots.medium": 20, "max_turns": 12}
# Each kind of scenario, with settings that keep it short, a number in it, and two values for that.
KINDS = {
    "enemies/level-9": ({"max_turns": 12}, "enemy.grunt.hp", (1, 2)),
    "bosses/queen": (_SHORT, "cheats.slack.every", (2, 3)),
    "gensou/standard": (_SHORT, "spells.points", (0, 9)),
    "gensou/four-player": (_SHORT, "spells.points", (0, 9)),
    "bloody/board": (_SHORT | {"duel.seconds": 1}, "fighter.pawn.health", (50, 60)),
    "bloody/duel": ({"duel.white": "knight"}, "duelist.average.delay", (10, 20)),
    "souls/watcher": ({"souls.seconds": 20}, "souls.flasks", (1, 2)),
    "souls/run": ({"souls.seconds": 20}, "souls.flasks", (1, 2)),
}


def deterministic_results(study):
    """All of a result that does not depend on where or how fast it was played."""
    found = json.loads(json.dumps(study if isinstance(study, dict) else study.to_dict()))
    return _without(found, {"seconds", "workers", "format", "version", "rogueboard"})


def _without(value, names):
    if not isinstance(value, dict):
        return value
    return {name: _without(inner, names) for name, inner in value.items() if name not in names}


def batch_in(folder):
    summary = deterministic_results(json.loads((folder / "summary.json").read_text()))
    assert summary["events"] and summary["history"]["timeline"]
    return summary, pq.read_table(folder / "games.parquet").to_pydict(), (folder / "games.csv").read_bytes()


def on_progress(act, after, plays=1):
    """A `progress` that acts when so many games of the nth run of games are done."""
    seen = []

    def progress(stage, done, total):
        if stage == "playing":
            seen.append(done)
            if seen.count(0) == plays and done >= after and None not in seen:
                seen.append(None)
                act()

    return progress


def ctrl_c(after, plays=1):
    return on_progress(lambda: signal.raise_signal(signal.SIGINT), after, plays)
