"""Describes a game's events, goal, progress and outcome to players."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rogueboard.scenarios.event import ENDINGS
from rogueboard.scenarios.view import BoardInfo, Countdown, Event, Outcome, Scene, Status
from rogueboard.systems.board.wording import capitalize_first, pluralize
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.enemies.behaviours import CROWD_VERBS

CHEAT_TITLES = {cause: title for cheat in CHEATS for cause, title in cheat.titles.items()}  # By cause

_FEW_MOVES = 25  # With no more than these left, a player is told of the limit.

_GROUP_VERBS = {**CROWD_VERBS, "capture defeat": "leave the board with their king"}
_QUESTIONS = {
    "reaction": "{side} may stop the move from {tile} to {target}, or pass",
    "duel": "The pieces on {tile} and {target} must duel",
    "bite": "{side} may take again from {tile}, or pass",
    "pick": "{side} may choose another tile, or pass",
    "corner": "{side} must choose the corner opposite {target}",
}
_QUESTIONS_IN_CHECK = {
    "bite": "{side} is still in check, and must take again from {tile}",
    "pick": "{side} is still in check, and must choose another tile",
}
_MIN_GROUP_SIZE = 5


def fill_placeholders(sentence: str, side: str | None, piece: str | None = None, tile: str | None = None) -> str:
    """Return a mod's sentence, with its placeholders filled in."""
    words = {"{side}": side.title() if side else "nobody", "{piece}": piece or "nobody", "{tile}": tile or "the board"}
    for placeholder, word in words.items():
        sentence = sentence.replace(placeholder, word)
    return capitalize_first(sentence)


def describe_events(events: Sequence[Event]) -> list[tuple[Event, str]]:
    """Return a line for each event, with causes before their effects, and one line for a crowd that acts alike."""
    counts = Counter(f"{event.kind} {event.cause}" for event in events)
    lines, summarized = [], set()
    cheats = {event.title for event in events if event.kind == "cheat" and event.title}
    for event in _causes_first(events):
        if event.kind == "ability" and event.title in cheats:  # The cheat's own line has announced it.
            continue
        what = f"{event.kind} {event.cause}"
        if what not in _GROUP_VERBS or counts[what] < _MIN_GROUP_SIZE:
            lines.append((event, str(event)))
        elif what not in summarized:
            summarized.add(what)
            crowd = "pieces" if event.cause == "defeat" else "enemies"
            lines.append((event, f"{counts[what]:,} {crowd} {_GROUP_VERBS[what]}"))
    return lines


def _causes_first(events: Sequence[Event]) -> list[Event]:
    """Return the events with each move ahead of what it struck, and the ending last.

    The rules clear a tile before they move a piece onto it, which is not how a player thinks of it.
    """
    places: list[float] = list(range(len(events)))
    first_blows: dict[tuple[int | None, str], int] = {}  # By the unit that dealt them, and their cause
    for index, event in enumerate(events):
        if event.kind in ("hit", "capture", "deflect") and event.other is not None:
            first_blows.setdefault((event.other, event.cause), index)
        elif event.kind in ("move", "slam") and (event.unit, event.cause) in first_blows:
            places[index] = first_blows.pop((event.unit, event.cause)) - 0.5
        elif event.kind == "end":
            places[index] = len(events)
    return [events[index] for index in sorted(range(len(events)), key=places.__getitem__)]


def hero_side(info: BoardInfo) -> str | None:
    """Return the side whose wins are victories: the one that a person plays alone, or that faces enemies or a boss."""
    humans = [side for side, player in info.players.items() if player == "human"]
    if len(humans) == 1:
        return humans[0]
    if not info.is_chess or (info.boss and not humans):
        return "white"
    return None


def describe_outcome(outcome: Outcome, info: BoardInfo) -> tuple[str, str]:
    """Return a headline, and the reason for it."""
    reason = ENDINGS.get(outcome.reason, outcome.reason)
    if sentence := info.sentences.get(outcome.reason):
        reason = fill_placeholders(sentence, outcome.winner).removesuffix(".") + "."
    if outcome.reason == "time-forfeit":
        loser = "Black" if outcome.winner == "white" else "White"
        reason = f"{loser} ran out of time." if outcome.winner else "The clock has run out, but a lone king cannot win."
    if outcome.winner is None:
        return "Out of time" if outcome.reason == "timeout" else "Draw", reason
    if outcome.reason == "resignation" and len(info.players) <= 2:
        reason = f"{'Black' if outcome.winner == 'white' else 'White'} resigned."
    elif outcome.reason == "king-taken" and len(info.players) <= 2:
        reason = f"{'Black' if outcome.winner == 'white' else 'White'}'s king has fallen."
    elif outcome.reason == "king-taken":
        reason = f"Every king but {outcome.winner.title()}'s is out of the game."
    if (side := hero_side(info)) is None:
        return f"{outcome.winner.title()} wins", reason
    return "Victory" if outcome.winner == side else "Defeat", reason


def progress_line(scene: Scene) -> str:
    """Return one line on how the game stands: its outcome, or else the turn and what is awaited."""
    status = scene.status
    if status.outcome:
        headline, reason = describe_outcome(status.outcome, scene.stage)
        return f"{headline}. {reason} {score_line(scene)}."
    return " ".join([_turn_line(scene), *standing_lines(status)])


def moves_left_text(scene: Scene) -> str:
    """Return the moves that a side has before `max_turns` ends the game, as in "3 moves left", or "" if many."""
    stage, status = scene.stage, scene.status
    if not stage.max_turns or status.outcome or any(goal.key in ("survive", "within") for goal in status.goals):
        return ""
    moves = -((status.turn - stage.max_turns) // (len(stage.players) if stage.is_chess else 1))
    return f"{pluralize(moves, 'move')} left" if moves <= _FEW_MOVES else ""


def standing_lines(status: Status) -> list[str]:
    """Return a sentence for each goal's progress, each of the mods' counters, and each pocket that holds a piece."""
    lines = [f"{goal.text}: {goal.progress}." for goal in status.goals if goal.progress]
    for title, counters in groupby(status.counters, lambda counter: counter.title):
        values = (f"{(counter.side or '').title()} {counter.value:,}".strip() for counter in counters)
        lines.append(f"{title}: {', '.join(values)}.")
    for side, pocket in status.pockets.items():
        if pocket:
            lines.append(f"{side.title()}'s pocket: {', '.join(pluralize(n, kind) for kind, n in pocket.items())}.")
    return lines


def _turn_line(scene: Scene) -> str:
    """Return the turn of a game that is going on, and what is awaited."""
    status = scene.status
    if scene.stage.is_chess:
        return f"Move {status.move}. {prompt_line(status)}."
    if status.question:
        return f"{prompt_line(status)}."
    if not scene.stage.enemies:
        return f"Turn {status.turn + 1}."
    coming = f", and {status.enemies_to_come:,} to come" if status.enemies_to_come else ""
    return f"Turn {status.turn + 1}. {pluralize(status.enemies_left, 'enemy', 'enemies')} on the board{coming}."


def goal_of(scene: Scene) -> str:
    """Return what the player must do to win from this position."""
    info, as_black = scene.stage, hero_side(scene.stage) == "black"
    if scene.status.goals:
        return f"Stop White, whose goal is this: {info.goal}" if as_black else info.goal
    if info.sentences or len(info.players) != 2:
        return info.goal
    if not as_black and any("pretender" in unit.marks for unit in scene.units.values()):
        return goal_among_pretenders(info)
    if info.duels:
        return info.goal
    if unbound := scene.status.unbound:
        if not hero_side(info):
            return "Checkmate the other king, or take one that ignores check."
        if ("white" if as_black else "black") in unbound:
            return "Take the other king, who ignores check."
    return "Checkmate the white king." if as_black else info.goal


def goal_among_pretenders(info: BoardInfo) -> str:
    """Return the goal while the boss has extra kings."""
    if info.sentences:  # A mod has had its say in the goal.
        return info.goal
    return f"Take every extra king. Then {'beat' if info.duels else 'checkmate'} the true one."


def prompt_line(status: Status) -> str:
    """Return who must decide what, such as "White to move, in check"."""
    if question := status.question:
        templates = _QUESTIONS_IN_CHECK if status.must_go_on else _QUESTIONS
        return templates[question.kind].format(
            side=(status.to_move or "").title(), tile=question.tile, target=question.target
        )
    if status.jumping:
        return f"The horse on {status.jumping} must jump"
    side = (status.to_move or "").title()
    return f"{side} to move, in check" if status.check else f"{side} to move"


def moves_made(scene: Scene) -> int:
    """Return the moves as a player counts them: in chess, a turn of each side is one move."""
    if len(scene.stage.players) > 2:  # A round gets shorter as sides drop out.
        return scene.status.move
    return (scene.status.turn + 1) // 2 if scene.stage.is_chess else scene.status.turn


def score_line(scene: Scene) -> str:
    """Return the game's length and, where White is the hero, the pieces lost."""
    length = pluralize(moves_made(scene), "move" if scene.stage.is_chess else "turn")
    if hero_side(scene.stage) != "white":
        return length
    return f"{length}, {pluralize(scene.status.pieces_lost, 'piece')} lost"


def describe_countdown(countdown: Countdown) -> str:
    """Return when a countdown is due, such as "in 3 turns", or its note."""
    if countdown.turns is None:
        return countdown.note
    return "next turn" if countdown.turns == 1 else f"in {countdown.turns} turns"
