"""The pyglet window."""

from rogueboard.renderers.request import Request


class NoDisplay(Exception):
    """A window cannot be opened on this machine."""


def run(request: Request) -> None:
    raise NoDisplay("this version has no window")
