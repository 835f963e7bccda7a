"""The player's kept campaign. Renderers call this; the library and batches never do."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rogueboard.scenarios import files, home
from rogueboard.scenarios.campaign import saves
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.itinerary import Itinerary
from rogueboard.scenarios.campaign.ledger import Ledger
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.souls.run import Run

SET_ASIDE = "Your other campaign is kept under Saved games."


def slot(scenario: Itinerary) -> Path:
    return home.autosave_path(scenario.settings.title, home.mark_of(scenario))


def kept(scenario: Itinerary) -> Ledger | None:
    """How far the kept campaign has got. This compiles nothing. Raises FileError."""
    if not os.path.lexists(path := slot(scenario)):
        return None
    with files.reading(path, "save"):
        return saves.Save.model_validate(files.read_save(path)).ledger


class Keeper:
    """Autosaves one campaign. Any other that was in its slot is first set aside, so that nothing is ever lost."""

    def __init__(self, campaign: Campaign, resumed: Path | None = None) -> None:
        self.campaign, self.path, self._claimed = campaign, slot(campaign.scenario), False
        # An autosave keeps its slot, even if the campaign's file has been edited since it began.
        if resumed and resumed.resolve().parent == self.path.resolve().parent and "-unfinished" in resumed.stem:
            self.path, self._claimed = resumed, True
        self.adopt()

    def adopt(self) -> None:
        """Have a run that is in hand autosaved with the campaign, and not as a game of its own."""
        if isinstance(run := self.campaign.current, Run):
            run.autosave = self.errand

    def errand(self) -> Callable[[], list[str]]:
        """The campaign is read now. The writing is safe on any thread, and answers with any news; it never raises."""
        campaign = saves.frozen(self.campaign)
        if campaign.player != HUMAN:
            return list
        if isinstance(campaign.current, Run):
            return partial(self._write, partial(files.write_save, data=saves.to_data(campaign)))
        return partial(self._write, campaign.save)

    def fresh_path(self) -> Path:
        """For a save that nothing will overwrite."""
        return home.dated(
            home.SAVES, [self.campaign.scenario.settings.title, f"stage {len(self.campaign.cleared) + 1}"]
        )

    def _write(self, save: Callable[[Path], None]) -> list[str]:
        news = []
        try:
            if not self._claimed and os.path.lexists(self.path):
                with files.writing(self.path):
                    self.path.rename(home.dated(home.SAVES, [self.campaign.scenario.settings.title, "set aside"]))
                news.append(SET_ASIDE)
            self._claimed = True
            save(self.path)
        except FileError as error:
            news.append(str(error))
        return news
