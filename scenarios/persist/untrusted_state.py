"""Reports the errors that a damaged stored state causes as bad input, and not as crashes.

A stored state that today's rules did not lead to may hold any numbers at all, and some faults show only in play.
"""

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
    """Return a context that turns the errors of a damaged state, or of its settings, into a ScenarioError."""
    try:
        yield
    except KeyError as error:
        raise ScenarioError(f"{error} is missing") from None
    except (ValueError, *_CORRUPTION_ERRORS) as error:
        raise ScenarioError(str(error)) from None


def reads_state(read: Callable[Concatenate[World, P], T]) -> Callable[Concatenate[World, P], T]:
    """Decorate a function that reads a world in Python, so that it reports a damaged state as the rules do."""

    @wraps(read)
    def guarded(w: World, /, *arguments: P.args, **options: P.kwargs) -> T:
        try:
            return read(w, *arguments, **options)
        except w.layout.deferred_errors as error:
            raise w.layout.format_error(w, error) from None

    return guarded


def mark_untrusted(layout: Layout) -> None:
    """Make the layout's rules report a bad index or arithmetic error as a ScenarioError that blames the file."""
    if layout.guard or _CORRUPTION_ERRORS[0] in layout.deferred_errors:  # A mod's guard already does as much.
        return
    known, format_known_error = layout.deferred_errors, layout.format_error

    def format_error(w: World, error: Exception) -> Exception:
        if isinstance(error, known):
            return format_known_error(w, error)
        return ScenarioError(f"the game cannot go on from the state that its file holds ({error})")

    layout.deferred_errors, layout.format_error = (*known, *_CORRUPTION_ERRORS), format_error
