"""A fighter's buttons, as bits. A frame's action holds both sides'."""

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
    return white | black << PAD_BITS | 1 << 2 * PAD_BITS  # No action is 0.


@inline
def held_direction(buttons: int) -> int:
    """1 for right and -1 for left. Both at once are neither."""
    return (buttons & RIGHT != 0) - (buttons & LEFT != 0)


@inline
def direction_button(direction: int) -> int:
    return RIGHT if direction > 0 else LEFT if direction < 0 else 0
