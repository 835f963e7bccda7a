"""Adds characters and their abilities to a plan."""

from rogueboard.ecs.columns import State
from rogueboard.systems.board import components as board
from rogueboard.systems.board.opening import Opening
from rogueboard.systems.board.plan import Plan, RuleSet
from rogueboard.systems.board.settings import SettingError, blame
from rogueboard.systems.board.turn import lower_shields
from rogueboard.systems.chess.install import add_lines
from rogueboard.systems.chess.regicide import fall_of_a_king
from rogueboard.systems.spells import actions, advice, captures, casting, chain, draft, moving, upkeep
from rogueboard.systems.spells import components as c
from rogueboard.systems.spells.checks import check_roster, choose
from rogueboard.systems.spells.settings import SPELL_KEYS, WIDEST, SpellSettings
from rogueboard.systems.spells.tables import RULES, Tables, side_bits

_COMPONENTS: list[type[State]] = [c.Character, c.Frozen, c.Energy, c.Angry, c.Aura, c.Puppeteer, c.Fallen, c.Drafted]
_COMPONENTS += [board.Stride, board.Invulnerable, board.Volatile, board.Potent, board.Capturable]


def arrange(start: Opening, settings: SpellSettings) -> None:
    if max(start.cells.shape) > WIDEST:
        raise SettingError(start.key, f"with characters, a board is at most {WIDEST}×{WIDEST}")


def install(plan: Plan, settings: SpellSettings) -> None:
    check_roster(settings)
    spells, sides = settings.spells, len(plan.sides)
    plan.spells, plan.characters, plan.sealed = list(settings.ability), list(settings.character), False
    bars = {"spells": spells.barred} | {f"ability.{key}": table.barred for key, table in settings.ability.items()}
    for key, barred_sides in bars.items():
        for side in barred_sides:
            choose(f"{key}.barred", side, plan.sides, "side")
    if spells.mirrored and spells.unique:
        problem = "a mirrored draft gives the sides the same characters"
        raise SettingError("spells.mirrored", f"{problem}; set spells.unique = false")
    has_boss = "boss" in settings.model_fields_set
    if spells.sides is None:
        spells.sides = list(plan.sides[:1] if has_boss or not plan.alternates else plan.sides)
    for side in spells.sides:
        choose("spells.sides", side, plan.sides, "side")
    starters, picks = plan.starters(plan.opening), _hand_picks(plan, settings)
    largest_army = max(sum(starter[2] == side for starter in starters) for side in range(sides)) + spells.room
    spare_rows, first_reusable = sides * spells.room, len(starters) * settings.has_cheater()
    plan.spare_rows(spare_rows)
    plan.tables[c.Birth] = [(kind,) for kind in _births(plan).values()]
    plan.tables |= Tables(plan, settings, pool_of(settings)).rows | {c.HandPick: picks}
    switches = spells.mirrored, spells.unique, spells.crowned, spells.summoning
    numbers = side_bits(spells.barred), side_bits(spells.sides), spells.points, largest_army, spare_rows, first_reusable
    plan.tables[c.Spellbook] = [(0 if settings.characters else spells.draft, *switches, *numbers)]
    plan.components += _COMPONENTS
    plan.per_unit[c.Charge] = c.KNACKS
    plan.sizes |= {c.Purse: sides, c.Called: len(plan.characters), c.Chain: 1, c.Escape: 1}
    plan.sizes |= {c.Ground: sides * plan.geometry.height, c.Link: c.LINKS, c.Casting: 1, c.Uses: len(plan.spells)}
    plan.rules += [*RULES, draft.hand_out, draft.draft, chain.bar_luck, captures.take_leave]
    plan.rules += [draft.take_up_dolls, draft.draft_again, captures.reap_reward, captures.will_respawn]
    plan.rules += [moving.evade, moving.finish_move, moving.declare_intrusion, upkeep.tidy_up, upkeep.end_round]
    plan.rules += [moving.declare_move, moving.offer_reactions, moving.react, moving.offer_next_bite, moving.bite_again]
    plan.rules += [moving.meet_defences, moving.after_move, casting.offer_next_pick, casting.pick_again]
    plan.rules += [actions.offer_spells, actions.has_a_spell, actions.use_spell, lower_shields, upkeep.end_turn]
    plan.rules += [advice.evaluate_spells, advice.promise_of_spell, advice.fingerprint_spells]
    if plan.alternates:
        plan.rules.append(fall_of_a_king)
    else:
        add_lines(plan)
    plan.kernels.append(moving.chance_to_miss)
    tiles = plan.opening.cells.size
    plan.most_actions += tiles * (c.KNACKS + 2) * largest_army + 2 * WIDEST * len(plan.characters)
    plan.most_actions += 10 * tiles + 2 * c.MOST  # The search for an escape holds the choices at each of its steps.
    plan.events += 2 * c.LINKS * (tiles + plan.units)


def pool_of(settings: SpellSettings) -> list[str]:
    """The characters that can be drafted or summoned."""
    pool = settings.spells.pool
    if isinstance(pool, list):
        if len(pool) == 1:  # It may be a misspelt "gifted" or "all".
            choose("spells.pool", pool[0], ["gifted", "all", *settings.character], "pool or character")
        for key in pool:
            choose("spells.pool", key, settings.character, "character")
        return pool
    named = set(settings.filter_labels())
    return [
        key
        for key, table in settings.character.items()
        if pool == "all" or table.abilities or table.moves or key in named
    ]


def playing(settings: SpellSettings) -> set[str]:
    """The characters that can come into a game."""
    drawn = settings.spells.summoning or (settings.spells.draft and not settings.characters)
    return {*settings.characters.values(), *(pool_of(settings) if drawn else ())} - {"none"}


def _births(plan: Plan) -> dict[int, int]:
    """By tile, the kind that each piece of the opening had before a boss changed its army."""
    start, tile = plan.opening, plan.geometry.tile
    changed = {tile(*cell): board.PAWN for cell in start.commoners} | {tile(*cell): c.NONE for cell in start.extras}
    return {at: changed.get(at, kind) for at, kind, _, _ in plan.starters(start)}


def _hand_picks(plan: Plan, settings: SpellSettings) -> list[tuple[int, ...]]:
    """A piece that a boss has shifted goes by either of its tiles."""
    kinds, picks = {tile: board.PIECES[kind] for tile, kind in _births(plan).items() if kind != c.NONE}, {}
    for name, key in settings.characters.items():
        with blame(setting := f"characters.{name}"):
            cell = plan.geometry.read_tile(name)
        tile, shifted = plan.geometry.tile(*cell), plan.geometry.tile(*plan.opening.shifted.get(cell, cell))
        if key not in (*settings.character, "none"):
            choose(setting, key, settings.character, "character")
        if key != "none" and kinds.get(shifted) == settings.character[key].piece:
            tile = shifted
        if tile in picks:
            raise SettingError(setting, "that tile is named twice")
        if key != "none" and kinds.get(tile) != (piece := settings.character[key].piece):
            there = f"a {kinds[tile]} stands on" if tile in kinds else "no piece stands on"
            raise SettingError(setting, f"{settings.character[key].name} is a {piece}, and {there} {name}")
        picks[tile] = key
    return [(tile, plan.characters.index(key)) for tile, key in picks.items() if key != "none"]


def _applies(start: Opening, settings: SpellSettings) -> bool:
    return settings.spells.enabled and bool(SPELL_KEYS & settings.model_fields_set)


SPELLS = RuleSet(SpellSettings, install, _applies, arrange)
