"""A scenario's own cheats. Each fires one ability on a schedule, with the boss's king as its owner."""

from collections.abc import Mapping

from pydantic import Field

from rogueboard.ecs.columns import I8, I16, I32, State, Static
from rogueboard.ecs.events import MAX_CODES, NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    PAWN,
    WHITE,
    Army,
    Danger,
    GameState,
    Piece,
    Position,
    Royal,
    Unit,
)
from rogueboard.systems.board.hooks import finish_triggers, hash_rule_state, mark_dangers
from rogueboard.systems.board.mechanic import TileMark
from rogueboard.systems.board.planes import observe
from rogueboard.systems.board.settings import LowercaseStr
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.cheats.cheat import EVERY, FIRST_OR_EVERY, OWN_CAUSES, Cheat, CheatTable, Turns
from rogueboard.systems.cheats.common import (
    cheat_timer,
    countdown_key,
    emit_cheat_event,
    next_boss_turn,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.components import BossState
from rogueboard.systems.cheats.events import CHEAT, FIZZLE
from rogueboard.systems.cheats.horses import will_charge
from rogueboard.systems.spells.aims import pop_aim, push_aims
from rogueboard.systems.spells.characters import fails_condition, labels_of
from rogueboard.systems.spells.components import (
    ANYONE,
    ENEMY,
    NONE,
    ON_PIECE,
    OWN,
    WHOLE_BOARD,
    AbilityDef,
    Condition,
    EffectDef,
    KindInfo,
    StateLabels,
)
from rogueboard.systems.spells.owners.marks import TileStamp, begin_plane, show_reach
from rogueboard.systems.spells.owners.warnings import push_reach
from rogueboard.systems.spells.resolve import immunity_to, resolve_ability
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS, AbilityTable
from rogueboard.systems.spells.targets import spot_tile
from rogueboard.systems.terrain.ground import is_spared

USUAL_EVERY = 4


class OwnCheatTable(CheatTable):
    """A [cheats.NAME] table whose name is not that of a built-in cheat."""

    ability: LowercaseStr = Field(description="the key of the ability that a cheat of your own fires")
    every: Turns | None = Field(None, description=f"{EVERY}; by default, {USUAL_EVERY}")
    first: Turns | None = Field(None, description=FIRST_OR_EVERY)


class OwnCheat(Static, slot=326):
    """One of the scenario's own cheats that is enabled."""

    first: I32
    every: I32
    countdown_plane: I16
    tile_plane: I16
    ability: I8
    cause: I8


class CheatCentre(State, slot=283):
    """Where the boss's king stood at White's last turn, when the tiles around him were marked."""

    tile: I32  # Or 0, before White's first turn


@system(Phase.DECIDE, 880)
def remember_cheat_centre(w: World) -> None:
    """Note where the boss's king stands as White's turn begins."""
    if GameState(w).side == WHITE and has(w, Piece, Army(w, BLACK).king):
        CheatCentre(w).tile = Position(w, Army(w, BLACK).king).tile


@inline
def is_marked_ahead(w: World, ability: int) -> bool:
    """Return whether the ability harms tiles around the boss's king, and not just anywhere."""
    return AbilityDef(w, ability).harms and AbilityDef(w, ability).shape != WHOLE_BOARD


@inline
def cheat_centre(w: World, ability: int) -> int:
    """Return the tile that the shape is drawn around. One that is marked stays there when the king moves."""
    if is_marked_ahead(w, ability) and CheatCentre(w).tile:
        return CheatCentre(w).tile
    return Position(w, Army(w, BLACK).king).tile


@inline
def turns_to_wait(w: World, row: int, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due."""
    return turns_until(turn, OwnCheat(w, row).first, OwnCheat(w, row).every)


@inline
def can_fire(w: World, ability: int) -> bool:
    """Return whether the game goes on, the boss has his king, and the ability is not barred to him."""
    is_barred = AbilityDef(w, ability).barred >> BLACK & 1 == 1
    return has(w, Piece, Army(w, BLACK).king) and not is_barred and not SchedulerState(w).over


@kernel
def fire_at(w: World, ability: int, aim: int, opening: bool) -> None:
    """Resolve one aim of the ability, with all that it sets off."""
    resolve_ability(w, Army(w, BLACK).king, ability, NOBODY, cheat_centre(w, ability), aim, opening)
    finish_triggers(w)


@inline
def is_fair_aim(w: World, ability: int, aim: int, opening: bool) -> bool:
    """Return whether that aim leaves a fair position and the boss alive, by trying it and taking it back."""
    begin_legality_test(w)
    fire_at(w, ability, aim, opening)
    survives = has(w, Piece, Army(w, BLACK).king)
    return end_fairness_test(w) and survives


@kernel
def choose_fair_aim(w: World, ability: int, opening: bool) -> int:
    """Return an aim that is fair and does something, or NONE."""
    first, king = ActionGen(w).count, Army(w, BLACK).king
    centre = cheat_centre(w, ability)
    push_aims(w, king, ability, NOBODY, centre)
    aim = pop_aim(w, first, king, ability, centre)
    while aim != NONE and not is_fair_aim(w, ability, aim, opening):
        aim = pop_aim(w, first, king, ability, centre)
    ActionGen(w).count = first
    return aim


@kernel
def use_cheat(w: World, ability: int, cause: int) -> None:
    """Announce the cheat and fire its ability at each of its picks, or else announce that it fizzles."""
    definition, fired = AbilityDef(w, ability), False
    is_lucky = definition.chance == 100 or roll(w, 100) < definition.chance
    is_ready = is_lucky and not fails_condition(w, Army(w, BLACK).king, ability)
    for _ in range(max(1, definition.pick) if is_ready else 0):
        aim = choose_fair_aim(w, ability, not fired) if can_fire(w, ability) else NONE
        if aim == NONE:
            break
        if not fired:
            emit_cheat_event(w, CHEAT, cause)
        fire_at(w, ability, aim, not fired)
        fired = True
    if not fired:
        emit_cheat_event(w, FIZZLE, cause)


@system(Phase.RESPOND, 85)
def own_cheats(w: World) -> None:
    """Use each cheat that is due, in the order of the scenario's tables."""
    for row in range(rows(w, OwnCheat)):
        if turns_to_wait(w, row, black_turn_number(w)) == 0 and not SchedulerState(w).over:
            use_cheat(w, OwnCheat(w, row).ability, OwnCheat(w, row).cause)


@hash_rule_state.rule()
def own_cheats_position_key(w: World) -> int:
    """Return a hash of the countdowns."""
    key = 0
    for row in range(rows(w, OwnCheat)):
        key ^= countdown_key(OwnCheat(w, row).cause, turns_to_wait(w, row, next_boss_turn(w)))
    return key


@inline
def is_threatening(w: World, row: int) -> bool:
    """Return whether the cheat is due next, and marks its tiles."""
    ability = OwnCheat(w, row).ability
    return is_marked_ahead(w, ability) and turns_to_wait(w, row, next_boss_turn(w)) == 0 and can_fire(w, ability)


@inline
def may_pass_filter(w: World, ability: int, unit: int) -> bool:
    """Return whether the ability's filter accepts the unit, or could once its state has changed or it is promoted."""
    definition, labels, passing = AbilityDef(w, ability), labels_of(w, unit), 0
    if definition.side != ANYONE and (Unit(w, unit).side == BLACK) != (definition.side == OWN):
        return False
    if rows(w, StateLabels):
        passing = StateLabels(w).last_moved | StateLabels(w).last_moved_kind | StateLabels(w).threatened
    is_named = definition.only == 0 or definition.only & (labels | passing) != 0
    if is_named and definition.spares & labels & ~passing == 0:
        return True
    for kind in range(rows(w, KindInfo) if Unit(w, unit).kind == PAWN else 0):
        info = KindInfo(w, kind)
        is_promotion = kind != PAWN and kind != KING and not info.is_enemy and definition.spares & info.labels == 0
        if is_promotion and (is_named or definition.only & info.labels):
            return True
    return False


@inline
def may_affect(w: World, ability: int, unit: int) -> bool:
    """Return whether one of the ability's effects works on such a unit."""
    for row in range(AbilityDef(w, ability).first_effect, AbilityDef(w, ability).end_effect):
        effect = EffectDef(w, row)
        is_safe = (effect.spares_royals and has(w, Royal, unit)) or (effect.removes and is_spared(w, unit))
        if not is_safe and (has(w, Piece, unit) or not effect.spares_enemies):
            return immunity_to(w, unit, ability) == NONE
    return False


@kernel
def can_fire_again(w: World, ability: int) -> bool:
    """Return whether the ability could still do something, wherever the units go, or another cheat brings more."""
    definition = AbilityDef(w, ability)
    if definition.chance == 0 or definition.barred >> BLACK & 1:
        return False
    if BossState(w).in_first_phase or (definition.side != ENEMY and will_charge(w)):
        return True
    when = Condition(w, ability).when if rows(w, Condition) else NONE
    may_be_met, has_target = when == NONE, False
    for row in range(definition.first_effect, definition.end_effect):
        has_target |= EffectDef(w, row).on != ON_PIECE
    for unit in each(w, Unit):
        may_be_met = may_be_met or may_pass_filter(w, when, unit)
        has_target = has_target or (may_pass_filter(w, ability, unit) and may_affect(w, ability, unit))
    return may_be_met and has_target


@observe.rule()
def observe_own_cheats(w: World) -> None:
    """Report the countdown of each cheat that can fire again, and the tiles that a cheat which is due would reach."""
    for row in range(rows(w, OwnCheat)):
        cheat = OwnCheat(w, row)
        if not can_fire_again(w, cheat.ability):
            continue
        show_cheat_countdown(w, cheat.countdown_plane, turns_to_wait(w, row, next_boss_turn(w)))
        if is_threatening(w, row):
            begin_plane(w)
            show_reach(w, cheat.tile_plane, Army(w, BLACK).king, cheat.ability, cheat_centre(w, cheat.ability))


@mark_dangers.rule()
def mark_cheat_dangers(w: World, side: int) -> None:
    """Tell a rated bot that plays White of the tiles that a cheat is about to reach."""
    first, king = ActionGen(w).count, Army(w, BLACK).king
    for row in range(rows(w, OwnCheat)):
        if side == WHITE and is_threatening(w, row):
            push_reach(w, king, OwnCheat(w, row).ability, cheat_centre(w, OwnCheat(w, row).ability), 0)
            for spot in range(first, ActionGen(w).count):
                Danger(w, spot_tile(ActionList(w, spot).action)).marked = True
            ActionGen(w).count = first


def cheat_title(ability_title: str) -> str:
    """Return what a boss shouts when he uses the ability with that title."""
    return ability_title if ability_title.endswith(("!", "?", ".")) else f"{ability_title}!"


def install_own_cheats(
    builder: BoardBuilder, tables: Mapping[str, OwnCheatTable], abilities: Mapping[str, AbilityTable]
) -> None:
    """Add each enabled table that has a schedule, with a cause and two planes that are named after it."""
    cheats = []
    for number, (name, table) in enumerate(tables.items()):
        if abilities[table.ability].trigger in ANSWERING_TRIGGERS:
            continue
        table.every = table.every or USUAL_EVERY
        table.first = table.first or table.every
        if not table.enabled:
            continue
        countdown, tiles, cause = MAX_CODES + 2 * number, MAX_CODES + 2 * number + 1, OWN_CAUSES[number]
        cheats.append((table.first, table.every, countdown, tiles, builder.spells.index(table.ability), cause))
        builder.causes[cause], title = name, cheat_title(abilities[table.ability].title or name)
        warning = "The boss's cheat can reach this tile after his next move, wherever his king goes."
        builder.add_mechanic(
            Cheat(
                key=name,
                title=title,
                rule_text=title,
                settings=OwnCheatTable,
                rules=[
                    own_cheats,
                    remember_cheat_centre,
                    own_cheats_position_key,
                    observe_own_cheats,
                    mark_cheat_dangers,
                ],
                timers=[cheat_timer(name, countdown)],
                tile_marks=[TileMark(tiles, title, warning, look="warning")],
                plane_names={countdown: f"countdown:{name}", tiles: f"cheat:{name}"},
            )
        )
    if cheats:
        builder.tables[OwnCheat] = cheats
        builder.sizes |= {TileStamp: builder.geometry.size, CheatCentre: 1}
