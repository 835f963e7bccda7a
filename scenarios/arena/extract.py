"""Reads a duel's render state and event log into the values of `view.py`, which renderers and scripts see."""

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
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.components import NO_WINNER, PIECES, SIDES, GameState
from rogueboard.systems.board.events import END
from rogueboard.systems.board.wording import capitalize_first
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

_FINAL_LINE_TOPICS = {0: "defeat", 1: "victory"}  # By the winner
_TOPICS = {"dodge-left": "dodge", "dodge-right": "dodge", "class": "piece"} | dict.fromkeys(PUNISHMENTS, "punishment")
_NON_HEALTH_KINDS = ("mistime", "phase")  # Their amount is not health.
_FRAME_DATA = ("startup", "active", "recovery", "reach", "hits", "cost", "cooldown", "unblockable", "drain", "travel")


def read_duel_info(settings: DuelSettings) -> DuelInfo:
    """Return the arena, the fighters and the moves that the settings describe, with no players and no boss."""
    duel, kits, moves = settings.duel, {}, {}
    for key, table in settings.fighter.items():
        buttons = {name.removeprefix("on_"): move for name in ON_BUTTONS if (move := getattr(table, name))}
        kits[key] = FighterInfo(
            key=key,
            role=table.role,
            health=table.health,
            attack=table.attack,
            defense=table.defense,
            stamina=table.stamina,
            jumps=table.jumps,
            moves=buttons,
            like=table.like or "",
            look=table.look or "",
        )
    for key, move in settings.move.items():
        title = move.title or key.replace("-", " ").title()
        frame_data = {name: getattr(move, name) for name in _FRAME_DATA}
        moves[key] = Move(key=key, title=title, kind=move.kind, look=move.look or move.kind, **frame_data)
    return DuelInfo(
        title=settings.title,
        description=settings.description,
        width=duel.width,
        height=duel.height,
        players={},
        kits=kits,
        moves=moves,
        training=duel.training,
    )


def read_boss_info(key: str, boss: ArenaBossTable) -> BossInfo:
    """Return the name, phases, lines and riddles of the boss that a table describes."""
    lines = {name: tuple(said) for name, said in boss.lines if said}
    riddles = tuple(
        (riddle.question, riddle.answer, riddle.wrong[0], riddle.wrong[1]) for riddle in boss.riddles.values()
    )
    phases = (round(boss.health / len(boss.phases)),) * len(boss.phases)
    return BossInfo(key=key, name=boss.name, look=boss.look, phases=phases, lines=lines, riddles=riddles)


def read_frame_rows(w: World) -> FrameRows:
    """Return copies of the present frame's rows of `FRAME_COLUMNS`."""
    render_state.extract_render_state(w)
    # As bytes, since numpy copies structs field by field.
    scoreboard, fighters, shots = (w.columns[it].view(np.uint8).copy().view(it.dtype_) for it in FRAME_COLUMNS)
    return scoreboard, fighters, shots


def read_frame(info: DuelInfo, frame_rows: FrameRows) -> Frame:
    """Return the frame that the rows describe, whether they come from a world or from a recording."""
    scoreboards, fighters, shots = frame_rows
    scoreboard = _row_as_dict(scoreboards, 0)
    moves, outcome = [None, *info.moves], None
    if scoreboard["over"]:
        winner = None if scoreboard["winner"] == NO_WINNER else SIDES[scoreboard["winner"]]
        outcome = Outcome(winner, events.EVENT_CAUSES[scoreboard["reason"]])
    return Frame(
        ring=info,
        number=scoreboard["frame"],
        fighters=tuple(_fighter(row, _row_as_dict(fighters, row), info, moves) for row in _used(fighters, "state")),
        shots=tuple(_shot(row, _row_as_dict(shots, row), moves) for row in _used(shots, "move")),
        health={side: (scoreboard[side] / HP, scoreboard[f"{side}_most"] / HP) for side in SIDES[:2]},
        frames_left=scoreboard["limit"] - scoreboard["frame"] if scoreboard["limit"] else None,
        outcome=outcome,
        phase=scoreboard["phase"],
        riddle=_riddle(info.boss, scoreboard) if info.boss and scoreboard["riddle"] else None,
    )


def _riddle(boss: BossInfo, scoreboard: dict[str, int]) -> Riddle:
    """Return the open riddle, with its answers in the order that the rules have drawn."""
    question, answer, *answers = boss.riddles[scoreboard["riddle"] - 1]
    if scoreboard["shuffle"] >= ANSWERS:
        answers.reverse()
    answers.insert(scoreboard["shuffle"] % ANSWERS, answer)
    return Riddle(question, tuple(answers), None if scoreboard["riddle_left"] < 0 else scoreboard["riddle_left"])


def _used(rows: Rows, field: str) -> list[int]:
    """Return the numbers of the rows in which the field is set."""
    return [row for row, value in enumerate(rows[field].tolist()) if value]


def _row_as_dict(rows: Rows, row: int) -> dict[str, int]:
    """Convert one row of a structured array to a dict."""
    return dict(zip(rows.dtype.names or (), rows.item(row), strict=True))


@cache
def _flag_names(bits: int, names: tuple[str, ...]) -> frozenset[str]:
    """Return the names whose bits are set."""
    return frozenset(name for place, name in enumerate(names) if bits >> place & 1)


def _box(row: dict[str, int]) -> Box:
    """Return a row's edges in pixels."""
    return Box(*(row[edge] / PIXEL for edge in Box._fields))


def _fighter(row: int, pose: dict[str, int], info: DuelInfo, moves: list[Any]) -> Fighter:
    """Convert a row of `Pose` from fixed-point numbers and codes to a `Fighter`."""
    kit = info.roster[pose["kit"]] if pose["kit"] < len(info.roster) else None
    return Fighter(
        id=row,
        side=SIDES[pose["side"]],
        kind=info.boss.key if info.boss and pose["side"] else info.roster[pose["kit"]],
        kit=kit,
        piece=info.kits[kit].body if kit else None,
        x=pose["x"] / PIXEL,
        y=pose["y"] / PIXEL,
        width=pose["width"] / PIXEL,
        height=pose["height"] / PIXEL,
        health=pose["health"] / HP,
        max_health=pose["max_health"] / HP,
        stamina=pose["stamina"] / POINT,
        max_stamina=pose["max_stamina"] / POINT,
        facing=pose["facing"],
        age=pose["age"],
        busy=pose["busy"],
        cooldown=pose["cooldown"],
        flasks=pose["flasks"],
        state=render_state.STATES[pose["state"]],
        move=moves[pose["move"]],
        charge=pose["charge"] / 100,
        marks=_flag_names(pose["marks"], render_state.MARKS),
        buttons=_flag_names(pose["buttons"], BUTTONS),
        hitbox=_box(pose) if pose["top"] else None,
    )


def _shot(row: int, shot: dict[str, int], moves: list[Any]) -> Shot:
    """Convert a row of `ProjectilePose` to a `Shot`."""
    return Shot(
        id=row,
        side=SIDES[shot["side"]],
        move=moves[shot["move"]],
        box=_box(shot),
        direction=int(np.sign(shot["speed"])),
        wait=shot["wait"],
        charge=shot["charge"] / 100,
    )


def read_happenings(w: World, info: DuelInfo) -> Iterable[Happening]:
    """Yield the events in the world's log, and empty it."""
    for kind, cause, fighter, other, move, place, amount in events.drain_events(w):
        kind_name, cause_name, frame = events.EVENT_KINDS[kind], events.EVENT_CAUSES[cause], GameState(w).turn
        if kind == END:
            yield from _speech(info, _FINAL_LINE_TOPICS.get(amount, ""), 0, frame)
            yield Happening(kind_name, cause_name, frame)
        elif kind == SAY:
            yield from _speech(info, cause_name, amount, frame, fighter)
        else:
            yield Happening(
                kind=kind_name,
                cause=cause_name,
                frame=frame,
                fighter=fighter,
                other=None if other == events.NOBODY else other,
                move=[None, *info.moves][move],
                amount=amount if kind_name in _NON_HEALTH_KINDS else amount / HP,
                x=place & 0xFFFF,
                y=place >> 16,
            )


def _speech(info: DuelInfo, cause: str, line: int, frame: int, fighter: int = 1) -> Iterable[Happening]:
    """Yield the event of the boss's line for that cause, if it has one. Past the end of its list, the last repeats."""
    if info.boss and (lines := info.boss.lines.get(_TOPICS.get(cause, cause.replace("-", "_")))):
        words = lines[min(line, len(lines) - 1)].replace("{way}", cause.removeprefix("dodge-"))
        yield Happening("say", cause, frame, fighter, words=capitalize_first(words))


def check_frame_rows(info: DuelInfo, scoreboards: Rows, fighters: Rows, shots: Rows) -> None:
    """Raise ValueError unless `read_frame` can read every frame of these rows, which come from a file."""
    moves, far = len(info.moves), 10_000 * PIXEL
    kits = 1000 if info.boss else len(info.roster) - 1
    limits = [
        (fighters, "state", 0, len(render_state.STATES) - 1),
        (fighters, "kit", 0, kits),
        (scoreboards, "winner", -1, 1),
    ]
    limits += [(rows, *limit) for rows in (fighters, shots) for limit in (("side", 0, 1), ("move", 0, moves))]
    limits += [(rows, edge, -far, far) for rows in (fighters, shots) for edge in Box._fields]
    limits += [(fighters, name, 0, far) for name in ("x", "y", "width", "height")]
    limits += [(scoreboards, f"{side}_most", 1, 2**31) for side in SIDES[:2]]
    limits += [(scoreboards, "riddle", 0, len(info.boss.riddles) if info.boss else 0)]
    limits += [(scoreboards, "phase", 1, len(info.boss.phases) if info.boss else 1)]
    for rows, name, minimum, maximum in limits:
        if not minimum <= rows[name].min() <= rows[name].max() <= maximum:
            raise ValueError(f"a frame's {name} is out of range")
    if (fighters["kit"][fighters["side"] == 0] >= len(info.roster)).any():
        raise ValueError("a fighter of White's is no piece")
    if any(kit.body not in PIECES for kit in info.kits.values()):
        raise ValueError("a fighter has no known body")
    if scoreboards.shape[1] != 1 or not set(np.unique(scoreboards["reason"]).tolist()) <= events.EVENT_CAUSES.keys():
        raise ValueError("it has no known ending")
    if not (
        0 < min(info.width, info.height) <= max(info.width, info.height) <= 10_000 and set(PIECES) <= info.kits.keys()
    ):
        raise ValueError("it has no arena")
