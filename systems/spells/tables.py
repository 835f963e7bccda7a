"""Turns checked characters and abilities into the tables that the compiled rules read."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from rogueboard.ecs.columns import Static
from rogueboard.systems.board.actions import VERB_CAST, VERB_CAST_REMOVAL
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import PIECE_POINTS, PIECES, SIDES
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.components import MAX_BOARD_SIZE
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import DANGEROUS, HARMLESS, Effect
from rogueboard.systems.spells.settings import AbilityTable, CharacterTable, EffectTable, MovesTable, SpellSettings

_MAX_LABELS = 63
_MAX_CUSTOM_KINDS = 100
_SHAPES = {"line": c.LINE, "board": c.WHOLE_BOARD, "rectangle": c.RECTANGLE}
_PATTERNS: dict[str, Callable[[int, int], bool]] = {  # Whether each covers the tile so far to the right and ahead
    "centre": lambda right, ahead: right == 0 and ahead == 0,
    "ahead": lambda right, ahead: abs(right) <= 1 and ahead >= 1,
    "cross": lambda right, ahead: right == 0 or ahead == 0,
    "around": lambda right, ahead: right != 0 or ahead != 0,
}
_EFFECT_FLAGS = "picks_more", "has_aura", "has_recharge", "blocks", "survives_annihilation"


def effects_to_install(settings: SpellSettings) -> list[Effect]:
    """Return the effects that the scenario's abilities name, and those that the general rules rely on."""
    named = {table.do for ability in settings.ability.values() for table in ability.effects}
    return [effect for effect in EFFECTS.values() if effect.key in named or effect.always_installed]


def side_bits(sides: Iterable[str]) -> int:
    """Return the named sides as a set of bits."""
    return sum({1 << SIDES.index(side) for side in sides})


def _offsets(ability: AbilityTable) -> list[tuple[int, int]]:
    """Return the tiles of a shape that is a fixed pattern, or none for any other. A named one has the nearest first."""
    if not isinstance(ability.shape, str):
        return list(dict.fromkeys((right, ahead) for right, ahead in ability.shape))
    if ability.shape not in _PATTERNS:
        return []
    reach = ability.range or 1
    square = product(range(-reach, reach + 1), repeat=2)
    covered = [(right, ahead) for right, ahead in square if _PATTERNS[ability.shape](right, ahead)]
    return sorted(covered, key=lambda offset: max(abs(offset[0]), abs(offset[1])))


class SpellTableBuilder:
    """Builds `rows`, the static tables. `effect_rules` must be installed in their order, since the rows index them."""

    def __init__(self, builder: BoardBuilder, settings: SpellSettings, pool: Iterable[str]) -> None:
        """Build the tables of every character. Raises SettingError if filters name too many labels."""
        self._builder, self._settings, self._pool = builder, settings, set(pool)
        self.effect_rules = list(dict.fromkeys(effect.rule for effect in effects_to_install(settings)))
        self._labels = list(dict.fromkeys([*PIECES, *settings.filter_labels()]))
        if len(self._labels) > _MAX_LABELS:
            raise SettingError("ability", f"filters may name {_MAX_LABELS - len(PIECES)} characters and tags in all")
        self.rows: dict[type[Static], list[tuple[int, ...]]] = {
            table: [] for table in (c.AbilityDef, c.EffectDef, c.ShapeOffset, c.CharacterDef, c.AbilitySlot)
        }
        self._first_effects = {key: self._add_ability(ability) for key, ability in settings.ability.items()}
        for key, character in settings.character.items():
            self._add_character(key, character)

    def _add(self, table: type[Static], **fields: Any) -> None:
        """Add a row to a table, from its fields by name."""
        self.rows[table].append(tuple(fields[name] for name in table.dtype_.names or ()))

    def _bits(self, labels: Iterable[str]) -> int:
        """Return the labels as a set of bits, without those that no filter names."""
        return sum({1 << self._labels.index(label) for label in labels if label in self._labels})

    def _add_ability(self, ability: AbilityTable) -> int:
        """Add the ability with its effects and shape, and return the row of its first effect."""
        first_effect, first_offset = len(self.rows[c.EffectDef]), len(self.rows[c.ShapeOffset])
        for table in ability.effects:
            self._add_effect(table)
        self.rows[c.ShapeOffset] += _offsets(ability)
        effects = [EFFECTS[table.do] for table in ability.effects]
        flags = dict.fromkeys(_EFFECT_FLAGS, False) | {
            flag: True for effect in effects for flag in effect.ability_flags
        }
        if not ability.pick:
            flags["picks_more"] = False
        untested = _is_random(ability) or ability.trigger in ("threatened", "turn-end")  # By the move's legality test
        self._add(
            c.AbilityDef,
            barred=side_bits(ability.barred),
            by=self._bits(ability.by),
            only=self._bits(ability.only),
            spares=self._bits(ability.spares),
            first_effect=first_effect,
            end_effect=len(self.rows[c.EffectDef]),
            first_offset=first_offset,
            end_offset=len(self.rows[c.ShapeOffset]),
            cost=_number_or_none(ability.cost),
            worth=sum(effect.worth for effect in effects) * max(1, ability.pick) * ability.chance // 100,
            trigger=c.TRIGGERS.index(ability.trigger),
            centre=c.CENTRES.index(ability.centre),
            shape=_SHAPES.get(str(ability.shape), c.PATTERN),
            range=ability.range or MAX_BOARD_SIZE,
            hits=ability.hits,
            pick=ability.pick,
            side=c.TARGET_SIDES.index(ability.side),
            chance=ability.chance,
            boosted_chance=ability.chance if ability.boosted_chance is None else ability.boosted_chance,
            charges=_number_or_none(ability.charges),
            earns=ability.earns,
            verb=VERB_CAST_REMOVAL if any(effect.removes for effect in effects) else VERB_CAST,
            once=ability.once,
            harmless=_risk(ability) == HARMLESS,
            king_safe=_risk(ability) < DANGEROUS,
            is_random=_is_random(ability),
            needs_trial=untested and _risk(ability) != HARMLESS,
            **flags,
        )
        return first_effect

    def _add_effect(self, table: EffectTable) -> None:
        """Add an effect's row to `EffectDef`, with its keys encoded."""
        effect = EFFECTS[table.do]
        values = {"amount": 0, "extra": c.NONE, "immune_to": c.NONE}
        for key in effect.keys:
            values[key.field] = key.encode(getattr(table, key.name), self._builder.spells)
        self._add(
            c.EffectDef,
            rule=self.effect_rules.index(effect.rule),
            on=effect.on,
            hostile=effect.hostile,
            spares_royals=effect.spares_royals,
            spares_enemies=effect.spares_enemies,
            boosts=effect.boosts,
            **values,
        )

    def _add_character(self, key: str, character: CharacterTable) -> None:
        """Add the table rows of a character and its ability slots."""
        spells, kind = self._settings.spells, PIECES.index(character.piece)
        abilities = {name: self._settings.ability[name] for name in character.abilities}
        numbers = [self._builder.spells.index(name) for name in abilities]
        self.rows[c.AbilitySlot] += [(number,) for number in numbers + [c.NONE] * (c.ABILITY_SLOTS - len(numbers))]
        from_effects: dict[str, int] = {"gap": c.NONE, "ignore_check_ability": c.NONE}
        for number, (name, ability) in zip(numbers, abilities.items(), strict=True):
            for row, table in enumerate(ability.effects, self._first_effects[name]):
                from_effects.update(EFFECTS[table.do].character_fields(number, row))
        certain = [ability for ability in abilities.values() if not _is_random(ability)]
        self._add(
            c.CharacterDef,
            labels=self._bits([key, *character.tags]),
            triggers=sum({1 << c.TRIGGERS.index(ability.trigger) for ability in abilities.values()}),
            abilities=len(abilities),
            kind=kind,
            gait=self._add_own_moves(key, character.moves, PIECE_POINTS[kind]) if character.moves else 0,
            price=spells.summon_rate * PIECE_POINTS[kind] + spells.summon_fee,
            in_pool=key in self._pool,
            has_capture_effect=any(a.trigger in ("attacked", "removed") and _risk(a) != HARMLESS for a in certain),
            has_move_effect=any(a.trigger in ("moves", "captures") and _has_on_move_effect(a) for a in certain),
            leaves_markers=any(ability.shape == "rectangle" for ability in abilities.values()),
            **from_effects,
        )

    def _add_own_moves(self, key: str, moves: MovesTable, worth: int) -> int:
        """Add a kind of unit with these moves, each turned and mirrored every way, and return its number."""
        if len(self._builder.kinds) >= _MAX_CUSTOM_KINDS:
            raise SettingError(f"character.{key}.moves", "too many characters have moves of their own")
        ranges: dict[tuple[int, int], int] = {}
        for steps, reach in (moves.leaps, 1), (moves.slides, moves.range):
            for (a, b), across, up in product(steps, (1, -1), (1, -1)):
                ranges |= {(a * across, b * up): reach, (b * across, a * up): reach}
        return self._builder.add_kind_with_ranges(key, ranges, worth)


def _number_or_none(value: int | str | None) -> int:
    """Return the number, or NONE for the word "none"."""
    return value if isinstance(value, int) else c.NONE


def _risk(ability: AbilityTable) -> int:
    """Return the highest risk among the ability's effects."""
    return max(EFFECTS[effect.do].risk for effect in ability.effects)


def _is_random(ability: AbilityTable) -> bool:
    """Return whether chance decides if the ability fires, or where."""
    can_fail = ability.chance < 100 or ability.boosted_chance not in (None, 100)
    return ability.trigger != "cast" and (can_fail or ability.pick > 0)


def _has_on_move_effect(ability: AbilityTable) -> bool:
    """Return whether the ability, set off by its owner's move, can change whether that move is legal."""
    first, *others = ability.effects
    on_itself = (ability.shape, ability.centre) == ("centre", "self")
    if on_itself and EFFECTS[first.do].changes_in_place and not others:
        return False
    return _risk(ability) != HARMLESS
