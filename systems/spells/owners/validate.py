"""Refuses an ability that makes no sense for its owner, or on this board, and says why."""

from collections.abc import Sequence

from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.spells.components import MAX_BOARD_SIZE, ON_PIECE, STATE_LABELS, TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import PLAYERS, Effect
from rogueboard.systems.spells.owners.listing import AllSettings, Owner, acts_as_relic, summoned_enemies
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS, AbilityTable, EffectTable, check_choice, join_with_or
from rogueboard.systems.spells.validate import is_on_owner

_PIECE_TRIGGERS = tuple(trigger for trigger in TRIGGERS if trigger not in ("hurt", "entered"))
_TRIGGERS = dict.fromkeys(PLAYERS, _PIECE_TRIGGERS) | {
    "enemy": tuple(trigger for trigger in TRIGGERS if trigger not in ("reaction", "alone", "entered")),
    "cheat": ("cast", "turn-end", *ANSWERING_TRIGGERS),
    "terrain": ("entered", "turn-end"),
}
_CALLED = {
    "character": "a character",
    "piece": "a piece",
    "relic": "a relic",
    "enemy": "an enemy",
    "cheat": "a cheat",
    "terrain": "terrain",
}
_MAX_RESPAWN_SIDE = 160  # So that `Character.home` can hold every tile


def check_owners(start: StartPosition, settings: AllSettings, owners: Sequence[Owner]) -> None:
    """Raise SettingError for the first owner that cannot have one of its checked abilities."""
    relics = {key: owner.key for owner in owners for key in owner.abilities if acts_as_relic(settings, owner, key)}
    has_enemies = any(table.count for table in settings.spawn) or bool(summoned_enemies(settings, list(owners)))
    has_enemies |= bool(settings.enemies and settings.enemies.enabled) or bool(settings.mods_enemies())
    for owner in owners:
        for key in owner.abilities:
            check_choice(owner.key, key, settings.ability, "ability")
        abilities = {key: settings.ability[key] for key in owner.abilities}
        for key, ability in abilities.items():
            if key in relics and owner.role in ("character", "piece", "enemy"):
                problem = f"{key} is in {relics[key]} too, where a whole side shares its charges; give one a copy"
                raise SettingError(owner.key, problem)
            if problem := _owner_problem(owner, key, ability, settings):
                raise SettingError(owner.key, problem)
            if owner.in_play and (problem := _board_problem(key, ability, start, has_enemies)):
                raise SettingError(owner.key, problem)
        effects = [EFFECTS[table.do] for ability in abilities.values() for table in ability.effects]
        has_doll = any(effect.gives_centre == "doll" for effect in effects)
        if not has_doll and any(ability.centre == "doll" for ability in abilities.values()):
            raise SettingError(owner.key, "one of them is centred on a doll, but none gives it a doll")


def _owner_problem(owner: Owner, key: str, ability: AbilityTable, settings: AllSettings) -> str:
    """Return why the owner cannot have the ability, or an empty string."""
    called, triggers = _CALLED[owner.role], _TRIGGERS[owner.role]
    if ability.trigger not in triggers:
        return f"{key} has the trigger {ability.trigger}, and for {called} the choices are {join_with_or(triggers)}"
    if ability.shape == "rectangle" and owner.role not in PLAYERS:
        return f"{key} is a rectangle, which a player chooses, so {called} cannot have it"
    for table in ability.effects:
        if problem := _effect_problem(owner, ability, table, settings):
            return problem if owner.role == "character" else f"in {key}, {problem}"
    return ""


def _effect_problem(owner: Owner, ability: AbilityTable, table: EffectTable, settings: AllSettings) -> str:
    """Return why the effect makes no sense for the owner, or an empty string."""
    effect = EFFECTS[table.do]
    if owner.role == "cheat" and effect.moves_owner:
        if ability.trigger not in ANSWERING_TRIGGERS:
            return f"{effect.key} moves its owner, so a cheat needs the trigger {join_with_or(ANSWERING_TRIGGERS)}"
    elif owner.role not in effect.owners:
        return f"{effect.key} works only for {join_with_or(_CALLED[role] for role in effect.owners)}"
    if owner.role == "enemy" and effect.moves_owner and settings.enemy[owner.name].size != [1, 1]:
        return f"{effect.key} moves its owner, and a large enemy is too heavy"
    if ability.trigger == "always" and (problem := _status_problem(owner, effect, settings)):
        return problem
    if table.do == "become" and table.enemy:
        return _change_problem(owner, ability, table.enemy, settings)
    if problem := _target_problem(owner, ability, effect):
        return problem
    if owner.role == "relic" or (owner.role == "cheat" and ability.trigger in ANSWERING_TRIGGERS):
        return ""  # The pieces that it does not suit go without.
    pieces = {"piece": owner.name, "cheat": "king"}
    piece = settings.character[owner.name].piece if owner.role == "character" else pieces.get(owner.role, "")
    return effect.check_owner(table, piece)


def _status_problem(owner: Owner, effect: Effect, settings: AllSettings) -> str:
    """Return why the owner cannot have the effect as a lasting status, or an empty string."""
    if effect.key == "root" and owner.role != "enemy":
        return "a lasting root could leave a king in check as it ends, so only an enemy may have one; try ban"
    piece = settings.character[owner.name].piece if owner.role == "character" else owner.name
    if effect.key == "shield" and piece == "king":
        return "a king cannot have a lasting shield, since he could not be mated, and could be in check as it ends"
    return ""


def _change_problem(owner: Owner, ability: AbilityTable, new_type: str, settings: AllSettings) -> str:
    """Return why the ability cannot turn the enemies that it covers into that type, or an empty string."""
    slay = getattr(dict(settings).get("goal"), "slay", True)
    target = slay.strip().lower() if isinstance(slay, str) else new_type.lower()
    if is_on_owner(ability) and owner.role != "terrain":
        if owner.role != "enemy":
            return "only an enemy can become an enemy type, and this covers only a piece"
        if settings.enemy[owner.name].size != (settings.enemy[new_type].size if new_type in settings.enemy else [1, 1]):
            return f"an enemy can become only a type of its own size, and {new_type} has another"
        covers_target = owner.name.lower() == target
    elif owner.role == "enemy" and ability.side == "enemy":
        return "only an enemy can become an enemy type, and this covers only pieces"
    else:
        only = [target if label in STATE_LABELS else label for label in ability.only or [target]]
        covers_target = target in only and target not in ability.spares
    if owner.in_play and covers_target and target != new_type.lower():
        return f"it can change the {target}, which goal.slay names, so the level would be won without slaying it"
    return ""


def _target_problem(owner: Owner, ability: AbilityTable, effect: Effect) -> str:
    """Return why the effect can do nothing to the units that the ability covers, or an empty string."""
    if effect.on != ON_PIECE or owner.role == "terrain":
        return ""
    on_allies = is_on_owner(ability) or ability.side == "own"
    if owner.role == "enemy" and effect.spares_enemies and on_allies:
        hint = "; give `enemy` for the type that they become" if effect.key == "become" else ""
        return f"{effect.key} works only on pieces, and this covers only enemies{hint}"
    only_pieces = ability.side == "enemy" if owner.role in ("enemy", "cheat") else is_on_owner(ability)
    if effect.spares_pieces and only_pieces:
        return f"{effect.key} works only on enemies, since a piece has no HP; armour protects a piece"
    return ""


def _board_problem(key: str, ability: AbilityTable, start: StartPosition, has_enemies: bool) -> str:
    """Return why the ability cannot be used on this board, or an empty string."""
    named, side = {table.do for table in ability.effects}, max(start.cells.shape)
    if side > MAX_BOARD_SIZE and (ability.shape == "rectangle" or "gap" in named):
        return f"{key} leaves markers or gaps, for which a board is at most {MAX_BOARD_SIZE}×{MAX_BOARD_SIZE}"
    if side > _MAX_RESPAWN_SIDE and "respawn" in named:
        return f"{key} respawns, for which a board is at most {_MAX_RESPAWN_SIDE}×{_MAX_RESPAWN_SIDE}"
    for name in sorted(named):
        if has_enemies and EFFECTS[name].needs_chess:
            return f"in {key}, {name} works only on a board without enemies"
    return ""
