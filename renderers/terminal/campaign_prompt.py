"""Plays a campaign in the terminal: its map as a list, and each stage as it is played anywhere else."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import souls_prompt
from rogueboard.renderers.terminal.board_prompt import BoardPrompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import campaign_progress, user_data
from rogueboard.scenarios.app.autosave import Autosave, SaveSlot
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.view import Event, Scene

_HELP = """\
Press Enter to begin the stage, or to go on with it. Or type:
  map               list the stages             stage NUMBER      pick a stage that is open
  party [NAME...]   say who comes along         spells, duels     turn that switch on or off
  difficulty KEY    change it                   save [FILE]       save the campaign
  give up           drop an unfinished stage    quit              stop; the campaign is kept"""
_MAX_WIDTH = 100


def play_campaign(campaign: Campaign, screen: TerminalRenderer, request: LaunchRequest) -> None:
    settings = campaign.scenario.settings
    screen.say(settings.title, "bold")
    if campaign.player != HUMAN:
        _watch_bot(campaign, screen)
        return
    with suppress(EOFError):
        if not request.save:
            _print_wrapped(screen, settings.description)
            campaign, request = _ask_new_or_continue(campaign, screen)
        CampaignPrompt(campaign, request.autosave(campaign), screen).run()


def _watch_bot(campaign: Campaign, screen: TerminalRenderer) -> None:
    while (stage := campaign.stage) and not campaign.outcome:
        (played := campaign.current or campaign.begin()).play()
        assert played.outcome
        screen.say(f"{stage}: {'won' if played.outcome.winner == 'white' else 'not won'} ({played.outcome.reason})")
        campaign.finish()
    screen.say(f"{campaign.player} gives up." if campaign.stage else "The campaign is won.", "bold")


def _ask_new_or_continue(campaign: Campaign, screen: TerminalRenderer) -> tuple[Campaign, LaunchRequest]:
    """Ask whether to continue or how hard to start. Return that campaign, and the request that it answers."""
    scenario, kept = campaign.scenario, None
    try:
        kept = campaign_progress.latest_autosave(scenario)
    except FileError as error:
        screen.warn([str(error)])
    choices = {"continue": f"{len(kept[1].cleared)} of {len(scenario.route)} stages are cleared."} if kept else {}
    choices |= {key: table.description for key, table in scenario.settings.difficulty.items()}
    for key, words in choices.items():
        _print_wrapped(screen, f"  {key:<10}{words}", indent=12)
    usual = "continue" if kept else scenario.difficulty
    while (line := read_line(f"Which? [{usual}] ").lower() or usual) not in choices:
        if line in QUIT_WORDS:
            raise EOFError
        screen.warn([f"Type {', '.join(choices)} or quit."])
    if kept and line == "continue":
        restored = (request := LaunchRequest(save=kept[0])).start()
        assert isinstance(restored, Campaign)
        return restored, request
    campaign.difficulty = line
    if kept:
        screen.say("Your other campaign stays among the saves.", "dim")
    return campaign, LaunchRequest()


def _print_wrapped(screen: TerminalRenderer, words: str, style: str = "", indent: int = 0) -> None:
    screen.say(textwrap.fill(words, min(screen.console.width, _MAX_WIDTH), subsequent_indent=" " * indent), style)


class CampaignPrompt:
    def __init__(self, campaign: Campaign, autosave: Autosave, screen: TerminalRenderer) -> None:
        self.campaign, self.autosave, self.screen = campaign, autosave, screen
        self.scenario = campaign.scenario

    def run(self) -> None:
        self.screen.say(f"\n{self.campaign}\nSeed {self.campaign.seed}. Type help for the commands.")
        self._pick(self.campaign.stage or self.scenario.route[-1])
        while (line := read_line("map> ")).lower() not in QUIT_WORDS:
            try:
                self._obey(*line.partition(" ")[::2])
            except RogueboardError as error:
                self.screen.warn([str(error)])

    def _obey(self, word: str, rest: str) -> None:
        campaign, muster, rest = self.campaign, self.stage_options, rest.strip()
        match word.lower():
            case "" | "begin":
                self._play()
            case "help" | "?":
                self.screen.say(_HELP)
            case "map":
                self.screen.say(str(campaign))
            case "stage":
                numbered = {str(number): key for number, key in enumerate(self.scenario.route, 1)}
                self._pick(campaign.require_open(numbered.get(rest, rest.lower())))
            case "party":
                self._change(rest.lower().replace(",", " ").split(), None, muster.duels)
            case "spells":
                self._change(None, not muster.spells, muster.duels)
            case "duels":
                self._change(muster.party, muster.spells, not muster.duels)
            case "difficulty":
                campaign.difficulty = rest.lower()
                self._keep()
                self._pick(self.key)
            case "give" if rest.lower() == "up":
                campaign.finish()
                self._keep()
                self._pick(self.key)
            case "save":
                self.screen.say_saved(self.autosave.prepare_manual_save(rest)())
            case _:
                raise IllegalAction(f"{word[:40]} is not a command here; type help for the commands")

    def _pick(self, key: str) -> None:
        self.key, self.stage_options, table = key, self.campaign.initial_options(key), self.scenario.settings.stage[key]
        self.screen.say(f"\n{self.scenario.route.index(key) + 1}. {table.title}", "bold")
        _print_wrapped(self.screen, table.story)
        self._sum_up()

    def _change(self, party: Sequence[str] | None, spells: bool | None, duels: bool) -> None:
        muster = self.campaign.stage_options(self.key, party, spells, duels)
        self.campaign.due(self.key, muster)
        self.stage_options = muster
        self._sum_up()

    def _sum_up(self) -> None:
        campaign, muster = self.campaign, self.stage_options
        if campaign.ledger.stage == self.key:
            words = "It is unfinished. Press Enter to go on with it."
        elif self.scenario.is_souls_run(self.key):
            words = tutorial.SOULS_RUN_HINT.text
        else:
            spells, duels = ("on" if switch else "off" for switch in (muster.spells, muster.duels))
            behind = ", ".join(name for name in campaign.recruits if name not in muster.party)
            words = f"Difficulty {campaign.difficulty}, spells {spells}, duels {duels}."
            words += f" Coming along: {', '.join(muster.party)}." * bool(muster.party)
            words += f" Staying behind: {behind}." * bool(behind)
        if campaign.ledger.stage != self.key:
            words += " Press Enter to begin."
        _print_wrapped(self.screen, words, "cyan")

    def _keep(self) -> None:
        self.screen.warn(self.autosave.save())

    def _play(self) -> None:
        campaign = self.campaign
        if campaign.ledger.stage not in (None, self.key):
            raise IllegalAction(f"{campaign.ledger.stage} is unfinished; go back to it, or type give up")
        if not campaign.current:
            campaign.due(self.key, self.stage_options)[0].compile(self._report)
            campaign.enter(self.key, self.stage_options, campaign.make_stage(self.key, self.stage_options))
            self._keep()
        if isinstance(campaign.current, Run):
            souls_prompt.play_run(campaign.current, self.screen, self.autosave)
        elif campaign.current:
            StagePrompt(campaign, self.autosave, self.screen).run()
        if campaign.current and campaign.current.outcome:
            self._finish()
        else:
            self._keep()
            self.screen.say("The campaign is kept. Resume with: rogueboard play --resume")
            raise EOFError

    def _finish(self) -> None:
        campaign, cast, frontier = self.campaign, self.scenario.cast, self.campaign.frontier
        joined = campaign.finish()
        self._keep()
        for character in (cast.characters[name] for name in joined):
            self.screen.say(f"\n{character.name} joins you, as a {character.piece}.", "bold magenta")
            for ability in (cast.abilities[key] for key in character.abilities):
                _print_wrapped(self.screen, f"  {ability.title}: {ability.rule} {ability.price}", indent=4)
        if frontier and not campaign.frontier:
            self.screen.say("\nThe campaign is won.", "bold")
            _print_wrapped(self.screen, self.scenario.settings.campaign.ending)
        if campaign.frontier == frontier:
            self._sum_up()
        elif campaign.frontier:
            self._pick(campaign.frontier)

    def _report(self, done: int, total: int) -> None:
        if not done:
            self.screen.say("Compiling this stage's rules. This happens only once.", "dim")


class StagePrompt(BoardPrompt):
    """A stage's prompt. It teaches, saves the whole campaign, and ends with a victory."""

    def __init__(self, campaign: Campaign, autosave: Autosave, screen: TerminalRenderer) -> None:
        self.campaign = campaign
        assert isinstance(campaign.current, Game)
        super().__init__(campaign.current, screen, autosave=autosave)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        for lesson in tutorial.due_hints(scene, events, self.campaign.ledger.taught):
            _print_wrapped(self.screen, f"{lesson.title}: {lesson.typed or lesson.text}", "cyan")
            self.campaign.ledger.taught.append(lesson.key)

    def _begin(self, game: Game) -> None:
        super()._begin(game)
        game.watch(self)

    def _goes_on(self) -> bool:
        self._let_bots_play()
        return not (self.game.outcome and self.game.outcome.winner == "white") and super()._goes_on()

    def _switch_autosave(self, game: Game, slot: SaveSlot | None) -> None:
        self.campaign.current = game

    def _put_away(self, kept: str) -> None:
        self.screen.warn(self.autosave.save())
        try:
            user_data.save_replay(self.game)
        except FileError as error:
            self.screen.warn([str(error)])
