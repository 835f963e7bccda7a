"""Checks that the parts of each ability fit together and suit its owners, and fills in their defaults."""

from collections.abc import Collection, Iterator, Sequence

from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.spells.components import CENTRES, ON_PIECE, ON_TILE, ONCE, STATE_LABELS, TARGET_SIDES, TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import PLAYERS
from rogueboard.systems.spells.effects.keys import Names
from rogueboard.systems.spells.owners.listing import AllSettings, Owner, enemy_names
from rogueboard.systems.spells.settings import (
    ANSWERING_TRIGGERS,
    AREAS,
    CONDITION_SHAPES,
    SHAPES,
    AbilityTable,
    EffectTable,
    check_choice,
    check_keys,
    join_with_or,
)

PLAYER_TRIGGERS = ("cast", "reaction")  # The triggers that a player decides on
# Another unit sets these off.
_WITH_OTHER = (
    "reaction",
    "attacked",
    "removed",
    "captures",
    "frozen",
    "threatened",
    "hurt",
    "entered",
    "opponent-moves",
)


def check_abilities(start: StartPosition, settings: AllSettings, owners: Sequence[Owner]) -> None:
    """Check every ability by itself, and fill in its defaults. Some of those depend on who owns it."""
    check_keys("ability", settings.ability)
    characters = settings.character if settings.has_characters() else {}
    pieces, enemies = [kind.name for kind in start.kinds], enemy_names(settings)
    tags = [tag for character in characters.values() for tag in character.tags]
    labels = dict.fromkeys(
        [*pieces, *tags, *characters, *STATE_LABELS, *(enemies if settings.enemy or settings.spawn else ())]
    )
    names = Names(*(dict.fromkeys(group, 0) for group in (settings.ability, pieces, enemies.values())))
    for key, ability in settings.ability.items():
        roles = {owner.role for owner in owners if key in owner.abilities}
        ability.title = ability.title or key.replace("-", " ").title()
        if roles == {"terrain"} and "trigger" not in ability.model_fields_set:
            ability.trigger = "entered"
        if ability.area is not None and not ability.pick:
            ability.pick = 1
        _check_words(f"ability.{key}", ability, labels)
        _check_conditions(f"ability.{key}", ability, labels, "terrain" in roles)
        for number, table in enumerate(ability.effects, 1):
            _check_effect(f"ability.{key}.effects.{number}", table, ability, names)
        _check_aim(f"ability.{key}", ability, roles == {"terrain"})
        _check_timing(f"ability.{key}", ability)
        is_chosen = ability.trigger in PLAYER_TRIGGERS and not (roles and roles.isdisjoint(PLAYERS))
        _check_price(f"ability.{key}", ability, is_chosen, settings.spells.cost if characters else None)
        _check_after(f"ability.{key}", ability, roles)


def _check_words(key: str, ability: AbilityTable, labels: Collection[str]) -> None:
    """Check the words that an ability's keys hold, and that its trigger has any other piece that they need."""
    for name, choices in ("trigger", TRIGGERS), ("centre", CENTRES), ("side", TARGET_SIDES):
        check_choice(f"{key}.{name}", getattr(ability, name), choices)
    if isinstance(ability.shape, str):
        check_choice(f"{key}.shape", ability.shape, SHAPES)
    if isinstance(ability.area, str):
        check_choice(f"{key}.area", ability.area, AREAS)
    for name in "by", "only", "spares":
        for label in getattr(ability, name):
            check_choice(f"{key}.{name}", label, labels, "piece, enemy type, tag or character")
    if (ability.by or ability.centre == "other") and ability.trigger not in _WITH_OTHER:
        problem = (
            f"with the trigger {ability.trigger} there is no other piece; there is one with {join_with_or(_WITH_OTHER)}"
        )
        raise SettingError(f"{key}.{'by' if ability.by else 'centre'}", problem)
    if ability.centre == "other" and ability.trigger == "captures":
        raise SettingError(f"{key}.centre", "the other piece has been taken; self is on the tile where it stood")


def _check_conditions(key: str, ability: AbilityTable, labels: Collection[str], on_terrain: bool) -> None:
    """Check the words of the ability's `when` and `unless`, and that each asks something."""
    for name, table in ability.conditions().items():
        check_choice(f"{key}.{name}.side", table.side, TARGET_SIDES)
        if isinstance(table.shape, str):
            check_choice(f"{key}.{name}.shape", table.shape, CONDITION_SHAPES)
        for label in table.only + table.spares:
            check_choice(f"{key}.{name}", label, labels, "piece, enemy type, tag, character or state")
        if table.range and table.shape not in (*AREAS, "line"):
            raise SettingError(f"{key}.{name}.range", f"only {', '.join(AREAS)} and line have a range; add a shape")
        if table.shape == "centre" and not on_terrain and (table.side != "any" or not (table.only or table.spares)):
            problem = "with no shape it asks about the owner, by `only` or `spares`; add a shape to ask about others"
            raise SettingError(f"{key}.{name}", problem)


def _check_after(key: str, ability: AbilityTable, roles: Collection[str]) -> None:
    """Check that an ability with `after` is set off by something, and has no charges to count as well."""
    is_scheduled = "cheat" in roles and ability.trigger not in ANSWERING_TRIGGERS
    if ability.after and (ability.trigger in (*PLAYER_TRIGGERS, "always") or is_scheduled):
        problem = "a cheat on a schedule has `first`" if is_scheduled else f"its trigger is {ability.trigger}"
        raise SettingError(f"{key}.after", f"only an ability that is set off can wait, and {problem}")
    if ability.after and (ability.charges != "none" or ability.earns):
        raise SettingError(f"{key}.after", "it cannot have charges, once or earns as well; a cooldown can limit it")


def _check_effect(key: str, table: EffectTable, ability: AbilityTable, names: Names) -> None:
    """Check one effect against its declaration and its ability, and fill in its defaults."""
    check_choice(f"{key}.do", table.do, EFFECTS, "effect")
    effect = EFFECTS[table.do]
    _fill_in_keys(key, table, names)
    if effect.trigger and effect.trigger != ability.trigger:
        raise SettingError(f"{key}.do", f'{effect.key} works only with trigger = "{effect.trigger}"')
    if ability.keeps_statuses():
        if not effect.status_bit:
            lasting = join_with_or(e.key for e in EFFECTS.values() if e.status_bit)
            if not ability.conditions():
                problem = f"with the trigger always, {effect.key} cannot be in the same ability as {lasting}"
                raise SettingError(f"{key}.do", problem)
            raise SettingError(f"{key}.do", f"with the trigger always and a condition, the choices are {lasting}")
    elif ability.trigger in ("always", "reaction"):
        passive = ability.trigger == "always"
        fitting = [
            e.key
            for e in EFFECTS.values()
            if e.trigger == ability.trigger or (passive and (e.can_be_passive or e.status_bit))
        ]
        if effect.key not in fitting:
            problem = f"with the trigger {ability.trigger}, the choices are {join_with_or(fitting)}"
            raise SettingError(f"{key}.do", problem)
    for own in effect.keys:
        if (value := getattr(table, own.name)) is None:
            continue
        if own.choices:
            value = next((word for word in own.choices(names) if word.lower() == value), value)
            check_choice(f"{key}.{own.name}", value, own.choices(names), own.noun)
            setattr(table, own.name, value)
        if problem := own.check(value):
            raise SettingError(f"{key}.{own.name}", problem)
    if effect.needs_pick and not ability.pick:
        raise SettingError(f"{key}.do", f"{effect.key} needs one tile at a time; add pick = 1")
    if effect.needs_pick and ability.area is not None:
        raise SettingError(f"{key}.do", f"{effect.key} needs one tile at a time, so it cannot cover an area")
    if problem := effect.check_ability(ability):
        raise SettingError(f"{key}.do", problem)


def _fill_in_keys(key: str, table: EffectTable, names: Names) -> None:
    """Give an effect's keys their defaults. Refuse a key that it does not take, or a missing one with no default."""
    effect = EFFECTS[table.do]
    known = [own.name for own in effect.keys]
    if unknown := table.model_fields_set - {"do", *known}:
        problem = f"{effect.key} has no such key; it takes {' and '.join(known) or 'none'}"
        raise SettingError(f"{key}.{min(unknown)}", problem)
    replaced = {own.replaces: own.name for own in effect.keys if own.replaces and getattr(table, own.name) is not None}
    for own in effect.keys:
        is_given = getattr(table, own.name) is not None
        if is_given and own.name in replaced:
            raise SettingError(f"{key}.{own.name}", f"give {own.name} or {replaced[own.name]}, not both")
        if is_given or own.replaces or own.name in replaced:
            continue
        if own.default is None:
            wanted = f"one of {join_with_or(own.choices(names))}" if own.choices else own.description
            raise SettingError(f"{key}.{own.name}", f"missing; give {wanted}")
        setattr(table, own.name, own.default)


def _check_aim(key: str, ability: AbilityTable, on_terrain: bool) -> None:
    """Check that the ability's shape, pick and chance suit its trigger and its effects."""
    if ability.shape == "rectangle" and (ability.trigger != "cast" or ability.pick or ability.centre != "self"):
        problem = "a rectangle is chosen from its owner's markers: it is cast, with no pick or centre"
        raise SettingError(f"{key}.shape", problem)
    if ability.pick and all(EFFECTS[table.do].on == ONCE for table in ability.effects):
        raise SettingError(f"{key}.pick", "none of its effects acts on a tile or a piece, so there is nothing to pick")
    if ability.trigger in ("always", "reaction"):
        for name, unaimed in ("shape", "centre"), ("centre", "self"), ("area", None), ("pick", 0):
            if getattr(ability, name) != unaimed:
                raise SettingError(
                    f"{key}.{name}", f"with the trigger {ability.trigger} nothing is aimed; leave it out"
                )
    for name, chance in ("chance", ability.chance), ("boosted_chance", ability.boosted_chance):
        if chance not in (100, None) and ability.trigger in (*PLAYER_TRIGGERS, "always"):
            problem = f"with the trigger {ability.trigger} it cannot fail; only automatic abilities have a chance"
            raise SettingError(f"{key}.{name}", problem)
    may_be_empty = ability.centre == "self" and (
        ability.trigger == "removed" or (on_terrain and ability.trigger == "turn-end")
    )
    if ability.shape == "centre" and ability.area is None and not may_be_empty:
        for table in ability.effects:
            if EFFECTS[table.do].on == ON_TILE:
                problem = f"{table.do} needs an empty tile, and a piece stands on the centre"
                raise SettingError(f"{key}.shape", f"{problem}; the choices are {join_with_or(SHAPES[1:])}")


def _check_timing(key: str, ability: AbilityTable) -> None:
    """Check the ability's cooldown, and whether it can do without taking a turn."""
    if ability.cooldown and ability.trigger == "always":
        raise SettingError(f"{key}.cooldown", "with the trigger always it is never used, so it cannot cool down")
    if ability.takes_turn is not None and ability.trigger != "cast":
        raise SettingError(f"{key}.takes_turn", f"only a cast can take a turn, and its trigger is {ability.trigger}")
    if ability.takes_turn is False and (ability.pick > 1 or ability.shape == "rectangle"):
        raise SettingError(f"{key}.takes_turn", "a cast before a move picks one tile at most; `area` can cover more")


def _check_price(key: str, ability: AbilityTable, is_chosen: bool, usual_cost: int | None) -> None:
    """Fill in the ability's charges and cost, and check that only a player's choice has a cost."""
    if ability.charges is None or (ability.once and ability.charges == "none"):
        ability.charges = 1 if (is_chosen and not ability.cooldown) or ability.once or ability.earns else "none"
    if ability.cost is None:
        ability.cost = usual_cost if is_chosen and ability.charges != "none" and usual_cost is not None else "none"
    if ability.cost != "none" and not is_chosen:
        problem = f"points buy only what a player decides on: the triggers {join_with_or(PLAYER_TRIGGERS)}"
        raise SettingError(f"{key}.cost", problem)


def is_on_owner(ability: AbilityTable) -> bool:
    """Return whether the ability covers only its owner's tile."""
    return (ability.shape, ability.centre, ability.area) == ("centre", "self", None)


def ability_warnings(ability: AbilityTable, roles: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each key of a checked ability that does nothing, or makes it do nothing, with the reason.

    `roles` are those of its owners.
    """
    named = {table.do for table in ability.effects}
    effects = [effect for effect in EFFECTS.values() if effect.key in named]
    on_pieces = any(effect.on == ON_PIECE or effect.uses_filter for effect in effects)
    if ability.range and ability.shape not in (*AREAS, "line"):
        yield "range", f"this has no effect; only {', '.join(AREAS)} and line have a range"
    if ability.radius and not isinstance(ability.area, str):
        yield "radius", f"this has no effect without an area of {join_with_or(AREAS)}"
    if ability.hits > 1 and ability.shape != "line":
        yield "hits", "this has no effect; only a line has hits"
    for name in "side", "only", "spares":
        if getattr(ability, name) not in ("any", []) and not on_pieces:
            yield name, "this has no effect, since it acts on no piece; `by` says which pieces can set it off"
    on_owner_only = is_on_owner(ability) and ability.trigger != "always" and "terrain" not in roles
    is_left_out = (
        ability.side == "enemy" or ability.trigger == "removed" or (ability.side == "own" and "enemy" in roles)
    )
    if on_owner_only and on_pieces and is_left_out:
        yield "shape", "it covers only its owner's tile, so it finds nothing to act on"
    for effect in effects:
        if effect.needs_owner and ability.trigger == "removed":
            yield "effects", f"{effect.key} does nothing once its owner has left the board"
    if ability.charges == "none" and (ability.cost != "none" or ability.earns):
        yield "charges", "it needs no charge, so its cost and what it earns have no effect"
    if (ability.charges, ability.cost, ability.earns) == (0, "none", 0):
        yield "charges", "it has none, and none can be bought or earned"
    if set(roles) == {"cheat"} and ability.trigger not in ANSWERING_TRIGGERS:
        for name in "charges", "cooldown", "takes_turn":
            if getattr(ability, name) not in (None, "none"):
                yield name, "this has no effect on a cheat, which keeps to its `first` and `every`"
