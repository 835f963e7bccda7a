"""Audits the arena for loops, and words what it finds."""

import json
from dataclasses import asdict
from typing import Any

from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.audit.findings import LOOP, AuditResult, Finding
from rogueboard.scenarios.audit.job import AuditRun
from rogueboard.scenarios.audit.loops.corner import replay_corner
from rogueboard.scenarios.audit.loops.fights import replay_fight
from rogueboard.scenarios.audit.loops.job import LoopJob, read_results
from rogueboard.scenarios.audit.loops.matchups import boss_matchups, duel_matchups, matchups_of
from rogueboard.scenarios.audit.loops.task import FRESH_GAMES, LOOPER, Matchup, Overrides, Result, Task
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.text.shell import quote
from rogueboard.systems.contest.components import ChampionAssignment

_FEWEST_GAMES, _LEAST_EFFORT = 100, 0.25
_LONGEST_QUOTE = 100  # A sentence leaves a longer loop to the evidence.


def audit_arena(scenario: DuelScenario, run: AuditRun) -> AuditResult:
    """Search a duel, a boss or a whole run for loops. More games than usual make the search longer too."""
    scenario.prepare_batch()
    return _audit(scenario, matchups_of(scenario), run, run.games or FRESH_GAMES)


def audit_board_duels(scenario: BoardScenario, run: AuditRun) -> AuditResult:
    """Search the duels and the champions of a board for loops. `run.games` is the board's, and is not used."""
    if not scenario.builder.duels:
        return AuditResult()
    setup, parts = scenario.duel_setup, []
    if scenario.resolved["duel"]["captures"]:
        parts.append((setup.arena, list(duel_matchups(setup.arena, setup.duelists.values()))))
    if arena := setup.boss_scenario:
        bosses = sorted({scenario.builder.champions[row] for _, row in scenario.builder.tables[ChampionAssignment]})
        weapons = [arena.settings.souls.weapon]
        parts.append((arena, [matchup for boss in bosses for matchup in boss_matchups(arena, boss, weapons)]))
    results = [_audit(*part, run, FRESH_GAMES) for part in parts]
    findings = [finding for result in results for finding in result.findings]
    for finding in findings:  # The board chooses who fights, and seats a duel's bot by another key.
        finding.evidence |= _how_to_play(
            {f"duelist.{LOOPER}.loop": finding.evidence["loop"], "duel.bots.white": LOOPER}
        )
    return AuditResult(FRESH_GAMES, findings, [sentence for result in results for sentence in result.searched])


def search_matchups(
    scenario: DuelScenario, matchups: list[Matchup], run: AuditRun, games: int, effort: float
) -> list[Result]:
    """Return the best loop of each matchup."""
    options = {"matchups": [asdict(matchup) for matchup in matchups], "games": games, "effort": effort}
    return read_results(run.play(LoopJob(scenario, dict(scenario.seats), [], options=options), len(matchups)))


def _audit(scenario: DuelScenario, matchups: list[Matchup], run: AuditRun, asked: int) -> AuditResult:
    """Search the matchups, and return a finding for each flaw, the worst first."""
    games, effort = max(_FEWEST_GAMES, asked), max(_LEAST_EFFORT, asked / FRESH_GAMES)
    found = list(zip(matchups, search_matchups(scenario, matchups, run, games, effort), strict=True))
    findings = []
    for matchup, result in sorted((pair for pair in found if pair[1].is_flaw), key=lambda pair: -pair[1].rate):
        run.check_stop()
        findings.append(finding := _finding(matchup, result))
        if len(findings) <= run.examples:
            replay = replay_corner if matchup.kind == "corner" else replay_fight
            finding.replay = replay(Task(scenario, matchup, run.seed), result)
    return AuditResult(games, findings, _searched(found))


def _finding(matchup: Matchup, result: Result) -> Finding:
    """Return the finding of a loop, whose evidence has the settings that play it."""
    overrides = matchup.overrides(result.loop, result.setup)
    evidence: dict[str, Any] = {"loop": str(result.loop), "fighter": matchup.fighter, "against": matchup.kind}
    evidence |= _how_to_play(overrides)
    text = str(result.loop)
    loop = f'the loop "{text}"' if len(text) <= _LONGEST_QUOTE else f"a loop of {result.loop.period:,} frames"
    who = f"The {matchup.fighter.title()}"
    if matchup.kind == "corner":
        victim = overrides["duel.black"].title()
        how = "no buttons get it out" if result.proved else "no way out was found"
        sentence = f"{who} traps a cornered {victim} with {loop}: after the first hit, {how}."
        return Finding(LOOP, 0, sentence, result.proved, evidence)
    if weapon := overrides.get("souls.weapon") or overrides.get(f"camp.{LOOPER}.weapon"):
        who += f", with the {weapon} weapon,"
    evidence |= {"wins": result.wins, "games": result.games, "limit": result.limit}
    count = f"{result.wins:,} of {result.games:,}"
    feat = f"finishes {count} runs" if matchup.kind == "run" else f"beats {matchup.opponent} in {count} fights"
    sentence = f"{who} {feat} with {loop}. No loop should win over {result.limit:.0%}."
    return Finding(LOOP, result.game, sentence, False, evidence)


def _how_to_play(overrides: Overrides) -> dict[str, Any]:
    """Return the evidence that says how to play a loop: its overrides, and the same as options for a shell."""
    pairs = (f"{key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in overrides.items())
    return {"settings": overrides, "options": " ".join(f"--set {quote(pair)}" for pair in pairs)}


def _searched(found: list[tuple[Matchup, Result]]) -> list[str]:
    """Return a sentence for each boss, bot or run, and one for the corners, with the best that a loop did there."""
    groups: dict[str, list[tuple[Matchup, Result]]] = {}
    for matchup, result in found:
        opponent = f"the {matchup.settings['players.black']} bot" if matchup.kind == "bot" else matchup.opponent
        groups.setdefault(opponent, []).append((matchup, result))
    sentences = []
    for opponent, group in groups.items():
        matchup, best = max(group, key=lambda pair: pair[1].rate)
        fighters = {each.fighter for each, _ in group}
        who = f"{len(fighters)} classes" if len(fighters) > 1 else f"the {matchup.fighter.title()}"
        sentence = f"{sum(result.tried for _, result in group):,} button loops of {who} were tried against {opponent}."
        if matchup.kind != "corner":
            whose = f", the {matchup.fighter.title()}'s," if best.wins and len(fighters) > 1 else ""
            sentence += f" On fresh seeds the best{whose} won {best.wins:,} of {best.games:,}."
        sentences.append(sentence)
    return sentences
