"""Key bindings for the board. Screens know each key by its default name, whatever the player has rebound it to."""

import sys

from rogueboard.scenarios.app.user_data import Profile

LAYOUT = "board"
BOARD_KEYS = {
    "LEFT": "Cursor left",
    "RIGHT": "Cursor right",
    "UP": "Cursor up",
    "DOWN": "Cursor down",
    "SPACE": "Choose; skip ahead",
    "N": "Next piece; knight",
    "X": "Pass, or decline",
    "W": "Why did it die?",
    "U": "Undo",
    "H": "Hint",
    "S": "Save",
    "R": "Start again; rook",
    "Q": "Promote to a queen",
    "B": "Promote to a bishop",
    "F": "Flip the board",
    "G": "Resign",
    "P": "Write a PGN file",
    "EQUAL": "Zoom in",
    "MINUS": "Zoom out",
    "PAGEUP": "Scroll the log up",
    "PAGEDOWN": "Scroll the log down",
    "COMMA": "A move back",
    "PERIOD": "A move forward",
    "HOME": "First position",
    "END": "Last position",
    "T": "Take over a replay",
    "D": "Watch a replay's duel",
    "C": "Set or pause the clock",
    "V": "Review the game",
}
RESERVED = "ESCAPE", "F1", "F2", "F3", "F11", "start"  # On the board and in the arena
ENTER_KEYS = "ENTER", "RETURN", "NUM_ENTER"
RESERVED_ON_BOARD = "TAB", *ENTER_KEYS, "M", *(f"{pad}_{digit}" for pad in ("", "NUM") for digit in range(10))

_LABELS = {
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
    "SLASH": "/",
    "SEMICOLON": ";",
    "RETURN": "Enter",
    "EQUAL": "+",
    "MINUS": "−",
    "PAGEUP": "Page Up",
    "PAGEDOWN": "Page Down",
}


def full_screen_label() -> str:
    """Return the keys that toggle full screen. macOS keeps F11 for itself."""
    return "Ctrl+Cmd+F" if sys.platform == "darwin" else "F11"


def bindings(profile: Profile) -> dict[str, str]:
    """Return the key that each default key is bound to."""
    chosen = profile.controls.get(LAYOUT, {})
    return {default: chosen.get(default, default) for default in BOARD_KEYS}


def bind(profile: Profile, default: str, key: str) -> None:
    """Bind a default key's action to `key`. An action that had that key gets this action's old key."""
    old = bindings(profile)
    swapped = {other: old[default] for other, taken in old.items() if taken == key}
    profile.controls.setdefault(LAYOUT, {}).update(swapped | {default: key})


def default_key_for(bound: dict[str, str], key: str) -> str:
    """Return the default key whose action `key` performs, or "" if its action has been bound elsewhere."""
    return next((default for default, taken in bound.items() if taken == key), "" if key in bound else key)


def key_label(key: str) -> str:
    """Return a key's name as it is shown to the player."""
    return _LABELS.get(key) or key.lstrip("_").replace("_", " ").title()[:10]
