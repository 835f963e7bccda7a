"""Reads poses and the log into the values that renderers and scripts see."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from rogueboard.ecs import events
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.view import (
    BossInfo,
    Box,
    DuelInfo,
    Fighter,
    FighterInfo,
    Frame,
    Happening,
    Move,
    Riddle,
    Shot,
)
from rogueboard.scenarios.text.messages import capitalize_first
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.components import NO_WINNER, PIECES, SIDES, GameState
from rogueboard.systems.board.events import END
from rogueboard.systems.duel import render_state
from rogueboard.systems.duel.builder import ON_BUTTONS
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import HP, PIXEL, POINT
from rogueboard.systems.duel.settings import DuelSettings
from rogueboard.systems.souls.components import PUNISHMENTS
from rogueboard.systems.souls.events import SAY
from rogueboard.systems.souls.riddles import ANSWERS
from rogueboard.systems.souls.settings import ArenaBossTable

FrameRows = tuple[Rows, Rows, Rows]  # One frame's rows of each of FRAME_COLUMNS
FRAME_COLUMNS = render_state.Scoreboard, render_state.Pose, render_state.ProjectilePose

_LAST_WORDS = {0: "defeat", 1: "victory"}  # By the winner
_TOPICS = {"dodge-left": "dodge", "dodge-right": "dodge", "class": "piece"} | dict.fromkeys(PUNISHMENTS, "punishment")
_NON_HEALTH_KINDS = ("mistime", "phase")  # Their amount is not health.
_FRAME_DATA = ("startup", "active", "recovery", "reach", "hits", "cost", "cooldown", "unblockable", "drain", "travel")


def read_duel_info(settings: DuelSettings) -> DuelInfo:
    duel, kits, moves = settings.duel, {}, {}
    for key, table in settings.fighter.items():
        buttons = {name.removeprefix("on_"): move for name in ON_BUTTONS if (move := getattr(table, name))}
        kits[key] = FighterInfo(
            key, table.role, table.health, table.attack, table.defense, table.stamina, table.jumps, buttons
        )
    for key, move in settings.move.items():
        title, numbers = move.title or key.replace("-", " ").title(), (getattr(move, name) for name in _FRAME_DATA)
        moves[key] = Move(key, title, move.kind, move.look or move.kind, *numbers)
    return DuelInfo(
        settings.title, settings.description, duel.width, duel.height, {}, kits, moves, training=duel.training
    )


def read_boss_info(key: str, boss: ArenaBossTable) -> BossInfo:
    lines = {name: tuple(said) for name, said in boss.lines if said}
    riddles = tuple(
        (riddle.question, riddle.answer, riddle.wrong[0], riddle.wrong[1]) for riddle in boss.riddles.values()
    )
    return BossInfo(
        key, boss.name, boss.look, (round(boss.health / len(boss.phases)),) * len(boss.phases), lines, riddles
    )


def read_frame_rows(w: World) -> FrameRows:
    render_state.extract_render_state(w)
    board, fighters, shots = (w.columns[column].copy() for column in FRAME_COLUMNS)
    return board, fighters, shots


def read_frame(ring: DuelInfo, sight: FrameRows) -> Frame:
    (board,), fighters, shots = (_rows_as_dicts(rows) for rows in sight)
    moves, outcome = [None, *ring.moves], None
    if board["over"]:
        winner = None if board["winner"] == NO_WINNER else SIDES[board["winner"]]
        outcome = Outcome(winner, events.EVENT_CAUSES[board["reason"]])
    return Frame(
        ring,
        board["frame"],
        tuple(_fighter(row, pose, ring, moves) for row, pose in enumerate(fighters) if pose["state"]),
        tuple(_shot(row, shot, moves) for row, shot in enumerate(shots) if shot["move"]),
        {side: (board[side] / HP, board[f"{side}_most"] / HP) for side in SIDES[:2]},
        board["limit"] - board["frame"] if board["limit"] else None,
        outcome,
        board["phase"],
        _riddle(ring.boss, board) if ring.boss and board["riddle"] else None,
    )


def _riddle(boss: BossInfo, board: dict[str, int]) -> Riddle:
    question, answer, *answers = boss.riddles[board["riddle"] - 1]
    answers = answers[:: 1 if board["shuffle"] < ANSWERS else -1]
    answers.insert(board["shuffle"] % ANSWERS, answer)
    return Riddle(question, tuple(answers), None if board["riddle_left"] < 0 else board["riddle_left"])


def _rows_as_dicts(rows: Rows) -> list[dict[str, int]]:
    return [dict(zip(rows.dtype.names or (), row, strict=True)) for row in rows.tolist()]


@cache
def _flag_names(bits: int, names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name for place, name in enumerate(names) if bits >> place & 1)


def _box(row: dict[str, int]) -> Box:
    return Box(*(row[edge] / PIXEL for edge in Box._fields))


def _fighter(row: int, pose: dict[str, int], ring: DuelInfo, moves: list[Any]) -> Fighter:
    piece = PIECES[pose["kit"]] if pose["kit"] < len(PIECES) else None
    scaled = {name: pose[name] / PIXEL for name in ("x", "y", "width", "height")}
    scaled |= {name: pose[name] / HP for name in ("health", "max_health")}
    scaled |= {name: pose[name] / POINT for name in ("stamina", "max_stamina")}
    numbers: dict[str, Any] = scaled | {name: pose[name] for name in ("facing", "age", "busy", "cooldown", "flasks")}
    return Fighter(
        row,
        SIDES[pose["side"]],
        ring.boss.key if ring.boss and pose["side"] else PIECES[pose["kit"]],
        piece,
        **numbers,
        state=render_state.STATES[pose["state"]],
        move=moves[pose["move"]],
        charge=pose["charge"] / 100,
        marks=_flag_names(pose["marks"], render_state.MARKS),
        buttons=_flag_names(pose["buttons"], BUTTONS),
        hitbox=_box(pose) if pose["top"] else None,
    )


def _shot(row: int, shot: dict[str, int], moves: list[Any]) -> Shot:
    way = int(np.sign(shot["speed"]))
    return Shot(row, SIDES[shot["side"]], moves[shot["move"]], _box(shot), way, shot["wait"], shot["charge"] / 100)


def read_happenings(w: World, ring: DuelInfo) -> Iterable[Happening]:
    """Empty the log."""
    for kind, cause, fighter, other, move, place, amount in events.drain_events(w):
        what = events.EVENT_KINDS[kind], events.EVENT_CAUSES[cause], GameState(w).turn
        if kind == END:
            yield from _speech(ring, _LAST_WORDS.get(amount, ""), 0, what[2])
            yield Happening(*what)
        elif kind == SAY:
            yield from _speech(ring, what[1], amount, what[2], fighter)
        else:
            who = fighter, None if other == events.NOBODY else other, [None, *ring.moves][move]
            yield Happening(
                *what, *who, amount if what[0] in _NON_HEALTH_KINDS else amount / HP, place & 0xFFFF, place >> 16
            )


def _speech(ring: DuelInfo, cause: str, line: int, frame: int, fighter: int = 1) -> Iterable[Happening]:
    """The last line of a list stands for all later ones."""
    if ring.boss and (lines := ring.boss.lines.get(_TOPICS.get(cause, cause.replace("-", "_")))):
        words = lines[min(line, len(lines) - 1)].replace("{way}", cause.removeprefix("dodge-"))
        yield Happening("say", cause, frame, fighter, words=capitalize_first(words))


def check_frame_rows(ring: DuelInfo, boards: Rows, fighters: Rows, shots: Rows) -> None:
    """Raises ValueError unless `read_frame` can make sense of every frame of these."""
    moves, kits, far = len(ring.moves), 1000 if ring.boss else len(PIECES) - 1, 10_000 * PIXEL
    limits = [
        (fighters, "state", 0, len(render_state.STATES) - 1),
        (fighters, "kit", 0, kits),
        (boards, "winner", -1, 1),
    ]
    limits += [(rows, *limit) for rows in (fighters, shots) for limit in (("side", 0, 1), ("move", 0, moves))]
    limits += [(rows, edge, -far, far) for rows in (fighters, shots) for edge in Box._fields]
    limits += [(fighters, name, 0, far) for name in ("x", "y", "width", "height")]
    limits += [(boards, f"{side}_most", 1, 2**31) for side in SIDES[:2]]
    limits += [(boards, "riddle", 0, len(ring.boss.riddles) if ring.boss else 0)]
    limits += [(boards, "phase", 1, len(ring.boss.phases) if ring.boss else 1)]
    for rows, name, least, most in limits:
        if not least <= rows[name].min() <= rows[name].max() <= most:
            raise ValueError(f"a frame's {name} is out of range")
    if (fighters["kit"][fighters["side"] == 0] >= len(PIECES)).any():
        raise ValueError("a fighter of White's is no piece")
    if boards.shape[1] != 1 or not set(np.unique(boards["reason"]).tolist()) <= events.EVENT_CAUSES.keys():
        raise ValueError("it has no known ending")
    if not (
        0 < min(ring.width, ring.height) <= max(ring.width, ring.height) <= 10_000 and set(PIECES) <= ring.kits.keys()
    ):
        raise ValueError("it has no arena")
