"""Fits the policy network by maximum likelihood, with AdamW. It runs on one thread, from a fixed seed."""

from collections.abc import Callable

import numba
import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.primitives import ACTIVATION_MAX
from rogueboard.systems.ai.rated import inputs
from rogueboard.systems.ai.rated.components import HIDDEN_SIZE
from rogueboard.systems.ai.rated.inputs import BOARD_BIAS, FROM_OUTPUT, MISSING, NEW_MOVE, NEW_PIECE, OUTPUT, TO_OUTPUT
from rogueboard.systems.ai.rated.network import OUTPUT_QUANTIZATION
from tools.policy.dataset import Examples
from tools.policy.games import OPENING_PLIES

F = np.float32
Numbers = NDArray[np.float32]

BATCH, RATE, DECAY, WARM_UP = 1024, 4e-3, 0.05, 200
DROPOUT = np.array([0, 0.12, 0.04, 0.06])  # How often each family of inputs is left out
MAX_OUTPUT_WEIGHT = 127 / OUTPUT_QUANTIZATION
NEGLIGIBLE = 2e-3  # A move with a smaller gradient is skipped, which is most of them.
MAX_MOVES = 256
FAMILIES = np.array(inputs.FAMILIES)


@numba.njit(inline="always", fastmath=True)
def _add(total: Numbers, to: int, rows: Numbers, row: int) -> None:
    """Add a row of one array to a row of another."""
    for lane in range(HIDDEN_SIZE):
        total[to, lane] += rows[row, lane]


@numba.njit(inline="always", fastmath=True)
def _output(hidden: Numbers, layer: int, net: Numbers, row: int) -> np.float32:
    """Return a layer's squared clipped ReLU times a row of output weights."""
    total = F(0)
    for lane in range(HIDDEN_SIZE):
        value = min(F(1), max(F(0), hidden[layer, lane]))
        total += value * value * net[row, lane]
    return total


@numba.njit(inline="always", fastmath=True)
def _output_backwards(
    hidden: Numbers, errors: Numbers, layer: int, net: Numbers, gradients: Numbers, row: int, error: np.float32
) -> None:
    """Add the gradients of `_output` to those of its weights and of its layer."""
    for lane in range(HIDDEN_SIZE):
        value = min(F(1), max(F(0), hidden[layer, lane]))
        gradients[row, lane] += error * value * value
        errors[layer, lane] += F(2) * error * value * net[row, lane] * F(value < F(1))


# The rows of `hidden` and `errors`: the position's layer, the board's, and then one for each piece and move
POSITION, BOARD, FIRST_LAYER = range(3)


@numba.njit(fastmath=True)
def _forwards(
    log: NDArray[np.int16], dropped: int, net: Numbers, hidden: Numbers, layers: NDArray[np.int64], logits: Numbers
) -> int:
    """Compute a position's logits, and return their number. Each row of `layers` says where one layer's inputs are."""
    hidden[:FIRST_LAYER] = 0
    for family in range(len(DROPOUT)):
        if dropped >> family & 1:
            _add(hidden, POSITION, net, MISSING + family)
    layer, piece, count, piece_logit = POSITION, POSITION, 0, F(0)
    layers[POSITION, 0] = 0
    for at in range(len(log)):
        row = log[at]
        if row < 0:
            layers[layer, 1] = at
            layer = max(FIRST_LAYER, layer + 1)
            parent = piece if row == NEW_MOVE else POSITION
            layers[layer, 0], layers[layer, 2] = at + 1, parent
            for lane in range(HIDDEN_SIZE):
                hidden[layer, lane] = hidden[parent, lane]
            if row == NEW_PIECE:
                piece, piece_logit = layer, F(0)
            else:
                logits[count], count = piece_logit, count + 1
        elif dropped >> FAMILIES[row] & 1:
            continue
        elif row < FROM_OUTPUT:
            _add(hidden, layer if row < BOARD_BIAS else BOARD, net, row)
        elif row < TO_OUTPUT:
            piece_logit = _output(hidden, BOARD, net, row)
        else:
            logits[count - 1] += _output(hidden, layer if row == OUTPUT else BOARD, net, row)
    layers[layer, 1], layers[BOARD, 0] = len(log), layer
    return count


@numba.njit(fastmath=True)
def _backwards(
    log: NDArray[np.int16],
    dropped: int,
    net: Numbers,
    gradients: Numbers,
    hidden: Numbers,
    errors: Numbers,
    layers: NDArray[np.int64],
    logit_errors: Numbers,
) -> None:
    """Add the gradient of a position's loss, given that of each logit."""
    last, move, piece_error = layers[BOARD, 0], len(logit_errors), F(0)
    errors[: last + 1] = 0
    for layer in range(last, POSITION - 1, -1):
        if layer == BOARD:
            continue
        is_move = layer != POSITION and layers[layer, 2] != POSITION
        if is_move:
            move -= 1
            error = logit_errors[move]
            if abs(error) < NEGLIGIBLE:
                continue
            piece_error += error
        else:
            error, piece_error = piece_error, F(0)
        for at in range(layers[layer, 1] - 1, layers[layer, 0] - 1, -1):  # A layer's outputs come last in the log.
            row = log[at]
            if dropped >> FAMILIES[row] & 1:
                continue
            if row < FROM_OUTPUT:
                _add(gradients, row, errors, layer if row < BOARD_BIAS else BOARD)
            else:
                _output_backwards(hidden, errors, layer if row == OUTPUT else BOARD, net, gradients, row, error)
        if layer != POSITION:
            _add(errors, layers[layer, 2], errors, layer)
    for family in range(len(DROPOUT)):
        if dropped >> family & 1:
            _add(gradients, MISSING + family, errors, POSITION)


@numba.njit(fastmath=True)
def _run(
    examples: Examples, chosen: NDArray[np.int64], dropped: NDArray[np.int64], net: Numbers, gradients: Numbers
) -> tuple[float, int]:
    """Return the chosen examples' total log loss and their right guesses. Add to `gradients`, unless it is empty."""
    hidden, errors = np.empty((2 * MAX_MOVES, HIDDEN_SIZE), F), np.empty((2 * MAX_MOVES, HIDDEN_SIZE), F)
    layers, logits = np.empty((2 * MAX_MOVES, 3), np.int64), np.empty(MAX_MOVES, F)
    loss, right = 0.0, 0
    for place, example in enumerate(chosen):
        log, played = examples.inputs[examples.starts[example] : examples.starts[example + 1]], examples.played[example]
        count = _forwards(log, dropped[place], net, hidden, layers, logits)
        chances = np.exp(logits[:count] - logits[:count].max())
        chances /= chances.sum()
        loss, right = loss - np.log(chances[played] + 1e-12), right + (chances.argmax() == played)
        if len(gradients):
            chances[played] -= 1
            _backwards(log, dropped[place], net, gradients, hidden, errors, layers, chances)
    return loss, right


@numba.njit(fastmath=True, error_model="numpy")
def _adam_step(net: Numbers, gradients: Numbers, means: Numbers, squares: Numbers, rate: np.float32) -> None:
    """Move the weights by one step of AdamW, and clear the gradients."""
    for row in range(len(net)):
        for lane in range(HIDDEN_SIZE):
            gradient = gradients[row, lane]
            # The tiny terms keep an unused row's moments from becoming denormal numbers, which are slow.
            means[row, lane] += F(0.1) * (gradient + F(1e-12) - means[row, lane])
            squares[row, lane] += F(0.002) * (gradient * gradient + F(1e-12) - squares[row, lane])
            step = means[row, lane] / (np.sqrt(squares[row, lane]) + F(0.3)) + F(DECAY) * net[row, lane]
            net[row, lane] = min(F(MAX_OUTPUT_WEIGHT), max(F(-MAX_OUTPUT_WEIGHT), net[row, lane] - rate * step))
            gradients[row, lane] = 0


def _initial_weights(random: np.random.Generator) -> Numbers:
    """Return small random weights, with the hidden units switched on."""
    net = random.normal(0, 0.02, (len(FAMILIES), HIDDEN_SIZE)).astype(F)
    net[inputs.BIAS], net[BOARD_BIAS], net[OUTPUT] = 0.3, 0.3, random.normal(0, 0.7, HIDDEN_SIZE)
    return net


def score(net: Numbers, examples: Examples, dropped: int = 0) -> tuple[float, float]:
    """Return the log loss and the share of right guesses after the opening, without the families of those bits."""
    chosen = np.flatnonzero(examples.plies >= OPENING_PLIES)
    loss, right = _run(examples, chosen, np.full(len(chosen), dropped), net, net[:0])
    return loss / len(chosen), right / len(chosen)


def fit(training: Examples, validation: Examples, epochs: int, report: Callable[[str], None]) -> Numbers:
    """Return weights that are fitted to the training examples. The rate of learning falls linearly to 0."""
    random = np.random.default_rng(0)
    net = _initial_weights(random)
    gradients, means, squares = (np.zeros_like(net) for _ in range(3))
    batches = len(training.played) // BATCH
    for epoch in range(epochs):
        order = random.permutation(len(training.played))
        dropped = (random.random((len(order), len(DROPOUT))) < DROPOUT) @ (1 << np.arange(len(DROPOUT)))
        for batch in range(batches):
            step, part = epoch * batches + batch, slice(batch * BATCH, (batch + 1) * BATCH)
            _run(training, order[part], dropped[part], net, gradients)
            rate = RATE * min((step + 1) / WARM_UP, 1 - step / (epochs * batches))
            _adam_step(net, gradients, means, squares, F(rate))
        loss, right = score(net, validation)
        report(f"Epoch {epoch + 1}: log loss {loss:.4f}, and {right:.2%} right")
    return net


def quantize(net: Numbers) -> NDArray[np.int16]:
    """Return the weights as the integers that the bots use."""
    scales = np.where(np.arange(len(net)) < FROM_OUTPUT, ACTIVATION_MAX, OUTPUT_QUANTIZATION)
    return np.asarray(np.rint(net * scales[:, None]).astype(np.int16))
