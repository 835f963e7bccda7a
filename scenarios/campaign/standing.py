"""How far a saved campaign has got, in words for a list of saves. Nothing here makes a stage."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from rogueboard.scenarios import files, home
from rogueboard.scenarios.campaign.saves import Save
from rogueboard.scenarios.campaign.settings import CAMPAIGN_KEYS, CampaignSettings
from rogueboard.scenarios.errors import FileError

_UNFINISHED = ", unfinished"
_MOST_TO_READ = 1_000_000  # Bytes. A caption is wanted while a frame is drawn.


def facts(data: dict[str, Any]) -> list[str]:
    """Its stage and difficulty, or nothing for another kind of save. Call it within `files.reading`."""
    if "ledger" not in data:
        return []
    save = Save.model_validate(data)
    settings = CampaignSettings.model_validate({key: save.settings[key] for key in CAMPAIGN_KEYS})
    ledger, route = save.ledger, [key for name in settings.campaign.worlds for key in settings.world[name].stages]
    ahead = ledger.stage or next((key for key in route if key not in ledger.cleared), None)
    where = f"Stage {route.index(ahead) + 1} of {len(route)}: {settings.stage[ahead].title}" if ahead else "Won"
    difficulty = ledger.begun_on if ledger.stage else ledger.difficulty
    return [where, settings.difficulty[difficulty].title or difficulty]


@lru_cache(maxsize=256)
def caption(path: Path, written: float) -> str:
    """As `home.caption`, but a campaign stays in its slot once it is won, so there the name cannot be trusted."""
    words = home.caption(path)
    with suppress(FileError, OSError), files.reading(path, "save"):
        if words.endswith(_UNFINISHED) and path.stat().st_size <= _MOST_TO_READ:
            data = files.read_save(path)
            outcome = Save.model_validate(data).ledger.outcome if "ledger" in data else None
            if outcome and outcome.winner == "white":
                return f"{words.removesuffix(_UNFINISHED)}, won"
    return words
