"""Named reasons for refusing an action, and the way in which a mechanic gives its own.

Nothing here is compiled, so a scenario pays for an explanation only when a player needs one.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import AnyRule, Rule
from rogueboard.ecs.scheduler import ActionGen, ActionList, Continuation, SchedulerState, deciding_side, list_actions
from rogueboard.ecs.world import World
from rogueboard.systems.board.turn import is_ordinary_turn

LEGAL = 0  # What a check returns in place of a reason code


@dataclass(frozen=True, slots=True)
class Reason:
    """A reason's name, and what a player is told. `text/illegal_move.py` lists the sentence's placeholders."""

    name: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Refusal:
    """A reason code, and the piece that it is about if that is not the one that would act."""

    reason: int
    piece: int = NOBODY


Explainer = Callable[[World, int, Refusal | None], Refusal | None]
Ban = Rule[[int, int], bool]

REASONS: dict[int, Reason] = {}
_explainers: list[tuple[AnyRule, Explainer]] = []


def declare_reason(name: str, sentence: str) -> int:
    """Return the code of a new reason. It is a hash of the name, so import order cannot change compiled code."""
    code = zlib.crc32(name.encode())
    if code == LEGAL or REASONS.setdefault(code, Reason(name, sentence)) != Reason(name, sentence):
        raise ValueError(f"the reason {name} needs another name")
    return code


def explains(rule: AnyRule) -> Callable[[Explainer], Explainer]:
    """Register `explainer(w, move, found)` for the scenarios that install the rule.

    `found` is the refusal so far, or None. The explainer returns it, or one that is more exact.
    """

    def register(explainer: Explainer) -> Explainer:
        _explainers.append((rule, explainer))
        return explainer

    return register


def refuses(reason: int) -> Callable[[Ban], Ban]:
    """Give the reason of a rule that forbids otherwise legal moves of an ordinary turn."""

    def register(ban: Ban) -> Ban:
        @explains(ban)
        def explain_ban(w: World, move: int, found: Refusal | None) -> Refusal | None:
            if found is None and is_ordinary_turn(w) and ban(w, move, deciding_side(w)):
                # A ban is lifted if it would leave no move.
                return None if move in offered_actions(w) else Refusal(reason)
            return found

        return ban

    return register


def apply_explainers(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Return the refusal once every installed mechanic has had its say, in the order of the rules' priorities."""
    for rule, explainer in sorted(_explainers, key=lambda entry: (entry[0].priority, entry[0].symbol)):
        if rule in w.layout.rules.get(rule.hook.slot, ()):
            found = explainer(w, move, found)
    return found


def pending_decision(w: World) -> Continuation:
    """Return the frame of the decision that the game waits for."""
    return Continuation(w, SchedulerState(w).depth - 1)


def generated(w: World, generate: Callable[[], object]) -> list[int]:
    """Return the actions that a generator pushes, and leave the action list as it was."""
    first = ActionGen(w).count
    generate()
    end, ActionGen(w).count = ActionGen(w).count, first
    return list(w.columns[ActionList]["action"][first:end].tolist())


def offered_actions(w: World) -> list[int]:
    """Return the legal actions of the pending decision."""
    return generated(w, lambda: list_actions(w, ActionGen(w).count))
