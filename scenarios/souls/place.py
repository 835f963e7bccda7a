"""A place in a run: what it shows, and what each choice there does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rogueboard.scenarios.souls.journey import Journey
from rogueboard.scenarios.souls.page import Choice, Page


@dataclass
class Place:
    journey: Journey
    title: str
    text: Sequence[str]
    npc: str | None = None
    speaker: str | None = None
    boss: str | None = None
    offers: dict[str, tuple[Choice, Callable[[], None]]] = field(default_factory=dict)

    def offer(self, choice: Choice, effect: Callable[..., None], *arguments: object) -> "Place":
        """The effect is called with the journey and the arguments."""
        self.offers[choice.key] = choice, partial(effect, self.journey, *arguments)
        return self

    def door(self, choice: Choice, place: str, subject: str = "") -> "Place":
        return self.offer(choice, Journey.go, place, subject)

    def way_back(self, place: str = "camp") -> "Place":
        return self.door(Choice("back", "Back"), place)

    def page(self) -> Page:
        journey, choices = self.journey, tuple(choice for choice, _ in self.offers.values())
        text = (*self.text, *journey.news)
        return Page(journey.place, self.title, text, choices, journey.sheet(), self.npc, self.speaker, self.boss)
