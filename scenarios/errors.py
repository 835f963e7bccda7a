"""The exceptions for bad input. Each has a message that can be shown to a user as it is."""

from typing import NamedTuple

from rogueboard.systems.board.settings import printable

_MAX_MESSAGE_LENGTH = 2000


class RogueboardError(Exception):
    """The base class of every error for input that Rogueboard refuses. Nothing has been changed."""

    def __init__(self, message: str) -> None:
        """Keep the message, made printable and truncated if it is very long."""
        if len(message) > _MAX_MESSAGE_LENGTH:
            message = f"{message[:_MAX_MESSAGE_LENGTH]}…"
        super().__init__(printable(message))


class ValidationIssue(NamedTuple):
    """One problem with a setting. `origin` is the file or the flag that gave the `key`. Either may be empty."""

    origin: str
    key: str
    problem: str

    def __str__(self) -> str:
        """Return the fields that are not empty, joined by colons."""
        return ": ".join(filter(None, self))


class ScenarioError(RogueboardError):
    """A scenario or setting that cannot be played. The message names the file, the key and the cause."""

    def __init__(self, *issues: ValidationIssue | str) -> None:
        self.issues = [ValidationIssue("", "", each) if isinstance(each, str) else each for each in issues]
        super().__init__("\n".join(map(str, self.issues)))


class ModError(ScenarioError):
    """A mod that is missing, or that fails. The message names the mod and, if it can, the rule and the line."""


class IllegalAction(RogueboardError):
    """An action that cannot be played now."""


class ClusterError(RogueboardError):
    """A cluster that cannot be reached, or whose workers have another version."""


class FileError(RogueboardError):
    """A save, replay or batch that cannot be read or written."""
