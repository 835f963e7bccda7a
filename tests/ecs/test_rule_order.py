"""The order of a hook's rules is written in their priorities, so moving or renaming a module cannot change a game."""

from collections import Counter

from rogueboard.ecs.kernels import Rule
from rogueboard.systems.board.hooks import mark_dangers
from rogueboard.systems.board.planes import observe
from rogueboard.systems.spells.resolve import apply_effect
from tests.conftest import every_kernel


def test_no_two_rules_tie_where_their_order_could_matter():
    def place(rule):
        is_in_the_arena = rule.module.split(".")[2] in ("duel", "souls")
        return rule.hook.name, rule.priority, is_in_the_arena

    # A sum has no order, nor have marks. An effect is called by its number, and each mechanic observes its own planes.
    unordered = apply_effect, observe, mark_dangers
    rules = {kernel for kernel in every_kernel() if isinstance(kernel, Rule)}
    places = Counter(place(rule) for rule in rules if not rule.hook.adds and rule.hook not in unordered)
    assert len(places) > 100
    assert [place for place, count in places.items() if count > 1] == []
