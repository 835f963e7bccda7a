"""Writes and reads the text of the actions that mods add."""

import re

from rogueboard.scenarios.view import ActionType, Scene
from rogueboard.systems.board.geometry import TILE_PATTERN

_PATTERNS = {"piece": "[a-z]", "source": TILE_PATTERN, "target": TILE_PATTERN}


def typed_form(text: str) -> str:
    """Return typed text in the form in which actions are compared. SAN leaves out a dropped pawn's letter."""
    text = "".join(text.split()).rstrip("+#!?").lower()
    return f"p{text}" if text.startswith("@") else text


def why_not_offered(text: str, scene: Scene) -> str | None:
    """Return why the mods' action in `typed_form` is refused, or None if the text is not written as one."""
    for kind in scene.stage.actions.values():
        pattern = kind.notation.format(**{name: f"(?P<{name}>{form})" for name, form in _PATTERNS.items()})
        if typed := re.fullmatch(pattern, text):
            return _reason(kind, typed.groupdict().get("piece"), scene)
    return None


def _reason(kind: ActionType, letter: str | None, scene: Scene) -> str:
    """Return the likeliest cause. A mod does not say why it has not offered an action, so its rule is quoted."""
    status = scene.status
    if letter:
        piece = next((name for name, own in scene.stage.piece_letters.items() if own.lower() == letter), None)
        if piece is None:
            return f"no piece has the letter {letter.upper()}"
        if status.pockets and piece not in status.pockets.get(status.to_move or "", ()):
            return f"you have no {piece} in your pocket"
    check = ", or would leave your king in check" if status.check else ""
    return f"that {kind.title.lower()} is not allowed here{check}. {kind.text}".strip().removesuffix(".")
