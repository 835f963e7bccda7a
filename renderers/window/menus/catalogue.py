"""The scenarios that the menu offers, sorted into families, which the menu calls games."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from rogueboard.renderers import assets
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import save_list, spoilers, user_data
from rogueboard.scenarios.app.rogue.autosave import ROGUE
from rogueboard.scenarios.config.resolve import ScenarioSource, all_scenario_names, built_in_names
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.view import BoardInfo, Unit

CAMPAIGN, EVERYTHING = "campaign", "mix/everything"
LEVELS, BOSSES, GENSOU, BLOODY, SOULS, MORE = "Levels", "Bosses and chess", "Gensou", "Bloody", "Souls", "More"
VARIANTS = "Variants"

_LIBRARY = frozenset(built_in_names())
_GAMES = {"enemies": LEVELS, "bosses": BOSSES, "chess": BOSSES, "gensou": GENSOU, "bloody": BLOODY, "souls": SOULS}
_GAMES |= {"goals": LEVELS, "variants": VARIANTS}
_PORTRAITS = {
    "chess": "black-knight",
    "gensou/standard": "face-reimu",
    "gensou/chaos": "face-flandre",
    "gensou/summoning": "face-patchouli",
    "gensou/four-player": "face-remilia",
    "variants/chess960": "icon-dice",
    "variants/king-of-the-hill": "king",
    "variants/three-check": "red-king",
    "variants/atomic": "bomber",
    "variants/crazyhouse": "blue-knight",
    "variants/capablanca": "chancellor",
    "variants/spell": "snowflake",
    "bloody/board": "black-king",
    "bloody/duel": "black-queen",
    "bloody/training": "pawn",
    "souls/run": "souls-lorekeeper",
}
_LABELS = {"chess": "no cheats", "bloody/board": "board", "souls/run": "the run", "bloody/training": "practice"}
_KINDS = {BOSSES: "boss", GENSOU: "spells", BLOODY: "arena", SOULS: "practice", VARIANTS: "variant"}


@dataclass(frozen=True)
class ScenarioCard:
    """What the menu shows of one scenario."""

    name: str
    game: str
    label: str
    title: str
    description: str
    portrait: str = ""
    enemies: tuple[tuple[str, int, list[int]], ...] = ()  # A picture, its hue and its size
    mode: str | None = None  # None if the file has an error
    is_pack: bool = False
    boss: str = ""  # The look of a Souls boss that is drawn in place of a portrait
    board: tuple[BoardInfo, list[Unit]] | None = None  # Shown in place of a portrait

    @classmethod
    def of(cls, name: str, own: bool = False) -> "ScenarioCard":
        """Make the card from the scenario's file, without building it, which would be slow.

        `own` marks a player's file.
        """
        folder = name.partition("/")[0]
        game = _game_of(name)
        label = (
            "yours" if own else _LABELS.get(name) or _KINDS.get(game) or ("all rules" if name == EVERYTHING else "mod")
        )
        try:
            source = ScenarioSource.read(name)
        except RogueboardError as error:  # Choosing it gives the whole message.
            title = name.replace("\\", "/").rpartition("/")[2]
            return cls(name, game, "has an error", title, str(error).removeprefix(f"{name}: "), "warning")
        values, mode = source.values, modes.mode_of_source(source).name
        title_and_text = str(values.get("title", name)), str(values.get("description", ""))
        if game == LEVELS:
            number = name.removeprefix("enemies/level-")
            label = f"level {number}" if number.isdigit() else "goal" if folder == "goals" else "challenge"
            return cls(name, game, label, *title_and_text, enemies=_enemy_sprites(values), mode=mode)
        portrait = _PORTRAITS.get(name, "" if game == SOULS else "emblem")
        if game == BOSSES and "boss" in values:
            portrait = f"boss-{values['boss']['portrait']}"
        return cls(name, game, label, *title_and_text, portrait, mode=mode)


def _game_of(name: str) -> str:
    """Return the family that a scenario is listed under."""
    return _GAMES.get(name.partition("/")[0], MORE) if name in _LIBRARY else MORE


def _enemy_sprites(values: dict[str, Any]) -> tuple[tuple[str, int, list[int]], ...]:
    """Return the picture, hue and size of up to four of a level's enemies."""
    kinds = [table["enemy"] for table in values["spawn"] for _ in range(min(4, table.get("count", 1)))]
    shown = list(dict.fromkeys(kinds)) if len(set(kinds)) > 1 else kinds
    types = [(kind, values["enemy"][kind]) for kind in shown[:4]]
    return tuple((*assets.enemy_sprite(kind, t.get("look", kind)), t.get("size", [1, 1])) for kind, t in types)


@cache
def _built_in_card(name: str) -> ScenarioCard:
    """Return a built-in scenario's card, which never changes."""
    return ScenarioCard.of(name)


def prepare_cards() -> None:
    """Make the built-in scenarios' cards ahead, so that no menu waits for them. It is safe on any thread."""
    save_list.prepare()
    for name in built_in_names():
        _built_in_card(name)


def scenario_cards(game: str | None = None) -> list[ScenarioCard]:
    """Return the cards of one family, or of all. The campaign and the run are left out, as they have their own."""
    listed = all_scenario_names() if game in (None, MORE) else built_in_names()
    names = [name for name in listed if name not in (CAMPAIGN, ROGUE)]
    hidden = spoilers.unmet_scenarios() if game in (None, SOULS) else set()
    names = [name for name in names if game in (None, _game_of(name)) and name not in hidden]
    found = [_built_in_card(name) if name in _LIBRARY else ScenarioCard.of(name) for name in names]
    if game in (None, MORE):
        found += [ScenarioCard.of(str(path), own=True) for path, _ in user_data.list_files(user_data.SCENARIOS, "toml")]
    return [card for card in found if not (game and card.name == EVERYTHING)]
