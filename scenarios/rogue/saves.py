"""The save game of a run, which holds the save of the board that is being played."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from rogueboard.scenarios.config.rogue_settings import CHARACTER, GOALS, PIECES, RELIC
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import BOSS, KING, Notes, RogueState
from rogueboard.scenarios.session import SessionHeader


class RogueSave(SessionHeader):
    """A run's state, a client's notes on it, and the save of its `current` board."""

    state: RogueState
    notes: Notes = Field(default_factory=Notes)
    current: dict[str, Any] | None = None

    def check_against(self, scenario: RogueScenario) -> None:
        """Raise ValueError if the state names something that the scenario lacks, or contradicts itself."""
        state, table = self.state, scenario.table
        levels = [node for node in state.route if not node.is_boss]
        played = [*(battle.node for battle in state.battles), *filter(None, [state.node])]
        characters = [soldier.character for soldier in state.army if soldier.character]

        def offered(kind: str) -> list[str]:
            return [item for reward in state.offers if reward.kind == kind for item in reward.items]

        named: dict[str, tuple[Iterable[str], Iterable[str]]] = {
            "node": ([*played, *(key for node in state.route for key in node.next)], (n.key for n in state.route)),
            "world": ((node.world for node in levels), (key for key in table.worlds if table.world[key].ratings)),
            "boss": ((n.world for n in state.route if n.is_boss), (k for k in table.worlds if table.world[k].boss)),
            "way": ((node.way for node in levels), table.way),
            "goal": ((node.goal for node in levels), GOALS),
            "enemy": (
                (name for node in levels for name in node.enemies),
                (name for key in table.worlds for name in table.world[key].enemies),
            ),
            "piece": ([*(soldier.piece for soldier in state.army), *offered(PIECES)], scenario.kinds),
            "character": ([*characters, *offered(CHARACTER)], scenario.recruits),
            "relic": ([*state.relics, *offered(RELIC)], scenario.relics),
        }
        for what, (keys, known) in named.items():
            if unknown := set(keys) - set(known):
                raise ValueError(f"its run has no {what} called {min(unknown)!r}")
        pieces = [soldier.piece for soldier in state.army]
        if pieces[:1] != [KING] or KING in pieces[1:] or len(pieces) > table.room:
            raise ValueError("its army is not one king and the pieces that there is room for")
        if any(node.enemies or node.goal != BOSS for node in state.route if node.is_boss):
            raise ValueError("a boss has a level's goal or enemies")
        if not all(node.enemies for node in levels) or not all(reward.items for reward in state.offers):
            raise ValueError("a level or a reward is empty")
        if bool(state.node) != bool(self.current) or bool(state.offers) != bool(state.picks):
            raise ValueError("its board or its rewards do not go with its place on the route")
        if not (state.outcome or state.ways):
            raise ValueError("its route leads nowhere")
