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
        """Start a run, with the class and weapon that the scenario gives, if any."""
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
        """Start a run against bosses who know what the memory file holds now."""
        return cls(scenario, seed, index, scenario.load_memory()[0])

    # Queries

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None. Its reason is the ending's key, the key of the boss that won, or timeout."""
        return self.journey.outcome

    @property
    def to_move(self) -> str | None:
        """Always "white", who is the player, or None once the run is over."""
        return None if self.outcome else "white"

    @property
    def child(self) -> Duel | None:
        """The fight that is due, as in `duel`."""
        return self.duel

    @property
    def has_human(self) -> bool:
        """Whether a human plays the run."""
        return HUMAN in self.seats.values()

    @property
    def duel(self) -> Duel | None:
        """The fight that is due, or None between fights."""
        if self._duel is None and (due := self.due()):
            encounter, seed = due
            self._duel = Duel(self.scenario, seed, self.index, self.seats, encounter)
        return self._duel

    @property
    def is_fighting(self) -> bool:
        """Whether a fight is under way, with at least one frame played."""
        return bool(self._duel and self._duel.frame().number)

    @property
    def leaving_is_death(self) -> bool:
        """Whether leaving counts as a death: a human is wounded, or has drunk a flask, in an unfinished fight."""
        if not self.has_human or not (duel := self.duel) or duel.outcome:
            return False
        player = duel.fighter("white")
        return player.health < player.max_health or duel.habits().heals > 0

    @property
    def forfeit(self) -> str:
        """The question to ask before the player leaves a fight, if `leaving_is_death`."""
        return f"Leaving now counts as a death and {self.journey.stakes}. Give up?"

    def due(self) -> tuple[Encounter, int] | None:
        """Return the encounter that is due and its seed, or None between fights."""
        state = self.journey
        boss = state.subject
        if state.place != "fight":
            return None
        build = state.build()
        seed = self._rng(self.number, boss, state.retreats).getrandbits(32)
        known = state.memory.boss_memory(boss, build.piece)
        earlier = max(0, known.offences - build.offences - state.betrayed)  # The memory has this run's too.
        return Encounter(boss, build, replace(known, offences=earlier)), seed

    def legal_actions(self) -> list[str]:
        """Return the keys of the page's available choices, or the two ways to end the fight that is due."""
        if self.journey.place == "fight":
            return [AUTO, LEAVE]
        return [key for key, (choice, _) in self._menu().offers.items() if choice.available]

    def view(self) -> Page:
        """Return the present page, as `page` does."""
        return self.page()

    def page(self) -> Page:
        """Return the page that the player sees, with its choices."""
        return self._menu().page()

    def digest(self) -> str:
        """Return a hash of the run between fights. Compare digests only within one version of Rogueboard."""
        return hashlib.sha256(to_json(self.journey)).hexdigest()[:16]

    def __str__(self) -> str:
        """Return the current page as text: its title, its lines and the choices that are available."""
        page = self.page()
        choices = (f"  {choice.key}: {choice.label}" for choice in page.choices if choice.available)
        return "\n".join([page.title, *page.text, *choices])

    def __repr__(self) -> str:
        return f"<Run {self.scenario.name}, seed {self.seed}, floor {self.journey.floor}, {self.journey.place}>"

    # Playing

    def apply(self, action: str) -> None:
        """Make the choice with that key, or end the fight that is due with "auto" or "leave". Raises IllegalAction."""
        if action in (AUTO, LEAVE) and self.duel:
            self.leave_fight(auto=action == AUTO)
        else:
            self.choose(action)

    def suggest(self) -> str:
        """Return the action that a bot would choose. Raises IllegalAction if there is none."""
        return AUTO if self.journey.place == "fight" else self._bot_choice(self._menu())

    def choose(self, key: str) -> Page:
        """Make a choice, and return the next page. Raises IllegalAction, changing nothing, if it is not available."""
        offers = self._menu().offers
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
        own_habits = duel.habits()
        forfeit = Outcome("black", "forfeit") if self.leaving_is_death and not auto else None
        if auto:
            duel.finish()
        result = EncounterResult.of(duel.world)
        self.settle(duel.outcome or forfeit, replace(result, habits=own_habits) if self.has_human else result)
        self._last_duel = duel
        return self.page()

    def settle(self, outcome: Outcome | None, result: EncounterResult) -> None:
        """Apply the result of the fight that is due. `outcome` is None for a retreat."""
        self._duel = None
        passive = self._rng(self.number, "passive").choice(list(STORY.passive))
        rewards.apply_fight_result(self.journey, outcome, result, passive)

    def use_checkpoints(self, enabled: bool) -> None:
        """Say whether a campaign will undo a death, which changes what the pages warn of."""
        self.journey.checkpoints = enabled

    def return_to_checkpoint(self) -> bool:
        """Undo a death as `revive` does, and return True."""
        self.revive()
        return True

    def revive(self) -> None:
        """Undo a death. The player is back at the floor's camp, and the boss still remembers."""
        state = self.journey
        state.outcome, state.retreats = None, state.retreats + 1
        state.go("camp", "", "You wake by the fire with all that you carried. It remembers how you fell.")

    def step(self) -> str:
        """Let a bot make the next choice, and return its key. Raises IllegalAction if there is none to make."""
        menu = self._menu()
        key = self._bot_choice(menu)
        _, effect = menu.offers[key]
        effect()
        return key

    def play(self) -> None:
        """Play to the end, if the player is a bot."""
        while not (self.has_human or self.outcome):
            if self.duel:
                self.leave_fight(auto=True)
            else:
                self.step()

    # Copying and saving

    def copy(self) -> Self:
        """Return an independent run, with a copy of the fight that is under way."""
        clone = object.__new__(type(self))
        vars(clone).update(vars(self))
        clone.seats, clone.journey = dict(self.seats), deepcopy(self.journey)
        clone._duel = self._duel.copy() if self._duel else None
        return clone

    def fingerprint(self) -> object:
        """Return a value that changes whenever its save would, also during a fight."""
        return self.digest(), self.duel.digest() if self.duel else None

    def has_begun(self, is_saved: bool) -> bool:
        """Return whether the player has chosen a class and a weapon."""
        return bool(self.journey.piece and self.journey.weapon)

    @property
    def progress(self) -> str:
        """How far the run has got, such as "floor 2"."""
        return f"floor {self.journey.floor}"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as save data, together with the state that a save leaves out."""
        return self.from_data, (self.to_data(),), (self.seats, self.number, self.journey.checkpoints, self._last_duel)

    def __setstate__(self, unsaved: tuple[dict[str, str], int, bool, Duel | None]) -> None:
        """Restore the fields that a pickle holds and a save does not."""
        self.seats, self.number, self.journey.checkpoints, self._last_duel = unsaved
        if self._duel and (due := self.due()):
            self._duel.seed = due[1]
            self._duel.seat("white", self.seats["white"])

    def to_data(self) -> dict[str, Any]:
        """Return the content of its save, including any fight that is under way."""
        save = RunSave(**self.origin, journey=self.journey)
        if duel := self.duel:
            save.start, save.fight = serialize.dump(duel.rewound().world), serialize.dump(duel.world)
            save.buttons = delta_encode([] if is_too_long(duel) else duel.pressed)
        return save.model_dump(mode="json")

    @classmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> Self:
        """Return the run that a save's content holds."""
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
        """Return the run's seed, floor and beaten bosses, which the replay of its last fight lacks."""
        return {"run": {"seed": self.seed, "floor": self.journey.floor, "beaten": self.journey.beaten}}

    @property
    def replay_note(self) -> str:
        """A phrase that says which fight `replay` shows."""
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
        """Return the key that a bot chooses in the menu. For a human, that bot is `duel.stand_in`."""
        if not (choices := [key for key, (choice, _) in menu.offers.items() if choice.available]):
            raise IllegalAction("there is nothing to choose now")
        if self.journey.place == "class":
            return self._rng("class").choice(choices)  # A career keeps one class.
        bot = self.seats["white"]
        policy = self.scenario.camp_policy(self.scenario.settings.duel.stand_in if bot == HUMAN else bot)
        return camp_bot.suggest(self.journey, policy, choices)

    def _rng(self, *purpose: object) -> random.Random:
        """Return a generator that depends only on the seed, the game and the purpose."""
        return random.Random(f"{self.seed} {self.index} {purpose}")

    def _menu(self) -> MenuNode:
        """Return the menu of the place where the player is."""
        return _MENUS[self.journey.place](self.journey)
