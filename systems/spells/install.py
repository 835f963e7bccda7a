"""Adds characters and their abilities to a board."""

from rogueboard.ecs.columns import State
from rogueboard.ecs.kernels import AnyRule
from rogueboard.systems.board import components as board
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.board.turn import expire_invulnerability
from rogueboard.systems.chess.install import add_attack_tables
from rogueboard.systems.chess.king_capture import eliminate_side
from rogueboard.systems.spells import captures, draft, evaluation, trigger_queue
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.components import MAX_BOARD_SIZE
from rogueboard.systems.spells.settings import SPELL_KEYS, SpellSettings
from rogueboard.systems.spells.tables import SpellTableBuilder, effects_to_install, side_bits
from rogueboard.systems.spells.turn import casts, piece_moves, spell_actions, upkeep
from rogueboard.systems.spells.validate import check_choice, check_roster

_COMPONENTS: list[type[State]] = [
    c.Character,
    c.Fallen,
    c.Drafted,
    board.MovementOverride,
    board.HasCaptureEffect,
    board.HasMoveEffect,
    board.Capturable,
]
_RULES: list[AnyRule] = [
    draft.assign_preset_characters,
    draft.draft,
    draft.resolve_starting_triggers,
    draft.restore_draft,
    trigger_queue.disable_random_triggers,
    captures.on_piece_removed,
    captures.reward_capture,
    piece_moves.declare_move,
    piece_moves.declare_environment_move,
    piece_moves.generate_reactions,
    piece_moves.play_reaction,
    piece_moves.try_dodge,
    piece_moves.try_block,
    piece_moves.after_move,
    piece_moves.finish_move,
    piece_moves.generate_next_bites,
    piece_moves.play_next_bite,
    casts.generate_next_picks,
    casts.play_next_pick,
    spell_actions.generate_spell_actions,
    spell_actions.has_spell_action,
    spell_actions.play_spell_action,
    upkeep.spell_aftermath,
    upkeep.spell_round_upkeep,
    upkeep.spell_turn_upkeep,
    expire_invulnerability,
    evaluation.evaluate_spells,
    evaluation.spell_order_score,
    evaluation.expect_spells,
    evaluation.spells_position_key,
]


def arrange(start: StartPosition, settings: SpellSettings) -> None:
    """Refuse a board that is too large for spells."""
    if max(start.cells.shape) > MAX_BOARD_SIZE:
        raise SettingError(start.key, f"with characters, a board is at most {MAX_BOARD_SIZE}×{MAX_BOARD_SIZE}")


def install(builder: BoardBuilder, settings: SpellSettings) -> None:
    """Check the settings, and add the tables, columns and rules of spells."""
    check_roster(settings)
    builder.spells, builder.characters, builder.no_spawns = list(settings.ability), list(settings.character), False
    _check_sides(builder, settings)
    spells, sides = settings.spells, len(builder.sides)
    presets = _preset_characters(builder, settings)
    owners = [side for _, _, side, _ in builder.start_pieces(builder.opening)]
    largest_army = max(owners.count(side) for side in range(sides)) + spells.room
    spare_rows = sides * spells.room
    builder.spare_rows(spare_rows)

    tables = SpellTableBuilder(builder, settings, draft_pool(settings))
    builder.tables[c.OriginalKind] = [(kind,) for kind in _original_kinds(builder).values()]
    builder.tables |= tables.rows | {c.PresetCharacter: presets}
    draft_size = 0 if settings.characters else spells.draft
    switches = spells.mirrored, spells.unique, spells.crowned, spells.summoning
    side_sets = side_bits(spells.barred), side_bits(spells.sides or ())
    first_reusable = len(owners) if settings.has_cheater() else 0
    builder.tables[c.SpellRules] = [
        (draft_size, *switches, *side_sets, spells.points, largest_army, spare_rows, first_reusable)
    ]

    builder.components += _COMPONENTS
    builder.per_unit[c.AbilityCharges] = c.ABILITY_SLOTS
    builder.sizes |= {
        c.SideSpellState: sides,
        c.CharacterUsed: len(builder.characters),
        c.TriggerQueue: 1,
        c.EvasionSearch: 1,
        c.TileMarkers: sides * builder.geometry.height,
        c.TriggerEntry: c.MAX_TRIGGERS,
        c.EffectContext: 1,
        c.AbilityUses: len(builder.spells),
    }

    builder.rules += [*tables.effect_rules, *_RULES]
    for effect in effects_to_install(settings):
        builder.add_mechanic(effect)
    if builder.has_opponent:
        builder.rules.append(eliminate_side)
    else:
        add_attack_tables(builder)
    builder.kernels.append(piece_moves.chance_to_miss)

    tiles = builder.opening.cells.size
    builder.max_actions += tiles * (c.ABILITY_SLOTS + 2) * largest_army + 2 * MAX_BOARD_SIZE * len(builder.characters)
    builder.max_actions += 10 * tiles + 2 * c.MAX_COUNT  # The evasion search holds the choices at each of its steps.
    builder.events += 2 * c.MAX_TRIGGERS * (tiles + builder.units)


def _check_sides(builder: BoardBuilder, settings: SpellSettings) -> None:
    """Check the settings that concern sides, and fill in the sides that draw."""
    spells = settings.spells
    barred = {"spells": spells.barred} | {f"ability.{key}": table.barred for key, table in settings.ability.items()}
    for key, sides in barred.items():
        for side in sides:
            check_choice(f"{key}.barred", side, builder.sides, "side")
    if spells.mirrored and spells.unique:
        problem = "a mirrored draft gives the sides the same characters"
        raise SettingError("spells.mirrored", f"{problem}; set spells.unique = false")
    if spells.sides is None:
        has_boss = "boss" in settings.model_fields_set
        spells.sides = list(builder.sides[:1] if has_boss or not builder.has_opponent else builder.sides)
    for side in spells.sides:
        check_choice("spells.sides", side, builder.sides, "side")


def draft_pool(settings: SpellSettings) -> list[str]:
    """Return the characters that can be drafted or summoned."""
    pool = settings.spells.pool
    if isinstance(pool, list):
        if len(pool) == 1:  # It may be a misspelt "gifted" or "all".
            check_choice("spells.pool", pool[0], ["gifted", "all", *settings.character], "pool or character")
        for key in pool:
            check_choice("spells.pool", key, settings.character, "character")
        return pool
    named = set(settings.filter_labels())
    return [
        key
        for key, table in settings.character.items()
        if pool == "all" or table.abilities or table.moves or key in named
    ]


def characters_in_play(settings: SpellSettings) -> set[str]:
    """Return the characters that can come into a game."""
    drawn = settings.spells.summoning or (settings.spells.draft and not settings.characters)
    return {*settings.characters.values(), *(draft_pool(settings) if drawn else ())} - {"none"}


def _original_kinds(builder: BoardBuilder) -> dict[int, int]:
    """Return, by tile, the kind that each piece of the opening had before a boss changed its army."""
    start, tile = builder.opening, builder.geometry.tile
    changed = {tile(*cell): board.PAWN for cell in start.non_royal_kings}
    changed |= {tile(*cell): c.NONE for cell in start.extras}
    return {at: changed.get(at, kind) for at, kind, _, _ in builder.start_pieces(start)}


def _preset_characters(builder: BoardBuilder, settings: SpellSettings) -> list[tuple[int, ...]]:
    """Return the rows of `PresetCharacter`. A piece that a boss has shifted may be named by either of its tiles."""
    kinds = {tile: board.PIECES[kind] for tile, kind in _original_kinds(builder).items() if kind != c.NONE}
    presets = {}
    for name, key in settings.characters.items():
        setting = f"characters.{name}"
        with as_setting_error(setting):
            cell = builder.geometry.read_tile(name)
        tile, shifted = builder.geometry.tile(*cell), builder.geometry.tile(*builder.opening.shifted.get(cell, cell))
        if key not in (*settings.character, "none"):
            check_choice(setting, key, settings.character, "character")
        if key != "none" and kinds.get(shifted) == settings.character[key].piece:
            tile = shifted
        if tile in presets:
            raise SettingError(setting, "that tile is named twice")
        if key != "none" and kinds.get(tile) != (piece := settings.character[key].piece):
            there = f"a {kinds[tile]} stands on" if tile in kinds else "no piece stands on"
            raise SettingError(setting, f"{settings.character[key].name} is a {piece}, and {there} {name}")
        presets[tile] = key
    return [(tile, builder.characters.index(key)) for tile, key in presets.items() if key != "none"]


def _applies(start: StartPosition, settings: SpellSettings) -> bool:
    """Return whether the scenario has any key of the spells, and has not switched them off."""
    return settings.spells.enabled and bool(SPELL_KEYS & settings.model_fields_set)


SPELLS = RuleSet(SpellSettings, install, _applies, arrange)
