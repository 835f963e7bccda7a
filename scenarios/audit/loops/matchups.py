"""Lists the matchups in which a scenario's loops are sought.

Every class, weapon and bot is tried, unless `--set` has chosen one.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rogueboard.scenarios.arena.batch_play import ArenaBatch
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.audit.loops.task import LOOPER, Matchup, Overrides
from rogueboard.scenarios.config.resolve import OVERRIDE
from rogueboard.scenarios.souls.camp import STARTING_WEAPONS
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.souls.story import STORY

# The share of its games that a loop may win
BOT_LIMIT, MAIN_BOSS_LIMIT, BOSS_LIMIT, RUN_LIMIT = 0.5, 0.1, 0.25, 0.05

_MAIN_BOSSES = {floor.boss for floor in STORY.floor if not floor.optional}


def matchups_of(scenario: DuelScenario) -> list[Matchup]:
    """Return the matchups of a duel, a boss or a run."""
    return list(_BY_MODE[scenario.mode](scenario))


def _fight_matchups(scenario: DuelScenario) -> Iterator[Matchup]:
    """Return the matchups of a single fight, with a boss or without."""
    if scenario.encounter:
        return boss_matchups(scenario, scenario.encounter.boss, scenario.settings.weapon)
    return duel_matchups(scenario, [scenario.seats["black"]])


def duel_matchups(scenario: DuelScenario, seated: Iterable[str]) -> Iterator[Matchup]:
    """Yield each fighter's mirror match with the usual bots and the `seated`, and each fighter against the cornered.

    A pairing of two fighters that the designer has chosen is included. A dummy is no opponent.
    """
    duel, roster, tables = scenario.settings.duel, scenario.builder.roster, scenario.settings.duelist
    named = _choices(scenario, "players.black", dict.fromkeys([*ArenaBatch.skill_levels, *seated]))
    bots = [bot for bot in named if bot in tables and not (tables[bot].button or tables[bot].loop)]
    fighters = _choices(scenario, "duel.white", roster)
    pairs = [(fighter, _choices(scenario, "duel.black", [fighter])[0]) for fighter in fighters]
    if duel.white and duel.black and scenario.source.is_overridden_within("duel", "black"):
        pairs.append((duel.white, duel.black))
    in_earnest: Overrides = {"duel.training": False} if duel.training else {}
    for fighter, foe in dict.fromkeys(pairs):
        for bot in bots:
            settings = in_earnest | {"duel.white": fighter, "duel.black": foe, "players.black": bot}
            yield Matchup("bot", fighter, f"the {bot} bot's {foe.title()}", settings, [{}], BOT_LIMIT)
    victims: list[Overrides] = [{"duel.black": foe} for foe in _choices(scenario, "duel.black", roster)]
    for fighter in fighters:
        yield Matchup("corner", fighter, "a cornered fighter", in_earnest | {"duel.white": fighter}, victims, 0)


def boss_matchups(scenario: DuelScenario, boss: str, weapons: Iterable[str]) -> Iterator[Matchup]:
    """Yield each class against the boss, with any of the weapons."""
    name, limit = scenario.settings.arena_boss[boss].name, MAIN_BOSS_LIMIT if boss in _MAIN_BOSSES else BOSS_LIMIT
    setups: list[Overrides] = [{"souls.weapon": weapon} for weapon in _choices(scenario, "souls.weapon", weapons)]
    for piece in _choices(scenario, "souls.class", STORY.piece):
        yield Matchup("boss", piece, name, {"souls.boss": boss, "souls.class": piece}, setups, limit)


def _run_matchups(scenario: RunScenario) -> Iterator[Matchup]:
    """Yield each class against the whole run, with any weapon, either way of levelling, and any optional bosses."""
    camp, setups = f"camp.{LOOPER}", list[Overrides]()
    for weapon in [scenario.given["weapon"]] if "weapon" in scenario.given else STORY.weapon:
        setups.append({f"{camp}.weapon": weapon})
        if weapon in STARTING_WEAPONS or "weapon" in scenario.given:  # Murder pays for the levels that it passes up.
            hasty: Overrides = {f"{camp}.weapon": weapon, f"{camp}.explores": False, f"{camp}.kills": True}
            setups += [hasty, hasty | {f"{camp}.levels": ["attack"]}]
    for piece in [scenario.given["class"]] if "class" in scenario.given else STORY.piece:
        yield Matchup("run", piece, "the whole run", {"souls.class": piece}, setups, RUN_LIMIT)


def _choices(scenario: DuelScenario, key: str, usual: Iterable[str]) -> list[str]:
    """Return the value that `--set` has given the key, or else all the usual ones."""
    table, name = key.split(".")
    return [scenario.resolved[table][name]] if scenario.source.origin((table, name)) == OVERRIDE else list(usual)


_BY_MODE: dict[str, Callable[[Any], Iterator[Matchup]]] = {
    DuelScenario.mode: _fight_matchups,
    RunScenario.mode: _run_matchups,
}
