"""Turns checked characters and abilities into the tables that the compiled rules read."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from rogueboard.ecs.columns import Fixed
from rogueboard.systems.board.actions import CASTS, SMITES
from rogueboard.systems.board.components import PIECES, SIDES, WORTH
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.effects.catalogue import CATALOGUE, DANGEROUS, HARMLESS
from rogueboard.systems.spells.settings import (
    WIDEST,
    AbilityTable,
    CharacterTable,
    EffectTable,
    MovesTable,
    SpellSettings,
)

RULES = list(dict.fromkeys(recipe.rule for recipe in CATALOGUE.values()))  # A layout keeps this order.

_MOST_LABELS = 63
_MOST_GAITS = 100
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


class Tables:
    def __init__(self, plan: Plan, settings: SpellSettings, pool: Iterable[str]) -> None:
        self._plan, self._settings, self._pool = plan, settings, set(pool)
        self._labels = list(dict.fromkeys([*PIECES, *settings.filter_labels()]))
        if len(self._labels) > _MOST_LABELS:
            raise SettingError("ability", f"filters may name {_MOST_LABELS - len(PIECES)} characters and tags in all")
        self.rows: dict[type[Fixed], list[tuple[int, ...]]] = {
            t: [] for t in (c.Ability, c.Effect, c.Offset, c.Persona, c.Knack)
        }
        self._first_effects = {key: self._add_ability(ability) for key, ability in settings.ability.items()}
        for key, character in settings.character.items():
            self._add_character(key, character)

    def _add(self, table: type[Fixed], **fields: Any) -> None:
        self.rows[table].append(tuple(fields[name] for name in table.dtype_.names or ()))

    def _bits(self, labels: Iterable[str]) -> int:
        return sum({1 << self._labels.index(label) for label in labels if label in self._labels})

    def _add_ability(self, ability: AbilityTable) -> int:
        first_effect, first_offset = len(self.rows[c.Effect]), len(self.rows[c.Offset])
        for effect in ability.effects:
            self._add_effect(effect)
        self.rows[c.Offset] += _offsets(ability)
        done, recipes = {effect.do for effect in ability.effects}, [CATALOGUE[effect.do] for effect in ability.effects]
        uncovered = _is_lucky(ability) or ability.trigger in ("threatened", "turn-end")
        self._add(
            c.Ability,
            barred=side_bits(ability.barred),
            by=self._bits(ability.by),
            only=self._bits(ability.only),
            spares=self._bits(ability.spares),
            first_effect=first_effect,
            end_effect=len(self.rows[c.Effect]),
            first_offset=first_offset,
            end_offset=len(self.rows[c.Offset]),
            cost=_number(ability.cost),
            worth=sum(recipe.worth for recipe in recipes) * max(1, ability.pick) * ability.chance // 100,
            trigger=c.TRIGGERS.index(ability.trigger),
            centre=c.CENTRES.index(ability.centre),
            shape=_SHAPES.get(str(ability.shape), c.PATTERN),
            range=ability.range or WIDEST,
            hits=ability.hits,
            pick=ability.pick,
            side=c.ALLEGIANCES.index(ability.side),
            chance=ability.chance,
            boosted_chance=ability.chance if ability.boosted_chance is None else ability.boosted_chance,
            charges=_number(ability.charges),
            earns=ability.earns,
            verb=SMITES if any(recipe.removes for recipe in recipes) else CASTS,
            once=ability.once,
            picks_more=ability.pick > 0 and "summon" in done,
            has_aura="aura" in done,
            readies="recharge" in done,
            blocks="block" in done,
            outlives="respawn" in done,
            harmless=_risk(ability) == HARMLESS,
            gentle=_risk(ability) < DANGEROUS,
            lucky=_is_lucky(ability),
            rehearsed=uncovered and _risk(ability) != HARMLESS,
        )
        return first_effect

    def _add_effect(self, effect: EffectTable) -> None:
        recipe = CATALOGUE[effect.do]
        self._add(
            c.Effect,
            **{name: getattr(recipe, name) for name in ("on", "hostile", "spares_royals", "spares_enemies", "boosts")},
            rule=RULES.index(recipe.rule),
            amount=effect.turns or effect.tiles or effect.amount or effect.limit or 0,
            extra=PIECES.index(effect.piece) if effect.piece in PIECES else _number(effect.regain),
            wards=self._plan.spells.index(effect.to) if effect.to else c.NONE,
        )

    def _add_character(self, key: str, character: CharacterTable) -> None:
        spells, kind = self._settings.spells, PIECES.index(character.piece)
        abilities = {name: self._settings.ability[name] for name in character.abilities}
        numbers = [self._plan.spells.index(name) for name in abilities]
        self.rows[c.Knack] += [(number,) for number in numbers + [c.NONE] * (c.KNACKS - len(numbers))]
        effects = {
            effect.do: (name, row)
            for name, ability in abilities.items()
            for row, effect in enumerate(ability.effects, self._first_effects[name])
        }
        certain = [ability for ability in abilities.values() if not _is_lucky(ability)]
        self._add(
            c.Persona,
            labels=self._bits([key, *character.tags]),
            triggers=sum({1 << c.TRIGGERS.index(ability.trigger) for ability in abilities.values()}),
            abilities=len(abilities),
            kind=kind,
            gait=self._add_gait(key, character.moves, WORTH[kind]) if character.moves else 0,
            price=spells.summon_rate * WORTH[kind] + spells.summon_fee,
            gap=effects["gap"][1] if "gap" in effects else c.NONE,
            unbound_by=self._plan.spells.index(effects["ignore-check"][0]) if "ignore-check" in effects else c.NONE,
            in_pool=key in self._pool,
            volatile=any(a.trigger in ("attacked", "removed") and _risk(a) != HARMLESS for a in certain),
            potent=any(a.trigger in ("moves", "captures") and _is_potent(a) for a in certain),
            marks=any(ability.shape == "rectangle" for ability in abilities.values()),
        )

    def _add_gait(self, key: str, moves: MovesTable, worth: int) -> int:
        """Each step is turned and mirrored every way."""
        if len(self._plan.kinds) >= _MOST_GAITS:
            raise SettingError(f"character.{key}.moves", "too many characters have moves of their own")
        ranges: dict[tuple[int, int], int] = {}
        for steps, far in (moves.leaps, 1), (moves.slides, moves.range):
            for (a, b), across, up in product(steps, (1, -1), (1, -1)):
                ranges |= {(a * across, b * up): far, (b * across, a * up): far}
        return self._plan.add_gaits(key, ranges, worth)


def _number(value: int | str | None) -> int:
    return value if isinstance(value, int) else c.NONE


def _risk(ability: AbilityTable) -> int:
    return max(CATALOGUE[effect.do].risk for effect in ability.effects)


def _is_lucky(ability: AbilityTable) -> bool:
    unsure = min(ability.chance, 100 if ability.boosted_chance is None else ability.boosted_chance) < 100
    return ability.trigger != "cast" and (unsure or ability.pick > 0)


def _is_potent(ability: AbilityTable) -> bool:
    """A piece that only changes itself stands where it would have stood."""
    changes_itself = ability.shape == "centre" and [effect.do for effect in ability.effects] == ["become"]
    return _risk(ability) != HARMLESS and not (changes_itself and ability.centre == "self")
