"""Audits a scenario of any kind. A campaign is audited stage by stage."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.audit.board import audit_board
from rogueboard.scenarios.audit.findings import LOOP, AuditResult
from rogueboard.scenarios.audit.job import AuditRun
from rogueboard.scenarios.audit.loops.auditor import audit_arena, audit_board_duels
from rogueboard.scenarios.audit.rogue import audit_rogue
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.config.resolve import OVERRIDE
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS

STAGE_GAMES = 100

_ARENA_KEYS = {*DUEL_KEYS, *SOULS_KEYS, "champions"}


def audit_scenario(scenario: ScenarioBase, run: AuditRun) -> AuditResult:
    """Return the scenario's flaws, and what was searched. Raises Halted if the run is stopped."""
    return AUDITORS[scenario.mode](scenario, run)


def audit_board_and_duels(scenario: BoardScenario, run: AuditRun) -> AuditResult:
    """Audit a board, and search any duels that it has for loops."""
    result = audit_board(scenario, run) if set(run.kinds) - {LOOP} else AuditResult()
    if LOOP in run.kinds and scenario.builder.duels:
        loops = audit_board_duels(scenario, run)
        result.games = result.games or loops.games
        result.findings += loops.findings
        result.searched += _about_loops(loops.searched)
    return result


def audit_fights(scenario: DuelScenario, run: AuditRun) -> AuditResult:
    """Search a duel, a boss or a Souls run for loops, which are the only flaws that the arena can have."""
    result = audit_arena(scenario, run) if LOOP in run.kinds else AuditResult()
    return replace(result, searched=_about_loops(result.searched), bots=result.bots or dict(scenario.seats))


def _about_loops(sentences: list[str]) -> list[str]:
    """Return the sentences on what was searched, each after the kind of flaw that it is about."""
    return [f"{LOOP}: {sentence}" for sentence in sentences]


def audit_campaign(campaign: CampaignScenario, run: AuditRun) -> AuditResult:
    """Audit every stage with its default party, on each difficulty, or only on one that the user has chosen."""
    is_chosen = campaign.source.origin(("campaign", "difficulty")) == OVERRIDE
    total = run.finished_stages = AuditResult()
    games, kinds, seen = run.games, run.kinds, set[str]()

    def is_new(*settings: object) -> bool:
        count = len(seen)
        seen.add(json.dumps(settings))
        return len(seen) > count

    for difficulty in [campaign.difficulty] if is_chosen else list(campaign.settings.difficulty):
        for key, stage in zip(campaign.route, campaign.default_stages(difficulty), strict=True):
            if not is_new(key, stage.resolved):  # It is the same as on an earlier difficulty.
                continue
            has_board = campaign.kind_of(key).has_board
            has_new_duels = is_new([stage.resolved.get(name) for name in sorted(_ARENA_KEYS)]) or not has_board
            run.games = games or (STAGE_GAMES if has_board else None)
            run.kinds = [kind for kind in kinds if kind != LOOP or has_new_duels]
            result = audit_scenario(stage, run)
            total.games += result.games
            total.findings += [replace(found, stage=key, difficulty=difficulty) for found in result.findings]
            total.searched += [f"{key} on {difficulty}, {sentence}" for sentence in result.searched]
            total.bots = total.bots or result.bots
    run.games, run.kinds = games, kinds
    return total


# By the name of the scenario's mode
AUDITORS: dict[str, Callable[[Any, AuditRun], AuditResult]] = {
    modes.BOARD.name: audit_board_and_duels,
    modes.DUEL.name: audit_fights,
    modes.RUN.name: audit_fights,
    modes.CAMPAIGN.name: audit_campaign,
    modes.ROGUE.name: audit_rogue,
}
