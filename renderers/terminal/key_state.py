"""Turns key presses into held buttons.

A terminal never reports a release. So a press holds its button for long enough that the keyboard's own repeating can
take over, each repeat holds it a little longer, and any other key lets go.
"""

from collections import deque

KEY_HELP = (
    "a d walk  s stop  w jump  q e roll left, right  j attack  k block or parry",
    "l shoot  o charge  i special  r fly  f flask  p pause  Esc leave  Tab auto",
)

_REPEAT_DELAY, _REPEAT_INTERVAL = 32, 7  # Frames
_ROLL, _JUMP, _CHARGE, _FLIGHT = 6, 40, 70, 150
_DIRECTIONS = ("left", "right")
_ALIASES = {"left": "a", "right": "d", "up": "w", "down": "s", " ": "w"}
_SUSTAINED = {"a": "left", "d": "right", "k": "block", "i": "special"}
_PRESSES: dict[str, dict[str, int]] = {
    **{key: {button: _REPEAT_DELAY} for key, button in _SUSTAINED.items()},
    **{number: {f"answer-{number}": 1} for number in "123"},
    "s": {},
    "w": {"jump": 1},
    "q": {"left": _ROLL, "dodge": 1},
    "e": {"right": _ROLL, "dodge": 1},
    "j": {"attack": 1},
    "l": {"shoot": 1},
    "o": {"shoot": _CHARGE},
    "x": {"special": 1, "down": _ROLL},
    "r": {"up": _FLIGHT},
    "f": {"item": 1},
}
# The buttons that a key does not let go of, and for how long they then go on: a jump keeps its run-up, for one.
_CARRIES = {
    "w": (_DIRECTIONS, _JUMP),
    "i": (_DIRECTIONS, _ROLL),
    "x": (_DIRECTIONS, _ROLL),
    "a": (("up",), 0),
    "d": (("up",), 0),
}


class KeyState:
    """The buttons that one player holds, inferred from key presses."""

    def __init__(self) -> None:
        self._queue: deque[str] = deque(maxlen=4)  # One a frame, so that none is lost and a paste is not replayed
        self._held: dict[str, int] = {}
        self._last_key, self._frames_since_key = "", 0

    def press(self, key: str) -> None:
        """Queue a key press. Keys that mean nothing in a duel are ignored."""
        if (key := _ALIASES.get(key, key.lower())) in _PRESSES:
            self._queue.append(key)

    def buttons(self) -> set[str]:
        """Advance one frame, and return the buttons that are held in it."""
        self._frames_since_key += 1
        before, self._held = set(self._held), {name: left - 1 for name, left in self._held.items() if left > 1}
        if self._queue:
            self._apply_next_key(before)
        return set(self._held)

    def _apply_next_key(self, before: set[str]) -> None:
        """Apply the oldest queued key, given the buttons that were held in the frame `before`."""
        key = self._queue[0]
        if key in _SUSTAINED and key == self._last_key and self._frames_since_key <= _REPEAT_INTERVAL:
            self._held[_SUSTAINED[key]] = _REPEAT_INTERVAL
        elif again := before.intersection(_PRESSES[key]).difference(_DIRECTIONS, {"up"}):
            self._held = {name: left for name, left in self._held.items() if name not in again}
            return  # A second parry or blow needs a frame with the button up.
        else:
            kept, frames = _CARRIES.get(key, ((), 0))
            self._held = {name: frames or left for name, left in self._held.items() if name in kept} | _PRESSES[key]
        self._last_key, self._frames_since_key = self._queue.popleft(), 0
