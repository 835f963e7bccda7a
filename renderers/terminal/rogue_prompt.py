"""Plays a roguelike run in the terminal: its ways and rewards by number, and each battle at the board's prompt."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import rogue_pages
from rogueboard.renderers.terminal.board_prompt import LEGEND, BoardPrompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import recorder, save_list
from rogueboard.scenarios.app.rogue import hints, wording
from rogueboard.scenarios.app.rogue.autosave import (
    RogueAutosave,
    end_if_recorded,
    is_repeat,
    note_preview,
    run_in_progress,
    start_run,
    summarize,
)
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.tutorial import TutorialHint
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.wording import pluralize

_HELP = """\
Type the number of a road or a reward, or:
  look NUMBER  see that road's board       map      list the choices again
  army         read about your pieces      relics   read what your relics do
  skip         take no reward              records  list your finished runs
  resign       give the run up             quit     stop, and keep the run
Only your king's fall ends the run. If you fail a goal, you get no reward.
A battle's rating is that of a chess player who, with the starting army, wins
half of such battles and loses only pawns."""
_BATTLE_HELP = f"""\
Type a move (e2e4 or Nf3), or:
  moves [TILE]  list the legal moves      preview MOVE  see what it would do
  what TILE     say what is there         why [TILE]    say why a piece died
  look TILE     centre a large board      rules         read about this battle
  army          read about your pieces    relics        read what your relics do
  more          read what did not fit     hint          use one of a run's hints
  resign        give the whole run up     quit          stop, and keep the run
{LEGEND}"""
_ONE_LIFE = "A run has one life, so no move can be taken back and no battle begun again."


def play_rogue(run: RogueRun, request: LaunchRequest, renderer: TerminalRenderer) -> None:
    """Play a run until it ends or the player quits. A new one asks first if another is in progress."""

    def report_compiling(done: int, total: int) -> None:
        if not done:
            renderer.say("Getting the run ready. This happens only once.", "dim")

    run.scenario.compile(report_compiling)
    if not request.save:
        renderer.warn(note_preview(run))
    if not run.has_human:
        run.play()
        rogue_pages.print_summary(summarize(run), renderer)
        return
    with suppress(EOFError):
        if not request.save:
            start_run(run)
            if other := run_in_progress(run):
                renderer.say(wording.describe_unfinished(run, save_list.summary(other).progress))
                if not _wants_new_run():
                    request = LaunchRequest(save=other)
                    run = cast(RogueRun, request.start())
        if not request.save and is_repeat(run):
            renderer.warn([wording.REPEAT])
        end_if_recorded(run)
        RoguePrompt(RogueAutosave(run, request.slot), renderer).run()


def _read_command(prompt: str) -> str:
    """Return the next typed line in lower case. Raises EOFError if the player quits."""
    if (line := read_line(prompt).lower()) in QUIT_WORDS:
        raise EOFError
    return line


def _wants_new_run() -> bool:
    """Return whether the player chooses a new run over the one in progress. Raises EOFError."""
    while (line := _read_command("Type continue or new. [continue] ")) not in ("continue", "new", ""):
        pass
    return line == "new"


def _confirms(question: str) -> bool:
    """Return whether the player answers yes. Raises EOFError."""
    return read_line(f"{question} (yes or no) ").lower() in ("y", "yes")


def _hint_line(hint: TutorialHint) -> str:
    return f"{hint.title}: {hint.typed or hint.text}"


class Tutor:
    """Prints each tutorial hint once, and notes that in the player's profile."""

    def __init__(self, renderer: TerminalRenderer) -> None:
        self._renderer, self._profile = renderer, Profile()
        try:
            self._profile = Profile.read()
        except FileError as error:
            renderer.warn([str(error)])
        self.taught = self._profile.taught

    def teach(self, hint: TutorialHint) -> None:
        """Print the hint, unless it has been shown before."""
        if hint.key not in self.taught:
            self._renderer.say(_hint_line(hint), "cyan")
            self.taught.append(hint.key)
            with suppress(FileError):  # At worst, the hint is shown again.
                self._profile.write()


class RoguePrompt:
    """The command loop of a run between its battles."""

    def __init__(self, autosave: RogueAutosave, renderer: TerminalRenderer) -> None:
        self.rogue, self.autosave, self.renderer = autosave.run, autosave, renderer
        self._tutor = Tutor(renderer)

    def run(self) -> None:
        """Play until the run is over, and print its summary. Raises EOFError if the player quits before that."""
        run, renderer = self.rogue, self.renderer
        try:
            if not (run.outcome or run.current):
                self._tutor.teach(hints.INTRODUCTION)
                renderer.say(f"{wording.run_name(run)}. Type help for the commands.", "dim")
            while not run.outcome:
                if run.current:
                    self._play_battle(run.current)
                else:
                    self._choose()
        finally:
            renderer.warn(self.autosave.save())
            if self.autosave.slot.path and not run.outcome:
                renderer.say("The run is kept. Resume with: rogueboard play --resume")
        rogue_pages.print_summary(self.autosave.record or summarize(run), renderer)

    def _play_battle(self, game: Game) -> None:
        """Play the battle in progress, and say how it went. Raises EOFError if the player leaves it unfinished."""
        if not game.outcome:
            BattlePrompt(game, self.autosave, self.renderer, self._tutor).run()
        self.renderer.warn(self.autosave.save())
        if self.rogue.current:
            raise EOFError
        if game.outcome and sys.stdin.isatty():  # Or the next page would push the last position off the screen.
            _read_command("Press Enter to go on. ")
        if not self.rogue.outcome:
            rogue_pages.print_aftermath(self.rogue, self.renderer)

    def _print_choices(self) -> None:
        """Print the rewards on offer, or else the ways."""
        page = rogue_pages.print_offers if self.rogue.state.offers else rogue_pages.print_route
        page(self.rogue, self.renderer)

    def _choose(self) -> None:
        """Read commands until the run has changed, and save it. Raises EOFError."""
        run, before = self.rogue, self.rogue.digest()
        prompt = {0: "Which road? ", 1: "Take which? "}.get(run.state.picks, f"Take {run.state.picks}. Which first? ")
        self._print_choices()
        while run.digest() == before:
            word, _, rest = _read_command(prompt).partition(" ")
            try:
                self._handle_command(word, rest.strip())
            except RogueboardError as error:
                self.renderer.warn([str(error)])
        self.renderer.warn(self.autosave.save())

    def _handle_command(self, word: str, rest: str) -> None:
        """Run one command: `word` is its name or a choice's number, and `rest` its argument."""
        run, renderer = self.rogue, self.renderer
        choices = [offer.key for offer in run.state.offers] or [way.key for way in run.state.ways]
        keys = {str(number): key for number, key in enumerate(choices, 1)}
        match word:
            case _ if word in keys and run.state.offers:
                run.take(keys[word])
            case _ if word in keys:
                run.enter(keys[word], run.make_board(keys[word]))
            case "look" if rest in keys and not run.state.offers:
                scene = run.make_board(keys[rest]).scene()
                renderer.introduce(scene, briefly=True)
                renderer.show(scene, [])
            case "help" | "?":
                renderer.say(_HELP)
            case "more":
                renderer.say_more()
            case "map":
                self._print_choices()
            case "army":
                rogue_pages.print_army(run, renderer)
            case "relics":
                rogue_pages.print_relics(run, renderer)
            case "records":
                rogue_pages.print_records(renderer)
            case "skip" if run.state.offers:
                run.skip()
            case "resign" if not run.state.battles:
                raise IllegalAction("The run has not begun. Type quit to leave it.")
            case "resign":
                if _confirms(wording.GIVE_UP):
                    run.resign()
            case _:
                numbers = f"a number from 1 to {len(keys)}" if len(keys) > 1 else "1"
                raise IllegalAction(f"Type {numbers}, or help for the commands.")


class BattlePrompt(BoardPrompt):
    """The prompt of a run's board. It has one life and a few hints, and returns when the battle ends."""

    def __init__(self, game: Game, autosave: RogueAutosave, renderer: TerminalRenderer, tutor: Tutor) -> None:
        self.rogue, self._tutor = autosave.run, tutor
        self._due: list[TutorialHint] = []
        self._hinted = ""  # The digest of the position for which a hint has been spent
        super().__init__(game, renderer, autosave=autosave)
        self._commands |= dict.fromkeys(("undo", "restart"), self._refuse_second_chance)
        self._commands |= dict.fromkeys(("help", "?"), lambda _: renderer.say(_BATTLE_HELP))
        self._commands |= {
            "clock": lambda _: renderer.warn(["A run has no clock."]),
            "review": lambda _: renderer.warn(["A battle can be reviewed from its replay, once it is over."]),
            "army": lambda _: rogue_pages.print_army(self.rogue, renderer),
            "relics": lambda _: rogue_pages.print_relics(self.rogue, renderer),
            "resign": self._resign,
        }

    def _refuse_second_chance(self, _: str) -> None:
        raise IllegalAction(_ONE_LIFE)

    def _resign(self, _: str) -> None:
        """Give the run up, if the player confirms that."""
        if _confirms(wording.GIVE_UP):
            self.rogue.resign()

    def _hint(self, _: str) -> None:
        """Print a hint, if the run has one left. A second one for the same position is free."""
        if self._hinted != self.game.digest():
            if not hints.hints_left(self.rogue):
                raise IllegalAction(f"{hints.NO_HINTS_LEFT}.")
            self._hinted = self.game.digest()
            self.rogue.notes.hints += 1
            self.renderer.warn(self.autosave.save())
        super()._hint("")
        self.renderer.say(f"You have {pluralize(hints.hints_left(self.rogue), 'hint')} left for this run.", "dim")

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Save a battle that has ended before anything of it is printed, and note the hints that are due."""
        if scene.status.outcome:
            self.renderer.warn(self.autosave.save())
        self._due = hints.due_hints(scene, events, self._tutor.taught)[:1]
        for hint in self._due:
            self.renderer.reserve_rows(_hint_line(hint))

    def _begin(self, game: Game) -> None:
        game.watch(self)
        super()._begin(game)

    def _seed_line(self) -> str:
        return f"Battle {len(self.rogue.state.battles) + 1} of {self.rogue.state.steps}. Type help for the commands."

    def _prepare_turn(self) -> bool:
        """Let the boss move, and return whether to prompt again. The end of the battle ends the prompt."""
        self._let_bots_play()
        if not self.rogue.current:
            return False
        for hint in self._due:
            self._tutor.teach(hint)
        self._due = []
        return super()._prepare_turn()

    def _leave_game(self, resume_note: str) -> None:
        """Save the run. Only a finished battle leaves a replay, in which the rest of one could be tried out."""
        store = recorder.prepare_leave_board(self.game, self.autosave, with_replay=bool(self.game.outcome))
        self.renderer.warn(store().warnings)
