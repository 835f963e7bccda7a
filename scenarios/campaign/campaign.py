"""A campaign being played."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.scenario import CampaignScenario, StageOptions
from rogueboard.scenarios.campaign.state import CampaignState, StageResult
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.session import Session
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.text.messages import moves_made, pluralize
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.settings import did_you_mean

FINISH = "finish the stage"  # The action that calls `finish`


@dataclass(frozen=True, slots=True)
class CampaignView:
    """How far a campaign has come. Stages and recruits are given by their keys."""

    stages: tuple[str, ...]
    cleared: tuple[str, ...]
    stage: str | None
    recruits: tuple[str, ...]
    difficulty: str


class Campaign(Session[CampaignScenario, str]):
    """`begin` a stage, play the `Game` or `Run` that it answers with, and `finish` it. It writes no file unasked."""

    mode = "campaign"

    def __init__(
        self, scenario: CampaignScenario, seed: int | None = None, index: int = 0, bot: str | None = None
    ) -> None:
        super().__init__(scenario, seed, index)
        self.player = bot or scenario.seats["white"]
        self.ledger = CampaignState(difficulty=scenario.difficulty)
        self.current: Game | Run | None = None
        self._last: Game | Run | None = None

    # Looking

    @property
    def stages(self) -> list[str]:
        """Their keys, in order."""
        return list(self.scenario.route)

    @property
    def stage(self) -> str | None:
        """The one in hand, or else the first that is not cleared."""
        return self.ledger.stage or self.frontier

    @property
    def frontier(self) -> str | None:
        return next((key for key in self.scenario.route if key not in self.ledger.cleared), None)

    @property
    def cleared(self) -> list[str]:
        return list(self.ledger.cleared)

    @property
    def recruits(self) -> list[str]:
        """Those who would come along are first."""
        return list(self.ledger.favourites)

    @property
    def difficulty(self) -> str:
        """It may be changed at any time, and holds from the next `begin`."""
        return self.ledger.difficulty

    @difficulty.setter
    def difficulty(self, key: str) -> None:
        if key not in (known := self.scenario.settings.difficulty):
            raise IllegalAction(f"there is no difficulty called {key!r}; {did_you_mean(str(key), known)}")
        self.ledger.difficulty = key

    @property
    def has_checkpoints(self) -> bool:
        """For the stage in hand, which keeps the rules of the difficulty that it was begun on."""
        return bool(self.ledger.stage) and self.scenario.settings.difficulty[self.ledger.begun_on].checkpoints

    @property
    def outcome(self) -> Outcome | None:
        """White has won once every stage is cleared. Only a bot loses, and the reason is the stage that it gave up."""
        return self.ledger.outcome

    @property
    def to_move(self) -> str | None:
        return None if self.outcome else "white"

    @property
    def child(self) -> Game | Run | None:
        return self.current

    @property
    def has_human(self) -> bool:
        return self.player == HUMAN

    def legal_actions(self) -> list[str]:
        """Return the keys of the stages that can be begun, or `FINISH` while one is being played."""
        return [FINISH] if self.current else [stage for stage in self.stages if self.is_open(stage)]

    def view(self) -> CampaignView:
        return CampaignView(tuple(self.stages), tuple(self.cleared), self.stage, tuple(self.recruits), self.difficulty)

    def is_open(self, stage: str) -> bool:
        return stage in self.ledger.cleared or stage == self.frontier

    def digest(self) -> str:
        """A hash of every game so far. Compare digests only within one version of Rogueboard."""
        state = self.ledger.model_dump_json(exclude={"taught"}) + (self.current.digest() if self.current else "")
        return hashlib.sha256(state.encode()).hexdigest()[:16]

    def __str__(self) -> str:
        settings, lines = self.scenario.settings, []
        for name in settings.campaign.worlds:
            lines.append(str(settings.world[name].title))
            for key in settings.world[name].stages:
                mark = ">" if key == self.stage else "x" if key in self.ledger.cleared else " "
                lines.append(f" {mark} {self.scenario.route.index(key) + 1:>2}  {key:<18} {settings.stage[key].title}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Campaign {self.scenario.name}, seed {self.seed}, {pluralize(len(self.cleared), 'stage')} cleared>"

    # Playing

    def apply(self, action: str) -> None:
        if action == FINISH:
            self.finish()
        else:
            self.begin(action)

    def suggest(self) -> str:
        return FINISH if self.current else self.require_open(None)

    def begin(
        self,
        stage: str | None = None,
        party: Sequence[str] | None = None,
        spells: bool | None = None,
        duels: bool | None = None,
    ) -> Any:
        """Start the next stage, or a cleared one again, giving up any that is in hand.

        Raises IllegalAction, or ScenarioError if the switches cannot work there. Neither changes anything.
        """
        stage = self.require_open(stage)
        muster = self.stage_options(stage, party, spells, duels)
        self.enter(stage, muster, self.make_stage(stage, muster))
        return self.current

    def finish(self) -> list[str]:
        """Take the result of the stage in hand, or give it up. Answers with those who have joined.

        With checkpoints, a descent that ended in death stays in hand, back at its camp.
        """
        if not (played := self.current):
            raise IllegalAction("no stage has been begun")
        figures = (moves_made(played.scene()), played.scene().status.pieces_lost) if isinstance(played, Game) else ()
        self._last = played
        return self.settle(played.outcome, played.digest(), *figures)

    def play(self) -> None:
        """Play to the end, if the seat is a bot's."""
        while self.player != HUMAN and not self.outcome:
            (self.current or self.begin()).play()
            self.finish()

    def stage_options(
        self, stage: str, party: Sequence[str] | None = None, spells: bool | None = None, duels: bool | None = None
    ) -> StageOptions:
        """What is not given is the stage's own. Raises IllegalAction."""
        scenario = self.scenario
        usual = scenario.default_options(stage, self.difficulty, self.ledger.favourites)
        if scenario.is_souls_run(stage):
            if party or spells or duels:
                raise IllegalAction("you go down alone: a descent has no party and no switches")
            return usual
        if party is None:
            party = list(scenario.places(stage, self.difficulty, self.ledger.favourites))
            spells = usual.spells if spells is None else spells
        self._check_party(stage, party := [party] if isinstance(party, str) else party)
        spells = bool(party) if spells is None else spells
        return StageOptions(tuple(dict.fromkeys(party)) * spells, spells, usual.duels if duels is None else duels)

    def initial_options(self, stage: str) -> StageOptions:
        """What a map starts from. Another try at the stage in hand is played as this one is."""
        return (stage == self.ledger.stage and self.ledger.begun_with) or self.stage_options(stage)

    def due(self, stage: str, muster: StageOptions) -> tuple[BoardScenario | RunScenario, int]:
        """The next attempt's scenario and seed."""
        return self.scenario.scenario(stage, self.difficulty, muster, self.player), self.next_seed(stage)

    def next_seed(self, stage: str) -> int:
        attempt = self.ledger.attempts.get(stage, 0) + (stage == self.ledger.stage)
        return random.Random(f"{self.seed} {stage} {attempt}").randrange(1_000_000_000)

    def make_stage(self, stage: str, muster: StageOptions) -> Game | Run:
        """The next attempt. It changes nothing, so any thread may ask, and wait for the compiler."""
        scenario, seed = self.due(stage, muster)
        if isinstance(scenario, BoardScenario):
            return Game(scenario, seed, self.index)
        return Run(scenario, seed, self.index, scenario.load_memory()[0])

    def enter(self, stage: str, muster: StageOptions, dealt: Game | Run | None) -> None:
        """A batch plays a board elsewhere, so it deals none."""
        if self.current:
            self.finish()
        ledger = self.ledger
        ledger.stage, ledger.begun_on, ledger.begun_with = stage, self.difficulty, muster
        ledger.favourites = list(dict.fromkeys([*muster.party, *ledger.favourites]))
        self.set_current(dealt)

    def set_current(self, played: Game | Run | None) -> None:
        """Make it the game of the stage in hand."""
        self.current = played
        if isinstance(played, Run):
            played.journey.checkpoints = self.has_checkpoints

    def settle(self, outcome: Outcome | None, digest: str, turns: int = 0, pieces_lost: int = 0) -> list[str]:
        """Take a result, however it was played."""
        ledger, settings, stage, played = self.ledger, self.scenario.settings, self.ledger.stage or "", self.current
        checkpoints = self.has_checkpoints
        ledger.attempts[stage] = ledger.attempts.get(stage, 0) + 1
        ledger.trail = hashlib.sha256(f"{ledger.trail} {digest}".encode()).hexdigest()[:16]
        ledger.stage = self.current = None
        if outcome and outcome.winner == "white":
            return self._clear(stage, StageResult(difficulty=ledger.begun_on, turns=turns, pieces_lost=pieces_lost))
        if self.player != HUMAN and ledger.attempts[stage] >= settings.campaign.attempts and not ledger.outcome:
            ledger.outcome = Outcome("black", stage)
        elif outcome and isinstance(played, Run) and checkpoints:
            played.revive()
            ledger.stage, self.current = stage, played
        return []

    def _clear(self, stage: str, result: StageResult) -> list[str]:
        ledger, order = self.ledger, list(self.scenario.settings.difficulty)
        joined = [] if stage in ledger.cleared else list(self.scenario.settings.stage[stage].recruits)
        results = result, ledger.cleared.get(stage, result)
        ledger.cleared[stage] = min(results, key=lambda r: (-order.index(r.difficulty), r.pieces_lost, r.turns))
        ledger.favourites = [*joined, *ledger.favourites]
        ledger.outcome = ledger.outcome if self.frontier else Outcome("white", "ending")
        return joined

    def require_open(self, stage: str | None) -> str:
        """That stage, or else the next. Raises IllegalAction unless it can be played now."""
        if (stage := stage or self.stage) is None:
            raise IllegalAction("every stage is cleared; name one to play it again")
        if stage not in self.scenario.route:
            raise IllegalAction(f"there is no stage called {stage!r}; {did_you_mean(str(stage), self.scenario.route)}")
        if not self.is_open(stage):
            raise IllegalAction(f"{stage} is not open yet; the next stage is {self.frontier}")
        return stage

    def _check_party(self, stage: str, party: Sequence[str]) -> None:
        most = self.scenario.settings.stage[stage].party
        for name in party:
            if name not in self.ledger.favourites:
                joined = ", ".join(self.ledger.favourites)
                raise IllegalAction(f"{name} has not joined you; {f'you have {joined}' if joined else 'nobody has'}")
        if len(set(party)) > most:
            raise IllegalAction(f"this stage has room for {pluralize(most, 'recruit')}")
        seated = self.scenario.places(stage, self.difficulty, party)
        for character in (self.scenario.cast.characters[name] for name in party if name not in seated):
            raise IllegalAction(f"this army has no {character.piece} left for {character.name} to be")

    # Keeping

    def copy(self) -> Self:
        """Return an independent campaign, with a copy of the stage in hand."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.ledger, twin.current = self.ledger.model_copy(deep=True), self.current and self.current.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        from rogueboard.scenarios.campaign import saves

        return saves.from_data, (self.to_data(),), {"player": self.player, "_last": self._last}

    def to_data(self) -> dict[str, Any]:
        from rogueboard.scenarios.campaign import saves

        return saves.to_data(self)

    def replay(self) -> Replay | DuelReplay:
        """That of the last stage that was finished. Raises IllegalAction if there has been none."""
        if not self._last:
            raise IllegalAction("no stage has been finished yet")
        return self._last.replay()
