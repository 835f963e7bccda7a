"""`RogueRun`: a roguelike run in progress."""

import hashlib
from random import Random
from typing import Any, Self

from rogueboard.ecs import snapshots
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.rogue import army, bot, dealing, rewards
from rogueboard.scenarios.rogue.aftermath import take_result
from rogueboard.scenarios.rogue.route import draw_route
from rogueboard.scenarios.rogue.saves import RogueSave
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import KING, Battle, Node, Notes, RogueState, Soldier
from rogueboard.scenarios.rogue.view import BOARD, OVER, REWARD, ROUTE, RogueView, phase_of, read_view
from rogueboard.scenarios.session import Session, read_outcome
from rogueboard.scenarios.view import Outcome

FINISH, SKIP, RESIGN = "finish", "skip", "resign"  # The actions that call the methods of those names

_WAITS_FOR = {
    ROUTE: "the next way must be chosen",
    BOARD: "a board is being played",
    REWARD: "a reward must be taken or skipped",
    OVER: "the run is over",
}


class RogueRun(Session[RogueScenario, str]):
    """A run. `begin` one of the ways, play the `Game` that is returned, `finish` it, and `take` a reward.

    Everything that is drawn depends only on the seed and on the choices so far.
    """

    mode = "rogue"

    def __init__(
        self, scenario: RogueScenario, seed: int | None = None, index: int = 0, bot: str | None = None
    ) -> None:
        super().__init__(scenario, seed, index)
        table, self.player = scenario.table, bot or scenario.seats["white"]
        route = draw_route(self._dice("route"), table, scenario.enemies)
        self.state = RogueState.model_construct(
            route=route, army=(Soldier(0, KING),), enlisted=1, relics=tuple(table.relics), promotions=table.promotions
        )
        army.enlist(scenario, self.state, table.army, self._name_seed)
        self.state.relics += tuple(rewards.draw_relics(self._dice("gifts"), scenario, self.state, table.gifts))
        self.notes = Notes()
        self.current: Game | None = None
        self.last_board: Game | None = None  # The one that was finished last. A save does not keep it.

    def _dice(self, purpose: str) -> Random:
        """Return the random numbers for one purpose, which nothing else that happens in the run can change."""
        return Random(f"{self.seed} {self.index} {purpose}")

    @property
    def _name_seed(self) -> int:
        """The seed of the soldiers' names."""
        return self.seed + self.index

    # Queries

    @property
    def phase(self) -> str:
        """What the run waits for: "route", "board" or "reward". At the end it is "over"."""
        return phase_of(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """The result, with the reason of the last board. It has no winner if the king lives through that unwon."""
        return self.state.outcome

    @property
    def to_move(self) -> str | None:
        """Always "white", who is the player, or None once the run is over."""
        return None if self.outcome else "white"

    @property
    def child(self) -> Game | None:
        """The board being played, or None."""
        return self.current

    @property
    def has_human(self) -> bool:
        """Whether a human plays the run."""
        return self.player == HUMAN

    def legal_actions(self) -> list[str]:
        """Return the keys of the ways, or those of the rewards and `SKIP`, or `FINISH` once the board is over."""
        if self.current:
            return [FINISH] if self.current.outcome else []
        if self.state.offers:
            return [*(reward.key for reward in self.state.offers), SKIP]
        return [] if self.outcome else [node.key for node in self.state.ways]

    def view(self) -> RogueView:
        """Return a frozen view of the route, the army and any rewards on offer."""
        return read_view(self.scenario, self.state, self._name_seed)

    def digest(self) -> str:
        """Return a hash of all that has happened. Compare digests only within one version of Rogueboard."""
        state = self.state.model_dump_json() + (self.current.digest() if self.current else "")
        return hashlib.sha256(state.encode()).hexdigest()[:16]

    def __str__(self) -> str:
        """Return the route by world, with "x" on the nodes that were entered and ">" on the ways, and the army."""
        view, lines = self.view(), []
        for world in view.worlds:
            lines.append(world.title)
            for node in (node for node in view.nodes.values() if node.world == world.key):
                mark = "x" if node.key in view.path else ">" if node.key in view.ways else " "
                enemies = ", ".join(f"{count} {name}" for name, count in node.enemies)
                line = f" {mark} {node.key:>3}  {node.title:<12} {node.rating or '':>4}  {node.goal:<8} {enemies}"
                lines.append(line.rstrip())
        lines.append(f"Army: {', '.join(soldier.label for soldier in view.army)}")
        if view.relics:
            lines.append(f"Relics: {', '.join(relic.title for relic in view.relics)}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<RogueRun {self.scenario.name}, seed {self.seed}, {self.progress}>"

    # Playing

    def apply(self, action: str) -> None:
        """Play one of `legal_actions`, or `RESIGN`. Raises IllegalAction."""
        methods = {FINISH: self.finish, SKIP: self.skip, RESIGN: self.resign}
        if action in methods:
            methods[action]()
        elif self.phase == REWARD:
            self.take(action)
        else:
            self.begin(action)

    def suggest(self) -> str:
        """Return the way or the reward that `[rogue.bot]` would choose, or `FINISH` during a board."""
        state = self.state
        if self.outcome:
            raise IllegalAction(_WAITS_FOR[OVER])
        if state.node:
            return FINISH
        choose = bot.choose_reward if state.offers else bot.choose_way
        return choose(self._dice(f"bot {len(state.battles)} {state.picks}"), self.scenario, state).key

    def play(self) -> None:
        """Play to the end, if the player is a bot."""
        while self.player != HUMAN and not self.outcome:
            if self.current:
                self.current.play()
            self.apply(self.suggest())

    def begin(self, key: str | None = None) -> Game:
        """Enter the node with that key, or the one that a bot would choose, and return its game.

        Raises IllegalAction.
        """
        self._require(ROUTE)
        key = key or self.suggest()
        game = self.make_board(key)
        self.enter(key, game)
        return game

    def make_board(self, key: str, progress: Progress | None = None) -> Game:
        """Return the game of one of the ways. This may compile, and it changes nothing, so any thread may call it."""
        dealt = self.deal(key, progress)
        return Game(dealt.board, dealt.seed)

    def deal(self, key: str, progress: Progress | None = None) -> dealing.Deal:
        """Return the board of one of the ways, without making a game of it. Raises IllegalAction."""
        node = self._way(key)
        return dealing.deal(self._dice(f"board {node.key}"), self.scenario, self.state, node, self.player, progress)

    def enter(self, key: str, game: Game | None) -> None:
        """Start the board that `make_board` returned. In a batch no `Game` is made, since the runner plays it."""
        self.state.node = self._way(key).key
        self._set_current(game)

    def finish(self) -> Battle:
        """Take the result of the board, and return how it went. Raises IllegalAction unless the board is over."""
        self._require(BOARD)
        assert self.current
        battle = self.settle(self.current.scenario, self.current.world)
        self.last_board, self.current = self.current, None
        return battle

    def settle(self, board: BoardScenario, w: World) -> Battle:
        """Take the result from the world of the board that was entered. Raises IllegalAction unless that is over."""
        if not (outcome := read_outcome(w)):
            raise IllegalAction("the board is not over; play it out, or resign")
        state, scenario = self.state, self.scenario
        node = state.node_at(state.node or "")
        battle = take_result(scenario, state, node, board, w, outcome, self._name_seed)
        state.node, state.battles = None, (*state.battles, battle)
        state.trail = hashlib.sha256(f"{state.trail} {snapshots.digest(w)}".encode()).hexdigest()[:16]
        if battle.result == "lost" or not node.next:
            state.outcome = Outcome({"won": "white", "lost": "black"}.get(battle.result), battle.reason)
            return battle
        if state.ways[0].world != node.world:
            state.promotions = scenario.table.promotions
        if battle.result == "won":
            state.offers = rewards.draw_offers(self._dice(f"rewards {node.key}"), scenario, state, node)
            state.picks = min(scenario.rewards_at(node).picks, len(state.offers))
        return battle

    def take(self, key: str) -> None:
        """Take the reward with that key. Raises IllegalAction."""
        self._require(REWARD)
        state, offers = self.state, {reward.key: reward for reward in self.state.offers}
        if not (reward := offers.pop(str(key).strip().lower(), None)):
            raise IllegalAction(f"{key!r} is not on offer; the choices are {', '.join(self.legal_actions())}")
        rewards.give(self.scenario, state, reward, self._name_seed)
        state.picks -= 1
        state.offers = tuple(offers.values()) if state.picks else ()

    def skip(self) -> None:
        """Go on without the rewards that are left. Raises IllegalAction."""
        self._require(REWARD)
        self.state.offers, self.state.picks = (), 0

    def resign(self) -> None:
        """Give the run up, wherever it stands. A board that is over counts first. Raises IllegalAction."""
        if self.outcome:
            raise IllegalAction(_WAITS_FOR[OVER])
        if self.current and self.current.outcome:
            self.finish()
        if not self.outcome:
            self.last_board, self.current = self.current or self.last_board, None
            self.state.node, self.state.offers, self.state.picks = None, (), 0
            self.state.outcome = Outcome("black", "resignation")

    def _require(self, phase: str) -> None:
        """Raise IllegalAction unless the run is in that phase."""
        if self.phase != phase:
            raise IllegalAction(f"that cannot be done now: {_WAITS_FOR[self.phase]}")

    def _way(self, key: str) -> Node:
        """Return the node with that key. Raises IllegalAction unless it can be entered now."""
        self._require(ROUTE)
        ways = {node.key: node for node in self.state.ways}
        if not (node := ways.get(str(key).strip().lower())):
            raise IllegalAction(f"{key!r} is not a way from here; the choices are {', '.join(ways)}")
        return node

    def _set_current(self, game: Game | None) -> None:
        """Make that game the board being played, with no undo."""
        self.current = game
        if game:
            game.allows_undo = False

    # Copying and saving

    def copy(self) -> Self:
        """Return an independent run, with a copy of the board being played."""
        clone = object.__new__(type(self))
        vars(clone).update(vars(self))
        clone.state, clone.notes = self.state.model_copy(), self.notes.model_copy()
        clone.current = self.current.copy() if self.current else None
        return clone

    def fingerprint(self) -> object:
        """Return a value that changes whenever its save would."""
        return self.digest(), self.current.fingerprint() if self.current else None, self.notes.model_dump_json()

    def has_begun(self, is_saved: bool) -> bool:
        """Return whether a board has been entered, or the run has a save already."""
        return is_saved or bool(self.state.battles or self.current)

    @property
    def progress(self) -> str:
        """How far the run has got, such as "battle 3 of 15"."""
        done, steps = len(self.state.battles), self.state.steps
        return f"battle {max(1, done) if self.outcome or self.state.offers else done + 1} of {steps}"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as save data, together with the state that a save leaves out."""
        return self.from_data, (self.to_data(),), {"player": self.player, "last_board": self.last_board}

    def to_data(self) -> dict[str, Any]:
        """Return the content of its save, including that of the board being played."""
        current = self.current.to_data() if self.current else None
        state = {"state": self.state.model_dump(mode="json"), "notes": self.notes.model_dump(), "current": current}
        return self.origin | state

    @classmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> Self:
        """Return the run that a save's content holds."""
        stored = RogueSave.model_validate(data)
        scenario = RogueScenario(stored.source())
        files.check_encodable(data["state"])
        stored.check_against(scenario)
        run = cls(scenario, stored.seed, stored.game)
        run.state, run.notes = stored.state, stored.notes
        if stored.current:
            game = Game.from_data(stored.current, progress)
            army.check_army(run.state.army, game.scenario)
            run._set_current(game)
        return run

    @property
    def replay_note(self) -> str:
        """A phrase that says which part of the run `replay` shows."""
        return "this is the last battle of the run"

    def replay(self) -> Replay:
        """Return the replay of the last board that was finished. Raises IllegalAction if there has been none."""
        if not self.last_board:
            raise IllegalAction("no board has been finished yet")
        return self.last_board.replay()
