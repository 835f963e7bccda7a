"""A stored state that today's rules did not lead to may be any numbers at all, and only play can show them all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.errors import ScenarioError

P = ParamSpec("P")
T = TypeVar("T")

_CORRUPTION_ERRORS = LookupError, ArithmeticError, RecursionError


@contextmanager
def translate_errors() -> Iterator[None]:
    """For the first look at such a state, or at the settings that came with it. Raises ScenarioError."""
    try:
        yield
    except KeyError as error:
        raise ScenarioError(f"{error} is missing") from None
    except (ValueError, *_CORRUPTION_ERRORS) as error:
        raise ScenarioError(str(error)) from None


def reads_state(read: Callable[Concatenate[World, P], T]) -> Callable[Concatenate[World, P], T]:
    """Decorate a function that reads a world in Python, so that it blames a suspect state as the rules do."""

    @wraps(read)
    def guarded(w: World, /, *arguments: P.args, **options: P.kwargs) -> T:
        try:
            return read(w, *arguments, **options)
        except w.layout.deferred_errors as puzzle:
            raise w.layout.format_error(w, puzzle) from None

    return guarded


def mark_untrusted(layout: Layout) -> None:
    """From now on, a rule that trips over the state is the file's fault, and is refused like any bad input."""
    if layout.guard or _CORRUPTION_ERRORS[0] in layout.deferred_errors:  # A mod's guard already does as much.
        return
    known, explain = layout.deferred_errors, layout.format_error

    def blame(w: World, puzzle: Exception) -> Exception:
        if isinstance(puzzle, known):
            return explain(w, puzzle)
        return ScenarioError(f"the game cannot go on from the state that its file holds ({puzzle})")

    layout.deferred_errors, layout.format_error = (*known, *_CORRUPTION_ERRORS), blame
