"""Turns a boss's settings into tables, and adds its cheats to a plan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rogueboard.ecs.world import Past, World
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.components import BLACK, KING, PAWN, PIECES, HasCaptureEffect, Invulnerable
from rogueboard.systems.board.settings import SettingError, as_setting_error, did_you_mean
from rogueboard.systems.board.start_position import StartPosition, check_pawns, read_fen
from rogueboard.systems.board.turn import expire_invulnerability
from rogueboard.systems.cheats import (
    back_off,
    common,
    enchant,
    horses,
    mind_control,
    on_top,
    shake,
    slack,
    slam,
    slam_forecast,
    start_position,
)
from rogueboard.systems.cheats import settings as tables
from rogueboard.systems.cheats.components import BossRules, BossState, FirstCreatedPiece
from rogueboard.systems.cheats.events import BY_INVULNERABLE
from rogueboard.systems.cheats.settings import CheatSettings
from rogueboard.systems.chess.install import validate_start_position, validate_waiting_king

_SACRIFICE_ORDER = (0, 1, 2, 7, 6, 5, 3, 4)  # Files: the left, the right, and then the middle
_TURNS_BETWEEN_SHAKES = 6


def install(plan: BoardBuilder, settings: CheatSettings) -> None:
    boss = settings.boss
    if boss.bad_move_costs != sorted(boss.bad_move_costs):
        raise SettingError("boss.bad_move_costs", "the least comes first, as in [100, 500]")
    for moment in boss.taunts.keys() - tables.TAUNT_MOMENTS:
        raise SettingError(
            f"boss.taunts.{moment}", f"there is no such moment; {did_you_mean(moment, tables.TAUNT_MOMENTS)}"
        )
    plan.boss = boss.level, boss.bad_move_every, boss.bad_move_costs[0], boss.bad_move_costs[1]
    plan.goal, plan.has_environment_phase = plan.goal or "Checkmate the black king.", True
    plan.tables[BossRules] = [(boss.cheats_can_mate,)]
    plan.sizes[BossState] = 1
    plan.components.append(FirstCreatedPiece)
    plan.rules += [common.skip_turn, common.boss_position_key]
    if not boss.cheats_can_mate:
        plan.rules.append(common.traps_white)
    settings.players.black = settings.players.black or "boss"
    for name, add in _INSTALLERS.items():
        if (table := getattr(settings.cheats, name)) and table.enabled:
            plan.no_spawns = False
            add(plan, table, settings)
    plan.events += 3 * plan.units + 32
    plan.max_actions = max(plan.max_actions, plan.units**2 // 4, 256)  # A cheat may list pairs of pieces.


def _add_horses(plan: BoardBuilder, table: tables.HorsesTable, settings: CheatSettings) -> None:
    with as_setting_error("cheats.horses.homes"):
        homes = sorted(map(plan.geometry.read_tile, table.homes))
        if homes[0] == homes[1]:
            raise ValueError("the horses need a tile each")
    knights = plan.opening.find("n")
    starts: dict[int, tuple[int, int]] = {}
    gaps = sorted((abs(k[0] - h[0]) + abs(k[1] - h[1]), stall, k) for stall, h in enumerate(homes) for k in knights)
    for _, stall, knight in gaps:  # Each home takes the nearest knight.
        if stall not in starts and knight not in starts.values():
            starts[stall] = knight
    tile, rows = plan.geometry.tile, {starter[0]: row for row, starter in enumerate(plan.start_pieces(plan.opening))}
    units = [rows[tile(*starts[stall])] if stall in starts else plan.spare_rows(1) for stall in range(2)]
    plan.tables[horses.HorseSlot] = [(tile(*home), unit) for home, unit in zip(homes, units, strict=True)]
    plan.tables[horses.HorsesRules] = [(table.first, table.every, table.turns, table.lost_turns)]
    plan.sizes[horses.HorsesState] = 1
    plan.components.append(horses.Charging)
    plan.rules += [horses.schedule_first_charge, horses.horses, horses.end_finished_charge, horses.end_cancelled_charge]
    plan.rules += [
        horses.generate_horse_jumps,
        horses.ask_for_jump,
        horses.play_jump,
        horses.horse_turn,
        horses.forbid_horse_check,
    ]
    plan.rules += [horses.on_horse_removed, horses.horses_position_key, horses.evaluate_fallen_horses]


def _add_shake(plan: BoardBuilder, table: tables.ShakeTable, settings: CheatSettings) -> None:
    table.counts = table.counts or ("charges" if settings.cheats.horses else "turns")
    table.every = table.every or (1 if table.counts == "charges" else _TURNS_BETWEEN_SHAKES)
    plan.tables[shake.ShakeRules] = [(table.every, table.counts == "charges")]
    plan.sizes[shake.ShakeState] = 1
    plan.rules += [shake.shake, shake.shake_after_cancelled_charge, shake.shake_position_key]


def _add_slack(plan: BoardBuilder, table: tables.SlackTable, settings: CheatSettings) -> None:
    # The first phase has no pawns, so with two phases it is the second's that count.
    pieces: Any = plan.tables.get(on_top.SecondPhasePiece) or [
        (*s, row) for row, s in enumerate(plan.start_pieces(plan.opening))
    ]
    pawns = [(plan.geometry.xy(tile)[0], row) for tile, kind, side, _, row in pieces if (kind, side) == (PAWN, BLACK)]
    plan.tables[slack.SacrificeOrder] = [
        (row,) for x, row in sorted(pawns, key=lambda pawn: _SACRIFICE_ORDER.index(pawn[0]))
    ]
    first_row = plan.spare_rows(len(pawns) // table.pawns)
    plan.tables[slack.SlackRules] = [(table.first, table.every, first_row, table.pawns, PIECES.index(table.piece))]
    plan.sizes[slack.SlackState] = 1
    plan.rules += [slack.slack, slack.slack_position_key, slack.evaluate_spare_pawns]


def _add_enchant(plan: BoardBuilder, table: tables.EnchantTable, settings: CheatSettings) -> None:
    plan.tables[enchant.EnchantRules] = [(table.first, table.every, table.radius, table.chains)]
    plan.components += [enchant.Shielded, HasCaptureEffect]
    plan.rules += [enchant.enchant, enchant.explode_on_capture, enchant.drop_shield, enchant.enchant_position_key]
    plan.rules += [enchant.blast_order_score, enchant.evaluate_shields]


def _add_slam(plan: BoardBuilder, table: tables.SlamTable, settings: CheatSettings) -> None:
    plan.tables[slam.SlamRules] = [(table.first or table.every, table.every)]
    plan.rules += [slam.slam, slam.slam_position_key, slam.evaluate_open_files]
    plan.sizes[slam_forecast.SlamForecast] = 1
    plan.kernels.append(slam_forecast.forecast_slam)


def _add_mind_control(plan: BoardBuilder, table: tables.MindControlTable, settings: CheatSettings) -> None:
    plan.tables[mind_control.MindControlRules] = [(table.first or table.every, table.every)]
    plan.rules += [mind_control.mind_control, mind_control.mind_control_position_key]


def _add_on_top(plan: BoardBuilder, table: tables.OnTopTable, settings: CheatSettings) -> None:
    with as_setting_error("cheats.on-top.fen"):
        second = read_fen(table.fen, "cheats.on-top.fen")
    start_position.check_board(second)
    if second.side != "w":
        raise SettingError(second.key, "the side to move must be White")
    start_position.add_slam_rooks(second, settings.cheats.slam)
    check_pawns(second)
    validate_start_position(second)
    plan.validators.append(partial(_check_second_opening, second.key))
    plan.tables[on_top.SecondPhasePiece] = _match_piece_rows(plan, second)
    plan.tables[on_top.OnTopRules] = [(plan.allow_castling(second), table.revive == "all")]
    plan.sizes[on_top.SearchRootPhase] = 1
    plan.rules += [on_top.start_first_phase, on_top.only_kings_move, on_top.on_top]
    plan.rules += [on_top.survive_king_capture, on_top.record_root_phase, on_top.evaluate_phase]


def _check_second_opening(key: str, w: World) -> None:
    on_top.start_second_phase(w)
    validate_waiting_king(key, w)


def _match_piece_rows(plan: BoardBuilder, second: StartPosition) -> list[tuple[int, ...]]:
    """The second opening's pieces, each with the row that it had in the first, if it was there."""
    earlier = {
        row: (tile, PAWN if kind == KING and not royal else kind, side)
        for row, (tile, kind, side, royal) in enumerate(plan.start_pieces(plan.opening))
    }
    later, rows = plan.start_pieces(second), {}
    for likeness in slice(0, 3), slice(1, 3):  # On the same tile, or else of the same kind
        for piece in later:
            twins = [row for row, known in earlier.items() if known[likeness] == piece[likeness]]
            if twins and piece not in rows:
                rows[piece] = twins[0]
                del earlier[twins[0]]
    return [(*piece, rows[piece] if piece in rows else plan.spare_rows(1)) for piece in later]


def _add_back_off(plan: BoardBuilder, table: tables.BackOffTable, settings: CheatSettings) -> None:
    abilities = sum({1 << back_off.ABILITIES[name] - BY_INVULNERABLE for name in table.abilities})
    numbers = table.first or table.every, table.every, table.invulnerable_turns, table.lost_turns
    plan.tables[back_off.BackOffRules] = [(*numbers, abilities, table.bans_undone_move)]
    plan.sizes |= {back_off.LastMove: 1, Past: 1}
    plan.components.append(Invulnerable)
    plan.rules += [
        back_off.end_levitation,
        back_off.save_undo_point,
        back_off.record_last_move,
        back_off.ban_undone_move,
    ]
    plan.rules += [expire_invulnerability, back_off.back_off, back_off.after_undo, back_off.back_off_position_key]


_INSTALLERS: dict[str, Callable[[BoardBuilder, Any, CheatSettings], None]] = {
    "on_top": _add_on_top,
    "horses": _add_horses,
    "shake": _add_shake,
    "slack": _add_slack,
    "enchant": _add_enchant,
    "slam": _add_slam,
    "mind_control": _add_mind_control,
    "back_off": _add_back_off,
}

CHEATS = RuleSet(CheatSettings, install, lambda _, settings: settings.has_cheater(), start_position.arrange)
