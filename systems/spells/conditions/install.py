"""Adds the rules for conditions, last moves and labels of state, if an ability in play has any."""

from collections.abc import Sequence

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.conditions import checks, labels, statuses
from rogueboard.systems.spells.settings import AbilityTable


def add_conditions(builder: BoardBuilder, abilities: Sequence[AbilityTable]) -> None:
    """Add what those abilities need, given the tables that they have been turned into."""
    names_mover = False
    if c.StateLabels in builder.tables:
        builder.rules.append(labels.labels_by_state)
        last_moved, last_moved_kind, _ = builder.tables[c.StateLabels][0]
        names_mover = bool(last_moved or last_moved_kind)
    if names_mover or any(ability.trigger == "opponent-moves" for ability in abilities):
        builder.sizes[c.LastMover] = len(builder.sides)
        builder.add_mechanic(labels.LAST_MOVES)
    if c.Condition in builder.tables:
        builder.rules.append(checks.check_condition)
    if any(ability.keeps_statuses() for ability in abilities):
        builder.components.append(statuses.Sustained)
        builder.rules += [statuses.statuses_before_turn, statuses.statuses_after_turn, statuses.drop_statuses]
        builder.events += 12 * builder.units
        if builder.enemies:
            builder.rules.append(statuses.statuses_before_enemies)
