"""`Run`: a Souls run in progress."""

import hashlib
import random
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, Self

from pydantic_core import to_json

from rogueboard.ecs import serialize
from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.encounter import Encounter, EncounterResult
from rogueboard.scenarios.arena.recording import delta_encode, is_too_long
from rogueboard.scenarios.arena.saves import DuelReplay, resume, set_initial_state
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import Session
from rogueboard.scenarios.souls import camp, camp_bot, endings, journal, npcs, rewards
from rogueboard.scenarios.souls.memory import Memory
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.saves import RunSave, validate_state
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Page
from rogueboard.scenarios.view import Outcome

AUTO, LEAVE = "auto", "leave"  # The actions that end a fight, as `leave_fight` does with and without `auto`

_MENUS: dict[str, Callable[[RunState], MenuNode]] = {
    "class": camp.class_menu,
    "weapon": camp.weapon_menu,
    "camp": camp.camp_menu,
    "level": camp.level_menu,
    "equip": camp.equip_menu,
    "memory": camp.memory_menu,
    "room": npcs.room_menu,
    "talk": npcs.talk_menu,
    "deed": npcs.deed_menu,
    "haunt": npcs.haunt_menu,
    "journal": journal.journal_menu,
    "reading": journal.reading_menu,
    "remorse": journal.remorse_menu,
    "fight": rewards.fight_menu,
    "spoils": rewards.rewards_menu,
    "throne": endings.throne_menu,
    "ending": endings.ending_menu,
    "endings": endings.endings_menu,
    "death": endings.death_menu,
}


class Run(Session[RunScenario, str]):
    """A Souls run. Show `page()`, and pass the player's pick to `choose`.

    It plays on a copy of the memory, and writes no file.

    While the page's place is fight, `duel` is the fight that is due. Tick it, then call `leave_fight()` when it
    has ended or the player gives it up. `number` counts the runs before this one in a bot's career.
    """

    mode = "run"

    def __init__(
        self,
        scenario: RunScenario,
        seed: int | None = None,
        index: int = 0,
        memory: Memory | None = None,
        seats: Mapping[str, str] | None = None,
        number: int = 0,
    ) -> None:
        super().__init__(scenario, seed, index)
        self.seats, self.number = dict(seats or scenario.seats), number
        settings = scenario.settings
        self.journey = RunState.begin(settings.ashlight, settings.souls.level_bonus, memory or scenario.memory)
        self._duel: Duel | None = None
        self._last_duel: Duel | None = None
        if "class" in scenario.given:
            camp.choose_class(self.journey, scenario.given["class"])
        if "weapon" in scenario.given:
            camp.equip_weapon(self.journey, scenario.given["weapon"])

    @classmethod
    def start(cls, scenario: RunScenario, seed: int | None = None, index: int = 0) -> Self:
        return cls(scenario, seed, index, scenario.load_memory()[0])

    # Looking

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None. Its reason is the ending's key, the key of the boss that won, or timeout."""
        return self.journey.outcome

    @property
    def to_move(self) -> str | None:
        return None if self.outcome else "white"

    @property
    def child(self) -> Duel | None:
        return self.duel

    @property
    def has_human(self) -> bool:
        return HUMAN in self.seats.values()

    @property
    def duel(self) -> Duel | None:
        """The fight that is due, or None between fights."""
        if self._duel is None and (due := self.due()):
            self._duel = Duel(self.scenario, due[1], self.index, self.seats, due[0])
        return self._duel

    @property
    def is_fighting(self) -> bool:
        return bool(self._duel and self._duel.frame().number)

    @property
    def leaving_is_death(self) -> bool:
        """Whether leaving counts as a death: a human is wounded, or has drunk a flask, in an unfinished fight."""
        if not self.has_human or not (duel := self.duel) or duel.outcome:
            return False
        hero = duel.fighter("white")
        return hero.health < hero.max_health or duel.habits().heals > 0

    @property
    def forfeit(self) -> str:
        return f"Leaving now counts as a death and {self.journey.stakes}. Give up?"

    def due(self) -> tuple[Encounter, int] | None:
        """Return the fight that is due, and its seed."""
        journey, boss = self.journey, self.journey.subject
        if journey.place != "fight":
            return None
        build = journey.build()
        seed = self._dice(self.number, boss, journey.retreats).getrandbits(32)
        return Encounter(boss, build, journey.memory.boss_memory(boss, build.piece)), seed

    def legal_actions(self) -> list[str]:
        """Return the keys of the page's available choices, or the two ways to end the fight that is due."""
        if self.journey.place == "fight":
            return [AUTO, LEAVE]
        return [key for key, (choice, _) in self._place().offers.items() if choice.available]

    def view(self) -> Page:
        return self.page()

    def page(self) -> Page:
        """Return the page that the player sees, with its choices."""
        return self._place().page()

    def digest(self) -> str:
        """Return a hash of the run between fights. Compare digests only within one version of Rogueboard."""
        return hashlib.sha256(to_json(self.journey)).hexdigest()[:16]

    def __str__(self) -> str:
        page = self.page()
        choices = (f"  {choice.key}: {choice.label}" for choice in page.choices if choice.available)
        return "\n".join([page.title, *page.text, *choices])

    def __repr__(self) -> str:
        return f"<Run {self.scenario.name}, seed {self.seed}, floor {self.journey.floor}, {self.journey.place}>"

    # Playing

    def apply(self, action: str) -> None:
        if action in (AUTO, LEAVE) and self.duel:
            self.leave_fight(auto=action == AUTO)
        else:
            self.choose(action)

    def suggest(self) -> str:
        return AUTO if self.journey.place == "fight" else self._bot_choice(self._place())

    def choose(self, key: str) -> Page:
        """Make a choice, and return the next page. Raises IllegalAction, changing nothing, if it is not available."""
        offers = self._place().offers
        if key not in offers:
            advice = f"the choices are {', '.join(offers)}" if offers else "there is nothing to choose now"
            raise IllegalAction(f"{str(key)[:40]} is not a choice here; {advice}")
        choice, effect = offers[key]
        if not choice.available:
            raise IllegalAction(f"{choice.label} is not open to you. {choice.detail}")
        effect()
        return self.page()

    def leave_fight(self, auto: bool = False) -> Page:
        """End the fight that is due, and return the next page.

        With `auto`, a bot fights whatever is left, and the Entity learns only the habits from before.

        Otherwise a fight that has not ended is given up. That is a death if `leaving_is_death`; if not, the player is
        back at the camp, and has still been watched.
        """
        if not (duel := self.duel):
            raise IllegalAction("no fight is due")
        own, forfeit = duel.habits(), Outcome("black", "forfeit") if self.leaving_is_death and not auto else None
        if auto:
            duel.finish()
        aftermath = EncounterResult.of(duel.world)
        self.settle(duel.outcome or forfeit, replace(aftermath, habits=own) if self.has_human else aftermath)
        self._last_duel = duel
        return self.page()

    def settle(self, outcome: Outcome | None, aftermath: EncounterResult) -> None:
        """Take the result of the fight that is due, however it was fought."""
        self._duel, passives = None, list(STORY.passive)
        rewards.apply_fight_result(
            self.journey, outcome, aftermath, self._dice(self.number, "passive").choice(passives)
        )

    def use_checkpoints(self, enabled: bool) -> None:
        self.journey.checkpoints = enabled

    def return_to_checkpoint(self) -> bool:
        self.revive()
        return True

    def revive(self) -> None:
        """Undo a death. The player is back at the floor's camp, and the boss still remembers."""
        journey = self.journey
        journey.outcome, journey.retreats = None, journey.retreats + 1
        journey.go("camp", "", "You wake by the fire with all that you carried. It remembers how you fell.")

    def step(self) -> str:
        """Let a bot make the next choice, and return its key. Raises IllegalAction if there is none to make."""
        menu = self._place()
        key = self._bot_choice(menu)
        menu.offers[key][1]()
        return key

    def play(self) -> None:
        """Play to the end, if the seat is a bot's."""
        while not (self.has_human or self.outcome):
            if self.duel:
                self.leave_fight(auto=True)
            else:
                self.step()

    # Keeping

    def copy(self) -> Self:
        """Return an independent run, with a copy of the fight that is under way."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.seats, twin.journey = dict(self.seats), deepcopy(self.journey)
        twin._duel = self._duel and self._duel.copy()
        return twin

    def fingerprint(self) -> object:
        return self.digest(), self.duel and self.duel.digest()

    def has_begun(self, is_saved: bool) -> bool:
        return bool(self.journey.piece and self.journey.weapon)

    @property
    def progress(self) -> str:
        return f"floor {self.journey.floor}"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_data, (self.to_data(),), (self.seats, self.number, self.journey.checkpoints, self._last_duel)

    def __setstate__(self, unsaved: tuple[dict[str, str], int, bool, Duel | None]) -> None:
        """Take what a pickle holds beyond a save."""
        self.seats, self.number, self.journey.checkpoints, self._last_duel = unsaved
        if self._duel and (due := self.due()):
            self._duel.seed = due[1]
            self._duel.seat("white", self.seats["white"])

    def to_data(self) -> dict[str, Any]:
        save = RunSave(**self.origin, journey=self.journey)
        if duel := self.duel:
            save.start, save.fight = serialize.dump(duel.rewound().world), serialize.dump(duel.world)
            save.buttons = delta_encode([] if is_too_long(duel) else duel.pressed)
        return save.model_dump(mode="json")

    @classmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> Self:
        stored = RunSave.model_validate(data)
        files.check_encodable(data["journey"])
        run = cls(RunScenario(stored.source()), stored.seed, stored.game)
        validate_state(stored.journey, run.scenario.settings)
        run.journey = stored.journey
        run._try_choices()
        run.scenario.compile(progress)
        if stored.fight and (duel := run.duel):
            resume(set_initial_state(duel, stored.start) if stored.start else duel, stored.buttons, stored.fight)
        return run

    def replay(self) -> DuelReplay:
        """Return the replay of the last fight. Raises IllegalAction if there has been none."""
        if not self._last_duel:
            raise IllegalAction("no fight has been fought yet")
        return self._last_duel.replay()

    def replay_facts(self) -> dict[str, Any]:
        return {"run": {"seed": self.seed, "floor": self.journey.floor, "beaten": self.journey.beaten}}

    @property
    def replay_note(self) -> str:
        return f"this is the run's last fight, on floor {self.journey.floor}"

    def _try_choices(self) -> None:
        """Make each available choice on a copy of the state, so that a damaged save fails as it is opened."""
        state = self.journey
        choices = [choice.key for choice in self.page().choices if choice.available]
        if not (choices or self.outcome or self.due()):
            raise ValueError("the run has neither ended nor any way on")
        for key in choices:
            self.journey = deepcopy(state)
            self.choose(key)
        self.journey = state

    def _bot_choice(self, menu: MenuNode) -> str:
        if not (choices := [key for key, (choice, _) in menu.offers.items() if choice.available]):
            raise IllegalAction("there is nothing to choose now")
        if self.journey.place == "class":
            return self._dice("class").choice(choices)  # A career keeps one class.
        bot = self.seats["white"]
        policy = self.scenario.camp_policy(self.scenario.settings.duel.stand_in if bot == HUMAN else bot)
        return camp_bot.suggest(self.journey, policy, choices)

    def _dice(self, *purpose: object) -> random.Random:
        """Return a generator that depends only on the seed, the game and the purpose."""
        return random.Random(f"{self.seed} {self.index} {purpose}")

    def _place(self) -> MenuNode:
        return _MENUS[self.journey.place](self.journey)
