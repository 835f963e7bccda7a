"""The `edit` command."""

from typing import Annotated

import typer

from rogueboard.editor import edit as open_editor


def edit(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A TOML file, which may be new, or a built-in name to copy.")
    ] = None,
) -> None:
    """Paint a level in the window, and see how hard it is as you paint. Each edit is saved at once."""
    open_editor(file)
