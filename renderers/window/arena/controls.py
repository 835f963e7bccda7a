"""Which key or gamepad button is which arena button, and what each player is pressing."""

from collections.abc import Mapping, Sequence, Set

from rogueboard.renderers.window.keys import key_label
from rogueboard.scenarios.app.user_data import Profile

BUTTONS = "left", "right", "up", "down", "jump", "attack", "block", "dodge", "special", "shoot", "item"
LAYOUTS = {"alone": "One player", "white": "White, of two", "black": "Black, of two", "pad": "Gamepad"}

_DEFAULTS = {
    "alone": "A D W S SPACE J K L I U E",
    "white": "A D W S SPACE F G V T R E",
    "black": "LEFT RIGHT UP DOWN N J K L I U O",
    "pad": "left right up down a x rightshoulder b y righttrigger leftshoulder",
}
_ARROWS = {"LEFT": "left", "RIGHT": "right", "UP": "up", "DOWN": "down"}  # For one player, unless bound to others


def bindings(profile: Profile, layout: str) -> dict[str, str]:
    """The key of each button."""
    chosen = profile.controls.get(layout, {})
    return {button: chosen.get(button, key) for button, key in zip(BUTTONS, _DEFAULTS[layout].split(), strict=True)}


def bind(profile: Profile, layout: str, button: str, key: str) -> None:
    """Whatever had the key gets this button's old one, so that nothing is left without."""
    old = bindings(profile, layout)[button]
    for rival in ("white", "black") if layout in ("white", "black") else (layout,):
        for other, taken in bindings(profile, rival).items():
            if taken == key:
                profile.controls.setdefault(rival, {})[other] = old
    profile.controls.setdefault(layout, {})[button] = key


def pad_key(pad: int, control: str) -> str:
    """A gamepad's buttons are passed about as keys, under these names."""
    return f"{pad}:{control}"


def pad_control(name: str) -> str:
    """Empty for a key of the keyboard."""
    return name.partition(":")[2]


class PlayerInput:
    """One player's buttons. Each press is given to the rules as a press, however brief it was and whenever it came."""

    def __init__(self) -> None:
        self.keys: dict[str, str] = {}  # The button of each key
        self.labels: dict[str, str] = {}  # What to call each button
        self._taps: set[str] = set()
        self._last: frozenset[str] = frozenset()

    def tap(self, button: str) -> None:
        self._taps.add(button)

    def forget(self) -> None:
        self._taps.clear()

    def held(self, keys: Set[str]) -> frozenset[str]:
        return frozenset(self.keys[key] for key in keys if key in self.keys)

    def read(self, keys: Set[str]) -> frozenset[str]:
        """The buttons for one frame. One that was let go and pressed again since the last is up for this frame."""
        again = self._taps & self._last
        self._last, self._taps = (self.held(keys) | self._taps) - again, again
        return self._last


def assign_bindings(profile: Profile, hands: Mapping[str, PlayerInput], pads: Sequence[int], on_pad: Set[str]) -> None:
    """Share the keys out. Of two players, Black has the last pad, so that one pad and a keyboard seat both."""
    on_pads = bindings(profile, "pad")
    for side, hand in hands.items():
        alone = len(hands) == 1
        keys = bindings(profile, "alone" if alone else side)
        own = pads if alone else pads[-1:] if side == "black" else pads[:-1]
        hand.keys = (_ARROWS if alone else {}) | {key: button for button, key in keys.items()}
        hand.keys |= {pad_key(pad, control): button for pad in own for button, control in on_pads.items()}
        hand.labels = {button: key_label(key) for button, key in (on_pads if side in on_pad else keys).items()}
