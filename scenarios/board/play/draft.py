"""`Draft`: a draft with a budget, played one pick at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rogueboard.ecs import scheduler
from rogueboard.ecs.rng import seed_game
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.wording import capitalize_first
from rogueboard.systems.spells import budget_draft as rules
from rogueboard.systems.spells.components import NONE, CharacterDef

SHARED_NOTE = "She has no equal, so she can only be a first pick, and then every side has her for free."


@dataclass(frozen=True)
class Pick:
    """One turn of a draft. A character who `is_shared` has gone to every side that drafts."""

    side: str
    character: str
    is_shared: bool


def has_budget(scenario: BoardScenario) -> bool:
    """Return whether the scenario's characters are picked in turns, within a budget."""
    return rules.DraftRules in scenario.builder.tables


class Draft:
    """The draft of a game that has a budget, from where `spells.picks` leaves off.

    Left to itself, it makes the picks that the game's seed does.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._begin()

    def _begin(self) -> None:
        """Set the draft up, with only the picks of `spells.picks` made."""
        game = self._game
        builder, spells = game.scenario.builder, game.scenario.resolved["spells"]
        self._keys, self._cards = builder.characters, game.scenario.stage.characters
        self._world = world = World(builder.layout(interpreted=True))  # A few picks are not worth compiling.
        scheduler.init_world(world)
        seed_game(world, game.seed, game.index)
        rules.begin_draft(world)
        self.sides: list[str] = spells["sides"]
        self.size: int = spells["draft"]
        self.budget: int = spells["budget"]
        pool = [number for number in range(len(self._keys)) if CharacterDef(world, number).in_pool]
        pool.sort(key=lambda number: -rules.DraftPrice(world, number).price)
        self.prices = {self._keys[number]: rules.DraftPrice(world, number).price for number in pool}  # Dearest first
        self.picks: list[Pick] = []
        self._asked: list[str | None] = []  # For each pick, the character who was named, if any
        self._undo_points: list[int] = []  # The number of picks before each that a person made
        self._begin_turn()
        for key in spells["picks"]:
            self._take_turn(key)

    def _begin_turn(self) -> None:
        """Find the side `to_pick`, which is None at the end, and its `offers`."""
        self._side = rules.side_to_pick(self._world)
        self.to_pick = None if self._side == NONE else SIDES[self._side]
        self.offers = [self._keys[number] for number in rules.offers(self._world, self._side)] if self.to_pick else []

    def left(self, side: str) -> int:
        """Return what is left of the side's budget."""
        return rules.Drafter(self._world, SIDES.index(side)).left

    def characters_of(self, side: str) -> list[str]:
        """Return the characters that the side has so far."""
        return [pick.character for pick in self.picks if pick.side == side or (pick.is_shared and side in self.sides)]

    def is_over_cap(self, key: str) -> bool:
        """Return whether the character is too strong for one side to have alone."""
        return self.prices[key] > rules.DraftRules(self._world).price_cap

    def price_tag(self, key: str) -> str:
        """Return the character's price as a list shows it, or the word for the sides that would share her."""
        if not self.is_over_cap(key):
            return str(self.prices[key])
        return "Both" if len(self.sides) == 2 else "All"

    def pick(self, key: str | None = None) -> None:
        """Pick a character for the side whose turn it is, by the seed if none is named. Raises IllegalAction."""
        self._take_turn(key)
        self._undo_points.append(len(self.picks) - 1)

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a pick."""
        return bool(self._undo_points)

    def undo(self) -> None:
        """Take back a person's last pick, and the bots' picks after it. Raises IllegalAction."""
        if not self.can_undo:
            raise IllegalAction("You have no pick to take back.")
        *earlier, count = self._undo_points
        asked = self._asked[:count]
        self._begin()
        for key in asked[len(self.picks) :]:
            self._take_turn(key)
        self._undo_points = earlier

    def _take_turn(self, key: str | None) -> None:
        """Make one pick, whoever asks for it. Raises IllegalAction."""
        world, wanted = self._world, NONE if key is None else self._keys.index(key)
        if not self.to_pick:
            raise IllegalAction("The draft is over.")
        if key and (problem := rules.refusal(world, self._side, wanted, self._cards[key].name)):
            raise IllegalAction(f"{capitalize_first(problem)}.")
        shared = [number for number in map(self._keys.index, self.offers) if rules.is_shared(world, self._side, number)]
        number = rules.take_turn(world, self._side, wanted)
        self.picks.append(Pick(self.to_pick, self._keys[number], number in shared))
        self._asked.append(key)
        self._begin_turn()

    def pick_for_bots(self, seats: Mapping[str, str]) -> None:
        """Pick by the seed until it is a person's turn. With no `seats`, that is to the end."""
        while self.to_pick and seats.get(self.to_pick) != HUMAN:
            self._take_turn(None)

    def settings(self) -> dict[str, Any]:
        """Return the settings that give a game these picks. It needs none if the seed made them all."""
        return {"spells.picks": [pick.character for pick in self.picks]} if any(self._asked) else {}

    def describe(self, pick: Pick) -> str:
        """Return a sentence that tells of the pick."""
        side, name = pick.side.title(), self._cards[pick.character].name
        if pick.is_shared:
            return f"{side} picks {name}, so every side has her."
        return f"{side} picks {name} for {self.prices[pick.character]}."

    def describe_turn(self) -> str:
        """Return a sentence that says whose pick it is."""
        if not (side := self.to_pick):
            return "The draft is over."
        number = len(self.characters_of(side)) + 1
        return f"{side.title()} picks character {number} of {self.size}, and has {self.left(side)} to spend."

    def describe_budget(self, side: str) -> str:
        """Return what is left of the side's budget, as in "4 of 15 left"."""
        return f"{self.left(side)} of {self.budget} left"

    def describe_price(self, key: str) -> str:
        """Return a few words on what a character who has been picked cost."""
        is_shared = any(pick.is_shared and pick.character == key for pick in self.picks)
        return "shared" if is_shared else f"cost {self.prices[key]}"
