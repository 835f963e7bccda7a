"""Plays a board game in the terminal, one typed line at a time, and shows its replays."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from rogueboard.renderers.launch_request import LaunchRequest, opponent_settings
from rogueboard.renderers.terminal import commentary, duel_prompt, duel_realtime, saves_prompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import packs, recorder, user_data
from rogueboard.scenarios.app.autosave import Autosave, SaveSlot
from rogueboard.scenarios.app.hot_reload import ScenarioWatcher
from rogueboard.scenarios.audit.hints import find_hint
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.text import tooltips
from rogueboard.scenarios.text.bot_names import MENU_BOTS, player_name, rated_bot_meant
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rating_of
from rogueboard.systems.board.geometry import tile_name

_HELP = """\
Type a move (e2e4 or Nf3), or:
  moves [TILE]   list the legal moves          preview MOVE   see what it would do
  hint           ask a bot                     undo           take back a move
  pgn            print the moves so far        resign         give the game up
  look TILE      centre a large board there    save [FILE]    save the game
  what TILE      say what is there             why [TILE]     say why a piece died, the last by default
  restart        start this game again         quit           stop; the game is kept for `play --resume`
  fight          fight the duel that is due    auto           leave it to bots
An enemy shows as its initial and its HP. Tiles in [brackets] will be struck after your move.
Black's pieces are in small letters: * is shielded, ! charging, ^ levitating, and k' an extra king.
Cast a spell as a1:master-spark:a7, use a gap as d1:teleport:e5, and summon as summon:marisa:a1.
@ is a character, ~ held, & a doll, + a marker and () a gap. Red's pieces have > and Blue's <.
Terrain is its symbol twice. A tile in <angles> is your goal, and one in {braces} is named under the board."""
_MAX_MOVES = 300
_TILELESS_ACTIONS = ("pass", "resign", "oo", "ooo", "teleport", "summon")  # The actions that have no tile in them


def choose_from_menu(request: LaunchRequest, renderer: TerminalRenderer) -> bool:
    """Show the menu, and put the player's scenario or save in the request. Return False if they quit."""
    sources = [*map(ScenarioSource.read, built_in_names()), *packs.sources_in_menu()]
    names = [source.name for source in sources]
    numbered = {str(number): name for number, name in enumerate(names, 1)} | {name: name for name in names}
    for number, source in enumerate(sources, 1):
        label = source.name if source.name in built_in_names() else "(a pack)"
        renderer.say(f"{number:>3}  {label:<20} {source.values['title']}")
    opponents = ", ".join(map(player_name, MENU_BOTS))
    renderer.say(f"To choose your opponent, add its name or a rating, as in chess 900: {opponents}.", "cyan")
    if user_data.list_files(user_data.SAVES):
        renderer.say("Type saves for your unfinished and saved games.", "cyan")
    with suppress(EOFError):
        while request.wants_menu and (line := read_line("Play which? ")) not in QUIT_WORDS:
            choice, _, opponent = line.partition(" ")
            if choice in numbered:
                try:
                    request.settings = _choose_opponent(numbered[choice], opponent) if opponent else None
                    request.name = numbered[choice]
                except ScenarioError as error:
                    renderer.say(str(error), "yellow")
            elif line.lower() == "saves":
                request.save = saves_prompt.choose_save(renderer)
            else:
                renderer.say(f"Type a number from 1 to {len(names)}, or quit.", "yellow")
    return not request.wants_menu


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
        elif pause and _try_read_line("Enter for the next move, or quit: ") in (None, *QUIT_WORDS):
            return
        if recording := replay.steps[number].film:
            if duel_realtime.is_supported(renderer.console):
                with suppress(EOFError):
                    duel_realtime.watch_replay(recording, renderer.console)
            renderer.say(commentary.result_text(recording[recording.ticks][0]))
        renderer.show(scene, events)


def _try_read_line(prompt: str) -> str | None:
    """Return the next typed line, or None at the end of the input."""
    try:
        return read_line(prompt)
    except EOFError:
        return None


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
            while self._prepare_turn() and (line := _try_read_line(f"{self.game.to_move or 'over'}> ")) is not None:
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

    def _begin(self, game: Game) -> None:
        """Make this the current game, and show its first position."""
        self.game, self._initial_digest = game, game.digest()
        self.renderer.introduce(game.scene())
        for side, player in game.scenario.seats.items():
            if rating_of(player):
                self.renderer.say(f"{side.title()}: {player_name(player)}", "dim")
        self.renderer.say(f"Seed {game.seed}. Type help for the commands.", "dim")
        game.watch(self.renderer)

    def _let_bots_play(self) -> None:
        """Let the bots move. The game is saved before they think, which may take long, and again afterwards."""
        if self.game.bot_to_move:
            self.renderer.warn(self.autosave.save())
            if self.game.humans_are_out:
                self.renderer.say("You are out of the game. The bots play on.", "bold")
            self.game.play()
        self.renderer.warn(self.autosave.save())

    def _prepare_turn(self) -> bool:
        """Let the bots move, and say what the player can do next. Return whether to ask for another line."""
        self._let_bots_play()
        if self.game.outcome and self.game.digest() != self._initial_digest:
            self._record_best_result()
        if self.game.outcome and self.game.scenario.has_human:
            self.renderer.say("Type undo, restart or quit.", "dim")
        elif self.game.duel:
            self.renderer.say("Type fight to fight the duel yourself, or auto to leave it to bots.", "dim")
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
            self.game.step(line)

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
        moves = [str(action) for action in self.game.legal_actions() if tile.lower() in ("", action.source)]
        more = " … name a tile to see the rest" if len(moves) > _MAX_MOVES else ""
        self.renderer.say(" ".join(moves[:_MAX_MOVES]) + more or "None.")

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
        self.renderer.say("\n".join(map(str, self.game.preview(move))))
        if chance := self.game.chance_to_miss(move):
            self.renderer.say(f"The capture fails {chance:.0%} of the time.")
        if (odds := self.game.odds(move)) is not None:
            self.renderer.say(f"Between bots, the attacker wins {odds:.0%} of such duels.")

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
