"""Lists everything in a scenario that owns abilities, and works out which of those can come into a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from rogueboard.systems.board.components import SIDES
from rogueboard.systems.enemies.settings import EnemySettings
from rogueboard.systems.spells.install import characters_in_play
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS, AbilitySettings, EffectTable, SpellSettings
from rogueboard.systems.terrain.settings import TerrainSettings, TerrainTable


class AllSettings(SpellSettings, EnemySettings, TerrainSettings):
    """The keys of every kind of owner. It is only a type: a scenario's settings have the keys of every rule set."""


@dataclass(frozen=True)
class Owner:
    """One owner of abilities. `role` is one of `effect.OWNERS`, and `key` is the setting that names its abilities.

    The abilities may not have been checked yet, so some may not exist.
    """

    role: str
    name: str
    key: str
    abilities: tuple[str, ...]
    in_play: bool = True

    @property
    def table(self) -> str:
        """What a scenario calls it, such as "enemy.bomber" or "relics.white"."""
        return self.key if self.key.startswith("relics.") else self.key.rpartition(".")[0]


def list_owners(settings: AllSettings) -> list[Owner]:
    """Return each owner that names an ability. An enemy type is in play if it is spawned, or can be summoned."""
    owners = [owner for owner in _named_owners(settings) if owner.abilities]
    while True:
        summoned = summoned_enemies(settings, owners)
        late = [owner for owner in owners if owner.role == "enemy" and not owner.in_play and owner.name in summoned]
        if not late:
            return owners
        owners = [replace(owner, in_play=True) if owner in late else owner for owner in owners]


def abilities_in_play(settings: AllSettings, owners: list[Owner], *roles: str) -> list[str]:
    """Return the keys of the abilities that an owner in play has: one of those roles, if any are given."""
    chosen = [owner for owner in owners if owner.in_play and (owner.role in roles or not roles)]
    owned = {key for owner in chosen for key in owner.abilities}
    return [key for key in settings.ability if key in owned]


def acts_as_relic(settings: AllSettings, owner: Owner, key: str) -> bool:
    """Return whether the owner has the ability for a whole side. A cheat that answers the player is Black's relic."""
    if key not in owner.abilities or key not in settings.ability:
        return False
    return owner.role == "relic" or (owner.role == "cheat" and settings.ability[key].trigger in ANSWERING_TRIGGERS)


def relic_sides(settings: AllSettings, owners: list[Owner], key: str) -> list[str]:
    """Return the sides whose pieces share the ability."""
    holders = [owner for owner in owners if owner.in_play and acts_as_relic(settings, owner, key)]
    return [side for side in SIDES if side in {owner.name if owner.role == "relic" else "black" for owner in holders}]


def effects_in_play(settings: AllSettings, owners: list[Owner]) -> list[EffectTable]:
    """Return the effects of the abilities that are in play."""
    return [table for key in abilities_in_play(settings, owners) for table in settings.ability[key].effects]


def enemy_names(settings: AllSettings) -> dict[str, str]:
    """Return the name of each enemy type, by the form in which a filter or an effect holds it."""
    return {name.lower(): name for name in ("grunt", *settings.enemy)}


def summoned_enemies(settings: AllSettings, owners: list[Owner]) -> dict[str, int]:
    """Return the enemy types that the owners in play can summon, each with the highest `limit` that one is given."""
    names, limits = enemy_names(settings), dict[str, int]()
    for table in effects_in_play(settings, owners):
        if name := names.get((table.enemy or "").lower()):
            limits[name] = max(limits.get(name, 0), table.limit or 0)
    return limits


def names_enemies(settings: AllSettings) -> bool:
    """Return whether any ability names an enemy type, so that the settings need their [enemy.NAME] tables."""
    summoned = [table.enemy for ability in settings.ability.values() for table in ability.effects if table.enemy]
    return bool(summoned or enemy_names(settings).keys() & set(settings.filter_labels()))


def _named_owners(settings: AllSettings) -> Iterator[Owner]:
    """Yield everything that could own an ability. Only the enemy types that are spawned are in play."""
    if settings.has_characters():
        drawn = characters_in_play(settings)
        for name, character in settings.character.items():
            yield Owner("character", name, f"character.{name}.abilities", _keys(character.abilities), name in drawn)
    for name, piece in settings.piece.items():
        yield Owner("piece", name, f"piece.{name}.abilities", _keys(piece.abilities))
    for name, relic in (settings.relic or {}).items():  # So that its abilities are checked, whoever holds it
        yield Owner("relic", name, f"relic.{name}.abilities", _keys(relic.abilities), in_play=False)
    for side, _ in settings.relics or ():
        yield Owner("relic", side, f"relics.{side}", _keys(settings.relic_abilities(side)))
    spawned = _spawned(settings)
    for name, enemy in settings.enemy.items():
        yield Owner("enemy", name, f"enemy.{name}.abilities", _keys(enemy.abilities), name.casefold() in spawned)
    for name, terrain in settings.terrain.items():
        yield Owner("terrain", name, f"terrain.{name}.abilities", _keys(terrain.abilities), _lies(terrain, settings))
    for name, cheat in settings.own_cheats().items():
        yield Owner("cheat", name, f"cheats.{name}.ability", (cheat.ability,), cheat.enabled)


def _keys(abilities: list[str] | None) -> tuple[str, ...]:
    """Return the keys without repeats."""
    return tuple(dict.fromkeys(abilities or ()))


def _spawned(settings: AllSettings) -> set[str]:
    """Return the enemy types that [[spawn]] tables, `enemies.enabled` or mods bring, in small letters."""
    enabled = settings.enemies.enabled if settings.enemies else None
    if enabled is False:
        return set()
    names = ["grunt"] if enabled and not settings.spawn else [table.enemy for table in settings.spawn if table.count]
    return {name.strip().casefold() for name in (*names, *settings.mods_enemies())}


def _lies(terrain: TerrainTable, settings: AllSettings) -> bool:
    """Return whether the terrain has a zone, or is drawn in the layout."""
    return bool(terrain.zone or (terrain.symbol and terrain.symbol in (settings.board.layout or "")))


class OwnerSettings(AbilitySettings):
    """The keys of the ability language, with what other rule sets ask of it."""

    def summons_enemies(self) -> bool:
        """Return whether an owner in play can summon an enemy."""
        settings = cast(AllSettings, self)
        return bool(summoned_enemies(settings, list_owners(settings)))
