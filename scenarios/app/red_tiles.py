"""Finds the moves that leave a king on a red tile or kill it outright, which the window and the terminal warn of."""

from collections.abc import Sequence

from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.view import Event, Scene, Unit

_MAX_UNITS_TO_PREVIEW = 2000
_SHIFTS = ("move", "castle", "slide", "knockback", "push", "warp", "swap")  # Events that put a unit on their target


def king_warning(game: Game, action: Action) -> str:
    """Return the sentence that warns of what the legal action does to the mover's king, or "" if there is no need."""
    if leaves_king_on_red(game, action):
        return "That leaves your king on a red tile."
    return "That kills your own king." if _kills_king(game, action) else ""


def _kills_king(game: Game, action: Action) -> bool:
    """Return whether the action itself loses the game, as a king's step into a pit does."""
    if action.resigns or action.ends_duel:
        return False
    if _is_quiet_on_huge_board(game, action) and not game.scene().stage.terrain:
        return False
    try:
        events = game.preview(action)
    except ScenarioError:
        return False
    fallen = {event.side for event in events if (event.kind, event.name) == ("capture", "king")}
    return game.to_move in fallen and any(event.kind == "end" for event in events)


def leaves_king_on_red(game: Game, action: Action) -> bool:
    """Return whether the legal action ends the turn with the mover's king on a tile that will still be struck."""
    scene = game.scene()
    if not scene.telegraphs or scene.status.question or action.resigns or action.ends_duel:
        return False
    if _is_quiet_on_huge_board(game, action):
        kings = [unit.tile for unit in _kings(game)]
        return any((action.target if tile == action.source else tile) in scene.highlighted for tile in kings)
    try:
        events = game.preview(action)
        if any(event.kind == "end" for event in events):
            return False
        is_on_red = any(is_struck(scene, _tile_after(king, events), events) for king in _kings(game))
        return is_on_red and (not action.spell or _ends_turn(game, action))
    except ScenarioError:  # Abilities that set each other off without end. The player is told if it is played.
        return False


def is_struck(scene: Scene, tile: str, events: Sequence[Event]) -> bool:
    """Return whether a strike is aimed at the tile that the events do not call off."""
    if tile not in scene.highlighted:
        return False
    cancelled = {event.unit for event in events if event.kind == "cancel"}
    return any(tile in telegraph.tiles and telegraph.unit not in cancelled for telegraph in scene.telegraphs)


def _kings(game: Game) -> list[Unit]:
    """Return the kings of the side to move."""
    side = game.to_move
    return [unit for unit in game.scene().units.values() if unit.kind == "king" and unit.side == side]


def _is_quiet_on_huge_board(game: Game, action: Action) -> bool:
    """Return whether the action is a move to an empty tile, on a board where a preview of each move would be slow."""
    is_huge = game.scenario.builder.units > _MAX_UNITS_TO_PREVIEW
    return is_huge and not action.spell and bool(action.target) and game.at(action.target or "") is None


def _tile_after(unit: Unit, events: Sequence[Event]) -> str:
    """Return the tile on which the events leave the unit."""
    tile = unit.tile
    for event in events:
        if event.kind in _SHIFTS and event.unit == unit.id:
            tile = event.target or tile
        elif event.kind == "swap" and event.other == unit.id:
            tile = event.source or tile
    return tile


def _ends_turn(game: Game, cast: Action) -> bool:
    """Return whether the spell uses up the turn. Some leave their side a move."""
    ahead = game.copy()
    ahead.step(cast)
    return bool(ahead.turn != game.turn or ahead.outcome or ahead.scene().status.question)
