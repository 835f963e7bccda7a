"""Adds named characters and their draft to a board. `owners/install.py` adds their abilities, with all others."""

from functools import partial

from rogueboard.ecs.world import World
from rogueboard.systems.board import components as board
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.pieces.kinds import read_moves
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.looks import is_picture
from rogueboard.systems.spells import budget_draft, draft
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.settings import (
    CharacterSettings,
    CharacterTable,
    SpellSettings,
    check_choice,
    check_keys,
    join_with_or,
)

_MAX_CUSTOM_KINDS = 100


def arrange(start: StartPosition, settings: SpellSettings) -> None:
    """Check every character, and fill in her defaults."""
    check_keys("character", settings.character)
    for key, character in settings.character.items():
        character.name = character.name or key.replace("-", " ").title()[:24]
        _check_character(f"character.{key}", character, [kind.name for kind in start.kinds], settings)


def _check_character(key: str, character: CharacterTable, pieces: list[str], settings: SpellSettings) -> None:
    """Check a character's piece, emblem and moves."""
    check_choice(f"{key}.piece", character.piece, pieces)
    character.abilities = list(dict.fromkeys(character.abilities))
    if character.emblem is not None and not is_picture(character.emblem):
        check_choice(f"{key}.emblem", character.emblem, settings.character, "character")
    if moves := character.moves:
        if character.piece == "pawn":
            raise SettingError(
                f"{key}.moves", f"a pawn keeps its own moves; make the piece a {join_with_or(pieces[1:])}"
            )
        if not read_moves(f"{key}.moves", moves):
            raise SettingError(f"{key}.moves", "give leaps or slides that go somewhere, like leaps = [[1, 2]]")


def install(builder: BoardBuilder, settings: SpellSettings) -> None:
    """Add the characters' own moves, and the tables and rules of the draft."""
    builder.characters = list(settings.character)
    _check_sides(builder, settings)
    for key, character in settings.character.items():
        if character.moves:
            if len(builder.kinds) >= _MAX_CUSTOM_KINDS:
                raise SettingError(f"character.{key}.moves", "too many characters have moves of their own")
            worth = builder.piece_kinds[builder.piece_names.index(character.piece)].worth
            builder.add_kind_with_ranges(key, read_moves(f"character.{key}.moves", character.moves), worth)
    builder.tables[c.PresetCharacter] = _preset_characters(builder, settings)
    builder.tables[c.OriginalKind] = [(kind,) for kind in _original_kinds(builder).values()]
    builder.components.append(c.Drafted)
    builder.sizes[c.CharacterUsed] = len(builder.characters)
    builder.rules += [draft.assign_preset_characters, draft.restore_draft]
    _add_draft(builder, settings)


def _add_draft(builder: BoardBuilder, settings: SpellSettings) -> None:
    """Add the draft in turns if there is a budget and anything to pick, or else the random one."""
    spells = settings.spells
    if spells.budget == "none" or spells.mirrored or settings.characters or not spells.draft:
        if spells.picks:
            needs = "a spells.budget and a spells.draft, and neither spells.mirrored nor [characters]"
            raise SettingError("spells.picks", f"nothing is picked in this game; picks need {needs}")
        builder.rules.append(draft.draft)
        return
    for key in spells.picks:
        check_choice("spells.picks", key, settings.character, "character")
    even_share, turns = spells.budget // spells.draft, spells.draft * len(builder.sides)
    picks = [builder.characters.index(key) for key in spells.picks] + [c.NONE] * (turns - len(spells.picks))
    builder.tables |= {
        budget_draft.DraftRules: [(spells.budget, c.MAX_POINTS if spells.price_cap == "none" else spells.price_cap)],
        budget_draft.DraftPrice: [
            (even_share if it.price is None else it.price,) for it in settings.character.values()
        ],
        budget_draft.PresetPick: [(number,) for number in picks],
    }
    builder.sizes[budget_draft.Drafter] = len(builder.sides)
    builder.rules.append(budget_draft.draft_in_turns)
    if spells.picks:
        builder.validators.append(partial(_check_picks, settings))


def _check_picks(settings: SpellSettings, opening: World) -> None:
    """Raise SettingError if the draft does not allow one of `spells.picks` on its turn."""
    budget_draft.begin_draft(opening)
    for turn, key in enumerate(settings.spells.picks, 1):
        side, number = budget_draft.side_to_pick(opening), list(settings.character).index(key)
        if problem := budget_draft.refusal(opening, side, number, settings.character[key].name or key):
            raise SettingError(f"spells.picks.{turn}", problem)
        budget_draft.take_turn(opening, side, number)


def _check_sides(builder: BoardBuilder, settings: SpellSettings) -> None:
    """Check the settings that concern sides, and fill in the sides that draw."""
    spells = settings.spells
    for side in spells.barred:
        check_choice("spells.barred", side, builder.sides, "side")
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
    kinds = {tile: builder.piece_names[kind] for tile, kind in _original_kinds(builder).items() if kind != c.NONE}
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


SPELLS = RuleSet(CharacterSettings, install, lambda start, settings: settings.has_characters(), arrange)
