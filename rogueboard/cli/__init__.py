"""The `rogueboard` command. Each command imports the engine only when it runs, so that `--help` is quick."""

import io
import os
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Annotated

import typer

from rogueboard.cli import chess, edit, lab_commands, mods, pack, play, rate_player, scenario_commands
from rogueboard.cli.options import with_options

EXIT_USER_ERROR = 2

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(with_options(play.play, mods.enable_mods))
app.command("list")(with_options(scenario_commands.list_scenarios, mods.enable_mods))
_COMMANDS: list[Callable[..., None]] = [
    scenario_commands.show,
    scenario_commands.check,
    scenario_commands.new,
    edit.edit,
    pack.pack,
    play.replay,
    lab_commands.simulate,
    lab_commands.rate,
    rate_player.rate_player,
    lab_commands.compare,
    lab_commands.sweep,
    lab_commands.ablate,
    lab_commands.tune,
    lab_commands.generate,
    lab_commands.audit,
    lab_commands.matrix,
    lab_commands.bench,
    mods.mods,
    mods.schema,
]
for _command in _COMMANDS:
    app.command()(with_options(_command, mods.enable_mods))
app.command()(chess.perft)
app.command()(chess.uci)


def _print_version(asked: bool) -> None:
    """Print the version and exit, if it was asked for."""
    if asked:
        from importlib import metadata

        print(metadata.version("rogueboard"))
        raise typer.Exit


@app.callback()
def rogueboard(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Chess that breaks the rules: play it, simulate it, benchmark it."""


def _as_ctrl_c(number: int, frame: FrameType | None) -> None:
    """Handle a signal as if it were Ctrl-C."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _is_user_error(error: Exception) -> bool:
    """Return whether the error's message is all that the user needs."""
    if isinstance(error, OSError):  # It may say that the engine cannot be imported.
        return True
    from rogueboard.scenarios.errors import RogueboardError

    return isinstance(error, RogueboardError)


def main() -> None:
    """Run the command. An error of the user's is printed without a traceback, and exits with status 2."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package's files.
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A title need not fit the terminal's encoding.
    for name in "SIGTERM", "SIGHUP":
        # Being told to stop, or losing the terminal, keeps as much as Ctrl-C does. Under nohup, a hang-up is ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _as_ctrl_c)
    try:
        app(prog_name="rogueboard")
    except Exception as error:
        if not _is_user_error(error):
            raise
        print(error, file=sys.stderr)
        sys.exit(EXIT_USER_ERROR)
