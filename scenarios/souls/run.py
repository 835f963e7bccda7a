"""A run being played."""

import random
from collections.abc import Callable

from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.playable import checked_seed
from rogueboard.scenarios.scene import Outcome
from rogueboard.scenarios.souls import camp, endings, journal, people, spoils
from rogueboard.scenarios.souls.journey import Journey
from rogueboard.scenarios.souls.memory import Memory
from rogueboard.scenarios.souls.page import Page
from rogueboard.scenarios.souls.place import Place
from rogueboard.scenarios.souls.prices import Prices
from rogueboard.scenarios.souls.spoils import Bout
from rogueboard.scenarios.souls.story import STORY

_PLACES: dict[str, Callable[[Journey], Place]] = {
    "class": camp.gate,
    "weapon": camp.armoury,
    "camp": camp.camp,
    "level": camp.levelling,
    "equip": camp.equipping,
    "memory": camp.mirror,
    "room": people.room,
    "talk": people.talk,
    "deed": people.deed,
    "haunt": people.haunt,
    "journal": journal.journal,
    "reading": journal.reading,
    "remorse": journal.remorse,
    "fight": spoils.fight,
    "spoils": spoils.spoils,
    "throne": endings.throne,
    "ending": endings.ending,
    "endings": endings.all_endings,
    "death": endings.death,
}


class Run:
    """Show `page()` and pass the player's pick to `choose`. It plays on a copy of the memory, and writes no file.

    While the page's place is fight, `duel` is the fight that is due. Tick it, then call `leave_fight()`, whether it
    has ended or the player has quit. A renderer calls `keeping.keep(run)` after each of these and after each choice.
    """

    def __init__(self, seed: int | None = None, index: int = 0, memory: Memory | None = None) -> None:
        self.seed, self.index = checked_seed(seed), index
        self.journey = Journey.begin(Prices.model_validate({}), memory or Memory())
        self.duel = None

    @property
    def outcome(self) -> Outcome | None:
        """The reason is the ending's key, the key of the boss that won, or timeout."""
        return self.journey.outcome

    def page(self) -> Page:
        return self._place().page()

    def choose(self, key: str) -> Page:
        """Raises IllegalAction, and changes nothing, unless the page has that choice available."""
        offers = self._place().offers
        if key not in offers:
            advice = f"the choices are {', '.join(offers)}" if offers else "there is nothing to choose now"
            raise IllegalAction(f"{str(key)[:40]} is not a choice here; {advice}")
        choice, effect = offers[key]
        if not choice.available:
            raise IllegalAction(f"{choice.label} is not open to you. {choice.detail}")
        effect()
        return self.page()

    def leave_fight(self) -> Page:
        """A fight that has not ended is given up: the player is back at the camp, and the Entity has still learnt."""
        return self.settle(Bout(None))

    def settle(self, bout: Bout) -> Page:
        """Take the result of the fight that is due, however it was fought."""
        if self.journey.place != "fight":
            raise IllegalAction("no fight is due")
        spoils.settle(self.journey, bout, self.pick("passive", list(STORY.passive)))
        return self.page()

    def pick(self, purpose: str, options: list[str]) -> str:
        """The same for a seed, a game and a purpose, whatever else has happened."""
        return options[int(random.Random(f"{self.seed} {self.index} {purpose}").random() * len(options))]

    def _place(self) -> Place:
        return _PLACES[self.journey.place](self.journey)
