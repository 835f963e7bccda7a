"""The `pack` command."""

from pathlib import Path
from typing import Annotated

import typer

from rogueboard.cli.options import Force, Json, Set, read_settings


def pack(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario's or a campaign's TOML file, or a name.")],
    out: Annotated[
        Path | None, typer.Option(metavar="NAME.rogueboard", help="The pack. By default, it lies beside the file.")
    ] = None,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="A PNG or SVG file for the menu.")] = None,
    settings: Set = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make one file of a scenario or a campaign, with all that it extends and its art."""
    from rogueboard.cli import output
    from rogueboard.scenarios.app.packs import write_pack
    from rogueboard.scenarios.persist import pack_file
    from rogueboard.scenarios.text import shell
    from rogueboard.systems.board.wording import pluralize

    path = write_pack(file, out, settings=read_settings(settings), picture=picture, force=force)
    members, size = sorted(pack_file.read(str(path), path).members), path.stat().st_size
    if as_json:
        output.print_json({"file": str(path), "bytes": size, "members": members})
    else:
        output.say(f"Wrote {path}: {pluralize(len(members), 'file')}, {max(1, round(size / 1000)):,} kB.")
        output.say(f"A friend can drop it on the window, or run: rogueboard play {shell.quote(path.name)}")
