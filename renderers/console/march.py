"""Plays a campaign in the terminal: its map as a list, and each stage as it is played anywhere else."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress

from rogueboard.renderers.console import camp
from rogueboard.renderers.console.prompt import Prompt
from rogueboard.renderers.request import Request
from rogueboard.renderers.terminal import QUIT, TerminalRenderer, read_line
from rogueboard.scenarios import home
from rogueboard.scenarios.autosave import Autosave, Slot
from rogueboard.scenarios.campaign import lessons, standing
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.scene import Event, Scene
from rogueboard.scenarios.souls.run import Run

_HELP = """\
Press Enter to begin the stage, or to go on with it. Or type:
  map               list the stages             stage NUMBER      pick a stage that is open
  party [NAME...]   say who comes along         spells, duels     turn that switch on or off
  difficulty KEY    change it                   save [FILE]       save the campaign
  give up           drop an unfinished stage    quit              stop; the campaign is kept"""
_WIDEST = 100


def play_campaign(campaign: Campaign, screen: TerminalRenderer, request: Request) -> None:
    settings = campaign.scenario.settings
    screen.say(settings.title, "bold")
    if campaign.player != HUMAN:
        _watch(campaign, screen)
        return
    with suppress(EOFError):
        if not request.save:
            _tell(screen, settings.description)
            campaign, request = _set_out(campaign, screen)
        March(campaign, request.autosave(campaign), screen).run()


def _watch(campaign: Campaign, screen: TerminalRenderer) -> None:
    while (stage := campaign.stage) and not campaign.outcome:
        (played := campaign.current or campaign.begin()).play()
        assert played.outcome
        screen.say(f"{stage}: {'won' if played.outcome.winner == 'white' else 'not won'} ({played.outcome.reason})")
        campaign.finish()
    screen.say(f"{campaign.player} gives up." if campaign.stage else "The campaign is won.", "bold")


def _set_out(campaign: Campaign, screen: TerminalRenderer) -> tuple[Campaign, Request]:
    """Ask whether to continue or how hard to start. Return that campaign, and the request that it answers."""
    scenario, kept = campaign.scenario, None
    try:
        kept = standing.latest(scenario)
    except FileError as error:
        screen.warn([str(error)])
    choices = {"continue": f"{len(kept[1].cleared)} of {len(scenario.route)} stages are cleared."} if kept else {}
    choices |= {key: table.description for key, table in scenario.settings.difficulty.items()}
    for key, words in choices.items():
        _tell(screen, f"  {key:<10}{words}", indent=12)
    usual = "continue" if kept else scenario.difficulty
    while (line := read_line(f"Which? [{usual}] ").lower() or usual) not in choices:
        if line in QUIT:
            raise EOFError
        screen.warn([f"Type {', '.join(choices)} or quit."])
    if kept and line == "continue":
        restored = (request := Request(save=kept[0])).start()
        assert isinstance(restored, Campaign)
        return restored, request
    campaign.difficulty = line
    if kept:
        screen.say("Your other campaign stays among the saves.", "dim")
    return campaign, Request()


def _tell(screen: TerminalRenderer, words: str, style: str = "", indent: int = 0) -> None:
    screen.say(textwrap.fill(words, min(screen.console.width, _WIDEST), subsequent_indent=" " * indent), style)


class March:
    def __init__(self, campaign: Campaign, autosave: Autosave, screen: TerminalRenderer) -> None:
        self.campaign, self.autosave, self.screen = campaign, autosave, screen
        self.scenario = campaign.scenario

    def run(self) -> None:
        self.screen.say(f"\n{self.campaign}\nSeed {self.campaign.seed}. Type help for the commands.")
        self._pick(self.campaign.stage or self.scenario.route[-1])
        while (line := read_line("map> ")).lower() not in QUIT:
            try:
                self._obey(*line.partition(" ")[::2])
            except RogueboardError as error:
                self.screen.warn([str(error)])

    def _obey(self, word: str, rest: str) -> None:
        campaign, muster, rest = self.campaign, self.muster, rest.strip()
        match word.lower():
            case "" | "begin":
                self._play()
            case "help" | "?":
                self.screen.say(_HELP)
            case "map":
                self.screen.say(str(campaign))
            case "stage":
                numbered = {str(number): key for number, key in enumerate(self.scenario.route, 1)}
                self._pick(campaign.opened(numbered.get(rest, rest.lower())))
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
        self.key, self.muster, table = key, self.campaign.offered(key), self.scenario.settings.stage[key]
        self.screen.say(f"\n{self.scenario.route.index(key) + 1}. {table.title}", "bold")
        _tell(self.screen, table.story)
        self._sum_up()

    def _change(self, party: Sequence[str] | None, spells: bool | None, duels: bool) -> None:
        muster = self.campaign.muster(self.key, party, spells, duels)
        self.campaign.due(self.key, muster)
        self.muster = muster
        self._sum_up()

    def _sum_up(self) -> None:
        campaign, muster = self.campaign, self.muster
        if campaign.ledger.stage == self.key:
            words = "It is unfinished. Press Enter to go on with it."
        elif self.scenario.is_a_descent(self.key):
            words = lessons.DESCENT.text
        else:
            spells, duels = ("on" if switch else "off" for switch in (muster.spells, muster.duels))
            behind = ", ".join(name for name in campaign.recruits if name not in muster.party)
            words = f"Difficulty {campaign.difficulty}, spells {spells}, duels {duels}."
            words += f" Coming along: {', '.join(muster.party)}." * bool(muster.party)
            words += f" Staying behind: {behind}." * bool(behind)
        if campaign.ledger.stage != self.key:
            words += " Press Enter to begin."
        _tell(self.screen, words, "cyan")

    def _keep(self) -> None:
        self.screen.warn(self.autosave.save())

    def _play(self) -> None:
        campaign = self.campaign
        if campaign.ledger.stage not in (None, self.key):
            raise IllegalAction(f"{campaign.ledger.stage} is unfinished; go back to it, or type give up")
        if not campaign.current:
            campaign.due(self.key, self.muster)[0].compile(self._report)
            campaign.enter(self.key, self.muster, campaign.deal(self.key, self.muster))
            self._keep()
        if isinstance(campaign.current, Run):
            camp.play_run(campaign.current, self.screen, self.autosave)
        elif campaign.current:
            Stagehand(campaign, self.autosave, self.screen).run()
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
                _tell(self.screen, f"  {ability.title}: {ability.rule} {ability.price}", indent=4)
        if frontier and not campaign.frontier:
            self.screen.say("\nThe campaign is won.", "bold")
            _tell(self.screen, self.scenario.settings.campaign.ending)
        if campaign.frontier == frontier:
            self._sum_up()
        elif campaign.frontier:
            self._pick(campaign.frontier)

    def _report(self, done: int, total: int) -> None:
        if not done:
            self.screen.say("Compiling this stage's rules. This happens only once.", "dim")


class Stagehand(Prompt):
    """A stage's prompt. It teaches, saves the whole campaign, and ends with a victory."""

    def __init__(self, campaign: Campaign, autosave: Autosave, screen: TerminalRenderer) -> None:
        self.campaign = campaign
        assert isinstance(campaign.current, Game)
        super().__init__(campaign.current, screen, autosave=autosave)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        for lesson in lessons.due(scene, events, self.campaign.ledger.taught):
            _tell(self.screen, f"{lesson.title}: {lesson.typed or lesson.text}", "cyan")
            self.campaign.ledger.taught.append(lesson.key)

    def _begin(self, game: Game) -> None:
        super()._begin(game)
        game.watch(self)

    def _goes_on(self) -> bool:
        self._let_bots_play()
        return not (self.game.outcome and self.game.outcome.winner == "white") and super()._goes_on()

    def _switch_autosave(self, game: Game, slot: Slot | None) -> None:
        self.campaign.current = game

    def _put_away(self, kept: str) -> None:
        self.screen.warn(self.autosave.save())
        try:
            home.keep_replay(self.game)
        except FileError as error:
            self.screen.warn([str(error)])
