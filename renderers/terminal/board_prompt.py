"""Plays a game in the terminal, a typed line at a time."""

from collections.abc import Callable
from contextlib import suppress

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import commentary, duel_prompt, duel_realtime, saves_prompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import memory_writer, user_data
from rogueboard.scenarios.app.autosave import Autosave, SaveSlot, players_are_out
from rogueboard.scenarios.app.hot_reload import ScenarioWatcher
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.text import tooltips
from rogueboard.scenarios.text.messages import describe_event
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
@ is a character, ~ held, & a doll, + a marker and () a gap. Red's pieces have > and Blue's <."""
_MAX_MOVES = 300
_TILELESS_ACTIONS = ("pass", "resign", "oo", "ooo", "teleport", "summon")  # The actions that have no tile in them


def choose_from_menu(request: LaunchRequest, screen: TerminalRenderer) -> bool:
    """Show the menu, and put the player's scenario or save in the request. Return False if they quit."""
    names = built_in_names()
    numbered = {str(number): name for number, name in enumerate(names, 1)} | {name: name for name in names}
    for number, name in enumerate(names, 1):
        screen.say(f"{number:>3}  {name:<20} {ScenarioSource.read(name).values['title']}")
    if user_data.list_files(user_data.SAVES):
        screen.say("Type saves for your unfinished and saved games.", "cyan")
    with suppress(EOFError):
        while request.wants_menu and (line := read_line("Play which? ")) not in QUIT_WORDS:
            if line in numbered:
                request.name = numbered[line]
            elif line.lower() == "saves":
                request.save = saves_prompt.choose_save(screen)
            else:
                screen.say(f"Type a number from 1 to {len(names)}, or quit.", "yellow")
    return not request.wants_menu


def watch_replay(replay: Replay, screen: TerminalRenderer, pause: bool) -> None:
    for number, (scene, events) in enumerate(replay.scenes()):
        if not number:
            screen.introduce(scene)
        elif pause and _try_read_line("Enter for the next move, or quit: ") in (None, *QUIT_WORDS):
            return
        if film := replay.steps[number].film:
            if duel_realtime.is_supported(screen.console):
                with suppress(EOFError):
                    duel_realtime.watch_replay(film, screen.console)
            screen.say(commentary.result_text(film[film.ticks][0]))
        screen.show(scene, events)


def _try_read_line(prompt: str) -> str | None:
    try:
        return read_line(prompt)
    except EOFError:
        return None


class BoardPrompt:
    def __init__(
        self,
        game: Game,
        screen: TerminalRenderer,
        watcher: ScenarioWatcher | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        self.screen, self.watcher, self.autosave = screen, watcher, autosave or Autosave(game)
        self._commands: dict[str, Callable[[str], object]] = {
            "help": lambda _: screen.say(_HELP),
            "?": lambda _: screen.say(_HELP),
            "undo": lambda _: self.game.undo(),
            "hint": lambda _: screen.say(f"Try {self.game.suggest()}."),
            "restart": lambda _: self._restart(Game(self.game.scenario, self.game.seed, self.game.index)),
            "pgn": lambda _: screen.say(self.game.pgn()),
            "moves": self._moves,
            "preview": self._preview,
            "look": self._look,
            "what": self._what,
            "why": self._why,
            "save": self._save,
            "fight": lambda _: self._fight(),
            "auto": lambda _: self._settle(),
        }
        self._begin(game)

    def run(self) -> None:
        try:
            while self._goes_on() and (line := _try_read_line(f"{self.game.to_move or 'over'}> ")) is not None:
                if line.lower() in QUIT_WORDS:
                    break
                try:
                    self._obey(line)
                except RogueboardError as error:
                    self.screen.say(str(error), "yellow")
        except EOFError:
            pass
        finally:
            self._put_away("The game is kept. Resume with: rogueboard play --resume")

    def _begin(self, game: Game) -> None:
        self.game, self._untouched = game, game.digest()
        self.screen.introduce(game.scene())
        self.screen.say(f"Seed {game.seed}. Type help for the commands.", "dim")
        game.watch(self.screen)

    def _let_bots_play(self) -> None:
        """Save before the bots think, which may take long, and again when they have moved."""
        if self.game.bot_to_move:
            self.screen.warn(self.autosave.save())
            if players_are_out(self.game):
                self.screen.say("You are out of the game. The bots play on.", "bold")
            self.game.play()
        self.screen.warn(self.autosave.save())

    def _goes_on(self) -> bool:
        self._let_bots_play()
        if self.game.outcome and self.game.digest() != self._untouched:
            self._record()
        if self.game.outcome and self.game.scenario.has_human:
            self.screen.say("Type undo, restart or quit.", "dim")
        elif self.game.duel:
            self.screen.say("Type fight to fight the duel yourself, or auto to leave it to bots.", "dim")
        elif self.game.scene().status.question:
            self._moves("")
        return self.game.scenario.has_human

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        reloaded = self.watcher and self.watcher.poll()
        if reloaded:
            if not isinstance(reloaded, BoardScenario):
                raise ScenarioError("The file is no longer a board game. Quit, and play it again.")
            self.screen.say("The scenario has changed, so the game starts again.", "yellow")
            self._restart(Game(reloaded, self.game.seed, self.game.index), self.autosave.slot)
        if word.lower() in self._commands:
            self._commands[word.lower()](rest.strip())
        elif line.isalpha() and line.lower() not in (*_TILELESS_ACTIONS, *self.game.scenario.plan.spells):
            raise IllegalAction(f"{line[:40]} is not a move or a command; type help for the commands")
        elif line and not reloaded:  # A move was meant for the board that has just gone.
            self.game.step(line)

    def _restart(self, game: Game, slot: SaveSlot | None = None) -> None:
        """Begin that game. Unless it is given the `slot`, the one before it stays among the saves."""
        self._put_away("" if slot else "The game that you have left is among your saves.")
        self._switch_autosave(game, slot)
        self._begin(game)

    def _switch_autosave(self, game: Game, slot: SaveSlot | None) -> None:
        self.autosave = Autosave(game, slot)

    def _record(self) -> None:
        if self.autosave.taken_over:
            return
        try:
            if (profile := user_data.Profile.read()).record(self.game):
                profile.write()
        except FileError as error:
            self.screen.warn([str(error)])

    def _moves(self, tile: str) -> None:
        moves = [str(action) for action in self.game.legal_actions() if tile.lower() in ("", action.source)]
        more = " … name a tile to see the rest" if len(moves) > _MAX_MOVES else ""
        self.screen.say(" ".join(moves[:_MAX_MOVES]) + more or "None.")

    def _cell(self, tile: str) -> tuple[int, int]:
        try:
            return self.game.scenario.plan.geometry.read_tile(tile)
        except ValueError as error:
            raise IllegalAction(str(error)) from None

    def _look(self, tile: str) -> None:
        self.screen.focus = self._cell(tile)
        self.screen.show(self.game.scene(), [])

    def _what(self, tile: str) -> None:
        if not tile:
            raise IllegalAction("name a tile, as in: what e4")
        self.screen.say(str(tooltips.tile_tooltip(self.game.scene(), self._cell(tile))))

    def _why(self, tile: str) -> None:
        name = tile_name(*self._cell(tile)) if tile else ""
        fallen = self.game.replay(films=False).deaths()
        fallen = [death for death in fallen if (death.tile == name if name else death.step == fallen[-1].step)]
        self.screen.say("\n".join(map(str, fallen)) or f"Nobody has died{f' on {name}' * bool(name)}.")

    def _save(self, name: str) -> None:
        self.screen.say_saved(self.autosave.prepare_manual_save(name)())

    def _preview(self, move: str) -> None:
        self.screen.say("\n".join(map(describe_event, self.game.preview(move))))
        if (odds := self.game.odds(move)) is not None:
            self.screen.say(f"Between bots, the attacker wins {odds:.0%} of such duels.")

    def _fight(self) -> None:
        """A duel that is left unfinished waits, and is kept with the game."""
        if not (duel := self.game.duel):
            raise IllegalAction("no duel is being fought")
        if (not duel.outcome and duel_prompt.fight(duel, self.screen, self.autosave)) or duel.outcome:
            self._settle()

    def _settle(self) -> None:
        if duel := self.game.duel:
            self.screen.warn(memory_writer.write(duel))
        self.game.settle_duel()

    def _put_away(self, kept: str) -> None:
        """Write the save and the replay, and only then say so, because the terminal may have gone."""
        if self.game.digest() == self._untouched:
            return
        news = self.autosave.save()
        if kept and self.autosave.slot.path and not news:
            news.append(kept)
        try:
            if path := user_data.save_replay(self.game):
                news.append(f"Replay: {path}")
        except FileError as error:
            news.append(str(error))
        for line in news:
            self.screen.say(line)
