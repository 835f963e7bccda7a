"""Audits a scenario of any kind. A campaign is audited stage by stage."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rogueboard.scenarios import modes
from rogueboard.scenarios.audit.board import audit_board
from rogueboard.scenarios.audit.findings import AuditResult
from rogueboard.scenarios.audit.job import AuditRun
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.config.resolve import OVERRIDE
from rogueboard.scenarios.config.scenario_base import ScenarioBase

STAGE_GAMES = 100


def audit_scenario(scenario: ScenarioBase, run: AuditRun) -> AuditResult:
    """Return the scenario's flaws, and what was searched. Raises Halted if the run is stopped."""
    return AUDITORS[scenario.mode](scenario, run)


def audit_campaign(campaign: CampaignScenario, run: AuditRun) -> AuditResult:
    """Audit every stage with its default party, on each difficulty, or only on one that the user has chosen."""
    is_chosen = campaign.source.origin(("campaign", "difficulty")) == OVERRIDE
    total = run.finished_stages = AuditResult()
    seen = set[str]()
    for difficulty in [campaign.difficulty] if is_chosen else list(campaign.settings.difficulty):
        for key, stage in zip(campaign.route, campaign.default_stages(difficulty), strict=True):
            if (settings := json.dumps([key, stage.resolved])) in seen:  # It is the same as on an earlier difficulty.
                continue
            seen.add(settings)
            games, run.games = run.games, run.games or (STAGE_GAMES if campaign.kind_of(key).has_board else None)
            result = audit_scenario(stage, run)
            run.games = games
            total.games += result.games
            total.findings += [replace(found, stage=key, difficulty=difficulty) for found in result.findings]
            total.searched += [f"{key} on {difficulty}: {sentence}" for sentence in result.searched]
            total.bots = total.bots or result.bots
    return total


# By the name of the scenario's mode
AUDITORS: dict[str, Callable[[Any, AuditRun], AuditResult]] = {
    modes.BOARD.name: audit_board,
    modes.CAMPAIGN.name: audit_campaign,
}
