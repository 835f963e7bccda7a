"""Turns a boss's settings into tables, and adds its cheats to a plan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rogueboard.ecs.world import Past, World
from rogueboard.systems.board.components import BLACK, KING, PAWN, PIECES, Invulnerable, Volatile
from rogueboard.systems.board.opening import Opening, check_pawns, read_fen
from rogueboard.systems.board.plan import Plan, RuleSet
from rogueboard.systems.board.settings import SettingError, blame, suggest
from rogueboard.systems.board.turn import lower_shields
from rogueboard.systems.cheats import (
    back_off,
    enchant,
    fair_play,
    horses,
    mind_control,
    on_top,
    openings,
    shake,
    slack,
    slam,
    slam_forecast,
)
from rogueboard.systems.cheats import settings as tables
from rogueboard.systems.cheats.components import Boss, BossRules, Conjured
from rogueboard.systems.cheats.settings import CheatSettings
from rogueboard.systems.cheats.vocabulary import BY_INVULNERABLE
from rogueboard.systems.chess.install import check_opening, check_waiting_king

_PLANK_ORDER = (0, 1, 2, 7, 6, 5, 3, 4)  # Files: the left, the right, and then the middle
_TURNS_BETWEEN_SHAKES = 6


def install(plan: Plan, settings: CheatSettings) -> None:
    boss = settings.boss
    if boss.bad_move_costs != sorted(boss.bad_move_costs):
        raise SettingError("boss.bad_move_costs", "the least comes first, as in [100, 500]")
    for moment in boss.taunts.keys() - tables.MOMENTS:
        raise SettingError(f"boss.taunts.{moment}", f"there is no such moment; {suggest(moment, tables.MOMENTS)}")
    plan.boss = boss.level, boss.bad_move_every, boss.bad_move_costs[0], boss.bad_move_costs[1]
    plan.goal, plan.interludes = plan.goal or "Checkmate the black king.", True
    plan.tables[BossRules] = [(boss.cheats_can_mate,)]
    plan.sizes[Boss] = 1
    plan.components.append(Conjured)
    plan.rules += [fair_play.skip_turn, fair_play.fingerprint_boss]
    if not boss.cheats_can_mate:
        plan.rules.append(fair_play.traps_white)
    settings.players.black = settings.players.black or "boss"
    for name, add in _CHEATS.items():
        if (table := getattr(settings.cheats, name)) and table.enabled:
            plan.sealed = False
            add(plan, table, settings)
    plan.events += 3 * plan.units + 32
    plan.most_actions = max(plan.most_actions, plan.units**2 // 4, 256)  # A cheat may list pairs of pieces.


def _add_horses(plan: Plan, table: tables.HorsesTable, settings: CheatSettings) -> None:
    with blame("cheats.horses.homes"):
        homes = sorted(map(plan.geometry.read_tile, table.homes))
        if homes[0] == homes[1]:
            raise ValueError("the horses need a tile each")
    knights = plan.opening.find("n")
    starts: dict[int, tuple[int, int]] = {}
    gaps = sorted((abs(k[0] - h[0]) + abs(k[1] - h[1]), stall, k) for stall, h in enumerate(homes) for k in knights)
    for _, stall, knight in gaps:  # Each home takes the nearest knight.
        if stall not in starts and knight not in starts.values():
            starts[stall] = knight
    tile, rows = plan.geometry.tile, {starter[0]: row for row, starter in enumerate(plan.starters(plan.opening))}
    units = [rows[tile(*starts[stall])] if stall in starts else plan.spare_rows(1) for stall in range(2)]
    plan.tables[horses.Stall] = [(tile(*home), unit) for home, unit in zip(homes, units, strict=True)]
    plan.tables[horses.Horses] = [(table.first, table.every, table.turns, table.lost_turns)]
    plan.sizes[horses.Gallop] = 1
    plan.components.append(horses.Charging)
    plan.rules += [horses.stable_horses, horses.horses, horses.end_of_charge, horses.cancelled_charge]
    plan.rules += [horses.offer_horse_jumps, horses.spur_horse, horses.jump_horse, horses.horse_turn, horses.rein_in]
    plan.rules += [horses.lose_horse, horses.fingerprint_horses, horses.evaluate_fallen_horses]


def _add_shake(plan: Plan, table: tables.ShakeTable, settings: CheatSettings) -> None:
    table.counts = table.counts or ("charges" if settings.cheats.horses else "turns")
    table.every = table.every or (1 if table.counts == "charges" else _TURNS_BETWEEN_SHAKES)
    plan.tables[shake.Shake] = [(table.every, table.counts == "charges")]
    plan.sizes[shake.Tantrum] = 1
    plan.rules += [shake.shake, shake.shake_after_cancelled_charge, shake.fingerprint_shake]


def _add_slack(plan: Plan, table: tables.SlackTable, settings: CheatSettings) -> None:
    # The first phase has no pawns, so with two phases it is the second's that count.
    pieces: Any = plan.tables.get(on_top.Restarter) or [(*s, row) for row, s in enumerate(plan.starters(plan.opening))]
    pawns = [(plan.geometry.xy(tile)[0], row) for tile, kind, side, _, row in pieces if (kind, side) == (PAWN, BLACK)]
    plan.tables[slack.Plank] = [(row,) for x, row in sorted(pawns, key=lambda pawn: _PLANK_ORDER.index(pawn[0]))]
    first_row = plan.spare_rows(len(pawns) // table.pawns)
    plan.tables[slack.Slack] = [(table.first, table.every, first_row, table.pawns, PIECES.index(table.piece))]
    plan.sizes[slack.Sacrifices] = 1
    plan.rules += [slack.slack, slack.fingerprint_slack, slack.evaluate_crew]


def _add_enchant(plan: Plan, table: tables.EnchantTable, settings: CheatSettings) -> None:
    plan.tables[enchant.Enchant] = [(table.first, table.every, table.radius, table.chains)]
    plan.components += [enchant.Shielded, Volatile]
    plan.rules += [enchant.enchant, enchant.take_shielded, enchant.drop_shield, enchant.fingerprint_enchant]
    plan.rules += [enchant.promise_of_blast, enchant.evaluate_shields]


def _add_slam(plan: Plan, table: tables.SlamTable, settings: CheatSettings) -> None:
    plan.tables[slam.Slam] = [(table.first or table.every, table.every)]
    plan.rules += [slam.slam, slam.fingerprint_slam, slam.evaluate_open_files]
    plan.sizes[slam_forecast.Forecast] = 1
    plan.kernels.append(slam_forecast.forecast_slam)


def _add_mind_control(plan: Plan, table: tables.MindControlTable, settings: CheatSettings) -> None:
    plan.tables[mind_control.MindControl] = [(table.first or table.every, table.every)]
    plan.rules += [mind_control.mind_control, mind_control.fingerprint_mind_control]


def _add_on_top(plan: Plan, table: tables.OnTopTable, settings: CheatSettings) -> None:
    with blame("cheats.on-top.fen"):
        second = read_fen(table.fen, "cheats.on-top.fen")
    openings.check_board(second)
    if second.side != "w":
        raise SettingError(second.key, "the side to move must be White")
    openings.bring_rooks(second, settings.cheats.slam)
    check_pawns(second)
    check_opening(second)
    plan.vetoes.append(partial(_check_second_opening, second.key))
    plan.tables[on_top.Restarter] = _same_pieces(plan, second)
    plan.tables[on_top.OnTop] = [(plan.allow_castling(second), table.revive == "all")]
    plan.sizes[on_top.Outlook] = 1
    plan.rules += [on_top.crown_pretenders, on_top.only_kings_move, on_top.on_top]
    plan.rules += [on_top.outlast_defeat, on_top.note_phase, on_top.evaluate_phase]


def _check_second_opening(key: str, w: World) -> None:
    on_top.start_over(w)
    check_waiting_king(key, w)


def _same_pieces(plan: Plan, second: Opening) -> list[tuple[int, ...]]:
    """The second opening's pieces, each with the row that it had in the first, if it was there."""
    earlier = {
        row: (tile, PAWN if kind == KING and not royal else kind, side)
        for row, (tile, kind, side, royal) in enumerate(plan.starters(plan.opening))
    }
    later, rows = plan.starters(second), {}
    for likeness in slice(0, 3), slice(1, 3):  # On the same tile, or else of the same kind
        for piece in later:
            twins = [row for row, known in earlier.items() if known[likeness] == piece[likeness]]
            if twins and piece not in rows:
                rows[piece] = twins[0]
                del earlier[twins[0]]
    return [(*piece, rows[piece] if piece in rows else plan.spare_rows(1)) for piece in later]


def _add_back_off(plan: Plan, table: tables.BackOffTable, settings: CheatSettings) -> None:
    abilities = sum({1 << back_off.ABILITIES[name] - BY_INVULNERABLE for name in table.abilities})
    numbers = table.first or table.every, table.every, table.invulnerable_turns, table.lost_turns
    plan.tables[back_off.BackOff] = [(*numbers, abilities, table.bans_undone_move)]
    plan.sizes |= {back_off.LastMove: 1, Past: 1}
    plan.components.append(Invulnerable)
    plan.rules += [back_off.come_down, back_off.mark_the_spot, back_off.note_move, back_off.ban_undone_move]
    plan.rules += [lower_shields, back_off.back_off, back_off.after_undo, back_off.fingerprint_back_off]


_CHEATS: dict[str, Callable[[Plan, Any, CheatSettings], None]] = {
    "on_top": _add_on_top,
    "horses": _add_horses,
    "shake": _add_shake,
    "slack": _add_slack,
    "enchant": _add_enchant,
    "slam": _add_slam,
    "mind_control": _add_mind_control,
    "back_off": _add_back_off,
}

CHEATS = RuleSet(CheatSettings, install, lambda _, settings: settings.has_cheater(), openings.arrange)
