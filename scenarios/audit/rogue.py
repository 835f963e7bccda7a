"""Audits a roguelike run, by searching every board that a bot's runs meet for a forced loss."""

from typing import cast

import numpy as np

from rogueboard.ecs.world import World
from rogueboard.scenarios.audit import plan as plans
from rogueboard.scenarios.audit.findings import FORCED_LOSS, UNWINNABLE, AuditResult, Finding
from rogueboard.scenarios.audit.job import AuditJob, AuditRun
from rogueboard.scenarios.batch.job import Chunk
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.rogue.batch_play import play_headless
from rogueboard.scenarios.rogue.dealing import BOSS_MOVES, Deal, NoFairBoard
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.solver import NOT_FOUND, UNDECIDED
from rogueboard.systems.ai.components import StopFlag
from rogueboard.systems.board.wording import pluralize

DEFAULT_RUNS = 20

RUN_ROW = np.dtype(
    [
        ("boards", np.int16),  # Those that were searched
        ("undecided", np.int16),  # Those on which the search ran out of positions
        ("eased", np.int16),  # The levels from which enemies were left out
        ("loss", np.int16),  # The moves in which the first lost board is lost by force, or NOT_FOUND
        ("lost_at", np.int16),  # That board's step, from 1
        ("is_stuck", np.bool_),  # Whether it came to a node for which no fair board could be drawn
    ]
)


class RogueAuditJob(AuditJob):
    """A job whose items are runs, and whose rows are `RUN_ROW`. Its options are the moves to search on each board."""

    def play(self, world: World, seed: int, first: int, count: int) -> Chunk | None:
        """Audit `count` runs from number `first`. Return None if the audit was stopped meanwhile."""
        rows = np.zeros(count, RUN_ROW)
        try:
            for index, row in enumerate(rows, first):
                self._audit_run(
                    RogueRun(cast(RogueScenario, self.scenario), seed, index, self.bots["white"]), row, world
                )
        except Halted:
            return None
        return Chunk(first, rows, {})

    def _audit_run(self, run: RogueRun, row: np.void, stop: World) -> None:
        """Fill in one run's row. Raises Halted."""

        def search(run: RogueRun, key: str, dealt: Deal) -> None:
            if StopFlag(stop).now:
                raise Halted
            most = self.options["boss" if run.state.node_at(key).is_boss else "level"]
            moves = dealt.solver.moves_to_loss(most, plans.LOSS_BUDGET)
            row["boards"] += 1
            row["undecided"] += moves == UNDECIDED
            row["eased"] += dealt.spared > 0
            if moves >= 0 and row["loss"] == NOT_FOUND:
                row["loss"], row["lost_at"] = moves, row["boards"]

        row["loss"] = NOT_FOUND
        try:
            play_headless(run, search)
        except NoFairBoard:
            row["is_stuck"] = True


def audit_rogue(scenario: RogueScenario, run: AuditRun) -> AuditResult:
    """Return the boards of a bot's runs that are lost by force, and the runs that come to a board with no win."""
    if {FORCED_LOSS, UNWINNABLE}.isdisjoint(run.kinds):
        return AuditResult()
    bots = {"white": scenario.default_bot if scenario.seats["white"] == HUMAN else scenario.seats["white"]}
    depths = {"level": run.moves or plans.LOSS_MOVES, "boss": run.moves or BOSS_MOVES + 1}
    rows = run.play(RogueAuditJob(scenario, bots, [], options=depths), run.games or DEFAULT_RUNS)
    findings = []
    for game, row in enumerate(rows):
        where = f"In run {game} of {bots['white']}"
        if (moves := int(row["loss"])) >= 0:
            sentence = f"{where}, battle {row['lost_at']} is lost by force within {pluralize(moves, 'move')}."
            evidence = {"step": int(row["lost_at"]), "moves": moves, "of": len(rows)}
            findings.append(Finding(FORCED_LOSS, game, sentence, True, evidence))
        if row["is_stuck"]:
            sentence = f"{where}, no board that the army could win was found for battle {row['boards'] + 1}."
            findings.append(Finding(UNWINNABLE, game, sentence, False, {"step": int(row["boards"]) + 1}))
    boards, undecided, eased = (int(rows[name].sum()) for name in ("boards", "undecided", "eased"))
    lines = f"every line of {pluralize(depths['level'], 'move')} on a level, and of {depths['boss']} against a boss"
    met = f"on the {pluralize(boards, 'board')} that the bot met"
    searched = {
        FORCED_LOSS: f"{lines}, {met}. The search ran out of positions on {undecided:,}.",
        UNWINNABLE: f"each level was dealt only once a line of play had won it. Enemies were left out of {eased:,}.",
    }
    sentences = [f"{kind}: {sentence}" for kind, sentence in searched.items() if kind in run.kinds]
    return AuditResult(len(rows), [found for found in findings if found.kind in run.kinds], sentences, bots)
