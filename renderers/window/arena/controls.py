"""Key and gamepad bindings for duels, and each player's button state."""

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
_ARROWS = {"LEFT": "left", "RIGHT": "right", "UP": "up", "DOWN": "down"}  # A single player's extra keys, unless rebound


def bindings(profile: Profile, layout: str) -> dict[str, str]:
    """Return the key bound to each button in a layout: the profile's choice, or else the default."""
    chosen = profile.controls.get(layout, {})
    return {button: chosen.get(button, key) for button, key in zip(BUTTONS, _DEFAULTS[layout].split(), strict=True)}


def bind(profile: Profile, layout: str, button: str, key: str) -> None:
    """Bind `key` to `button`. A button that already had the key gets this button's old key instead."""
    old = bindings(profile, layout)[button]
    sharing_keyboard = ("white", "black") if layout in ("white", "black") else (layout,)
    for shared_layout in sharing_keyboard:
        for other, taken in bindings(profile, shared_layout).items():
            if taken == key:
                profile.controls.setdefault(shared_layout, {})[other] = old
    profile.controls.setdefault(layout, {})[button] = key


def pad_key(pad: int, control: str) -> str:
    """Return the key name of a gamepad's control, such as "0:a". Gamepad input is routed like key presses."""
    return f"{pad}:{control}"


def pad_control(name: str) -> str:
    """Return the control in a name made by `pad_key`, or "" for a keyboard key."""
    return name.partition(":")[2]


class PlayerInput:
    """One player's button state. Presses are buffered, so even one shorter than a tick reaches the simulation."""

    def __init__(self) -> None:
        self.keys: dict[str, str] = {}  # The button of each key
        self.labels: dict[str, str] = {}  # The key label to show for each button
        self._taps: set[str] = set()
        self._last: frozenset[str] = frozenset()

    def tap(self, button: str) -> None:
        """Buffer a press for the next `read`."""
        self._taps.add(button)

    def forget(self) -> None:
        """Discard the buffered presses."""
        self._taps.clear()

    def held(self, keys: Set[str]) -> frozenset[str]:
        """Return the buttons that are bound to these held keys."""
        return frozenset(self.keys[key] for key in keys if key in self.keys)

    def read(self, keys: Set[str]) -> frozenset[str]:
        """Return the buttons that are down for the next tick, and consume the buffered presses.

        A button that was released and pressed again since the last tick reads as up for this one, so that the
        simulation sees the second press on the next.
        """
        again = self._taps & self._last
        self._last, self._taps = (self.held(keys) | self._taps) - again, again
        return self._last


def assign_bindings(
    profile: Profile, player_inputs: Mapping[str, PlayerInput], pads: Sequence[int], on_pad: Set[str]
) -> None:
    """Give each player their keys, gamepads and labels. The sides in `on_pad` get gamepad labels.

    With two players Black has the last gamepad, so one gamepad and a keyboard are enough for both.
    """
    pad_bindings = bindings(profile, "pad")
    for side, player_input in player_inputs.items():
        alone = len(player_inputs) == 1
        keys = bindings(profile, "alone" if alone else side)
        if alone:
            own_pads = pads
        elif side == "black":
            own_pads = pads[-1:]
        else:
            own_pads = pads[:-1]
        player_input.keys = (_ARROWS if alone else {}) | {key: button for button, key in keys.items()}
        player_input.keys |= {
            pad_key(pad, control): button for pad in own_pads for button, control in pad_bindings.items()
        }
        player_input.labels = {
            button: key_label(key) for button, key in (pad_bindings if side in on_pad else keys).items()
        }
