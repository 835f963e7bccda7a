"""The duel that a capture on the board waits for."""

from rogueboard.ecs.primitives import inner
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.film import pack, unpack_buttons
from rogueboard.scenarios.arena.scenario import CORNERS
from rogueboard.scenarios.arena.stored import retrace
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.notation import AUTO, FOUGHT, Action
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.components import SIDES, Unit
from rogueboard.systems.contest.components import Challenge
from rogueboard.systems.contest.duels import result_of, stage_duel


def seats_of(w: World, scenario: Scenario) -> dict[str, str]:
    """Who fights in each corner."""
    sides = sorted(Unit(w, piece).side for piece in (Challenge(w).attacker, Challenge(w).defender))
    return {corner: scenario.duelists[SIDES[side]] for corner, side in zip(CORNERS, sides, strict=True)}


def open_duel(w: World, scenario: Scenario, seed: int, index: int) -> Duel:
    duel = Duel(scenario.arena, seed, index, seats_of(w, scenario))
    stage_duel(w)
    duel.world.state[:] = duel.opening = inner(w).state.copy()
    return duel


def read_result(text: str, duel: Duel) -> Action:
    """The action that ends the duel, which is left as it is. Raises IllegalAction."""
    if text.startswith(FOUGHT):
        try:
            duel = retrace(duel.rewound(), unpack_buttons(text.removeprefix(FOUGHT)))
        except ValueError:
            raise IllegalAction(f"{text[:20]}…: those are not the buttons of a duel") from None
        if not duel.outcome:
            raise IllegalAction(f"{text[:20]}…: those buttons do not end this duel")
    elif text.strip().lower() != str(AUTO):
        raise IllegalAction(f"{text[:60]}: a duel comes first; fight it, or let bots do so with {AUTO}")
    elif not duel.pressed:
        return AUTO
    else:
        duel = duel.copy()
        duel.finish()
    return Action(None, None, None, result_of(duel.world), buttons=pack(duel.pressed))


def as_fought(duel: Duel, action: Action) -> Duel | None:
    """The whole duel that the action stands for, unless a roll settles it."""
    if action.buttons:
        return retrace(duel.rewound(), unpack_buttons(action.buttons))
    if duel.scenario.settings.duel.resolve == "odds":
        return None
    duel = duel.rewound()
    duel.finish()
    return duel
