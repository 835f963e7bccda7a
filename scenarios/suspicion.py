"""A stored state that today's rules did not lead to may be any numbers at all, and only play can show them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.errors import ScenarioError

_SYMPTOMS = LookupError, ArithmeticError, RecursionError


@contextmanager
def trying() -> Iterator[None]:
    """For the first look at such a state, or at the settings that came with it. Raises ScenarioError."""
    try:
        yield
    except KeyError as error:
        raise ScenarioError(f"{error} is missing") from None
    except (ValueError, *_SYMPTOMS) as error:
        raise ScenarioError(str(error)) from None


def suspect(layout: Layout) -> None:
    """From now on, a rule that trips over the state is the file's fault, and is refused like any bad input."""
    if layout.guard or _SYMPTOMS[0] in layout.puzzles:  # A mod's guard already does as much.
        return
    known, explain = layout.puzzles, layout.explain

    def blame(w: World, puzzle: Exception) -> Exception:
        if isinstance(puzzle, known):
            return explain(w, puzzle)
        return ScenarioError(f"the game cannot go on from the state that its file holds ({puzzle})")

    layout.puzzles, layout.explain = (*known, *_SYMPTOMS), blame
