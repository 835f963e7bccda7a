"""A fighter's buttons, as bit flags. One frame's action holds the buttons of both sides."""

from rogueboard.ecs.kernels import inline

BUTTONS: tuple[str, ...] = (
    *("jump", "attack", "shoot", "dodge", "special", "item", "block"),
    *("left", "right", "up", "down", "answer-1", "answer-2", "answer-3"),
)
JUMP, ATTACK, SHOOT, DODGE, SPECIAL, ITEM, BLOCK, LEFT, RIGHT, UP, DOWN, FIRST_ANSWER = (1 << n for n in range(12))

PAD_BITS = 16
PAD_MASK = (1 << PAD_BITS) - 1
BUFFERED = BLOCK - 1  # The buttons before BLOCK. A parry is all timing, so a block is never buffered.
BUFFER_LANES = 0x01010101010101  # The buffer has a byte for each frame.
MAX_BUFFER_FRAMES = 6


@inline
def pack_buttons(white: int, black: int) -> int:
    """Return the action in which the two sides hold these buttons."""
    return white | black << PAD_BITS | 1 << 2 * PAD_BITS  # The top bit keeps an action from being 0.


@inline
def held_direction(buttons: int) -> int:
    """Return 1 if right is held, -1 if left is, and 0 for both or neither."""
    return (buttons & RIGHT != 0) - (buttons & LEFT != 0)


@inline
def direction_button(direction: int) -> int:
    """Return RIGHT for a positive direction, LEFT for a negative one, and 0 for none."""
    return RIGHT if direction > 0 else LEFT if direction < 0 else 0
