"""What a step of a board game leaves on the viewer's board: deaths, blasts, spells and trails."""

from collections.abc import Iterator, Sequence

from rogueboard.renderers.assets import look_sprite
from rogueboard.scenarios.view import BoardInfo, Event
from rogueboard.systems.board.geometry import tile_name, tile_xy
from rogueboard.systems.mechanics import SENTENCES

_LOOKS = {"hit": "slash", "strike": "slash", "block": "barrier", "stop": "clock"}
_LOOKS |= {"heal": "heal", "armour": "armour", "deflect": "armour"}
_TRAILS = "knockback", "slide", "push", "swap", "warp", "teleport", "slam", "conversion"


def effects(events: Sequence[Event], stage: BoardInfo) -> list[tuple[str, str]]:
    """Return each tile that a blow, a blast or an ability touched, with the name of a picture for it."""
    return list(dict.fromkeys(mark for event in events for mark in _effects_of(event, stage)))


def _effects_of(event: Event, stage: BoardInfo) -> Iterator[tuple[str, str]]:
    """Yield the visual effects that an event leaves on tiles."""
    tiles: Sequence[str | None]
    if event.kind == "ability":
        look, tiles = (
            look_sprite(stage.abilities[event.ability or ""].look, "star"),
            (event.source, event.target, *event.tiles),
        )
    elif event.kind == "blast":
        look, tiles = "blast", _around(event.target or "", stage.boss.blast_radius if stage.boss else 0, stage)
    elif event.kind in _LOOKS:
        look, tiles = _LOOKS[event.kind], event.tiles or (event.target,)
    elif event.kind in SENTENCES and event.kind not in _TRAILS and event.cause != "spell":
        # A mechanic's event with no look of its own. A spell's has the look of its ability.
        look, tiles = "spark", event.tiles or (event.target or event.source,)
    else:
        return
    yield from ((tile, look) for tile in tiles if tile)


def _around(centre: str, radius: int, stage: BoardInfo) -> list[str]:
    """Return the names of the tiles within `radius` king steps of the centre."""
    x, y = tile_xy(centre)
    files = range(max(0, x - radius), min(stage.width, x + radius + 1))
    ranks = range(max(0, y - radius), min(stage.height, y + radius + 1))
    return [tile_name(file, rank) for rank in ranks for file in files]


def trails(events: Sequence[Event]) -> list[tuple[str, str]]:
    """Return the first and last tile of each unit that was moved by something other than its own step."""
    return [(e.source, e.target) for e in events if e.kind in _TRAILS and e.source and e.target]


def deaths(events: Sequence[Event]) -> list[Event]:
    """Return the events in which a unit fell. Its tile is the `source`."""
    return [event for event in events if event.kind in ("capture", "death") and event.source]
