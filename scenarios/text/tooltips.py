"""Writes the tooltips that tell players what is on a tile, and what it does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, repeat

from rogueboard.scenarios.text.messages import describe_countdown
from rogueboard.scenarios.view import Ability, BoardInfo, Character, EnemyType, Scene, Telegraph, Terrain, Unit
from rogueboard.systems.board.geometry import tile_name, tile_xy
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article
from rogueboard.systems.mechanics import TITLES, UNIT_MARKS
from rogueboard.systems.spells.effects.owner.energy import ENERGY_TOOLTIP
from rogueboard.systems.spells.effects.owner.respawn import RETURN_TOOLTIP
from rogueboard.systems.spells.effects.places.aura import AURA_TEXT
from rogueboard.systems.spells.effects.places.gap import GAP_TOOLTIP

PIECE_RULES = {
    "pawn": "Steps forward, or twice from where it starts, and takes diagonally. It is promoted on the far rank.",
    "knight": "Leaps two tiles one way and one the other, over anything.",
    "bishop": "Slides along diagonals.",
    "rook": "Slides along ranks and files.",
    "queen": "Slides along ranks, files and diagonals.",
    "king": "Steps one tile in any direction.",
}
_MAX_STRIKERS_TO_NAME = 3


@dataclass(frozen=True, slots=True)
class TooltipEntry:
    """One item of a tooltip. `note` is a figure beside the title, and a `warning` tells of coming harm."""

    title: str
    text: str
    note: str = ""
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Tooltip:
    """A description of a unit or tile, with an entry for each thing that affects it."""

    title: str
    text: str
    entries: tuple[TooltipEntry, ...] = ()

    def __str__(self) -> str:
        """Return the title and the text, then a line for each entry."""
        lines = []
        for entry in self.entries:
            note = f" ({entry.note})" if entry.note else ""
            lines.append(f"  {entry.title}{note}: {entry.text}")
        return "\n".join([f"{self.title}. {self.text}".strip(), *lines])


def tile_tooltip(scene: Scene, cell: tuple[int, int]) -> Tooltip:
    """Return the tooltip for the tile at (file, rank) and any unit on it, with warnings first."""
    name, ground = tile_name(*cell), (*_threat_entries(scene, cell), *_tile_entries(scene, cell))
    terrain = _ground_tooltip(scene, key, name) if (key := scene.stage.terrain_at.get(cell)) else None
    if unit := scene.occupants.get(cell):
        own, under = (
            unit_tooltip(scene, unit),
            [TooltipEntry(terrain.title, terrain.text), *terrain.entries] if terrain else [],
        )
        entries = sorted((*own.entries, *ground, *under), key=lambda entry: not entry.warning)
        return Tooltip(own.title, own.text, tuple(entries))
    if terrain:
        return Tooltip(f"{terrain.title} on {name}", terrain.text, (*ground, *terrain.entries))
    if cell in scene.stage.walls:
        return Tooltip(f"Wall on {name}", "Nothing can stand on it or slide through it, and it blocks a push.")
    return Tooltip(f"Tile {name}", "It is empty.", ground)


def terrain_tooltip(info: BoardInfo, key: str) -> Tooltip:
    """Return the card of a kind of terrain."""
    terrain = info.terrain[key]
    abilities = tuple(ability_entry(ability) for ability in info.abilities_of(f"terrain.{key}"))
    return Tooltip(capitalize_first(terrain.name), describe_type(terrain), abilities)


def _ground_tooltip(scene: Scene, key: str, tile: str) -> Tooltip:
    """Return the card of the terrain on one tile, with that tile's own charges and cooldowns."""
    used = {
        state.ability: (state.charges, state.cooldown) for state in scene.status.tile_abilities if state.tile == tile
    }
    abilities = scene.stage.abilities_of(f"terrain.{key}")
    entries = (ability_entry(ability, *used.get(ability.key, (ability.charges, 0))) for ability in abilities)
    return replace(terrain_tooltip(scene.stage, key), entries=tuple(entries))


def describe_type(kind: EnemyType | Terrain) -> str:
    """Return the description of an enemy type or a terrain, followed by its traits."""
    return " ".join([kind.description, *(f"{trait}." for trait in kind.traits)]).strip()


def describe_in_full(info: BoardInfo, kind: EnemyType | Terrain, owner: str) -> str:
    """Return `describe_type`, followed by the rule of each ability of that owner, such as "enemy.bomber"."""
    return " ".join([describe_type(kind), *(ability_entry(ability).text for ability in info.abilities_of(owner))])


def describe_piece(info: BoardInfo, kind: str) -> str:
    """Return the description of a kind of piece, followed by how it moves."""
    own = info.pieces.get(kind)
    moves = (own and own.moves) or PIECE_RULES.get(kind, "")
    return f"{own.description if own else ''} {moves}".strip()


def unit_tooltip(scene: Scene, unit: Unit) -> Tooltip:
    """Return the tooltip for an enemy, a character or a plain piece."""
    info, states = scene.stage, (*_status_entries(scene, unit), *ability_entries(scene, unit).values())
    if unit.hp is not None:
        kind, title = info.enemies[unit.kind], capitalize_first(info.kind_name(unit.kind))
        return Tooltip(f"{title}, {unit.hp}/{kind.hp} HP", describe_type(kind), states)
    if unit.character:
        character = info.characters[unit.character]
        return replace(character_tooltip(character, info, unit), entries=states)
    text = describe_piece(info, unit.kind)
    if unit.kind == "king" and "pretender" not in unit.marks:
        text += " Its side cannot go on without it."
    return Tooltip(f"{unit.side.title()}'s {unit.kind}" if info.is_chess else f"Your {unit.kind}", text, states)


def character_tooltip(character: Character, info: BoardInfo, unit: Unit | None = None) -> Tooltip:
    """Return a character's card. Given her `unit`, it shows her current kind."""
    facts = [character.moves if not unit or unit.kind == character.piece else f"Now {with_article(unit.kind)}."]
    facts += [f"{tag.title()}." for tag in character.tags]
    if not character.abilities:
        facts.append("She has no abilities.")
    abilities = (ability_entry(info.abilities[key]) for key in character.abilities)
    return Tooltip(character.name, " ".join(facts), tuple(abilities))


def ability_states(scene: Scene, unit: Unit) -> dict[str, tuple[int | None, int]]:
    """Return the charges that are left, or None, and the turns to wait, for each ability that the unit may use."""
    charges, cooldowns = chain(unit.charges, repeat(None)), chain(unit.cooldowns, repeat(0))
    states = zip(scene.abilities_of(unit), zip(charges, cooldowns, strict=False), strict=False)
    return {key: state for key, state in states if unit.side not in scene.stage.abilities[key].barred}


def ability_entries(scene: Scene, unit: Unit) -> dict[str, TooltipEntry]:
    """Return the entry for each of the unit's abilities, by key. A named relic has a tooltip of its own instead."""
    states, cards = ability_states(scene, unit), scene.stage.abilities
    return {key: ability_entry(cards[key], *state) for key, state in states.items() if not cards[key].relic}


def ability_entry(ability: Ability, charges: int | None = None, cooldown: int = 0) -> TooltipEntry:
    """Return the entry for an ability, with its charges and the turns that it must wait, if they are given."""
    return TooltipEntry(ability.title, f"{ability.rule} {ability.price}".rstrip(), describe_state(charges, cooldown))


def describe_state(charges: int | None, cooldown: int) -> str:
    """Return a note of an ability's charges and the turns that it must wait, or an empty string if it has neither."""
    notes = [] if charges is None else [pluralize(max(0, charges), "charge")]
    if cooldown:
        notes.append(f"waits {pluralize(cooldown, 'turn')}")
    return ", ".join(notes)


def has_player_abilities(info: BoardInfo) -> bool:
    """Return whether a player's pieces may have abilities: as characters, by their kind, or from relics."""
    owners = (owner for ability in info.abilities.values() for owner in ability.owners)
    return bool(info.characters) or any(owner.startswith(("piece.", "relics.")) for owner in owners)


def cheat_title(info: BoardInfo, key: str) -> str:
    """Return what players call a cheat, built in or the scenario's own, or any other timer."""
    own = (cheat.title for cheat in info.boss.cheats if cheat.key == key) if info.boss else iter(())
    return TITLES.get(key) or next(own, key)


def telegraph_verb(info: BoardInfo, telegraph: Telegraph) -> str:
    """Return what the enemy will do to whoever is on the marked tiles, such as "strike"."""
    if ability := info.abilities.get(telegraph.ability):
        return f"use {ability.title} on"
    return "push" if telegraph.push else "strike"


def strike_rule(info: BoardInfo | None, tile: str) -> str:
    """Say what a strike does in that game, or in the usual one. `tile` describes a marked tile."""
    saviours = {"an ability": has_player_abilities(info), "a duel": info.duels} if info else {}
    saviour = " or ".join(name for name, in_play in saviours.items() if in_play)
    fate = f"dies, unless {saviour} saves it" if saviour else "dies"
    rule = f"A piece of yours that is on {tile} after your move {fate}."
    return f"{rule} A king who can be mated is spared." if info and info.is_chess and not info.duels else rule


def duel_rule(info: BoardInfo | None) -> tuple[str, str]:
    """Return a heading and a text that say what is fought as a duel in that game, or in the usual one."""
    choice = "Fight it yourself, or leave it to the computer."
    if info and info.champions_only:
        return "A champion must be fought", f"A capture by or of its piece is a duel. {choice} The loser falls."
    if info and not info.is_chess:
        stakes = "Win your attack, and it loses 1 HP. Lose, and your piece dies."
        return "Some enemies fight back", f"A hit on such an enemy is a duel, and so is its lunge. {stakes}"
    return "A capture is a duel", f"{choice} The loser falls, even if it attacked, and the turn is spent."


def _status_entries(scene: Scene, unit: Unit) -> Iterator[TooltipEntry]:
    """Yield an entry for each thing that affects the unit: its telegraph, champion, marks, energy and wounds."""
    area = 2 * scene.stage.boss.blast_radius + 1 if scene.stage.boss else 0
    for order, telegraph in enumerate(scene.telegraphs, 1):
        if telegraph.unit == unit.id:
            tiles = ", ".join(telegraph.tiles) if len(telegraph.tiles) < 5 else f"the tiles around {telegraph.target}"
            title, text = (
                f"About to {telegraph_verb(scene.stage, telegraph).removesuffix(' on')}",
                f"It has marked {tiles}.",
            )
            yield TooltipEntry(title, f"{text} Kill it, or step away.", f"number {order}", warning=True)
    if champion := scene.stage.champions.get(unit.champion or ""):
        text = f"{champion.name} fights every duel in its place, and begins each at full health."
        yield TooltipEntry("Champion", text)
    for name in unit.marks:
        if mark := UNIT_MARKS.get(name):
            left = pluralize(unit.held, "turn") if mark.is_hold else str(unit.armour) if name == "armour" else ""
            yield TooltipEntry(name.title(), mark.text.format(area=area), left)
    if unit.energy:
        yield TooltipEntry("Energy", ENERGY_TOOLTIP, f"{unit.energy[0]} of {unit.energy[1]}")
    if unit.wounds:
        yield TooltipEntry(
            "Wounded", "It begins its next duel with the health that it has left.", f"{1 - unit.wounds:.0%}"
        )


def _threat_entries(scene: Scene, cell: tuple[int, int]) -> Iterator[TooltipEntry]:
    """Yield an entry for each strike, check, slam, mark or ban that concerns the tile."""
    status, name = scene.status, tile_name(*cell)
    if status.outcome:
        return
    by_verb: dict[str, list[Unit]] = {}
    for telegraph in scene.telegraphs:
        if name in telegraph.tiles:
            by_verb.setdefault(telegraph_verb(scene.stage, telegraph), []).append(scene.units[telegraph.unit])
    for verb, strikers in by_verb.items():
        who = " and ".join(f"{scene.name_of(enemy)} on {enemy.tile}" for enemy in strikers[:_MAX_STRIKERS_TO_NAME])
        if len(strikers) > _MAX_STRIKERS_TO_NAME:
            who += f" and {len(strikers) - _MAX_STRIKERS_TO_NAME} more"
        but = " but your king" if scene.stage.is_chess and "white" not in status.unbound else ""
        yield TooltipEntry(
            "Marked", f"After your move, {who} will {verb} any piece of yours{but} on {name}.", warning=True
        )
    if name == status.check:
        yield TooltipEntry("In check", "It is under attack.", warning=True)
    if name == status.jumping:
        yield TooltipEntry("Must jump", "This horse moves next.")
    for (x, top), (_, end) in ((tile_xy(first), tile_xy(last)) for first, last in status.slams):
        if cell[0] == x and end <= cell[1] < top:
            due = next((describe_countdown(due) for due in status.countdowns if due.cheat == "slam"), "")
            text = f"The rook on {tile_name(x, top)} will crush White's piece on {name}, if the file is still open."
            yield TooltipEntry("Under a rook", text, due, warning=True)
    for (x, top), (_, end) in ((tile_xy(first), tile_xy(last)) for first, last in status.possible_slams):
        if cell[0] == x and end <= cell[1] <= top:
            text = f"The moves before the slam could open this file to a rook, who would crush White's piece on {name}."
            yield TooltipEntry("May open to a rook", text, "next turn", warning=True)
    for mark in status.marked:
        if name in mark.tiles:
            yield TooltipEntry(mark.title, mark.text, warning=mark.is_danger)
    if status.banned and name in status.banned:
        yield TooltipEntry(
            "Not again", "The move from {} to {} was undone, and is barred for now.".format(*status.banned)
        )


def _tile_entries(scene: Scene, cell: tuple[int, int]) -> Iterator[TooltipEntry]:
    """Yield an entry for each zone, marker, gap, aura or returning character on the tile."""
    status, name = scene.status, tile_name(*cell)
    for zone, x, y, width, height in scene.stage.zones:
        if x <= cell[0] < x + width and y <= cell[1] < y + height:
            yield TooltipEntry(capitalize_first(zone), f"A special rule applies here. {scene.stage.goal}")
    for spot in status.markers:
        if spot.tile == name:
            yield TooltipEntry(
                f"{spot.side.title()}'s marker", "Four that make a rectangle let their owner cast inside it."
            )
    for spot in status.gaps:
        if spot.tile == name:
            yield TooltipEntry(f"{spot.side.title()}'s gap", GAP_TOOLTIP)
    for spot in status.auras:
        corners = zip(tile_xy(spot.tile), tile_xy(spot.corner or spot.tile), cell, strict=True)
        if all(min(a, b) <= here <= max(a, b) for a, b, here in corners):
            text = f"For its side's characters who stand in it, it {AURA_TEXT}."
            yield TooltipEntry(f"{spot.side.title()}'s aura", text)
    for spot in status.returning:
        if spot.tile == name and (character := scene.stage.characters.get(spot.character or "")):
            yield TooltipEntry(f"{character.name} will return", RETURN_TOOLTIP)
