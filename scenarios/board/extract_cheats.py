"""What a player may know of a boss: its cheats, when each is due, and the pieces that they have marked."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import SCHEDULE, ActionList, Continuation, SchedulerState, list_actions
from rogueboard.ecs.world import World
from rogueboard.scenarios.text.messages import CHEAT_TITLES, pluralize
from rogueboard.scenarios.view import Boss, Cheat, Countdown, Status
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import BLACK, Army, GameState, Invulnerable, Piece, Position
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.cheats import back_off, components, enchant, horses, mind_control, on_top, shake, slack, slam
from rogueboard.systems.cheats.common import next_boss_turn, turns_until
from rogueboard.systems.cheats.slam_forecast import forecast_slam

_RULES_TEXT = {
    "horses": "Both knights return home, even from the dead, crush what stands there, and jump for {turns} turns. "
    "Black moves nothing else meanwhile, unless in check. Take one to stop the charge.",
    "shake": "The board shakes, and a random piece of each side falls off. Kings and queens hold on.",
    "slack": "Black gives up {pawns} pawns for a new {piece}.",
    "enchant": "A piece gets a purple shield. Take it, and the pieces in the {area}×{area} tiles around it die, "
    "your own too. True kings are spared.",
    "slam": "Each rook on the top rank slams down its file and takes your pieces there. Black's pieces and your king "
    "stop it.",
    "mind-control": "A random move is played for you, and then you make your own.",
    "on-top": "Black's pawns are kings, and he moves only kings while he can. Take all the extra ones, and the game "
    "starts over.",
    "back-off": "At random, the king {abilities}.",
}
_ABILITY_TEXT = {
    "invulnerable": "levitates out of reach for {invulnerable_turns} moves",
    "pity": "gives you one of his pawns",
    "undo": "undoes your last move and his reply",
    "freeze": "loses a turn",
}
_SCHEDULED = {
    "slack": slack.SlackRules,
    "enchant": enchant.EnchantRules,
    "slam": slam.SlamRules,
    "mind-control": mind_control.MindControlRules,
}


def read_boss(settings: dict[str, Any]) -> Boss | None:
    if "boss" not in settings:
        return None
    boss, cheats = settings["boss"], []
    for key, table in settings["cheats"].items():
        if table["enabled"]:
            *others, last = [
                _ABILITY_TEXT[name].format(**table) for name in dict.fromkeys(table.get("abilities", ()))
            ] or [""]
            figures = table | {"area": 2 * table.get("radius", 0) + 1}
            figures["abilities"] = f"{', '.join(others)} or {last}" if others else last
            cheats.append(Cheat(key, CHEAT_TITLES[key], _RULES_TEXT[key].format(**figures)))
    taunts = {moment: tuple(lines) for moment, lines in boss["taunts"].items()}
    return Boss(
        boss["name"], boss["portrait"], tuple(cheats), taunts, settings["cheats"].get("enchant", {}).get("radius", 0)
    )


def read_marks(w: World) -> dict[int, tuple[str, ...]]:
    holders = {
        "shielded": w.entities(enchant.Shielded).tolist(),
        "charging": w.entities(horses.Charging).tolist(),
        "invulnerable": w.entities(Invulnerable).tolist(),
        "pretender": _pretenders(w),
    }
    marked = {unit for units in holders.values() for unit in units}
    return {unit: tuple(mark for mark, units in holders.items() if unit in units) for unit in marked}


def with_cheats(status: Status, w: World, plan: BoardBuilder) -> Status:
    names, frame = plan.geometry.names, Continuation(w, SchedulerState(w).depth - 1)
    files = slam.files_to_slam(w) if slam.SlamRules in w.columns else 0
    ends = [(slam.top_tile(w, x), slam.slam_end(w, x)) for x in range(plan.geometry.width) if files >> x & 1]
    banned = back_off.LastMove(w).banned if back_off.LastMove in w.columns else 0
    offered = w.columns[ActionList]["action"][: list_actions(w, 0)] if source_of(banned) else ()
    is_banned = source_of(banned) and banned not in offered  # An only move stays.
    return replace(
        status,
        banned=(names[source_of(banned)], names[target_of(banned)]) if is_banned else None,
        countdowns=tuple(_countdowns(w, next_boss_turn(w))),
        slams=tuple((names[top], names[end]) for top, end in ends if top != end),
        possible_slams=tuple(_possible_slams(w, plan, files)),
        jumping=names[Position(w, frame.a).tile] if frame.task == horses.JUMP_TASK else None,
    )


def _possible_slams(w: World, plan: BoardBuilder, open_files: int) -> Iterator[tuple[str, str]]:
    """Yield the first and last tile of each stretch that this round's slam could reach, beyond what is open already."""
    if slam.SlamRules not in w.columns or turns_until(
        next_boss_turn(w), slam.SlamRules(w).first, slam.SlamRules(w).every
    ):
        return
    system, board = w.layout.rules[SCHEDULE].index(slam.slam), plan.geometry
    if GameState(w).environment_phase and not 0 < SchedulerState(w).system <= system:  # It has just fired.
        return
    tiles = forecast_slam(w, system)
    for x in range(board.width):
        below = board.xy(slam.slam_end(w, x))[1] if open_files >> x & 1 else board.height
        if ranks := [y for y in range(below) if tiles >> board.width * y + x & 1]:
            yield tile_name(x, ranks[-1]), tile_name(x, ranks[0])


def _pretenders(w: World) -> list[int]:
    return [
        piece
        for piece in w.entities(Piece).tolist()
        if components.BossState(w).in_first_phase and on_top.is_pretender(w, piece)
    ]


def _countdowns(w: World, turn: int) -> Iterator[Countdown]:
    """`turn` is the boss's next, or the one that it is taking."""
    boss, king = components.BossState(w), Army(w, BLACK).king
    if horses.HorsesRules in w.columns:
        charge = horses.HorsesState(w)
        if charge.running:
            yield Countdown(
                "horses", note=f"{pluralize(charge.turns_left, 'turn')} left" if charge.turns_left else "ending"
            )
        else:
            yield Countdown(
                "horses", max(0, charge.due - turn) + 1 + horses.HorsesRules(w).every * charge.skips_next_charge
            )
    if shake.ShakeRules in w.columns:
        every = shake.ShakeRules(w).every
        if shake.ShakeState(w).owed:
            yield Countdown("shake", 1)
        elif not shake.ShakeRules(w).after_charges:
            yield Countdown("shake", turns_until(turn, every, every) + 1)
        else:
            left = every - shake.ShakeState(w).charges
            yield Countdown("shake", note="after the charge" if left == 1 else f"after {left} charges")
    for key, column in _SCHEDULED.items():
        if column in w.columns:
            first, every = w.columns[column][["first", "every"]][0].tolist()
            if key == "slack" and not slack.can_sacrifice(w):
                yield Countdown(key, note="too few pawns")
            else:
                yield Countdown(
                    key, 1 if key == "slack" and slack.SlackState(w).owed else turns_until(turn, first, every) + 1
                )
    if on_top.OnTopRules in w.columns:
        yield Countdown(
            "on-top", note=f"{pluralize(len(_pretenders(w)), 'king')} left" if boss.in_first_phase else "over"
        )
    if back_off.BackOffRules in w.columns:
        waits = Countdown("back-off", note="second phase")
        yield waits if boss.in_first_phase else Countdown("back-off", back_off.turns_to_wait(w, turn) + 1)
    if has(w, Invulnerable, king):
        yield Countdown("invulnerable", note=f"{pluralize(Invulnerable(w, king).turns, 'turn')} left")
    if boss.turns_to_skip:
        yield Countdown("freeze", note=f"loses {pluralize(boss.turns_to_skip, 'turn')}")
