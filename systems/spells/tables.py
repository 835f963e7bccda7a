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
from rogueboard.systems.spells.effects.registry import DANGEROUS, EFFECTS, HARMLESS
from rogueboard.systems.spells.settings import (
    MAX_BOARD_SIZE,
    AbilityTable,
    CharacterTable,
    EffectTable,
    MovesTable,
    SpellSettings,
)

EFFECT_RULES = list(dict.fromkeys(recipe.rule for recipe in EFFECTS.values()))  # A layout keeps this order.

_MAX_LABELS = 63
_MAX_CUSTOM_KINDS = 100
_SHAPES = {"line": c.LINE, "board": c.WHOLE_BOARD, "rectangle": c.RECTANGLE}


def side_bits(sides: Iterable[str]) -> int:
    return sum({1 << SIDES.index(side) for side in sides})


def _offsets(ability: AbilityTable) -> list[tuple[int, int]]:
    """The tiles of a shape that is a fixed pattern, nearest first."""
    if not isinstance(ability.shape, str):
        return list(dict.fromkeys((right, ahead) for right, ahead in ability.shape))
    far = ability.range or 1
    shapes: dict[str, Callable[[int, int], bool]] = {
        "centre": lambda x, y: x == y == 0,
        "ahead": lambda x, y: abs(x) <= 1 <= y,
        "cross": lambda x, y: x * y == 0,
        "around": lambda x, y: (x, y) != (0, 0),
    }
    covers = shapes.get(ability.shape)
    square = product(range(-far, far + 1), range(-far, far + 1))
    return sorted((p for p in square if covers and covers(*p)), key=lambda p: max(map(abs, p)))


class SpellTableBuilder:
    def __init__(self, plan: BoardBuilder, settings: SpellSettings, pool: Iterable[str]) -> None:
        self._plan, self._settings, self._pool = plan, settings, set(pool)
        self._labels = list(dict.fromkeys([*PIECES, *settings.filter_labels()]))
        if len(self._labels) > _MAX_LABELS:
            raise SettingError("ability", f"filters may name {_MAX_LABELS - len(PIECES)} characters and tags in all")
        self.rows: dict[type[Static], list[tuple[int, ...]]] = {
            t: [] for t in (c.AbilityDef, c.EffectDef, c.ShapeOffset, c.CharacterDef, c.AbilitySlot)
        }
        self._first_effects = {key: self._add_ability(ability) for key, ability in settings.ability.items()}
        for key, character in settings.character.items():
            self._add_character(key, character)

    def _add(self, table: type[Static], **fields: Any) -> None:
        self.rows[table].append(tuple(fields[name] for name in table.dtype_.names or ()))

    def _bits(self, labels: Iterable[str]) -> int:
        return sum({1 << self._labels.index(label) for label in labels if label in self._labels})

    def _add_ability(self, ability: AbilityTable) -> int:
        first_effect, first_offset = len(self.rows[c.EffectDef]), len(self.rows[c.ShapeOffset])
        for effect in ability.effects:
            self._add_effect(effect)
        self.rows[c.ShapeOffset] += _offsets(ability)
        done, recipes = {effect.do for effect in ability.effects}, [EFFECTS[effect.do] for effect in ability.effects]
        uncovered = _is_random(ability) or ability.trigger in ("threatened", "turn-end")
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
            cost=_number(ability.cost),
            worth=sum(recipe.worth for recipe in recipes) * max(1, ability.pick) * ability.chance // 100,
            trigger=c.TRIGGERS.index(ability.trigger),
            centre=c.CENTRES.index(ability.centre),
            shape=_SHAPES.get(str(ability.shape), c.PATTERN),
            range=ability.range or MAX_BOARD_SIZE,
            hits=ability.hits,
            pick=ability.pick,
            side=c.TARGET_SIDES.index(ability.side),
            chance=ability.chance,
            boosted_chance=ability.chance if ability.boosted_chance is None else ability.boosted_chance,
            charges=_number(ability.charges),
            earns=ability.earns,
            verb=VERB_CAST_REMOVAL if any(recipe.removes for recipe in recipes) else VERB_CAST,
            once=ability.once,
            picks_more=ability.pick > 0 and "summon" in done,
            has_aura="aura" in done,
            has_recharge="recharge" in done,
            blocks="block" in done,
            survives_annihilation="respawn" in done,
            harmless=_risk(ability) == HARMLESS,
            king_safe=_risk(ability) < DANGEROUS,
            is_random=_is_random(ability),
            needs_trial=uncovered and _risk(ability) != HARMLESS,
        )
        return first_effect

    def _add_effect(self, effect: EffectTable) -> None:
        recipe = EFFECTS[effect.do]
        self._add(
            c.EffectDef,
            **{name: getattr(recipe, name) for name in ("on", "hostile", "spares_royals", "spares_enemies", "boosts")},
            rule=EFFECT_RULES.index(recipe.rule),
            amount=effect.turns or effect.tiles or effect.amount or effect.limit or 0,
            extra=PIECES.index(effect.piece) if effect.piece in PIECES else _number(effect.regain),
            immune_to=self._plan.spells.index(effect.to) if effect.to else c.NONE,
        )

    def _add_character(self, key: str, character: CharacterTable) -> None:
        spells, kind = self._settings.spells, PIECES.index(character.piece)
        abilities = {name: self._settings.ability[name] for name in character.abilities}
        numbers = [self._plan.spells.index(name) for name in abilities]
        self.rows[c.AbilitySlot] += [(number,) for number in numbers + [c.NONE] * (c.ABILITY_SLOTS - len(numbers))]
        effects = {
            effect.do: (name, row)
            for name, ability in abilities.items()
            for row, effect in enumerate(ability.effects, self._first_effects[name])
        }
        certain = [ability for ability in abilities.values() if not _is_random(ability)]
        self._add(
            c.CharacterDef,
            labels=self._bits([key, *character.tags]),
            triggers=sum({1 << c.TRIGGERS.index(ability.trigger) for ability in abilities.values()}),
            abilities=len(abilities),
            kind=kind,
            gait=self._add_gait(key, character.moves, PIECE_POINTS[kind]) if character.moves else 0,
            price=spells.summon_rate * PIECE_POINTS[kind] + spells.summon_fee,
            gap=effects["gap"][1] if "gap" in effects else c.NONE,
            ignore_check_ability=self._plan.spells.index(effects["ignore-check"][0])
            if "ignore-check" in effects
            else c.NONE,
            in_pool=key in self._pool,
            volatile=any(a.trigger in ("attacked", "removed") and _risk(a) != HARMLESS for a in certain),
            potent=any(a.trigger in ("moves", "captures") and _has_on_move_effect(a) for a in certain),
            marks=any(ability.shape == "rectangle" for ability in abilities.values()),
        )

    def _add_gait(self, key: str, moves: MovesTable, worth: int) -> int:
        """Each step is turned and mirrored every way."""
        if len(self._plan.kinds) >= _MAX_CUSTOM_KINDS:
            raise SettingError(f"character.{key}.moves", "too many characters have moves of their own")
        ranges: dict[tuple[int, int], int] = {}
        for steps, far in (moves.leaps, 1), (moves.slides, moves.range):
            for (a, b), across, up in product(steps, (1, -1), (1, -1)):
                ranges |= {(a * across, b * up): far, (b * across, a * up): far}
        return self._plan.add_kind_with_ranges(key, ranges, worth)


def _number(value: int | str | None) -> int:
    return value if isinstance(value, int) else c.NONE


def _risk(ability: AbilityTable) -> int:
    return max(EFFECTS[effect.do].risk for effect in ability.effects)


def _is_random(ability: AbilityTable) -> bool:
    unsure = min(ability.chance, 100 if ability.boosted_chance is None else ability.boosted_chance) < 100
    return ability.trigger != "cast" and (unsure or ability.pick > 0)


def _has_on_move_effect(ability: AbilityTable) -> bool:
    """A piece that only changes itself stands where it would have stood."""
    changes_itself = ability.shape == "centre" and [effect.do for effect in ability.effects] == ["become"]
    return _risk(ability) != HARMLESS and not (changes_itself and ability.centre == "self")
