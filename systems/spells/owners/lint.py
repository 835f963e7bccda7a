"""Finds the abilities whose filters accept no unit that a scenario can have."""

from collections import Counter
from collections.abc import Iterator

from rogueboard.systems.board.components import PIECES
from rogueboard.systems.spells.components import MAX_COUNT, ON_PIECE
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.owners.listing import AllSettings, Owner, enemy_names, list_owners, summoned_enemies
from rogueboard.systems.spells.settings import AbilityTable
from rogueboard.systems.spells.validate import is_on_owner


def target_warnings(settings: AllSettings) -> Iterator[str]:
    """Yield a warning for each ability that none of its owners can ever find a unit for, or have set off."""
    owners = [owner for owner in list_owners(settings) if owner.in_play and owner.role != "character"]
    enemies = _count_enemies(settings)
    for key, ability in settings.ability.items():
        if not (holders := [owner for owner in owners if key in owner.abilities]):
            continue
        if ability.by and all(enemies.get(label) == 0 for label in ability.by):
            yield f"ability.{key}.by: no such enemy ever comes onto the board, so nothing can set it off"
        if any(EFFECTS[table.do].on == ON_PIECE for table in ability.effects):
            problems = [_why_no_target(settings, ability, owner, enemies) for owner in holders]
            if all(problems):
                yield f"ability.{key}.{'only' if ability.only else 'side'}: it can never have a target; {problems[0]}"


def _count_enemies(settings: AllSettings) -> Counter[str]:
    """Return the most enemies of each type that can come, by its name in small letters."""
    counts = Counter(dict.fromkeys(enemy_names(settings), 0))
    for table in settings.spawn:
        counts[table.enemy.lower()] += table.count
    unlimited = [*summoned_enemies(settings, list_owners(settings)), *settings.mods_enemies()]
    if not settings.spawn and settings.enemies and settings.enemies.enabled:
        unlimited.append("grunt")
    counts.update(dict.fromkeys((name.lower() for name in unlimited), MAX_COUNT))
    return counts


def _why_no_target(settings: AllSettings, ability: AbilityTable, owner: Owner, enemies: Counter[str]) -> str:
    """Return why no unit passes the ability's filter for that owner, or an empty string if one may."""
    if is_on_owner(ability) and owner.role != "terrain":
        return ""  # `ability_warnings` covers this.
    pieces, is_blacks = {*PIECES, *settings.piece}, owner.role in ("enemy", "cheat")
    if ability.only and all(enemies.get(label) == 0 for label in ability.only):
        return "no such enemy ever comes onto the board"
    is_whites = owner.role == "terrain" or (owner.role, owner.name) == ("relic", "white")
    covers_only_pieces = ability.side == "enemy" if is_blacks else ability.side == "own" and is_whites
    if covers_only_pieces and ability.only and enemies.keys() >= set(ability.only):
        return f'side = "{ability.side}" covers only pieces here, and `only` names none'
    if owner.role == "enemy" and ability.side == "own" and pieces | enemies.keys() >= set(ability.only):
        others = enemies - Counter([owner.name.lower()])
        if not any(others[name] for name in ability.only or others if name not in ability.spares):
            return 'side = "own" means the other enemies, and no other fits; for the owner itself, use shape = "centre"'
    return ""
