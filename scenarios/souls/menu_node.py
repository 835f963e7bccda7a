"""`MenuNode`: one menu of a Souls run, with what it shows and what each choice does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.view import Choice, Page


@dataclass
class MenuNode:
    """A menu that is built afresh from the run's state. `offers` has each choice and its effect, by its key."""

    run: RunState
    title: str
    text: Sequence[str]
    npc: str | None = None
    speaker: str | None = None
    boss: str | None = None
    offers: dict[str, tuple[Choice, Callable[[], None]]] = field(default_factory=dict)

    def offer(self, choice: Choice, effect: Callable[..., None], *arguments: object) -> "MenuNode":
        """Add a choice that calls `effect` with the run's state and the arguments, and return this menu."""
        self.offers[choice.key] = choice, partial(effect, self.run, *arguments)
        return self

    def add_link(self, choice: Choice, place: str, subject: str = "") -> "MenuNode":
        """Add a choice that goes to another menu, and return this one."""
        return self.offer(choice, RunState.go, place, subject)

    def add_back_link(self, place: str = "camp") -> "MenuNode":
        """Add the choice Back, and return this menu."""
        return self.add_link(Choice("back", "Back"), place)

    def page(self) -> Page:
        """Return the frozen page that a renderer draws."""
        run, choices = self.run, tuple(choice for choice, _ in self.offers.values())
        text = (*self.text, *run.news)
        return Page(run.place, self.title, text, choices, run.sheet(), self.npc, self.speaker, self.boss)
