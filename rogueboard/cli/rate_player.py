"""The `rate-player` command. Its imports are inside the function, so that `--help` starts quickly."""

from pathlib import Path
from typing import Annotated

import typer

from rogueboard.cli.options import Json
from rogueboard.cli.study_options import Workers

_MAX_PLAYERS_SHOWN = 20
_WIDE_INTERVAL = 500


def rate_player(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Replays, PGN files, or folders of them.")],
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="SIDE", help="Whose moves: white or black. By default, every person's."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the moves of the player of this name.")
    ] = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Find the rating that explains the moves in replays or PGN files."""
    from rogueboard.cli import output
    from rogueboard.lab.player_rating import api, text
    from rogueboard.systems.ai.ratings import rated_name
    from rogueboard.systems.board.wording import pluralize

    with output.progress() as report:
        result = api.rate_player(files, side=side, player=player, workers=workers, progress=report)
    for warning in result.warnings:
        output.warn(f"Left out: {warning}")
    if as_json:
        output.print_json(result.to_dict())
        return
    value, low, high = (int(end or 0) for end in (result.rating.value, result.rating.low, result.rating.high))
    whose = result.players[0].name if len(result.players) == 1 else pluralize(len(result.players), "player")
    output.say(f"{whose}: {pluralize(result.moves, 'move')} in {pluralize(result.games, 'game')}")
    output.say(text.describe_rating(result.rating, result.beyond), "bold")
    if high - low > _WIDE_INTERVAL:
        output.say("More games would narrow the interval.")
    if len(result.players) > 1:
        rows = [each.cells() for each in result.players[:_MAX_PLAYERS_SHOWN]]
        output.say()
        output.print_table(api.HEADINGS, rows)
        if more := len(result.players) - len(rows):
            output.say(f"--json lists the other {more:,}.")
        output.say("To rate one player alone, add --player NAME or --side SIDE.")
    output.say(f"\nTo simulate such a player: rogueboard simulate SCENARIO --bot {rated_name(value)}")
    output.say(result.note, "dim")
