"""Works out from its settings whom a terrain's abilities kill."""

from collections.abc import Iterator

from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.owners.listing import AllSettings
from rogueboard.systems.spells.settings import AbilityTable
from rogueboard.systems.spells.tables import offsets_of


def is_hazard(settings: AllSettings, terrain: str) -> bool:
    """Return whether the terrain wounds or removes every unit that enters it, every time, but for those it spares."""
    abilities = [a for a in _on_entry(settings, terrain) if a.side == "any" and not (a.only or a.by)]
    return _hurts([a for a in abilities if _never_fails(a) or not _removes(a)], armour=0, is_king=False)


def must_kill(settings: AllSettings, terrain: str, piece: str) -> bool:
    """Return whether White's piece of that kind dies on the terrain, even with luck and the armour it starts with."""
    abilities = [a for a in _on_piece(settings, terrain, piece) if _never_fails(a) or not _removes(a)]
    own = settings.piece[piece].abilities if piece in settings.piece else None
    keys = [*(own or ()), *settings.relic_abilities("white")]
    passive = [a for key in keys if (a := settings.ability[key]).trigger == "always" and "white" not in a.barred]
    armour = [table.amount or 0 for ability in passive for table in ability.effects if table.do == "armour"]
    return _hurts(abilities, max(armour, default=0), piece == "king")


def may_kill(settings: AllSettings, terrain: str, piece: str) -> bool:
    """Return whether White's piece of that kind could ever die by entering the terrain."""
    return _hurts(
        [a for a in _on_piece(settings, terrain, piece) if _never_fails(a) or _removes(a)], 0, piece == "king"
    )


def _on_entry(settings: AllSettings, terrain: str) -> Iterator[AbilityTable]:
    """Yield the terrain's abilities that can act on a unit as it enters, in the order in which they fire."""
    for key in settings.terrain[terrain].abilities or ():
        ability = settings.ability[key]
        covers_tile = ability.shape == "board" or (0, 0) in offsets_of(ability.shape, ability.range)
        can_fire = ability.chance > 0 and ability.charges != 0 and "white" not in ability.barred
        if ability.trigger == "entered" and covers_tile and not ability.pick and can_fire:
            yield ability


def _on_piece(settings: AllSettings, terrain: str, piece: str) -> Iterator[AbilityTable]:
    """Yield those of `_on_entry` whose filters accept White's piece of that kind."""
    for ability in _on_entry(settings, terrain):
        is_named = piece in (ability.only or [piece]) and piece in (ability.by or [piece])
        if ability.side != "enemy" and is_named and piece not in ability.spares:
            yield ability


def _never_fails(ability: AbilityTable) -> bool:
    """Return whether the ability fires each time that it is set off."""
    may_wait = ability.cooldown or ability.after or ability.conditions()
    return ability.charges == "none" and not may_wait and ability.chance == 100


def _removes(ability: AbilityTable) -> bool:
    """Return whether one of the ability's effects wounds or removes a unit."""
    return any(EFFECTS[table.do].removes for table in ability.effects)


def _hurts(abilities: list[AbilityTable], armour: int, is_king: bool) -> bool:
    """Return whether a hit gets through to a unit with that armour, if all the abilities fire in order."""
    for table in (table for ability in abilities for table in ability.effects):
        effect = EFFECTS[table.do]
        if table.do == "shield":
            return False
        if table.do == "armour":
            armour = max(armour, table.amount or 0)
        elif effect.removes and not (is_king and effect.spares_royals):
            armour -= table.amount or 1
            if armour < 0:
                return True
    return False
