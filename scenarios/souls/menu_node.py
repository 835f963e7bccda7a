"""A place in a run: what it shows, and what each choice there does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.view import Choice, Page


@dataclass
class MenuNode:
    journey: RunState
    title: str
    text: Sequence[str]
    npc: str | None = None
    speaker: str | None = None
    boss: str | None = None
    offers: dict[str, tuple[Choice, Callable[[], None]]] = field(default_factory=dict)

    def offer(self, choice: Choice, effect: Callable[..., None], *arguments: object) -> "MenuNode":
        """The effect is called with the journey and the arguments."""
        self.offers[choice.key] = choice, partial(effect, self.journey, *arguments)
        return self

    def add_link(self, choice: Choice, place: str, subject: str = "") -> "MenuNode":
        return self.offer(choice, RunState.go, place, subject)

    def add_back_link(self, place: str = "camp") -> "MenuNode":
        return self.add_link(Choice("back", "Back"), place)

    def page(self) -> Page:
        journey, choices = self.journey, tuple(choice for choice, _ in self.offers.values())
        text = (*self.text, *journey.news)
        return Page(journey.place, self.title, text, choices, journey.sheet(), self.npc, self.speaker, self.boss)
