"""The cards of a batch's page."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from rogueboard.lab.output import formatting, summary_text
from rogueboard.lab.output.formatting import WIN_RATE, format_estimate
from rogueboard.lab.report.charts import (
    Axis,
    Card,
    Command,
    Dot,
    ErrorBar,
    Heatmap,
    PageContent,
    Plot,
    Series,
    Table,
    histogram,
    point_estimate,
)
from rogueboard.lab.statistics.distributions import History
from rogueboard.lab.statistics.metrics import Metric, format_mean
from rogueboard.lab.studies.base import game_kind
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.scenarios.text.messages import CHEAT_TITLES
from rogueboard.scenarios.text.tooltips import cheat_title
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.duel.components import FPS

_OUTCOME_TONES = {"white": "gold", "black": "purple", "red": "rose", "blue": "blue"}
_MAX_HEATMAP_CELLS = 32  # Along one side. On a larger board a cell is a block of tiles, so that it can be seen.
_MEAN = Metric("turns")


def batch_content(summary: Summary, board: BoardInfo | None) -> PageContent:
    """Return the content of a batch's page. `board` is None if its games are not played on one board."""
    if summary.stages:
        return _campaign(summary)
    if summary.route:
        return _route(summary)
    kind = game_kind(summary)
    cards = [_outcomes(summary), *_losses(summary), *_next_steps(summary), *_career(summary)]
    if history := summary.history:
        cards += [_lengths(summary, history, board), _strength(summary, history, board)]
        if "lead_changes" in kind.history_columns:
            cards.append(_lead_changes(history))
        cards.append(_deaths(history, board))
    cards += [*_cheats(summary, board), *_damage(summary), *_abilities(summary, board)]
    finding = summary_text.headline(summary)
    return PageContent("Batch", formatting.noun_for(summary.games, kind.game_noun), finding, cards, [_events(summary)])


def _campaign(summary: Summary) -> PageContent:
    """Return the content of the page for a batch of campaigns."""
    axis = Axis.over([0, 1], rate=True, parts=2)
    rows = [
        (
            stage.title,
            ErrorBar(axis, stage.wins, "rose" if stage.gave_up else "gold", filled=True),
            format_estimate(WIN_RATE, stage.wins),
            *formatting.stage_cells(stage),
        )
        for stage in summary.stages
    ]
    table = Table(("Stage", axis, "Won", *formatting.STAGE_HEADINGS), rows)
    note = formatting.stage_note(summary)
    return PageContent(
        "Campaign",
        formatting.noun_for(summary.games, "campaign"),
        formatting.campaign_finding(summary),
        [Card("The stages", [table], note, wide=True)],
    )


def _route(summary: Summary) -> PageContent:
    """Return the content of the page for a batch of roguelike runs."""
    axis = Axis.over([0, 1], rate=True, parts=2)
    rows = [
        (
            step.title,
            ErrorBar(axis, point_estimate(step.reached / max(1, summary.games)), "gold", filled=True),
            *formatting.step_cells(step),
        )
        for step in summary.route
    ]
    route = Card(
        "The route", [Table(("Step", axis, *formatting.STEP_HEADINGS), rows)], formatting.ROUTE_NOTE, wide=True
    )
    noun = formatting.noun_for(summary.games, "run")
    return PageContent("Batch", noun, formatting.route_finding(summary), [route, _outcomes(summary)])


def _outcomes(summary: Summary) -> Card:
    """Return the table of each outcome's rate."""
    axis = Axis.over([0, 1], rate=True, parts=2)
    rows = [
        (
            formatting.format_outcome(name),
            ErrorBar(axis, summary.rates[name], _OUTCOME_TONES.get(name, "muted"), filled=True),
            format_estimate(WIN_RATE, summary.rates[name]),
            f"{count:,}",
        )
        for name, count in summary.outcomes.items()
    ]
    endings = ", ".join(f"{reason} {count:,}" for reason, count in summary.reasons.items())
    notes = f"Endings: {endings}.", summary_text.timeout_note(summary), summary_text.distinct_games_note(summary)
    note = " ".join(filter(None, notes))
    return Card("Outcomes", [Table(("Outcome", axis, "Rate", "Games"), rows)], note)


def _losses(summary: Summary) -> Iterator[Card]:
    """Yield the table of what killed White's pieces, if any was lost."""
    if not summary.losses:
        return
    axis = Axis.over([0, summary.losses[0].pieces / summary.games], parts=2)
    headings: list[str | Axis] = ["Killer (cause)", axis, "A game", "Pieces"]
    rows = [
        [
            f"{summary_text.killer_name(loss)} ({loss.cause})" if loss.killer else loss.cause,
            ErrorBar(axis, point_estimate(loss.pieces / summary.games), "rose", filled=True),
            format_mean(loss.pieces / summary.games),
            f"{loss.pieces:,}",
        ]
        for loss in summary.losses
    ]
    note = ""
    if any(loss.kings for loss in summary.losses):
        headings.append("Kings")
        rows = [[*row, f"{loss.kings:,}"] for row, loss in zip(rows, summary.losses, strict=True)]
        note = "The kings are counted among the pieces."
    yield Card("What kills White's pieces", [Table(headings, rows)], note)


def _next_steps(summary: Summary) -> Iterator[Card]:
    """Yield the card of suggested commands, if there are any."""
    if steps := summary_text.next_steps(summary):
        rows = [(step.purpose, Command(step.command)) for step in steps]
        yield Card("What to do next", [Table(("To", "Run"), rows, left=2)], wide=True)


def _career(summary: Summary) -> Iterator[Card]:
    """Yield the card of each run's win rate, if the games are careers."""
    if runs := list(enumerate(summary.career, 1)):
        dots = [Dot(n - 1, run.wins, f"Run {n}: {formatting.format_inline(WIN_RATE, run.wins)}") for n, run in runs]
        x, y = Axis.of_labels([str(n) for n, _ in runs]), Axis.around((dot.y for dot in dots), True, 0)
        ends = formatting.defeat_shares(summary)
        rows = [
            (str(n), format_estimate(WIN_RATE, run.wins), *(shares[n - 1] for shares in ends.values()))
            for n, run in runs
        ]
        table = Table(("Run", "Won", *(end.replace("-", " ").title() for end in ends)), rows)
        note = "How often each run is won, and who ends the others. A career has one memory; its last run decides it."
        yield Card("A career's runs", [Plot(x, y, "Run", "Won", [Series("", "gold", dots)]), table], note)


def _lengths(summary: Summary, history: History, board: BoardInfo | None) -> Card:
    """Return the histogram of the games' lengths."""
    unit, scale = ("Turns", 1.0) if board else ("Seconds", 1 / FPS)

    def tip(bar: int) -> str:
        first = history.shortest + bar * history.bar
        ends = dict.fromkeys(f"{end * scale:,.4g}" for end in (first, first + history.bar - 1))
        return f"{' to '.join(ends)} {unit.lower()}"

    plot = histogram(history.lengths, (history.shortest - 0.5) * scale, history.bar * scale, unit, tip)
    mean = formatting.format_inline(_MEAN, summary.turns.scaled(scale))
    whose = "A career's last run" if summary.career else "A game"
    return Card("Game lengths", [plot], f"{whose} lasts {mean} {unit.lower()} on average.")


def _strength(summary: Summary, history: History, board: BoardInfo | None) -> Card:
    """Return the plot of each side's mean material or health over time."""
    unit, scale = ("Turn", 1.0) if board else ("Seconds", 1 / FPS)
    what = "Material" if board else "Health"
    rivals = "Enemies' HP" if board and not board.is_chess else "Black"
    points = history.timeline
    series = [
        Series(
            name, tone, [Dot(p.at * scale, point_estimate(getattr(p, side))) for p in points], marked=len(points) == 1
        )
        for side, name, tone in (("white", "White", "gold"), ("black", rivals, "purple"))
    ]
    x = Axis.over([0, points[-1].at * scale], whole=True, parts=6)
    y = Axis.over([0, *(dot.y.value for line in series for dot in line.dots)])
    games = "fights" if summary.career else "games"
    note = f"The mean over the {games} that lasted so long: {points[0].games:,} at first, {points[-1].games:,} at last."
    return Card(f"{what} over time", [Plot(x, y, unit, what, series)], note)


def _lead_changes(history: History) -> Card:
    """Return the card with the histogram of lead changes."""
    plot = histogram([*history.lead_changes, 0], -0.5, 1, "Changes of lead", lambda n: pluralize(n, "change"))
    return Card("Lead changes", [plot], "The side with the larger share of its starting strength has the lead.")


def _deaths(history: History, board: BoardInfo | None) -> Card:
    """Return the heat maps of where each side's units died."""
    rivals = "Black"
    if board and len(board.players) != 2:
        rivals = "The other sides" if board.is_chess else "Enemies"
    sides = ("white", "White", "gold"), ("black", rivals, "purple")
    block = math.ceil(max(board.width, board.height) / _MAX_HEATMAP_CELLS) if board else 1
    maps = [_heatmap(title, tone, history.deaths[side], block, board) for side, title, tone in sides]
    if not board:
        note = "Along the arena's floor."
    elif block > 1:
        note = f"Each spot is {block}×{block} tiles."
    else:
        key = {"Crosses are walls.": board.walls, "Rings are terrain that hurts.": _hazards(board)}
        note = " ".join(sentence for sentence, tiles in key.items() if tiles)
    return Card("Where they fall", maps, note, wide=True)


def _heatmap(title: str, tone: str, deaths: list[list[int]], block: int, board: BoardInfo | None) -> Heatmap:
    """Return one side's heat map, with a cell for each square of `block` by `block` tiles."""
    grid = np.array(deaths)
    for axis, length in enumerate(grid.shape):
        grid = np.add.reduceat(grid, np.arange(0, length, block), axis)
    height, width = grid.shape

    def place(x: int, y: int) -> str:
        if not board:
            return f"{x / width:.0%} to {(x + 1) / width:.0%} of the way across"
        far = tile_name(min(board.width, (x + 1) * block) - 1, min(board.height, (y + 1) * block) - 1)
        return ":".join(dict.fromkeys([tile_name(x * block, y * block), far]))

    spots = [(x, height - 1 - y, int(grid[y, x]), place(x, y)) for y, x in np.argwhere(grid).tolist()]
    walls = [(x, height - 1 - y) for x, y in board.walls] if board and block == 1 else []
    ends = ("a1", tile_name(board.width - 1, 0)) if board else ("Left wall", "Right wall")
    hazards = [(x, height - 1 - y) for x, y in _hazards(board)] if board and block == 1 else []
    return Heatmap(title, tone, width, height, spots, walls, ends, hazards)


def _hazards(board: BoardInfo) -> list[tuple[int, int]]:
    """Return the file and rank of each tile of terrain that kills or hurts."""
    return [cell for terrain in board.terrain.values() if terrain.hazard for cell in terrain.tiles]


def _ranking(heading: str, totals: Mapping[str, float], games: int, tone: str = "gold") -> Table:
    """Return a table of totals as bars, the largest first."""
    axis = Axis.over([0, max(totals.values()) / games], parts=2)
    rows = [
        (
            name,
            ErrorBar(axis, point_estimate(total / games), tone, filled=True),
            format_mean(total / games),
            f"{total:,.0f}",
        )
        for name, total in sorted(totals.items(), key=lambda item: -item[1])
    ]
    return Table((heading, axis, "A game", "In all"), rows)


def _cheats(summary: Summary, board: BoardInfo | None) -> Iterator[Card]:
    """Yield the card of how often each cheat fired and fizzled, if any was due."""
    fired, fizzled = (summary.events.get(kind, {}) for kind in ("cheat", "fizzle"))
    if counts := {cause: (fired.get(cause, 0), fizzled.get(cause, 0)) for cause in fired | fizzled}:
        axis = Axis.over([0, *(count / summary.games for count in fired.values())], parts=2)
        rows = [
            (
                cheat_title(board, cause) if board else CHEAT_TITLES.get(cause, cause),
                ErrorBar(axis, point_estimate(hits / summary.games), filled=True),
                f"{hits / summary.games:,.2f}",
                f"{misses / summary.games:,.2f}",
            )
            for cause, (hits, misses) in counts.items()
        ]
        note = "Times in a game. A cheat fizzles when it is due and can do nothing."
        yield Card("Cheats", [Table(("Cheat", axis, "Fired", "Fizzled"), rows)], note)


def _abilities(summary: Summary, board: BoardInfo | None) -> Iterator[Card]:
    """Yield the card that ranks abilities, or a duel's moves, by use, if any was used."""
    if used := {key: count for key, count in summary.abilities.items() if count}:
        note = f"Never fired: {', '.join(summary.unused_abilities)}." if summary.unused_abilities else ""
        title, heading = ("Abilities fired", "Ability") if board else ("Moves made", "Move")
        yield Card(title, [_ranking(heading, used, summary.games)], note)


def _damage(summary: Summary) -> Iterator[Card]:
    """Yield a card for each side that dealt damage, which ranks its moves by damage."""
    for side, moves in summary.damage.items():
        if moves:
            yield Card(
                f"{side.title()}'s damage by move", [_ranking("Move", moves, summary.games, _OUTCOME_TONES[side])]
            )


def _events(summary: Summary) -> Card:
    """Return the card that counts events by kind and cause."""
    rows = [
        (kind, cause, f"{count / summary.games:,.3f}", f"{count:,}")
        for kind, causes in summary.events.items()
        for cause, count in causes.items()
    ]
    return Card("Events", [Table(("Event", "Cause", "A game", "In all"), rows, left=2)], f"Digest {summary.digest}")
