"""Plays a campaign in the terminal. Its map is a list, and each stage has the prompt that it has when played alone."""

import re
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import cast

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal.board_prompt import BoardPrompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import campaign_progress, recorder
from rogueboard.scenarios.app.autosave import Autosave, SaveSlot
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError
from rogueboard.scenarios.text.bot_names import player_name
from rogueboard.scenarios.view import Event, Scene

_HELP = """\
Press Enter to begin the stage, or to go on with it. Or type:
  map              list the stages         stage NUMBER   pick an open stage
  party [NAME...]  say who comes along     spells, duels  turn that on or off
  difficulty NAME  change it               save [FILE]    save the campaign
  give up          drop the stage begun    quit           stop, and keep it all"""
_MAX_WIDTH = 100

StagePlayer = Callable[[Campaign, Autosave, TerminalRenderer], None]  # Plays the campaign's current stage


def play_campaign(
    campaign: Campaign, request: LaunchRequest, renderer: TerminalRenderer, play_stage: StagePlayer
) -> None:
    """Play a campaign until the player quits. If a bot plays it, print each stage's result."""
    settings = campaign.scenario.settings
    renderer.say(settings.title, "bold")
    if campaign.player != HUMAN:
        _watch_bot(campaign, renderer)
        return
    with suppress(EOFError):
        if not request.save:
            _print_wrapped(renderer, settings.description)
            campaign, request = _ask_new_or_continue(campaign, renderer)
        elif campaign.scenario.lacks_shipped_stages:
            _print_wrapped(renderer, "There are new stages. To take your progress to them: rogueboard play campaign")
        CampaignPrompt(campaign, request.autosave(campaign), renderer, play_stage).run()


def _watch_bot(campaign: Campaign, renderer: TerminalRenderer) -> None:
    """Let the campaign's bot play every stage, and print each result."""
    while (stage := campaign.stage) and not campaign.outcome:
        (played := campaign.current or campaign.begin()).play()
        assert played.outcome
        title = campaign.scenario.settings.stage[stage].title
        renderer.say(f"{title}: {'won' if played.outcome.winner == 'white' else 'not won'}")
        campaign.finish()
    renderer.say(f"{player_name(campaign.player)} gives up." if campaign.stage else "The campaign is won.", "bold")


def _ask_new_or_continue(campaign: Campaign, renderer: TerminalRenderer) -> tuple[Campaign, LaunchRequest]:
    """Ask whether to continue the saved campaign or to start at some difficulty.

    Return the chosen campaign, and the request that owns its autosave. Raises EOFError if the player quits.
    """
    scenario, saved = campaign.scenario, None
    try:
        saved = campaign_progress.latest_autosave(scenario)
    except FileError as error:
        renderer.warn([str(error)])
    choices = {}
    if saved and saved.is_outdated:
        choices["continue"] = "Go on with the stages that your campaign began with."
        choices["update"] = "The stages have changed. Take your progress, stars and friends to the new ones."
    elif saved:
        choices["continue"] = f"{len(saved.ledger.cleared)} of {len(scenario.route)} stages are cleared."
    choices |= {key: table.description for key, table in scenario.settings.difficulty.items()}
    for key, words in choices.items():
        _print_wrapped(renderer, f"  {key:<10}{words}", indent=12)
    default = "continue" if saved else scenario.difficulty
    while (line := read_line(f"Which? [{default}] ").lower() or default) not in choices:
        if line in QUIT_WORDS:
            raise EOFError
        renderer.warn([f"Type {', '.join(choices)} or quit."])
    if saved and line == "continue":
        request = LaunchRequest(save=saved.path)
        return cast(Campaign, request.start()), request
    request = LaunchRequest()
    if saved and saved.is_outdated and line == "update":
        autosave = request.autosave(campaign)
        campaign.carry_over(cast(Campaign, LaunchRequest(save=saved.path).start()))
        renderer.warn(autosave.save())
    else:
        campaign.difficulty = line
    if saved:
        renderer.say("Your other campaign stays among the saves.", "dim")
    return campaign, request


def _print_wrapped(renderer: TerminalRenderer, words: str, style: str = "", indent: int = 0) -> None:
    """Print text, wrapped to the terminal's width with a hanging indent."""
    renderer.say(textwrap.fill(words, min(renderer.console.width, _MAX_WIDTH), subsequent_indent=" " * indent), style)


class CampaignPrompt:
    """The command loop of a campaign's map."""

    def __init__(
        self, campaign: Campaign, autosave: Autosave, renderer: TerminalRenderer, play_stage: StagePlayer
    ) -> None:
        self.campaign, self.autosave, self.renderer = campaign, autosave, renderer
        self._play_stage = play_stage
        self.scenario = campaign.scenario

    def run(self) -> None:
        """Read commands until the player quits. Raises EOFError if they quit from inside a stage."""
        self._print_map()
        self.renderer.say(f"Seed {self.campaign.seed}. Type help for the commands.")
        self._select_stage(self.campaign.stage or self.scenario.route[-1])
        while (line := read_line("map> ")).lower() not in QUIT_WORDS:
            try:
                word, _, rest = line.partition(" ")
                self._handle_command(word, rest)
            except RogueboardError as error:
                self.renderer.warn([str(error)])

    def _handle_command(self, word: str, rest: str) -> None:
        """Run one command that was typed at the map: `word` is its name, and `rest` its arguments."""
        campaign, options, rest = self.campaign, self.stage_options, rest.strip()
        match word.lower():
            case "" | "begin":
                self._play()
            case "help" | "?":
                self.renderer.say(_HELP)
            case "map":
                self._print_map()
            case "stage":
                numbered = {str(number): key for number, key in enumerate(self.scenario.route, 1)}
                self._select_stage(campaign.require_open(numbered.get(rest, rest.lower())))
            case "party":
                self._change_options(self._read_party(rest), None, options.duels)
            case "spells":
                self._change_options(None, not options.spells, options.duels)
            case "duels":
                self._change_options(options.party, options.spells, not options.duels)
            case "difficulty":
                campaign.difficulty = rest.lower()
                self._save()
                self._select_stage(self.key)
            case "give" if rest.lower() == "up":
                campaign.finish()
                self._save()
                self._select_stage(self.key)
            case "save":
                self.renderer.say_saved(self.autosave.prepare_manual_save(rest)())
            case _:
                raise IllegalAction(f"{word[:40]} is not a command here; type help for the commands")

    def _read_party(self, typed: str) -> list[str]:
        """Return the keys of the characters who are listed, each by her name or her key."""
        typed = typed.lower()
        for key, character in self.scenario.cast.characters.items():
            if character.name.lower() != key:
                typed = key.join(re.split(rf"(?<![\w-]){re.escape(character.name.lower())}(?![\w-])", typed))
        return typed.replace(",", " ").split()

    def _print_map(self) -> None:
        """Print each world's stages, with "x" on those cleared, "*" for a star and ">" on the current one."""
        campaign, settings = self.campaign, self.scenario.settings
        for world in map(settings.world.__getitem__, settings.campaign.worlds):
            entries = []
            for key in world.stages:
                result = campaign.ledger.cleared.get(key)
                mark = ">" if key == campaign.stage else "" if not result else "*" if result.has_star else "x"
                entries.append(f"{mark:>1}{self.scenario.route.index(key) + 1:>2} {settings.stage[key].title}")
            self.renderer.say(str(world.title), "bold")
            self.renderer.say_in_columns(entries)

    def _select_stage(self, key: str) -> None:
        """Select a stage with its default options, and describe it."""
        self.key, self.stage_options, table = key, self.campaign.initial_options(key), self.scenario.settings.stage[key]
        self.renderer.say(f"\n{self.scenario.route.index(key) + 1}. {table.title}", "bold")
        _print_wrapped(self.renderer, table.story)
        self._print_summary()

    def _change_options(self, party: Sequence[str] | None, spells: bool | None, duels: bool) -> None:
        """Change the selected stage's options. Raises RogueboardError if the stage cannot be played with them."""
        options = self.campaign.stage_options(self.key, party, spells, duels)
        self.campaign.due(self.key, options)
        self.stage_options = options
        self._print_summary()

    def _print_summary(self) -> None:
        """Print the selected stage's options, and how to begin it."""
        campaign, options = self.campaign, self.stage_options
        if campaign.ledger.stage == self.key:
            words = "It is unfinished. Press Enter to go on with it."
        elif not self.scenario.kind_of(self.key).has_board:
            words = tutorial.SOULS_RUN_HINT.text
        else:
            spells, duels = ("on" if switch else "off" for switch in (options.spells, options.duels))
            characters = self.scenario.cast.characters
            behind = ", ".join(characters[key].name for key in campaign.recruits if key not in options.party)
            words = f"The difficulty is {campaign.difficulty}, with spells {spells} and duels {duels}."
            if options.party:
                words += f" Coming along: {', '.join(characters[key].name for key in options.party)}."
            if behind:
                words += f" Staying behind: {behind}."
            if relics := self.scenario.relics_before(self.key):
                words += f" You carry: {', '.join(self.scenario.relic(name).title for name in relics)}."
        if campaign.ledger.stage != self.key:
            words += " Press Enter to begin."
        _print_wrapped(self.renderer, words, "cyan")

    def _title(self, stage: str | None) -> str:
        """Return the title of the stage with that key."""
        return str(self.scenario.settings.stage[stage or ""].title)

    def _save(self) -> None:
        """Save the campaign, and print any warnings."""
        self.renderer.warn(self.autosave.save())

    def _play(self) -> None:
        """Begin or resume the selected stage. Raises EOFError if the player leaves it unfinished."""
        campaign = self.campaign
        if campaign.ledger.stage not in (None, self.key):
            raise IllegalAction(f"{self._title(campaign.ledger.stage)} is unfinished; go back to it, or type give up")
        if not campaign.current:
            campaign.due(self.key, self.stage_options)[0].compile(self._report_compiling)
            campaign.enter(self.key, self.stage_options, campaign.make_stage(self.key, self.stage_options))
            self._save()
        self._play_stage(campaign, self.autosave, self.renderer)
        if campaign.current and campaign.current.outcome:
            self._finish()
        else:
            self._save()
            self.renderer.say("The campaign is kept. Resume with: rogueboard play --resume")
            raise EOFError

    def _finish(self) -> None:
        """Record the result of the stage that has ended, and introduce any recruits."""
        campaign, cast, frontier = self.campaign, self.scenario.cast, self.campaign.frontier
        carried = campaign.relics
        joined = campaign.finish()
        self._save()
        for relic in (self.scenario.relic(name) for name in campaign.relics if name not in carried):
            self.renderer.say(f"\nYou win a relic: {relic.title}.", "bold magenta")
            _print_wrapped(self.renderer, f"  {relic.description}", indent=2)
        for character in (cast.characters[name] for name in joined):
            self.renderer.say(f"\n{character.name} joins you, as a {character.piece}.", "bold magenta")
            for ability in (cast.abilities[key] for key in character.abilities):
                _print_wrapped(self.renderer, f"  {ability.title}: {ability.rule} {ability.price}", indent=4)
        if frontier and not campaign.frontier:
            self.renderer.say("\nThe campaign is won.", "bold")
            _print_wrapped(self.renderer, self.scenario.settings.campaign.ending)
        if campaign.frontier == frontier:
            self._print_summary()
        elif campaign.frontier:
            self._select_stage(campaign.frontier)

    def _report_compiling(self, done: int, total: int) -> None:
        """Print a notice when compiling starts."""
        if not done:
            self.renderer.say("Getting this stage ready. This happens only once.", "dim")


class StagePrompt(BoardPrompt):
    """The prompt of a board that is a stage. It shows tutorial hints, saves the campaign, and returns on a win."""

    def __init__(self, game: Game, campaign: Campaign, autosave: Autosave, renderer: TerminalRenderer) -> None:
        self.campaign = campaign
        super().__init__(game, renderer, autosave=autosave)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Print the tutorial hints that these events make due."""
        for hint in tutorial.pace(tutorial.due_hints(scene, events, self.campaign.ledger.taught), scene):
            _print_wrapped(self.renderer, f"{hint.title}: {hint.typed or hint.text}", "cyan")
            self.campaign.ledger.taught.append(hint.key)

    def _begin(self, game: Game) -> None:
        """Make this the current game, show its first position, and watch it so as to be told of every step."""
        super()._begin(game)
        game.watch(self)

    def _prepare_turn(self) -> bool:
        """Let the bots move, and return whether to prompt again. A win for White ends the prompt."""
        self._let_bots_play()
        return not (self.game.outcome and self.game.outcome.winner == "white") and super()._prepare_turn()

    def _switch_autosave(self, game: Game, slot: SaveSlot | None) -> None:
        self.campaign.current = game

    def _leave_game(self, resume_note: str) -> None:
        self.renderer.warn(recorder.prepare_leave_board(self.game, self.autosave)().warnings)
