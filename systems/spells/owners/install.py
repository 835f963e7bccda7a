"""Adds the ability language to a board, with only the rules that the owners in play need.

It comes in two rule sets. ABILITIES goes before the enemies, who must know what can be summoned, and ABILITY_TABLES
goes after every rule set that adds a kind of unit.
"""

from rogueboard.ecs.columns import Component, State
from rogueboard.ecs.kernels import AnyRule
from rogueboard.systems.board import components as board
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.board.turn import expire_invulnerability
from rogueboard.systems.chess.install import add_attack_tables
from rogueboard.systems.chess.king_capture import eliminate_side
from rogueboard.systems.enemies.components import AttackTile
from rogueboard.systems.enemies.settings import MAX_SIZE
from rogueboard.systems.spells import captures, draft, evaluation, trigger_queue
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.conditions.install import add_conditions
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import PLAYERS, Effect
from rogueboard.systems.spells.owners import (
    cast_advice,
    changes,
    enemies,
    kinds,
    marks,
    rounds,
    standoff,
    summons,
    terrain,
    terrain_evaluation,
    unmarked,
    warnings,
)
from rogueboard.systems.spells.owners import evaluation as advice
from rogueboard.systems.spells.owners.hazards import is_hazard, must_kill
from rogueboard.systems.spells.owners.listing import (
    AllSettings,
    Owner,
    OwnerSettings,
    abilities_in_play,
    effects_in_play,
    enemy_names,
    list_owners,
    relic_sides,
    summoned_enemies,
)
from rogueboard.systems.spells.owners.validate import check_owners
from rogueboard.systems.spells.settings import CHARACTER_KEYS, AbilityTable, check_choice, check_keys
from rogueboard.systems.spells.tables import AbilityTableBuilder, can_harm, needs_warning, offsets_of, side_bits
from rogueboard.systems.spells.turn import casts, free_casts, piece_moves, spell_actions, upkeep
from rogueboard.systems.spells.validate import check_abilities
from rogueboard.systems.terrain.install import declare_hazard

_COMPONENTS: list[type[State]] = [
    c.Character,
    c.Fallen,
    board.MovementOverride,
    board.HasCaptureEffect,
    board.HasMoveEffect,
    board.Capturable,
]
_CORE_RULES: list[AnyRule] = [
    draft.resolve_starting_triggers,
    trigger_queue.disable_random_triggers,
    captures.on_piece_removed,
    captures.reward_capture,
    piece_moves.try_dodge,
    piece_moves.try_block,
    piece_moves.after_move,
    upkeep.spell_aftermath,
    upkeep.spell_round_upkeep,
    upkeep.spell_turn_upkeep,
    expire_invulnerability,
    evaluation.evaluate_spells,
    evaluation.spells_position_key,
    advice.expect_abilities,
]
_DECLARING_RULES: list[AnyRule] = [  # For reactions and further captures
    piece_moves.declare_move,
    piece_moves.declare_environment_move,
    piece_moves.generate_reactions,
    piece_moves.play_reaction,
    piece_moves.finish_move,
    piece_moves.generate_next_bites,
    piece_moves.play_next_bite,
]
_CASTING_RULES: list[AnyRule] = [
    casts.generate_next_picks,
    casts.play_next_pick,
    spell_actions.generate_spell_actions,
    spell_actions.has_spell_action,
    spell_actions.play_spell_action,
]
_FREE_CASTING_RULES: list[AnyRule] = [
    free_casts.generate_free_casts,
    free_casts.has_free_cast,
    free_casts.play_free_cast,
]
_ROUND_RULES: list[AnyRule] = [
    kinds.give_kind_abilities,
    kinds.fill_shared_charges,
    rounds.begin_side_turn,
    rounds.end_side_turn,
    rounds.begin_enemy_round,
    rounds.count_ability_round,
    rounds.shared_position_key,
    advice.order_by_abilities,
]
_WARNING_RULES: list[AnyRule] = [
    warnings.aim_warning,
    warnings.land_abilities,
    warnings.withdraw_warnings,
    warnings.warnings_position_key,
    advice.evaluate_warnings,
    advice.add_warnings_to_danger_map,
    advice.mark_warned_tiles,
]
_UNMARKED_RULES: list[AnyRule] = [
    unmarked.begin_preview,
    unmarked.end_preview,
    unmarked.remember_marks,
    unmarked.spare_unmarked_pieces,
]
_STANDOFF_RULES: list[AnyRule] = [
    standoff.count_standoff,
    standoff.end_standoff_by_wound,
    standoff.end_standoff_by_death,
    standoff.evaluate_standoff,
    standoff.order_in_standoff,
    standoff.rate_in_standoff,
]
_ENEMY_RULES: dict[str, list[AnyRule]] = {  # By the trigger that needs them
    "cast": [enemies.enemy_casts],
    "turn-end": [enemies.end_enemy_round],
    "moves": [enemies.note_step, enemies.end_enemy_round],
    "hurt": [enemies.queue_hurt],
}

_SPARE_SUMMONS = 4  # Rows beyond a summons' limit, for the enemies that have only just died
_MAX_QUEUE = 30_000
_MAX_BUFFER_ROWS = 8_000_000  # Of events or actions. Memory is only taken for the rows that a game uses.


def arrange(start: StartPosition, settings: AllSettings) -> None:
    """Check the abilities and their owners. Those of characters who are switched off are dropped."""
    owners = list_owners(settings)
    if not settings.has_characters():
        idle = {key for character in settings.character.values() for key in character.abilities}
        idle -= {key for owner in owners for key in owner.abilities}
        settings.ability = {key: table for key, table in settings.ability.items() if key not in idle}
    _check_relics(start, settings)
    check_abilities(start, settings, owners)
    check_owners(start, settings, owners)


def _check_relics(start: StartPosition, settings: AllSettings) -> None:
    """Check the keys of the [relic.NAME] tables, and the pieces that they name."""
    check_keys("relic", settings.relic or ())
    pieces = [kind.name for kind in start.kinds]
    for key, relic in (settings.relic or {}).items():
        for name, named in ("needs", relic.needs), ("recruits", relic.recruits):
            for kind in named:
                check_choice(f"relic.{key}.{name}", kind, pieces, "piece")


def install(builder: BoardBuilder, settings: AllSettings) -> None:
    """Add the columns and rules that the abilities in play need. With none in play and no characters, add nothing."""
    _check_sides(builder, settings)
    owners = list_owners(settings)
    if not builder.characters and not abilities_in_play(settings, owners):
        return
    builder.spells, builder.no_spawns = list(settings.ability), False
    _add_spell_rules(builder, settings, owners)
    sides = len(builder.sides)
    builder.components += _COMPONENTS
    builder.per_unit[c.AbilityCharges] = c.ABILITY_SLOTS
    builder.sizes |= {c.SideSpellState: sides, c.TileMarkers: sides * builder.geometry.height}
    builder.sizes |= {c.TriggerQueue: 1, c.EvasionSearch: 1, c.EffectContext: 1, c.AbilityUses: len(builder.spells)}

    effects = _effects_to_install(builder, settings, owners)
    builder.rules += [*(effect.rule for effect in effects), *_CORE_RULES]
    for effect in effects:
        builder.add_mechanic(effect)
    for effect in EFFECTS.values():
        if effect.always_installed:
            builder.components += [column for column in effect.columns if issubclass(column, Component)]
    _add_decisions(builder, settings, owners)
    if builder.has_opponent:
        builder.rules.append(eliminate_side)
    else:
        add_attack_tables(builder)
    builder.kernels.append(piece_moves.chance_to_miss)

    for name, limit in summoned_enemies(settings, owners).items():
        builder.summons[name] = builder.summons.get(name, 0) + limit + _SPARE_SUMMONS
    for owner in owners:
        if owner.role == "terrain" and owner.in_play and is_hazard(settings, owner.name):
            _declare_hazard(builder, settings, owner)


def _check_sides(builder: BoardBuilder, settings: AllSettings) -> None:
    """Check the sides that abilities are barred to, and those that have relics."""
    for key, table in settings.ability.items():
        for side in table.barred:
            check_choice(f"ability.{key}.barred", side, builder.sides, "side")
    for side, relics in settings.relics or ():
        if relics and side not in (builder.sides if builder.has_opponent else builder.sides[:1]):
            raise SettingError(f"relics.{side}", f"{side.title()} has no army on this board")


def _add_spell_rules(builder: BoardBuilder, settings: AllSettings, owners: list[Owner]) -> None:
    """Fill `SpellRules`, and set rows aside for summoned pieces. Without characters, [spells] has no say."""
    spells = settings.spells if builder.characters else type(settings.spells).model_validate({"draft": 0})
    effects = effects_in_play(settings, owners)
    room = spells.room if builder.characters or any(table.do == "summon" and table.piece for table in effects) else 0
    costs = [settings.ability[key].cost for key in abilities_in_play(settings, owners)]
    has_points = bool(builder.characters) or any(cost != "none" for cost in costs)
    has_points |= any(table.do == "points" for table in effects)
    sides = [side for _, _, side, _ in builder.start_pieces(builder.opening)]
    largest_army = max(sides.count(side) for side in range(len(builder.sides))) + room
    spare_rows = len(builder.sides) * room
    builder.spare_rows(spare_rows)
    switches = spells.mirrored, spells.unique, spells.crowned, spells.summoning
    side_sets = side_bits(spells.barred), side_bits(spells.sides or ())
    draft_size, first_reusable = 0 if settings.characters else spells.draft, len(sides) if settings.has_cheater() else 0
    builder.tables[c.SpellRules] = [
        (draft_size, *switches, *side_sets, spells.points, largest_army, spare_rows, first_reusable, has_points)
    ]

    tiles, relics = builder.opening.cells.size, len(abilities_in_play(settings, owners, "relic"))
    pieces_act = bool(builder.characters or room or abilities_in_play(settings, owners, "piece"))
    actions = tiles * ((c.ABILITY_SLOTS + 2) * largest_army * pieces_act + relics)
    actions += 2 * max(builder.opening.cells.shape) * len(builder.characters)
    actions += 10 * tiles + 2 * c.MAX_COUNT  # The evasion search holds the choices at each of its steps.
    builder.max_actions += min(actions, _MAX_BUFFER_ROWS)


def _effects_to_install(builder: BoardBuilder, settings: AllSettings, owners: list[Owner]) -> list[Effect]:
    """Return the effects that the abilities in play name or rely on. Characters share one set, whoever is drawn."""
    keys = settings.ability if builder.characters else abilities_in_play(settings, owners)
    named = {table.do for key in keys for table in settings.ability[key].effects}
    named |= {other for name in named for other in EFFECTS[name].relies_on}
    if builder.characters:
        named |= {effect.key for effect in EFFECTS.values() if effect.always_installed}
    if max(builder.opening.cells.shape) > c.MAX_BOARD_SIZE:
        named -= {"gap"}
    return [effect for effect in EFFECTS.values() if effect.key in named]


def _add_decisions(builder: BoardBuilder, settings: AllSettings, owners: list[Owner]) -> None:
    """Add the rules that offer players their casts, reactions and further captures, if they can have any."""
    abilities = [settings.ability[key] for key in abilities_in_play(settings, owners, *PLAYERS)]
    spells = [ability for ability in abilities if ability.trigger == "cast"]
    named = {table.do for ability in abilities for table in ability.effects}
    if builder.characters or named & {"stop", "bite"}:
        builder.rules += _DECLARING_RULES
    if builder.characters or named & {"gap", "bite"} or any(spell.takes_turn is not False for spell in spells):
        builder.rules += _CASTING_RULES
    if any(spell.takes_turn is False for spell in spells):
        builder.rules += _FREE_CASTING_RULES
    if builder.characters or spells or named & {"gap", "stop", "bite"}:
        builder.rules += [evaluation.spell_order_score, evaluation.expect_spells]
    relics = (settings.ability[key] for key in abilities_in_play(settings, owners, "relic"))
    if not builder.has_opponent and any(relic.trigger == "cast" for relic in relics):
        builder.rules += [cast_advice.expect_relic_casts, cast_advice.order_relic_casts]


def has_spell_actions(builder: BoardBuilder) -> bool:
    """Return whether a player may be offered a cast, a teleport or a summons."""
    return evaluation.spell_order_score in builder.rules


def _declare_hazard(builder: BoardBuilder, settings: AllSettings, owner: Owner) -> None:
    """Have enemies and bots keep off a terrain. Raises SettingError if a piece starts where it must die."""
    declare_hazard(builder, owner.name)
    for tile, kind, *_ in builder.start_pieces(builder.opening):
        x, y = builder.geometry.xy(tile)
        if builder.opening.terrain[owner.name][y, x] and must_kill(settings, owner.name, builder.kinds[kind]):
            problem = f"a piece would start on {tile_name(x, y)}, where this terrain is deadly"
            raise SettingError(f"terrain.{owner.name}", problem)


def install_tables(builder: BoardBuilder, settings: AllSettings) -> None:
    """Add the tables of the abilities and their owners, and the rules that enemies and terrain need."""
    if not builder.spells:
        return
    owners = list_owners(settings)
    tables = AbilityTableBuilder(builder, settings, owners, _effects_to_install(builder, settings, owners)).rows
    builder.tables |= tables
    builder.sizes[c.AbilityCharges] = shared = len(tables.get(c.SharedCharges, ()))
    abilities = [settings.ability[key] for key in abilities_in_play(settings, owners)]
    if any(ability.cooldown for ability in abilities):
        builder.sizes[c.AbilityCooldown], builder.per_unit[c.AbilityCooldown] = shared, c.ABILITY_SLOTS
    add_conditions(builder, abilities)
    queue, firings = c.MAX_TRIGGERS, 2 * c.MAX_TRIGGERS
    has_others = any(owner.in_play and owner.role != "character" for owner in owners)
    if has_others or builder.summons or any(a.cooldown or a.takes_turn is False for a in abilities):
        _add_rounds(builder, settings, owners)
        queue = min(_MAX_QUEUE, queue + c.ABILITY_SLOTS * builder.units)
        firings += 2 * c.ABILITY_SLOTS * (builder.units + builder.opening.cells.size * (c.TerrainOwner in tables))
    builder.sizes[c.TriggerEntry] = queue
    events = max((_most_events(builder, ability) for ability in abilities), default=0)
    builder.events += min(firings * events, _MAX_BUFFER_ROWS) + 4 * builder.units


def _add_rounds(builder: BoardBuilder, settings: AllSettings, owners: list[Owner]) -> None:
    """Add what any owner but a named character needs, and what each kind of owner in play does."""
    builder.sizes[c.AbilityRound] = 1
    builder.rules += _ROUND_RULES
    if builder.boss:
        builder.rules.append(kinds.restore_abilities)
    if not builder.has_opponent:
        builder.rules += [rounds.judge_after_abilities, rounds.judge_after_arrivals]
    elif len(builder.sides) == 2:
        builder.rules.append(rounds.protect_waiting_king)
    if any(relic_sides(settings, owners, key) for key in settings.ability):
        builder.rules.append(advice.evaluate_relics)
    if builder.enemies:
        _add_enemies(builder, settings, owners)
    if keys := abilities_in_play(settings, owners, "terrain"):
        builder.spare_rows(1)  # For `terrain_row`
        builder.add_mechanic(terrain.TERRAIN_ABILITIES)
        builder.rules += [terrain_evaluation.order_by_terrain, terrain_evaluation.expect_terrain]
        if any(settings.ability[key].trigger == "turn-end" for key in keys):
            builder.rules.append(terrain.end_terrain_round)
            builder.has_environment_phase |= builder.has_opponent


def _add_enemies(builder: BoardBuilder, settings: AllSettings, owners: list[Owner]) -> None:
    """Add the rules for the triggers that enemies have, for their warnings, and for summoning them."""
    builder.add_mechanic(marks.ENEMY_ABILITIES)
    builder.sizes[marks.TileStamp] = builder.geometry.size
    for key in abilities_in_play(settings, owners, "enemy"):
        builder.rules += _ENEMY_RULES.get(settings.ability[key].trigger, [])
    if not builder.has_opponent and any(table.do == "shield" for table in effects_in_play(settings, owners)):
        builder.rules.append(enemies.expire_enemy_shields)
    _add_harm(builder, settings, owners)
    aims = [0]
    for owner in owners:
        if owner.role == "enemy" and owner.in_play:
            abilities = [settings.ability[key] for key in owner.abilities]
            aims.append(sum(max(1, a.pick) for a in abilities if needs_warning(a, enemy_names(settings))))
    if max(aims):
        builder.components.append(warnings.Warned)
        builder.per_unit[warnings.AbilityWarning] = max(aims)
        builder.rules += _WARNING_RULES
        builder.kernels.append(warnings.push_warned_spots)
    if limits := summoned_enemies(settings, owners):
        builder.sizes[summons.SummonPool] = sum(limits.values()) + _SPARE_SUMMONS * len(limits)
        builder.sizes[summons.SummonTurn] = 1
        builder.rules.append(summons.summon_from_pool)
    if any(table.do == "become" and table.enemy for table in effects_in_play(settings, owners)):
        builder.components.append(changes.Changing)
        builder.rules += [changes.change_enemy, changes.change_after_strike, changes.finish_changes]
        builder.events += (
            2 * builder.enemies * builder.sizes[AttackTile]
        )  # Any enemy may come to have the widest strike.


def _add_harm(builder: BoardBuilder, settings: AllSettings, owners: list[Owner]) -> None:
    """Add the rules that keep enemies' harmful abilities to their marks, and that have bots brave a blast."""
    abilities = [settings.ability[key] for key in abilities_in_play(settings, owners, "enemy")]
    harmful = [ability for ability in abilities if can_harm(ability, enemy_names(settings))]
    if not harmful:
        return
    builder.sizes |= {marks.MarkedTiles: builder.geometry.size // marks.TILES_A_ROW + 1, unmarked.Preview: 1}
    builder.rules += _UNMARKED_RULES
    if builder.duels:
        builder.rules.append(unmarked.end_preview_at_duel)
    has_blast = not all(needs_warning(ability, enemy_names(settings)) for ability in harmful)
    if has_blast and not builder.has_opponent and settings.needs_enemies():
        builder.sizes[standoff.Standoff] = 1
        builder.rules += _STANDOFF_RULES


def _most_events(builder: BoardBuilder, ability: AbilityTable) -> int:
    """Return the most events that one use of the ability records: a tile and two for each effect, on each tile."""
    pattern = offsets_of(ability.area, ability.radius) or offsets_of(ability.shape, ability.range)
    tiles = builder.opening.cells.size
    if pattern:
        tiles = min(tiles, len(pattern) * (1 if ability.area or not builder.enemies else MAX_SIZE**2))
    return 4 + max(1, ability.pick + 1) * tiles * (1 + 2 * len(ability.effects))


def _applies(start: StartPosition, settings: AllSettings) -> bool:
    """Return whether anything owns an ability, or the scenario has abilities and no roster that they belong to."""
    given = settings.model_fields_set
    is_unowned = "ability" in given and given.isdisjoint(CHARACTER_KEYS)
    return settings.has_characters() or is_unowned or bool(settings.relic or list_owners(settings))


ABILITIES = RuleSet(OwnerSettings, install, _applies, arrange)
ABILITY_TABLES = RuleSet(OwnerSettings, install_tables, _applies)
