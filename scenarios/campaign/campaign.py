"""`Campaign`: a campaign in progress."""

import hashlib
import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.saves import CampaignSave
from rogueboard.scenarios.campaign.scenario import CampaignScenario, StageOptions
from rogueboard.scenarios.campaign.stage_kinds import STAGE_KINDS
from rogueboard.scenarios.campaign.state import CampaignState, StageResult
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import Session
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.settings import did_you_mean
from rogueboard.systems.board.wording import pluralize

FINISH = "finish the stage"  # The action that calls `finish`

_NOT_IN_DIGEST: dict[str, Any] = {"taught": True, "cleared": {"__all__": {"has_undone", "star_losses"}}}


@dataclass(frozen=True, slots=True)
class CampaignView:
    """How far a campaign has come. Stages and recruits are given by their keys."""

    stages: tuple[str, ...]
    cleared: tuple[str, ...]
    stage: str | None
    recruits: tuple[str, ...]
    difficulty: str


class Campaign(Session[CampaignScenario, str]):
    """A sequence of stages. `begin` one, play the `Game` or `Run` that is returned, and `finish` it."""

    mode = "campaign"

    def __init__(
        self, scenario: CampaignScenario, seed: int | None = None, index: int = 0, bot: str | None = None
    ) -> None:
        super().__init__(scenario, seed, index)
        self.player = bot or scenario.seats["white"]
        self.ledger = CampaignState(difficulty=scenario.difficulty)
        self.current: Game | Run | None = None
        self._last: Game | Run | None = None

    # Queries

    @property
    def stages(self) -> list[str]:
        """The keys of the stages, in order."""
        return list(self.scenario.route)

    @property
    def stage(self) -> str | None:
        """The key of the stage being played, or else of the first that is not cleared."""
        return self.ledger.stage or self.frontier

    @property
    def frontier(self) -> str | None:
        """The key of the first stage that is not cleared, or None if all are."""
        return next((key for key in self.scenario.route if key not in self.ledger.cleared), None)

    @property
    def cleared(self) -> list[str]:
        """The keys of the stages that have been won."""
        return list(self.ledger.cleared)

    @property
    def recruits(self) -> list[str]:
        """The recruited characters, with the default party first."""
        return list(self.ledger.favourites)

    @property
    def relics(self) -> list[str]:
        """The keys of the relics that have been won. Each works in the stages after the one that gave it."""
        stages = self.scenario.settings.stage
        return [name for key in self.scenario.route if key in self.ledger.cleared for name in stages[key].relics]

    @property
    def difficulty(self) -> str:
        """The key of the difficulty. It may be changed at any time, and holds from the next `begin`."""
        return self.ledger.difficulty

    @difficulty.setter
    def difficulty(self, key: str) -> None:
        if key not in (known := self.scenario.settings.difficulty):
            raise IllegalAction(f"there is no difficulty called {key!r}; {did_you_mean(str(key), known)}")
        self.ledger.difficulty = key

    @property
    def has_checkpoints(self) -> bool:
        """Whether the stage being played has checkpoints, by the difficulty on which it was begun."""
        return bool(self.ledger.stage) and self.scenario.settings.difficulty[self.ledger.begun_on].checkpoints

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None. White wins by clearing every stage. Only a bot loses, with its last stage as reason."""
        return self.ledger.outcome

    @property
    def to_move(self) -> str | None:
        """Always "white", who is the player, or None once the campaign is over."""
        return None if self.outcome else "white"

    @property
    def child(self) -> Game | Run | None:
        """The stage being played, or None."""
        return self.current

    @property
    def has_human(self) -> bool:
        """Whether a human plays the campaign."""
        return self.player == HUMAN

    def legal_actions(self) -> list[str]:
        """Return the keys of the stages that can be begun, or `FINISH` while one is being played."""
        return [FINISH] if self.current else [stage for stage in self.stages if self.is_open(stage)]

    def view(self) -> CampaignView:
        """Return a frozen view of the campaign's progress."""
        return CampaignView(tuple(self.stages), tuple(self.cleared), self.stage, tuple(self.recruits), self.difficulty)

    def is_open(self, stage: str) -> bool:
        """Return whether the stage can be begun: it is the next, or it has been tried or follows a cleared one.

        These differ only if `carry_over` has brought progress to a campaign with more stages.
        """
        ledger, route = self.ledger, self.scenario.route
        if stage in (self.frontier, ledger.stage) or stage in ledger.cleared or stage in ledger.attempts:
            return True
        return any(before in ledger.cleared and after == stage for before, after in itertools.pairwise(route))

    def digest(self) -> str:
        """Return a hash of every game so far. Compare digests only within one version of Rogueboard."""
        state = self.ledger.model_dump_json(exclude=_NOT_IN_DIGEST) + (self.current.digest() if self.current else "")
        return hashlib.sha256(state.encode()).hexdigest()[:16]

    def __str__(self) -> str:
        """Return the stages listed by world, with "x" on those cleared and ">" on the current one."""
        settings, lines = self.scenario.settings, []
        for name in settings.campaign.worlds:
            lines.append(str(settings.world[name].title))
            for key in settings.world[name].stages:
                mark = "x" if key in self.ledger.cleared else " "
                if key == self.stage:
                    mark = ">"
                lines.append(f" {mark} {self.scenario.route.index(key) + 1:>2}  {key:<18} {settings.stage[key].title}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Campaign {self.scenario.name}, seed {self.seed}, {pluralize(len(self.cleared), 'stage')} cleared>"

    # Playing

    def apply(self, action: str) -> None:
        """Begin the stage with that key, or finish the present one if the action is `FINISH`. Raises IllegalAction."""
        if action == FINISH:
            self.finish()
        else:
            self.begin(action)

    def suggest(self) -> str:
        """Return `FINISH` while a stage is being played, and otherwise the next stage's key."""
        return FINISH if self.current else self.require_open(None)

    def begin(
        self,
        stage: str | None = None,
        party: Sequence[str] | None = None,
        spells: bool | None = None,
        duels: bool | None = None,
    ) -> Game | Run:
        """Start the next stage, or a cleared one again, and return its game. Any unfinished stage is given up.

        `party` names the recruits who come along, and `spells` and `duels` override the stage's own switches. Raises
        IllegalAction, or ScenarioError if the switches cannot work there. Neither changes anything.
        """
        stage = self.require_open(stage)
        options = self.stage_options(stage, party, spells, duels)
        played = self.make_stage(stage, options)
        self.enter(stage, options, played)
        return played

    def finish(self) -> list[str]:
        """Record the result of the stage being played, or give it up. Return the characters who have joined.

        With checkpoints, a Souls run that ended in death remains the current stage, back at its camp.
        """
        if not (played := self.current):
            raise IllegalAction("no stage has been begun")
        self._last = played
        return self.settle(played.outcome, played.digest(), *played.score())

    def play(self) -> None:
        """Play to the end, if the player is a bot."""
        while self.player != HUMAN and not self.outcome:
            (self.current or self.begin()).play()
            self.finish()

    def stage_options(
        self, stage: str, party: Sequence[str] | None = None, spells: bool | None = None, duels: bool | None = None
    ) -> StageOptions:
        """Return the party and switches of a stage, with its own for any that are not given. Raises IllegalAction."""
        scenario = self.scenario
        usual = scenario.default_options(stage, self.difficulty, self.ledger.favourites)
        if not scenario.kind_of(stage).has_board:
            if party or spells or duels:
                raise IllegalAction("you go down alone: a descent has no party and no switches")
            return usual
        if party is None:
            party = list(scenario.places(stage, self.difficulty, self.ledger.favourites))
            spells = usual.spells if spells is None else spells
        if isinstance(party, str):
            party = [party]
        self._check_party(stage, party)
        spells = bool(party) if spells is None else spells
        duels = usual.duels if duels is None else duels
        return StageOptions(party=tuple(dict.fromkeys(party)) if spells else (), spells=spells, duels=duels)

    def initial_options(self, stage: str) -> StageOptions:
        """Return the options that the map first offers: those of the unfinished attempt, or else the defaults."""
        if stage == self.ledger.stage and self.ledger.begun_with:
            return self.ledger.begun_with
        return self.stage_options(stage)

    def due(self, stage: str, options: StageOptions) -> tuple[BoardScenario | RunScenario, int]:
        """Return the next attempt's scenario and seed."""
        return self.scenario.scenario(stage, self.difficulty, options, self.player), self.next_seed(stage)

    def next_seed(self, stage: str) -> int:
        """Return the seed of the next attempt at the stage."""
        attempt = self.ledger.attempts.get(stage, 0)
        if stage == self.ledger.stage:  # The unfinished attempt has not been counted yet.
            attempt += 1
        return random.Random(f"{self.seed} {stage} {attempt}").randrange(1_000_000_000)

    def make_stage(self, stage: str, options: StageOptions) -> Game | Run:
        """Return the game of the next attempt. This may compile, and it changes nothing, so any thread may call it."""
        scenario, seed = self.due(stage, options)
        return STAGE_KINDS[scenario.mode].session.start(cast(Any, scenario), seed, self.index)

    def enter(self, stage: str, options: StageOptions, played: Game | Run | None) -> None:
        """Start the stage. In a batch no `Game` is made, since the runner plays it."""
        if self.current:
            self.finish()
        ledger = self.ledger
        ledger.stage, ledger.begun_on, ledger.begun_with = stage, self.difficulty, options
        if set(options.party) != set(self.stage_options(stage).party):  # The player has chosen.
            ledger.favourites = list(dict.fromkeys([*options.party, *ledger.favourites]))
        self.set_current(played)

    def set_current(self, played: Game | Run | None) -> None:
        """Make that game the stage being played, with checkpoints if the difficulty has them."""
        self.current = played
        if played:
            played.use_checkpoints(self.has_checkpoints)

    def settle(self, outcome: Outcome | None, digest: str, turns: int = 0, pieces_lost: int = 0) -> list[str]:
        """Record an attempt's result, and return the characters who have joined.

        `outcome` is None if it was given up.
        """
        ledger, settings = self.ledger, self.scenario.settings
        stage, played = ledger.stage or "", self.current
        checkpoints = self.has_checkpoints
        ledger.attempts[stage] = ledger.attempts.get(stage, 0) + 1
        ledger.trail = hashlib.sha256(f"{ledger.trail} {digest}".encode()).hexdigest()[:16]
        ledger.stage = self.current = None
        if outcome and outcome.winner == "white":
            result = StageResult(
                difficulty=ledger.begun_on,
                turns=turns,
                pieces_lost=pieces_lost,
                has_undone=bool(played and played.has_undone),
                star_losses=self.scenario.star_losses(stage, ledger.begun_on),
            )
            return self._record_win(stage, result)
        if self.player != HUMAN and ledger.attempts[stage] >= settings.campaign.attempts and not ledger.outcome:
            ledger.outcome = Outcome("black", stage)
        elif outcome and played and checkpoints and played.return_to_checkpoint():
            ledger.stage, self.current = stage, played
        return []

    def _record_win(self, stage: str, result: StageResult) -> list[str]:
        """Mark the stage as cleared, keeping its best result, and return the characters who have joined."""
        ledger, order = self.ledger, list(self.scenario.settings.difficulty)
        joined = [] if stage in ledger.cleared else list(self.scenario.settings.stage[stage].recruits)
        results = result, ledger.cleared.get(stage, result)
        ledger.cleared[stage] = min(
            results, key=lambda r: (-order.index(r.difficulty), not r.has_star, r.pieces_lost, r.turns)
        )
        ledger.favourites = [*joined, *ledger.favourites]
        if not self.frontier:
            ledger.outcome = Outcome("white", "ending")
        return joined

    def require_open(self, stage: str | None) -> str:
        """Return that stage, or else the next. Raises IllegalAction unless it can be played now."""
        if (stage := stage or self.stage) is None:
            raise IllegalAction("every stage is cleared; name one to play it again")
        if stage not in self.scenario.route:
            raise IllegalAction(f"there is no stage called {stage!r}; {did_you_mean(str(stage), self.scenario.route)}")
        if not self.is_open(stage):
            raise IllegalAction(f"{stage} is not open yet; the next stage is {self.frontier}")
        return stage

    def _check_party(self, stage: str, party: Sequence[str]) -> None:
        """Raise IllegalAction unless all of the party have joined and fit into the stage's army."""
        limit = self.scenario.settings.stage[stage].party
        for name in party:
            if name not in self.ledger.favourites:
                joined = ", ".join(self.ledger.favourites)
                advice = f"you have {joined}" if joined else "nobody has"
                raise IllegalAction(f"{name} has not joined you; {advice}")
        if len(set(party)) > limit:
            raise IllegalAction(f"this stage has room for {pluralize(limit, 'recruit')}")
        placed = self.scenario.places(stage, self.difficulty, party)
        for name in party:
            if name not in placed:
                character = self.scenario.cast.characters[name]
                raise IllegalAction(f"this army has no {character.piece} left for {character.name} to be")

    # Copying and saving

    def copy(self) -> Self:
        """Return an independent campaign, with a copy of the stage being played."""
        clone = object.__new__(type(self))
        vars(clone).update(vars(self))
        clone.ledger = self.ledger.model_copy(deep=True)
        clone.current = self.current.copy() if self.current else None
        return clone

    def carry_over(self, earlier: "Campaign") -> None:
        """Take on the progress of a campaign that was saved with other stages, and leave that one as it is.

        Stages are matched by their keys. An unfinished attempt goes on by the rules that it began with.
        """
        settings, route, then = self.scenario.settings, self.scenario.route, earlier.copy()

        def difficulty(key: str) -> str:
            return key if key in settings.difficulty else self.scenario.difficulty

        old = then.ledger
        cleared = {
            key: result.model_copy(update={"difficulty": difficulty(result.difficulty)})
            for key, result in old.cleared.items()
            if key in route
        }
        joined = [name for key in reversed(route) if key in cleared for name in settings.stage[key].recruits]
        self.ledger = ledger = CampaignState(
            difficulty=difficulty(old.difficulty),
            cleared=cleared,
            attempts={key: count for key, count in old.attempts.items() if key in route},
            favourites=[name for name in dict.fromkeys([*old.favourites, *joined]) if name in joined],
            taught=old.taught,
            trail=old.trail,
            outcome=Outcome("white", "ending") if len(cleared) == len(route) else None,
        )
        self.current = None
        if then.current and old.stage in route and isinstance(then.current, self.scenario.kind_of(old.stage).session):
            ledger.stage, ledger.begun_on = old.stage, difficulty(old.begun_on)
            self.set_current(then.current)

    def fingerprint(self) -> object:
        """Return a value that changes whenever its save would."""
        return self.digest(), self.current.fingerprint() if self.current else None, len(self.ledger.taught)

    def has_begun(self, is_saved: bool) -> bool:
        """Return whether a stage has been begun, or the campaign has a save already."""
        return is_saved or bool(self.ledger.attempts or self.current)

    @property
    def is_resumable(self) -> bool:
        """Always true, since a stage can be played again after the campaign is won."""
        return True

    @property
    def progress(self) -> str:
        """How far the campaign has got, such as "stage 3 of 20"."""
        stages = self.stages
        return f"stage {stages.index(self.stage) + 1} of {len(stages)}" if self.stage else "all stages cleared"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as save data, together with the state that a save leaves out."""
        return self.from_data, (self.to_data(),), {"player": self.player, "_last": self._last}

    def to_data(self) -> dict[str, Any]:
        """Return the content of its save, including that of the stage being played."""
        state = self.ledger.model_dump(mode="json")
        current = self.current.to_data() if self.current else None
        return self.origin | {"library": self.scenario.library, "ledger": state, "current": current}

    @classmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> Self:
        """Return the campaign that a save's content holds."""
        stored = CampaignSave.model_validate(data)
        scenario = CampaignScenario(stored.source(), library=stored.library)
        files.check_encodable(data["ledger"])
        campaign = cls(scenario, stored.seed, stored.game)
        stored.check_against(scenario)
        campaign.ledger = stored.ledger
        if stored.current:
            if not (kind := STAGE_KINDS.get(str(stored.current["mode"]))):
                raise ValueError("its stage is neither a board game nor a run")
            campaign.set_current(kind.session.from_data(stored.current, progress))
        return campaign

    def replay(self) -> Replay | DuelReplay:
        """Return the replay of the last stage that was finished. Raises IllegalAction if there has been none."""
        if not self._last:
            raise IllegalAction("no stage has been finished yet")
        return self._last.replay()
