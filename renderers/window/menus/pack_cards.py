"""The menu's cards for the player's packs, each with the pack's own title and picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from rogueboard.renderers import assets
from rogueboard.renderers.window.campaign.map_art import map_sprite
from rogueboard.renderers.window.campaign.stage_preview import starting_units
from rogueboard.renderers.window.menus.catalogue import MORE, ScenarioCard
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import packs, save_list
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.config.resolve import ScenarioSource, find_file
from rogueboard.scenarios.errors import RogueboardError

_MAX_PREVIEW_SIDE = 24  # A larger board is shown by one of its enemies.


def pack_cards() -> list[ScenarioCard]:
    """Return a card for each of the player's packs, newest first. It is slow, and safe on any thread."""
    return [_card(path, added) for path, added in packs.in_menu()]


@lru_cache(256)
def _card(path: Path, added: float) -> ScenarioCard:
    """Return a pack's card. The time when it was added tells two versions of one pack apart."""
    try:
        file = find_file(path)
        scenario = modes.build_scenario(ScenarioSource.of(file), interpreted=True)
        cover = assets.own_sprite(packs.cover_look(file))
    except RogueboardError as error:  # Choosing it gives the whole message.
        words = str(error).removeprefix(f"{path}: ")
        return ScenarioCard(str(path), MORE, "has an error", path.stem, words, "warning", is_pack=True)
    settings, label = scenario.settings, save_list.format_time(added)
    card = ScenarioCard(str(path), MORE, label, settings.title, settings.description, mode=scenario.mode, is_pack=True)
    return replace(card, portrait=cover) if cover else _PICTURES[scenario.mode](card, scenario)


def _with_board(card: ScenarioCard, scenario: BoardScenario) -> ScenarioCard:
    """Return the card with the scenario's boss, or else with its board as a game begins."""
    stage = scenario.stage
    if stage.boss:
        return replace(card, portrait=assets.boss_sprite(stage.boss))
    if max(stage.width, stage.height) <= _MAX_PREVIEW_SIDE:
        return replace(card, board=(stage, starting_units(scenario, 1, 0)))
    enemies = (assets.enemy_sprite(name, kind.look)[0] for name, kind in stage.enemies.items())
    return replace(card, portrait=next(enemies, "black-king"))


def _with_fighter(card: ScenarioCard, scenario: DuelScenario) -> ScenarioCard:
    """Return the card with the scenario's Souls boss, or else with the picture of a run or of a duel."""
    if not (souls := scenario.resolved.get("souls")):
        return replace(card, portrait="black-queen")
    if souls["run"]:
        return replace(card, portrait="souls-lorekeeper")
    return replace(card, boss=scenario.resolved["arena_boss"][souls["boss"]]["look"])


def _with_map(card: ScenarioCard, scenario: CampaignScenario) -> ScenarioCard:
    """Return the card with the map of the campaign's first world."""
    return replace(card, portrait=map_sprite(scenario, scenario.settings.campaign.worlds[0]))


_PICTURES: dict[str, Callable[[ScenarioCard, Any], ScenarioCard]] = {
    modes.BOARD.name: _with_board,
    modes.DUEL.name: _with_fighter,
    modes.RUN.name: _with_fighter,
    modes.CAMPAIGN.name: _with_map,
}
