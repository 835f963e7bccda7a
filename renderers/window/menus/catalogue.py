"""The scenarios that the menu offers, sorted into games."""

from dataclasses import dataclass
from typing import Any

from rogueboard.renderers import assets
from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.campaign.scenario import is_campaign
from rogueboard.scenarios.config.resolve import ScenarioSource, all_scenario_names, built_in_names
from rogueboard.scenarios.errors import RogueboardError

CAMPAIGN, EVERYTHING = "campaign", "mix/everything"
LEVELS, BOSSES, GENSOU, BLOODY, SOULS, MORE = "Levels", "Bosses and chess", "Gensou", "Bloody", "Souls", "More"

_LIBRARY = frozenset(built_in_names())
_GAMES = {"enemies": LEVELS, "bosses": BOSSES, "chess": BOSSES, "gensou": GENSOU, "bloody": BLOODY, "souls": SOULS}
_PORTRAITS = {
    "chess": "black-knight",
    "gensou/standard": "emblem-reimu",
    "gensou/chaos": "emblem-flandre",
    "gensou/summoning": "emblem-patchouli",
    "gensou/four-player": "emblem-remilia",
    "bloody/board": "black-king",
    "bloody/duel": "black-queen",
    "bloody/training": "pawn",
    "souls/run": "souls-lorekeeper",
}
_LABELS = {"chess": "no cheats", "bloody/board": "board", "souls/run": "the run", "bloody/training": "practice"}
_KINDS = {BOSSES: "boss", GENSOU: "spells", BLOODY: "arena", SOULS: "practice"}


@dataclass(frozen=True)
class ScenarioCard:
    name: str
    game: str
    label: str
    title: str
    description: str
    portrait: str = ""
    foes: tuple[tuple[str, int, list[int]], ...] = ()  # A picture, its hue and its size
    on_board: bool = False

    @classmethod
    def of(cls, name: str, own: bool = False) -> "ScenarioCard":
        """From the file alone, since building every scenario would hold the menu up. `own` is a player's file."""
        folder = name.partition("/")[0]
        game = _game_of(name)
        label = "yours" if own else _LABELS.get(name) or _KINDS.get(game) or folder
        try:
            source = ScenarioSource.read(name)
        except RogueboardError as error:  # Choosing it gives the whole message.
            title = name.replace("\\", "/").rpartition("/")[2]
            return cls(name, game, "has an error", title, str(error).removeprefix(f"{name}: "), "warning")
        values = source.values
        words = str(values.get("title", name)), str(values.get("description", ""))
        if game == LEVELS:
            label = name.rpartition("/")[2].replace("-", " ")
            return cls(name, game, label, *words, foes=_enemy_sprites(values), on_board=True)
        portrait = _PORTRAITS.get(name, "" if game == SOULS else "emblem")
        if game == BOSSES and "boss" in values:
            portrait = f"boss-{values['boss']['portrait']}"
        return cls(name, game, label, *words, portrait, on_board=not (source.is_duel or is_campaign(source)))


def _game_of(name: str) -> str:
    return _GAMES.get(name.partition("/")[0], MORE) if name in _LIBRARY else MORE


def _enemy_sprites(values: dict[str, Any]) -> tuple[tuple[str, int, list[int]], ...]:
    kinds = [table["enemy"] for table in values["spawn"] for _ in range(min(4, table.get("count", 1)))]
    shown = list(dict.fromkeys(kinds)) if len(set(kinds)) > 1 else kinds
    types = [(kind, values["enemy"][kind]) for kind in shown[:4]]
    return tuple((*assets.enemy_sprite(kind, t.get("look", kind)), t.get("size", [1, 1])) for kind, t in types)


def scenario_cards(game: str | None = None) -> list[ScenarioCard]:
    """Of one game, or of all. The campaign has a place of its own."""
    names = [name for name in (all_scenario_names() if game in (None, MORE) else built_in_names()) if name != CAMPAIGN]
    found = [ScenarioCard.of(name) for name in names if game in (None, _game_of(name))]
    if game in (None, MORE):
        found += [ScenarioCard.of(str(path), own=True) for path, _ in user_data.list_files(user_data.SCENARIOS, "toml")]
    return [card for card in found if not (game and card.name == EVERYTHING)]
