"""Turns checked abilities and their owners into the tables that the compiled rules read."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from rogueboard.ecs.columns import Static
from rogueboard.systems.board.actions import MAX_DETAILS, VERB_CAST, VERB_CAST_REMOVAL
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import KING, PIECES, SIDES
from rogueboard.systems.board.settings import MAX_SIDE, SettingError
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import DANGEROUS, HARMLESS, Effect
from rogueboard.systems.spells.effects.keys import Names
from rogueboard.systems.spells.install import draft_pool
from rogueboard.systems.spells.owners.listing import AllSettings, Owner, enemy_names, relic_sides
from rogueboard.systems.spells.settings import AbilityTable, CharacterTable, ConditionTable, EffectTable
from rogueboard.systems.spells.validate import is_on_owner

_MAX_LABELS = 63
_SHAPES = {"line": c.LINE, "board": c.WHOLE_BOARD, "rectangle": c.RECTANGLE}
_PATTERNS: dict[str, Callable[[int, int], bool]] = {  # Whether each covers the tile so far to the right and ahead
    "centre": lambda right, ahead: right == 0 and ahead == 0,
    "ahead": lambda right, ahead: abs(right) <= 1 and ahead >= 1,
    "cross": lambda right, ahead: right == 0 or ahead == 0,
    "around": lambda right, ahead: right != 0 or ahead != 0,
    "square": lambda right, ahead: True,
}
_EFFECT_FLAGS = "picks_more", "has_aura", "has_recharge", "blocks", "survives_annihilation"
_BEARER_TRIGGERS = "cast", "reaction", "alone", "turn-end", "opponent-moves"  # A relic fires once for these.
_UNWARNED_TRIGGERS = "attacked", "removed"  # These fire at once, so an enemy keeps their tiles marked instead.
_AREA_WORTH = 2  # What a bot expects an area to cover, in units


def side_bits(sides: Iterable[str]) -> int:
    """Return the named sides as a set of bits."""
    return sum({1 << SIDES.index(side) for side in sides})


def offsets_of(shape: str | list[list[int]] | None, reach: int | None) -> list[tuple[int, int]]:
    """Return the tiles of a shape that is a fixed pattern, or none for any other. A named one has the nearest first."""
    if isinstance(shape, list):
        return list(dict.fromkeys((right, ahead) for right, ahead in shape))
    if shape not in _PATTERNS:
        return []
    square = product(range(-(reach or 1), (reach or 1) + 1), repeat=2)
    covered = [(right, ahead) for right, ahead in square if _PATTERNS[shape](right, ahead)]
    return sorted(covered, key=lambda offset: max(abs(offset[0]), abs(offset[1])))


def can_harm(ability: AbilityTable, enemies: Iterable[str]) -> bool:
    """Return whether the ability can harm White's pieces when Black owns it. `enemies` are the enemy types' labels."""
    only_enemies = bool(ability.only) and set(ability.only) <= set(enemies)
    only_owner = is_on_owner(ability) and ability.trigger != "removed"  # Its taker stands where it did.
    reaches_pieces = not (ability.side == "own" or only_owner or only_enemies)
    return reaches_pieces and any(EFFECTS[table.do].harms and not table.enemy for table in ability.effects)


def needs_warning(ability: AbilityTable, enemies: Iterable[str]) -> bool:
    """Return whether an enemy must warn of the ability a round before it fires."""
    return can_harm(ability, enemies) and ability.trigger not in _UNWARNED_TRIGGERS


class AbilityTableBuilder:
    """Builds the static tables of the abilities and their owners, once every kind of unit is known."""

    def __init__(
        self, builder: BoardBuilder, settings: AllSettings, owners: Sequence[Owner], effects: Sequence[Effect]
    ) -> None:
        """Build `rows`, given the effects whose rules are installed. Raises SettingError if a limit is passed."""
        self._builder, self._settings, self._owners = builder, settings, [owner for owner in owners if owner.in_play]
        self._effect_rules = list(dict.fromkeys(effect.rule for effect in effects))
        self._labels = list(dict.fromkeys([*PIECES, *settings.filter_labels()]))
        if len(self._labels) > _MAX_LABELS:
            raise SettingError("ability", f"filters may name {_MAX_LABELS - len(PIECES)} characters and tags in all")
        kinds = {name: kind for kind, name in enumerate(builder.kinds)}
        self._names = Names(
            abilities={key: number for number, key in enumerate(builder.spells)},
            pieces={name: kind for kind, name in enumerate(builder.piece_names)},
            enemies={name: kinds.get(name, 0) for name in enemy_names(settings).values()},
        )
        tables = c.AbilityDef, c.EffectDef, c.ShapeOffset, c.CharacterDef, c.AbilitySlot, c.KindInfo, c.SharedCharges
        self.rows: dict[type[Static], Any] = {table: [] for table in tables}
        self._first_effects = {key: self._add_ability(key, ability) for key, ability in settings.ability.items()}
        self._add_conditions()
        self._relics = self._list_relics()
        pool = set(draft_pool(settings)) if builder.characters else set()
        for key in builder.characters:
            self._add_named(key, settings.character[key], key in pool)
        for kind in range(len(builder.kinds)):
            self._add_kind(kind)
        self._add_terrain()
        if not self.rows[c.SharedCharges]:
            del self.rows[c.SharedCharges]

    def _add(self, table: type[Static], **fields: Any) -> None:
        """Add a row to a table, from its fields by name."""
        self.rows[table].append(tuple(fields[name] for name in table.dtype_.names or ()))

    def _bits(self, labels: Iterable[str]) -> int:
        """Return the labels as a set of bits, without those that no filter names."""
        return sum({1 << self._labels.index(label) for label in labels if label in self._labels})

    def _owned_by(self, role: str, name: str) -> tuple[str, ...]:
        """Return the abilities of one owner, or none if it is not in play."""
        return next((owner.abilities for owner in self._owners if (owner.role, owner.name) == (role, name)), ())

    def _holders(self, key: str) -> list[str]:
        """Return the sides that have the ability as a relic."""
        return relic_sides(self._settings, self._owners, key)

    def _acts_on_owner(self, key: str, ability: AbilityTable) -> bool:
        """Return whether the ability can reach only its owner. Others stand on terrain, or where a unit was taken."""
        on_terrain = any(owner.role == "terrain" and key in owner.abilities for owner in self._owners)
        return is_on_owner(ability) and ability.trigger != "removed" and not on_terrain

    def _add_ability(self, key: str, ability: AbilityTable) -> int:
        """Add the ability with its effects and shape, and return the row of its first effect."""
        first_effect, first_offset = len(self.rows[c.EffectDef]), len(self.rows[c.ShapeOffset])
        for table in ability.effects:
            self._add_effect(table, self._acts_on_owner(key, ability))
        self.rows[c.ShapeOffset] += offsets_of(ability.shape, ability.range)
        end_offset = len(self.rows[c.ShapeOffset])
        self.rows[c.ShapeOffset] += offsets_of(ability.area, ability.radius)
        effects = [EFFECTS[table.do] for table in ability.effects]
        flags = dict.fromkeys(_EFFECT_FLAGS, False) | {
            flag: True for effect in effects for flag in effect.ability_flags
        }
        if not ability.pick or ability.takes_turn is False:
            flags["picks_more"] = False
        holders, first_charge = self._holders(key), c.NONE
        if holders:
            first_charge = len(self.rows[c.SharedCharges])
            self.rows[c.SharedCharges] += [(_charges(ability) * (side in holders),) for side in self._builder.sides]
        # The legality test of a move does not cover these.
        untested = _is_random(ability) or ability.trigger in ("cast", "threatened", "turn-end", "opponent-moves")
        targets = max(1, ability.pick) * (_AREA_WORTH if ability.area else 1)
        self._add(
            c.AbilityDef,
            barred=side_bits([*ability.barred, *(side for side in SIDES if holders and side not in holders)]),
            by=self._bits(ability.by),
            only=self._bits(ability.only),
            spares=self._bits(ability.spares),
            first_effect=first_effect,
            end_effect=len(self.rows[c.EffectDef]),
            first_offset=first_offset,
            end_offset=end_offset,
            end_area=len(self.rows[c.ShapeOffset]),
            first_charge=first_charge,
            cost=_number_or_none(ability.cost),
            worth=sum(effect.worth for effect in effects) * targets * ability.chance // 100,
            trigger=c.TRIGGERS.index(ability.trigger),
            centre=c.CENTRES.index(ability.centre),
            shape=_SHAPES.get(str(ability.shape), c.PATTERN),
            range=ability.range or MAX_SIDE,
            hits=ability.hits,
            pick=ability.pick,
            side=c.TARGET_SIDES.index(ability.side),
            chance=ability.chance,
            boosted_chance=ability.chance if ability.boosted_chance is None else ability.boosted_chance,
            charges=_number_or_none(ability.charges),
            earns=ability.earns,
            cooldown=ability.cooldown or 0,
            after=ability.after or 0,
            verb=VERB_CAST_REMOVAL if any(effect.removes for effect in effects) else VERB_CAST,
            once=ability.once,
            takes_turn=ability.takes_turn is not False,
            needs_bearer=bool(holders) and ability.trigger in _BEARER_TRIGGERS,
            harms=can_harm(ability, enemy_names(self._settings)),
            warns=needs_warning(ability, enemy_names(self._settings)),
            harmless=_risk(ability) == HARMLESS,
            king_safe=_risk(ability) < DANGEROUS,
            is_random=_is_random(ability),
            needs_trial=untested and _risk(ability) != HARMLESS and self._builder.has_opponent,
            **flags,
        )
        return first_effect

    def _add_conditions(self) -> None:
        """Fill `Condition` and `StateLabels`, if an ability in play needs them. The scenario's own names come first."""
        settings = self._settings
        in_play = [table for key, table in settings.ability.items() if any(key in o.abilities for o in self._owners)]
        named = {label for ability in in_play for label in ability.labels()} - enemy_names(settings).keys()
        named -= {
            *self._names.pieces,
            *settings.character,
            *(t for one in settings.character.values() for t in one.tags),
        }
        if named & set(c.STATE_LABELS):
            self.rows[c.StateLabels] = [tuple(self._bits({label} & named) for label in c.STATE_LABELS)]
        if any(ability.conditions() or ability.keeps_statuses() for ability in in_play):
            self.rows[c.Condition] = [
                (self._add_test(ability.when), self._add_test(ability.unless), _statuses(ability))
                for ability in settings.ability.values()
            ]

    def _add_test(self, test: ConditionTable | None) -> int:
        """Add a condition's shape and filter as a row of `AbilityDef`, and return that row, or NONE for none."""
        if test is None:
            return c.NONE
        first_offset = len(self.rows[c.ShapeOffset])
        self.rows[c.ShapeOffset] += [] if test.shape == "centre" else offsets_of(test.shape, test.range)
        row = dict.fromkeys(c.AbilityDef.dtype_.names or (), 0) | {
            "only": self._bits(test.only),
            "spares": self._bits(test.spares),
            "side": c.TARGET_SIDES.index(test.side),
            "shape": _SHAPES.get(str(test.shape), c.PATTERN),
            "range": test.range or MAX_SIDE,
            "hits": 1,
            "first_offset": first_offset,
            "end_offset": len(self.rows[c.ShapeOffset]),
            "first_charge": c.NONE,
        }
        self._add(c.AbilityDef, **row)
        return len(self.rows[c.AbilityDef]) - 1

    def _add_effect(self, table: EffectTable, on_owner: bool) -> None:
        """Add an effect's row to `EffectDef`, with its keys encoded. One that nobody in play has may lack a rule."""
        effect = EFFECTS[table.do]
        values = {"amount": 0, "extra": c.NONE, "enemy": c.NONE, "immune_to": c.NONE}
        for key in effect.keys:
            if (value := getattr(table, key.name)) is not None:
                values[key.field] = key.encode(value, self._names)
        self._add(
            c.EffectDef,
            rule=self._effect_rules.index(effect.rule) if effect.rule in self._effect_rules else c.NONE,
            on=effect.on,
            hostile=effect.hostile and not on_owner,
            spares_royals=effect.spares_royals,
            spares_enemies=effect.spares_enemies and not table.enemy,
            removes=effect.removes,
            boosts=effect.boosts,
            **values,
        )

    def _relics_of(self, piece: str) -> list[str]:
        """Return the relics that a kind of piece carries for its side. Kings alone bear some, if every side has one."""
        return [
            key
            for key in self._relics
            if (piece == PIECES[KING] or not self._relics[key])
            and not any(EFFECTS[table.do].check_owner(table, piece) for table in self._settings.ability[key].effects)
        ]

    def _list_relics(self) -> dict[str, bool]:
        """Return, for each relic, whether only kings need to carry it. Every piece carries one that it can earn."""
        builder, abilities = self._builder, self._settings.ability
        holders = {key: sides for key in abilities if (sides := self._holders(key))}
        pieces = builder.start_pieces(builder.opening) if holders else []
        crowned = {SIDES[side] for _, _, side, royal in pieces if royal}
        borne = {key for key in holders if abilities[key].trigger in _BEARER_TRIGGERS and not abilities[key].earns}
        return {key: key in borne and crowned >= set(holders[key]) for key in holders}

    def _add_character(self, own: Sequence[str], relics: Sequence[str] = (), **fields: Any) -> int:
        """Add a row of `CharacterDef` with those abilities, and return its number. `fields` replace the defaults."""
        if len(self.rows[c.CharacterDef]) == MAX_DETAILS - 1:
            problem = (
                f"characters, and the pieces, enemy types and terrains with abilities, may be {MAX_DETAILS - 1} in all"
            )
            raise SettingError("ability", problem)
        abilities = {key: self._settings.ability[key] for key in (*own, *relics)}
        certain = [ability for ability in abilities.values() if not _is_random(ability)]
        row: dict[str, int] = {"labels": 0, "kind": 0, "gait": 0, "price": 0, "in_pool": False, "is_named": False}
        row |= {"gap": c.NONE, "ignore_check_ability": c.NONE, "first_slot": len(self.rows[c.AbilitySlot])}
        for key, ability in abilities.items():
            self.rows[c.AbilitySlot].append((self._names.abilities[key],))
            for effect, table in enumerate(ability.effects, self._first_effects[key]):
                row.update(EFFECTS[table.do].character_fields(self._names.abilities[key], effect))
        self._add(
            c.CharacterDef,
            triggers=sum({1 << c.TRIGGERS.index(ability.trigger) for ability in abilities.values()}),
            abilities=len(abilities),
            own=len(own),
            has_capture_effect=any(a.trigger in ("attacked", "removed") and _risk(a) != HARMLESS for a in certain),
            has_move_effect=any(a.trigger in ("moves", "captures") and _has_on_move_effect(a) for a in certain),
            leaves_markers=any(ability.shape == "rectangle" for ability in abilities.values()),
            **row | fields,
        )
        return len(self.rows[c.CharacterDef]) - 1

    def _add_named(self, key: str, character: CharacterTable, in_pool: bool) -> None:
        """Add a named character, who has the abilities of her piece too."""
        builder, spells, kind = self._builder, self._settings.spells, self._names.pieces[character.piece]
        own = list(dict.fromkeys([*character.abilities, *self._owned_by("piece", character.piece)]))
        if len(own) > c.ABILITY_SLOTS:
            problem = f"with those of piece.{character.piece} she has {len(own)}, and the limit is {c.ABILITY_SLOTS}"
            raise SettingError(f"character.{key}.abilities", problem)
        self._add_character(
            own,
            self._relics_of(character.piece),
            labels=self._bits([key, *character.tags]),
            kind=kind,
            gait=builder.kinds.index(key, len(builder.piece_names)) if character.moves else 0,
            price=spells.summon_rate * builder.piece_kinds[kind].worth + spells.summon_fee,
            in_pool=in_pool,
            is_named=True,
        )

    def _add_kind(self, kind: int) -> None:
        """Add a kind's row of `KindInfo`, and an unnamed character if it has abilities."""
        name, is_piece = self._builder.kinds[kind], kind < len(self._builder.piece_names)
        is_enemy = not is_piece and name in self._names.enemies
        own = self._owned_by("piece" if is_piece else "enemy", name)
        relics = self._relics_of(name) if is_piece else []
        character = self._add_character(own, relics, kind=kind) if own or relics else c.NONE
        self._add(c.KindInfo, labels=self._bits([name.lower()]), character=character, is_enemy=is_enemy)

    def _add_terrain(self) -> None:
        """Fill `TerrainOwner`, if any terrain has abilities. Tiles that need no charges share their rows."""
        board, owners = self._builder.geometry, [owner for owner in self._owners if owner.role == "terrain"]
        if not owners:
            return
        tiles = self.rows[c.TerrainOwner] = np.zeros(board.size, c.TerrainOwner.dtype_)
        tiles["character"] = c.NONE
        for owner in owners:
            abilities = [self._settings.ability[key] for key in owner.abilities]
            ranks, files = np.nonzero(self._builder.opening.terrain[owner.name])
            each_its_own = any(ability.charges != "none" or ability.cooldown or ability.after for ability in abilities)
            first_charges = len(self.rows[c.SharedCharges]) + len(abilities) * each_its_own * np.arange(len(ranks))
            tiles["first_charge"][board.tile(files, ranks)] = first_charges
            tiles["character"][board.tile(files, ranks)] = self._add_character(owner.abilities)
            copies = max(1, len(ranks) * each_its_own)
            self.rows[c.SharedCharges] += [(_charges(ability),) for ability in abilities] * copies


def _charges(ability: AbilityTable) -> int:
    """Return the charges that the ability starts with, or else the times that it must be set off in vain."""
    return max(ability.after or 0, _number_or_none(ability.charges))


def _statuses(ability: AbilityTable) -> int:
    """Return the bits of the statuses that the ability keeps up while its condition is met."""
    return sum({EFFECTS[table.do].status_bit for table in ability.effects}) if ability.trigger == "always" else 0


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
    if is_on_owner(ability) and all(EFFECTS[table.do].changes_in_place for table in ability.effects):
        return False
    return _risk(ability) != HARMLESS
