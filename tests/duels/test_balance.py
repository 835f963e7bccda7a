"""What the bots and the shipped frame data are tuned for. Each is seeded, so a failure is a change and not luck."""

import pytest

import rogueboard as rb
from tests.duels.helpers import PIECES

BUTTONS = ("attack", "shoot", "special", "block", "dodge", "jump")

pytestmark = pytest.mark.slow


def mirror(piece, white, black, games):
    settings = {"duel.white": piece, "duel.black": piece, "players.white": white, "players.black": black}
    return rb.simulate("bloody/duel", games, 1, settings)


@pytest.fixture(scope="module")
def matrix():
    return rb.matrix(games=400, seed=1)


def test_the_dearer_piece_wins_more_often_than_not(matrix):
    for better, worse in map(str.split, ("knight pawn", "bishop pawn", "rook knight", "rook bishop", "queen rook")):
        assert matrix.pairings[better][worse].wins.value > matrix.pairings[worse][better].wins.value, (better, worse)


def test_no_pairing_is_hopeless(matrix):
    for name, row in matrix.pairings.items():
        for other, pairing in row.items():
            either_way = (pairing.wins.value + 1 - matrix.pairings[other][name].wins.value) / 2
            assert either_way >= 0.05, (name, other)


def test_few_duels_run_out_of_time(matrix):
    timeouts = sum(pairing.timeouts for row in matrix.pairings.values() for pairing in row.values())
    assert timeouts < 0.05 * 36 * matrix.games


def test_two_rooks_finish(matrix):
    assert matrix.pairings["rook"]["rook"].timeouts < 0.02 * matrix.games


def test_a_cell_of_the_matrix_is_that_batch(matrix):
    batch = rb.simulate("bloody/duel", 400, 1, {"duel.white": "queen", "duel.black": "rook"})
    pairing, rows = matrix.pairings["queen"]["rook"], batch.table.to_pylist()
    kills = [row["turns"] / 60 for row in rows if (row["outcome"], row["reason"]) == ("white", "knockout")]
    assert (pairing.wins, pairing.seconds_to_kill.value) == (
        batch.rates["white"],
        pytest.approx(sum(kills) / len(kills)),
    )
    assert pairing.damage["rapier"] == batch.damage["white"]["rapier"] / 400


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize(("better", "worse"), [("average", "novice"), ("expert", "average")])
def test_each_level_beats_the_one_below(piece, better, worse):
    assert mirror(piece, better, worse, 200).rates["white"].value >= 0.65


def test_neither_side_of_the_arena_is_better():
    batch = mirror("knight", "average", "average", 10_000)
    assert 0.47 <= batch.outcomes["white"] / (batch.games - batch.reasons.get("tie", 0)) <= 0.53


@pytest.mark.parametrize("piece", PIECES)
def test_no_single_button_beats_the_average_bot(piece):
    assert min(mirror(piece, "average", f"only-{button}", 60).rates["white"].value for button in BUTTONS) > 0.5


@pytest.mark.parametrize("level", ["novice", "average", "expert"])
@pytest.mark.parametrize("piece", PIECES)
def test_a_bot_uses_its_whole_kit(piece, level):
    batch = rb.simulate(
        "bloody/duel", 60, 1, {"duel.white": piece, "duel.black": "knight" if piece == "pawn" else "pawn"}, bot=level
    )
    kit = {move for key, move in batch.settings["fighter"][piece].items() if key.startswith("on_")} - {"flask"}
    assert kit | ({"second-cut", "third-cut"} if piece == "queen" else set()) <= batch.abilities.keys()
    assert "black" in batch.events["parry"] and "black" in batch.events["block"]  # The cause is whose blow it was.


@pytest.mark.parametrize(("level", "delay"), [("novice", 24), ("average", 18), ("expert", 13)])
def test_a_bot_cannot_answer_a_blow_sooner_than_it_sees_it(level, delay):
    """Two fights differ only in whether a hammer is raised. The bot's buttons may differ only once it has seen that."""
    settings = {"duel.white": "rook", "duel.apart": 120, "players.black": level, "move.hammer.startup": 60}
    settings |= {f"duelist.{level}.idle": 100, f"duelist.{level}.alert": 100, "move.hammer.recovery": 1}
    firsts = []
    for seed in range(20):
        calm, raised = (rb.load("bloody/duel", seed, settings) for _ in range(2))
        for frame in range(1, 60):
            calm.tick()
            raised.tick({"attack"} if frame == 1 else ())
            if calm.fighter("black").buttons != raised.fighter("black").buttons:
                firsts.append(frame)
                break
    assert min(firsts) == 1 + delay


@pytest.mark.parametrize("piece", ["pawn", "queen", "king"])
def test_hopping_forward_and_mashing_does_not_beat_the_expert(piece):
    def hop(duel, side):
        frame = duel.frame()
        way = "right" if frame.fighters[1].x > frame.fighters[0].x else "left"
        return {way, "attack" if frame.number % 8 < 4 else "jump"}

    settings = {"duel.white": piece, "duel.black": piece, "players.black": "expert"}
    assert rb.simulate("bloody/duel", 20, 1, settings, bot=hop).rates["white"].value < 0.5
