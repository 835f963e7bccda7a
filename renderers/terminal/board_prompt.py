"""Plays a board game in the terminal, one typed line at a time, and shows its replays."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

from rogueboard.renderers.launch_request import LaunchRequest, opponent_settings
from rogueboard.renderers.terminal import commentary, duel_prompt, duel_realtime, rogue_pages, saves_prompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import packs, recorder, red_tiles, save_list, user_data
from rogueboard.scenarios.app.autosave import Autosave, SaveSlot
from rogueboard.scenarios.app.hot_reload import ScenarioWatcher
from rogueboard.scenarios.app.rogue.autosave import ROGUE, latest_run
from rogueboard.scenarios.app.rogue.daily import daily_seed
from rogueboard.scenarios.app.spoilers import unmet_scenarios
from rogueboard.scenarios.audit.hints import find_hint
from rogueboard.scenarios.audit.review import game_of, review, unreviewable
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.play.time_control import run_clock, set_clock
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.clock import format_clock
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.text import tooltips
from rogueboard.scenarios.text.bot_names import MENU_BOTS, player_name, rated_bot_meant
from rogueboard.scenarios.text.messages import describe_events, hero_side
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rating_of
from rogueboard.systems.board.geometry import tile_name

LEGEND = """\
An enemy shows as its initial and its HP. Tiles in [brackets] will be struck
after your move. Black's pieces are in small letters: * is shielded, ! charging,
^ levitating, and k' an extra king. Red's pieces have > and Blue's <.
Cast a spell as a1:master-spark:a7, use a gap as d1:teleport:e5, and summon as
summon:marisa:a1. @ is a character, ~ held, & a doll, + a marker and () a gap.
Terrain is its symbol twice. A tile in <angles> is your goal, and one in
{braces} is named under the board."""
_HELP = f"""\
Type a move (e2e4 or Nf3), or:
  moves [TILE]  list the legal moves      preview MOVE  see what it would do
  hint          suggest a move            undo          take back a move
  what TILE     say what is there         why [TILE]    say why a piece died
  look TILE     centre a large board      rules         read about this game
  more          read what did not fit     review        see where it turned
  clock 5+3     set the clock, or off     pause         stop it until you type
  fight         fight the duel            auto          let the computer fight
  pgn           print the moves so far    save [FILE]   save the game
  restart       start this game again     resign        give the game up
  quit          stop, and keep the game for `rogueboard play --resume`
{LEGEND}"""
_BARS = "_▁▂▃▄▅▆▇█"
_GRAPH_WIDTH = 60
_MAX_MOVES = 300
_TILELESS_ACTIONS = ("pass", "resign", "oo", "ooo", "teleport", "summon")  # The actions that have no tile in them


def choose_from_menu(request: LaunchRequest, renderer: TerminalRenderer) -> bool:
    """Show the menu, and put the player's scenario or save in the request. Return False if they quit."""
    sources = [*map(ScenarioSource.read, built_in_names()), *packs.sources_in_menu()]
    hidden = unmet_scenarios()
    listed = dict(enumerate((source for source in sources if source.name not in hidden), 1))  # A gap would betray one.
    numbered = {str(number): source.name for number, source in listed.items()} | {it.name: it.name for it in sources}
    renderer.say_in_columns([f"{number:>3} {source.values['title']}" for number, source in listed.items()])
    saved_run = latest_run()
    resume = f"continue (at {save_list.summary(saved_run).progress}), " if saved_run else ""
    renderer.say(f"For a run with one life, type {resume}rogue, daily or records.", "bold yellow")
    opponents = ", ".join(map(player_name, MENU_BOTS))
    renderer.say(f"To choose your opponent, add its name or a rating, as in chess 900: {opponents}.", "cyan")
    if kinds := [kind for kind in (user_data.SAVES, user_data.REPLAYS) if user_data.list_files(kind)]:
        renderer.say(f"Type {' or '.join(kinds)} to open or delete one.", "cyan")
    with suppress(EOFError):
        while request.wants_menu and (line := read_line("Play which? ")) not in QUIT_WORDS:
            choice, _, opponent = line.partition(" ")
            if choice in numbered:
                try:
                    request.settings = _choose_opponent(numbered[choice], opponent) if opponent else None
                    request.name = numbered[choice]
                except ScenarioError as error:
                    renderer.say(str(error), "yellow")
            elif line.lower() == "continue" and saved_run:
                request.save = saved_run
            elif line.lower() == "daily":
                request.name, request.seed, request.index = ROGUE, daily_seed(), 0
            elif line.lower() == "records":
                rogue_pages.print_records(renderer)
            elif line.lower() == "saves":
                request.save = saves_prompt.choose_file(user_data.SAVES, renderer)
            elif line.lower() == "replays":
                request.replay = saves_prompt.choose_file(user_data.REPLAYS, renderer)
            else:
                renderer.say(f"Type a number from 1 to {len(listed)}, or quit.", "yellow")
    return not request.wants_menu


def print_review(game: Game, renderer: TerminalRenderer) -> None:
    """Print a graph of the chances, and the moves on which the game turned. Raises IllegalAction."""
    if reason := unreviewable(game.scenario) or (not game.history and "There is no move to review."):
        raise IllegalAction(reason)
    renderer.say("Reviewing the game…", "dim")
    steps, side = list(review(game)), hero_side(game.scenario.stage) or "white"
    chances = [step.chance if side == "white" else 1 - step.chance for step in steps]
    sampled = chances[:: -(-len(chances) // _GRAPH_WIDTH)][:-1] + chances[-1:]
    renderer.say(f"{side.title()}'s chances: {''.join(_BARS[round(c * (len(_BARS) - 1))] for c in sampled)}")
    moves = [step.turning_move for step in steps if step.turning_move]
    renderer.say("\n".join(map(str, moves)) or "No single move turned this game.")


def _choose_opponent(name: str, words: str) -> dict[str, Any]:
    """Return the settings that give a scenario's rated seats to the bot that was typed. Raises ScenarioError."""
    scenario = modes.load(name)
    sides = [side for side, player in scenario.seats.items() if rating_of(player)]
    if not sides:
        raise ScenarioError(f"{name} has opponents of its own, so type its name alone.")
    if not (bot := rated_bot_meant(words)):
        raise ScenarioError(f"An opponent is one of the names above, or a rating from {MIN_RATING} to {MAX_RATING}.")
    return opponent_settings(dict.fromkeys(sides, bot), has_duels=scenario.resolved.get("duel", {}).get("captures"))


def watch_replay(replay: Replay, renderer: TerminalRenderer) -> None:
    """Show each step of a replay. At a keyboard, it waits for Enter between steps."""
    pause = sys.stdin.isatty()
    for number, (scene, events) in enumerate(replay.scenes()):
        if not number:
            renderer.introduce(scene)
        elif pause and not _wait_for_next_step(replay, renderer):
            return
        if recording := replay.steps[number].film:
            if duel_realtime.is_supported(renderer.console):
                with suppress(EOFError):
                    duel_realtime.watch_replay(recording, renderer.console)
            renderer.say(commentary.result_text(recording[recording.ticks][0]))
        renderer.show(scene, events)


def _wait_for_next_step(replay: Replay, renderer: TerminalRenderer) -> bool:
    """Take commands until the player asks for a replay's next step, and return False if they quit instead."""
    while (line := _try_read_line("Enter for the next move, review, or quit: ")) in ("more", "review"):
        try:
            if line == "more":
                renderer.say_more()
            else:
                print_review(game_of(replay), renderer)
        except RogueboardError as error:
            renderer.warn([str(error)])
    return line not in (None, *QUIT_WORDS)


def _try_read_line(prompt: str) -> str | None:
    """Return the next typed line, or None at the end of the input."""
    try:
        return read_line(prompt)
    except EOFError:
        return None


class _TurnPrinter:
    """Shows a game's steps. A player at a terminal gets one board for a move and its replies, so that none scrolls."""

    def __init__(self, game: Game, renderer: TerminalRenderer) -> None:
        self._game, self._renderer = game, renderer

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Print the step, or hold it back if a bot is about to answer it."""
        game, renderer = self._game, self._renderer
        is_playing = renderer.console.is_terminal and game.has_human and not game.humans_are_out
        if is_playing and events and game.bot_to_move:
            renderer.hold(scene, events)
        else:
            renderer.show(scene, events)


class BoardPrompt:
    """The command loop of one board game. With a `watcher`, the game restarts whenever its file changes."""

    def __init__(
        self,
        game: Game,
        renderer: TerminalRenderer,
        watcher: ScenarioWatcher | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        self.renderer, self.watcher, self.autosave = renderer, watcher, autosave or Autosave(game)
        self._commands: dict[str, Callable[[str], object]] = {
            "help": lambda _: renderer.say(_HELP),
            "?": lambda _: renderer.say(_HELP),
            "undo": lambda _: self.game.undo(),
            "hint": self._hint,
            "restart": lambda _: self._restart(Game(self.game.scenario, self.game.seed, self.game.index)),
            "pgn": lambda _: renderer.say(self.game.pgn()),
            "moves": self._list_moves,
            "preview": self._preview,
            "look": self._look,
            "what": self._what,
            "why": self._why,
            "save": self._save,
            "rules": lambda _: renderer.introduce(self.game.scene()),
            "more": lambda _: renderer.say_more(),
            "review": lambda _: print_review(self.game, renderer),
            "clock": self._set_clock,
            "pause": self._pause,
            "fight": lambda _: self._fight(),
            "auto": lambda _: self._settle_duel(),
        }
        self._begin(game)

    def _hint(self, _: str) -> None:
        """Print a suggestion for the side to move."""
        hint = find_hint(self.game)
        self.renderer.say(f"Try {hint.action}. {hint.promise}".rstrip())

    def run(self) -> None:
        """Read moves and commands until the player quits, and then store the game."""
        try:
            while self._prepare_turn() and (line := self._read_line()) is not None:
                if line.lower() in QUIT_WORDS:
                    break
                try:
                    self._handle_line(line)
                except RogueboardError as error:
                    self.renderer.say(str(error), "yellow")
        except EOFError:
            pass
        finally:
            self._leave_game("The game is kept. Resume with: rogueboard play --resume")

    def _read_line(self) -> str | None:
        """Return the next line, on the clock if one runs. A move that comes too late is lost."""
        game, side = self.game, self.game.to_move or "over"
        left = game.clock.left.get(side) if game.clock else None
        began = time.perf_counter()
        line = _try_read_line(f"{side}> " if left is None else f"{side} {format_clock(left)}> ")
        if forfeit := run_clock(game, time.perf_counter() - began):
            game.step(forfeit)
            return line if line is None or line.lower() in QUIT_WORDS else ""
        return line

    def _set_clock(self, control: str) -> None:
        """Give the game a clock, or with "off" take it away."""
        if self.autosave.session is not self.game:
            raise IllegalAction("a campaign has no clock")
        set_clock(self.game, "" if control.lower() == "off" else control or "?")
        self.renderer.say("The clock starts once both sides have moved." if self.game.clock else "There is no clock.")

    def _pause(self, _: str) -> None:
        """Wait off the clock until the player presses Enter."""
        if not self.game.clock:
            raise IllegalAction("There is no clock to stop.")
        _try_read_line("The clock is stopped. Press Enter to play on. ")

    def _play(self, line: str) -> None:
        """Play a typed move. One that dooms the king must be typed twice, unless a script typed it."""
        if self.game.outcome:
            raise IllegalAction("The game is over.")
        action = self.game.read_action(line)
        asked = self.game.digest(), action
        if asked not in self._warned_of and (warning := red_tiles.king_warning(self.game, action)):
            if sys.stdin.isatty():
                self._warned_of.add(asked)
                raise IllegalAction(f"{warning} Type it again to play it anyway.")
            self.renderer.warn([warning])
        self.game.step(action)

    def _begin(self, game: Game) -> None:
        """Make this the current game, and show its first position."""
        self.game, self._initial_digest = game, game.digest()
        self._warned_of: set[tuple[str, Action]] = set()  # Each such move, with its position's digest
        self.renderer.introduce(game.scene(), briefly=game.has_human)
        for side, player in game.scenario.seats.items():
            if rating_of(player):
                self.renderer.say(f"{side.title()}: {player_name(player)}", "dim")
        self.renderer.say(self._seed_line(), "dim")
        game.watch(_TurnPrinter(game, self.renderer))

    def _seed_line(self) -> str:
        """Return the line above the first board, which tells this game from others."""
        return f"Seed {self.game.seed}. Type help for the commands."

    def _let_bots_play(self) -> None:
        """Let the bots move. The game is saved before they think, which may take long, and again afterwards."""
        if self.game.bot_to_move:
            self.renderer.warn(self.autosave.save())
            if self.game.humans_are_out:
                self.renderer.say("You are out of the game. The others play on.", "bold")
            self.game.play()
        self.renderer.warn(self.autosave.save())

    def _prepare_turn(self) -> bool:
        """Let the bots move, and say what the player can do next. Return whether to ask for another line."""
        self._let_bots_play()
        if self.game.outcome and self.game.digest() != self._initial_digest:
            self._record_best_result()
        if self.game.outcome and self.game.scenario.has_human:
            self.renderer.say("Type undo, review, restart or quit.", "dim")
        elif self.game.duel:
            self.renderer.say("Type fight to fight the duel yourself, or auto to leave it to the computer.", "dim")
        elif self.game.scene().status.question:
            self._list_moves("")
        return self.game.scenario.has_human

    def _handle_line(self, line: str) -> None:
        """Run a command or play a move. Raises RogueboardError."""
        word, _, rest = line.partition(" ")
        reloaded = self.watcher and self.watcher.poll()
        if reloaded:
            if reloaded.mode != self.game.mode:
                raise ScenarioError("The file is no longer a board game. Quit, and play it again.")
            self.renderer.say("The scenario has changed, so the game starts again.", "yellow")
            self._restart(Game(cast(BoardScenario, reloaded), self.game.seed, self.game.index), self.autosave.slot)
        if word.lower() in self._commands:
            self._commands[word.lower()](rest.strip())
        elif line.isalpha() and line.lower() not in (*_TILELESS_ACTIONS, *self.game.scenario.builder.spells):
            raise IllegalAction(f"{line[:40]} is not a move or a command; type help for the commands")
        elif line and not reloaded:  # A move was meant for the board that has just gone.
            self._play(line)

    def _restart(self, game: Game, slot: SaveSlot | None = None) -> None:
        """Leave the current game, and begin this one. The old one stays among the saves unless its `slot` is reused."""
        self._leave_game("" if slot else "The game that you have left is among your saves.")
        self._switch_autosave(game, slot)
        self._begin(game)

    def _switch_autosave(self, game: Game, slot: SaveSlot | None) -> None:
        """Make the autosave follow a new game."""
        self.autosave = Autosave(game, slot)

    def _record_best_result(self) -> None:
        """Write a win to the player's profile, if it is their best."""
        try:
            profile = user_data.Profile.read()
            if recorder.record_best_result(self.game, self.autosave, profile):
                profile.write()
        except FileError as error:
            self.renderer.warn([str(error)])

    def _list_moves(self, tile: str) -> None:
        """Print the legal moves, or only those from one tile."""
        actions = [action for action in self.game.legal_actions() if tile.lower() in ("", action.source)]
        moves = list(map(str, actions))
        more = " … name a tile to see the rest" if len(moves) > _MAX_MOVES else ""
        self.renderer.say(" ".join(moves[:_MAX_MOVES]) + more or "None.")
        if doomed := [
            str(action) for action in actions[:_MAX_MOVES] if red_tiles.leaves_king_on_red(self.game, action)
        ]:
            self.renderer.say(f"These leave your king on a red tile: {' '.join(doomed)}", "red")

    def _parse_tile(self, tile: str) -> tuple[int, int]:
        """Return the coordinates of a tile's name. Raises IllegalAction."""
        try:
            return self.game.scenario.builder.geometry.read_tile(tile)
        except ValueError as error:
            raise IllegalAction(str(error)) from None

    def _look(self, tile: str) -> None:
        """Draw the board again, centred on a tile."""
        self.renderer.focus = self._parse_tile(tile)
        self.renderer.show(self.game.scene(), [])

    def _what(self, tile: str) -> None:
        """Describe what is on a tile."""
        if not tile:
            raise IllegalAction("name a tile, as in: what e4")
        self.renderer.say(str(tooltips.tile_tooltip(self.game.scene(), self._parse_tile(tile))))

    def _why(self, tile: str) -> None:
        """Explain the deaths on a tile, or with none the latest deaths."""
        name = tile_name(*self._parse_tile(tile)) if tile else ""
        deaths = self.game.replay(films=False).deaths()
        deaths = [death for death in deaths if (death.tile == name if name else death.step == deaths[-1].step)]
        self.renderer.say(
            "\n".join(map(str, deaths)) or (f"Nobody has died on {name}." if name else "Nobody has died.")
        )

    def _save(self, name: str) -> None:
        """Save the game under that name, and print how to resume it."""
        self.renderer.say_saved(self.autosave.prepare_manual_save(name)())

    def _preview(self, move: str) -> None:
        """Print what a move would do, without playing it."""
        self.renderer.say("\n".join(line for _, line in describe_events(self.game.preview(move))))
        if warning := red_tiles.king_warning(self.game, self.game.read_action(move)):
            self.renderer.warn([warning])
        if chance := self.game.chance_to_miss(move):
            self.renderer.say(f"The capture fails {chance:.0%} of the time.")
        if (odds := self.game.odds(move)) is not None:
            self.renderer.say(f"When the computer fights for both, the attacker wins {odds:.0%} of such duels.")

    def _fight(self) -> None:
        """Let the player fight the pending duel.

        One that they leave unfinished stays pending, and is saved with the game.
        """
        if not (duel := self.game.duel):
            raise IllegalAction("no duel is being fought")
        if (not duel.outcome and duel_prompt.fight(duel, self.renderer, self.autosave)) or duel.outcome:
            self._settle_duel()

    def _settle_duel(self) -> None:
        """Let bots finish the pending duel if it is not over, and apply its result to the board."""
        if duel := self.game.duel:
            self.renderer.warn(recorder.prepare_leave_duel(duel)())
        self.game.settle_duel()

    def _leave_game(self, resume_note: str) -> None:
        """Store the game if it has changed, and say where. The files come first, since the terminal may have closed."""
        if self.game.digest() == self._initial_digest:
            return
        stored = recorder.prepare_leave_board(self.game, self.autosave)()
        lines = list(stored.save_warnings)
        if resume_note and self.autosave.slot.path and not lines:
            lines.append(resume_note)
        if stored.replay or stored.replay_error:
            lines.append(stored.replay_error or f"Replay: {stored.replay}")
        for line in lines:
            self.renderer.say(line)
