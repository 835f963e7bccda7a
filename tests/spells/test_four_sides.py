"""Four armies on one board."""

import random

import pytest

import rogueboard as rb

SIDES = ("white", "red", "black", "blue")  # Clockwise
PEOPLE = {f"players.{side}": "human" for side in SIDES}


def four(white=None, characters=None, **settings):
    """`white` has White's pieces by tile, which the other sides copy."""
    if white:
        ranks = [
            "".join(
                white.get(f"{file}{rank}", "#" if file in "abclmn" and not 3 < rank < 12 else ".")
                for file in "abcdefghijklmn"
            )
            for rank in range(14, 0, -1)
        ]
        settings["board.layout"] = "\n".join(ranks)
    return rb.load("gensou/four-player", 1, PEOPLE | {"spells.draft": 0, "characters": characters or {}} | settings)


def play(game, moves):
    return [event for move in moves.split() for event in game.play(move)]


def test_the_board_has_160_tiles_and_four_full_armies():
    game = four()
    stage = game.scene().stage
    assert stage.width * stage.height - len(stage.walls) == 160
    assert [sum(unit.side == side for unit in game.units()) for side in SIDES] == [16] * 4


def test_the_turn_goes_clockwise_and_pawns_go_away_from_their_own_edge():
    game = four()
    for side, move in zip(SIDES, ["e2e4", "b5d5", "e13e11", "m5k5"], strict=True):
        assert game.to_move == side and len(game.legal_actions(move[: len(move) // 2])) == 2
        game.play(move)
    assert (game.to_move, game.scene().status.move) == ("white", 2)


def test_a_pawn_promotes_on_its_sides_eighth_rank():
    game = four({"h1": "K", "e7": "P"})
    play(game, "e7e8q g10h10r j8j7b h5g5n")
    assert [game.at(tile).kind for tile in ("e8", "h10", "j7", "g5")] == ["queen", "rook", "bishop", "knight"]


@pytest.mark.parametrize(
    ("castling", "kings", "rooks"),
    [("O-O", "j1 a5 e14 n10", "i1 a6 f14 n9"), ("O-O-O", "f1 a9 i14 n6", "g1 a8 h14 n7")],
)
def test_every_side_castles_short_towards_its_nearer_rook(castling, kings, rooks):
    game = four({"d1": "R", "h1": "K", "k1": "R"})
    play(game, f"{castling} " * 4)
    assert [decision.san for decision in game.history] == [castling] * 4
    assert [game.at(tile).kind for tile in f"{kings} {rooks}".split()] == ["king"] * 4 + ["rook"] * 4


def test_there_is_no_check_and_a_taken_king_takes_its_army_with_it():
    game = four({"h1": "K", "e7": "R"})
    assert "h1g1" in map(str, game.legal_actions())  # Onto the file of Red's rook
    game.play("e7a7")
    assert {unit.side for unit in game.units()} == {"white", "black", "blue"}
    assert (game.to_move, game.outcome) == ("black", None)


def test_the_last_king_wins():
    game = four({"h1": "K", "e7": "R"})
    play(game, "e7a7 j8n8 Kh2 n8h8 Ra8 Rxh2")
    assert (game.outcome.winner, game.outcome.reason) == ("black", "king-taken")


def test_a_side_that_resigns_leaves_and_the_others_play_on():
    game = four()
    play(game, "e4 resign")
    assert game.to_move == "black" and len(game.units()) == 48
    game.resign()
    play(game, "l5")
    game.resign()
    assert game.outcome.winner == "blue"
    assert '[Winner "Blue"]' in game.pgn() and "Red resigns" in game.pgn()


def test_reactions_are_offered_clockwise_and_only_one_is_made():
    game = four(characters=dict.fromkeys(("a5", "e14", "n5"), "sakuya"))
    game.play("e2e4")
    assert game.to_move == "red"
    with pytest.raises(rb.IllegalAction, match="only at the start of your turn"):
        game.resign()
    game.play("pass")
    assert game.to_move == "black"
    game.play("luna-dial:e3")
    assert game.at("e3") and game.to_move == "red" and not game.scene().status.question


def test_people_and_bots_may_sit_anywhere():
    game = four(**{"players.white": "random", "players.black": "greedy", "players.blue": "random"})
    assert game.to_move == "red"
    game.play("d5")
    assert [decision.side for decision in game.history] == [*SIDES, "white"]
    game.undo()
    assert (game.to_move, len(game.history)) == ("red", 1)


def test_the_bots_play_on_when_the_only_person_is_out():
    game = four(**{f"players.{side}": "greedy" for side in SIDES[1:]})
    game.play("resign")
    assert game.outcome and game.outcome.winner != "white"


@pytest.mark.slow
def test_every_sides_algebraic_notation_can_be_read_back():
    game, dice = rb.load("gensou/four-player", 2, PEOPLE).copy(), random.Random(2)
    for _ in range(160):
        legal = game.legal_actions()
        for action in (a for a in legal if dice.random() < 0.1 or (a.target and game.at(a.target))):
            assert game.read_action(game.san(action)) == action
        game.step(dice.choice(legal))


def test_the_text_board_marks_every_sides_characters():
    assert "r>@" in str(four(characters={"a4": "marisa"}))


def test_a_batch_counts_the_wins_of_all_four():
    bots = {f"players.{side}": "greedy" for side in SIDES}
    outcomes = rb.simulate("gensou/four-player", games=40, seed=1, settings=bots, workers=1).outcomes
    assert sum(outcomes.values()) == 40 and all(outcomes[side] for side in SIDES)


@pytest.mark.parametrize("bot", ["low", "medium", "strong"])
@pytest.mark.parametrize(
    ("moves", "target"),
    [
        ("f2f3 b6c6 k13k12 m4l4", "a7"),
        ("f2f3 b7c7 e14f12 m6k6 g1f2 a5c4 h13h11 m9l9 j1i3 a8f3 f12h13 n5l4 i3h5 f3b7 j14k12 m7l7 f2f12 c4e5", "f12"),
    ],
    ids=["king", "queen"],
)
def test_a_bot_takes_a_free_piece_at_once(bot, moves, target):
    game = four(**{"bots.strong": 8000})
    play(game, moves)
    assert game.suggest(bot).target == target


@pytest.mark.parametrize("bot", ["low", "medium"])
def test_a_bot_saves_its_king_however_many_captures_there_are_to_look_at(bot):
    game = four()
    play(game, "i2i4 b10c10 g13g11 n5l4 e1f3 b8c8 j13j12 m8k8 h2h3 a8b8 f14i11 m5k5 i1h2 b8e11 h14g13 n7m8 f3d4")
    play(game, "e11e9 i11k9 n4n5 e2e3 b5c5 k9l10 l4j3 h2c7")  # Black's queen on g13 attacks Red's king.
    assert not game.exposes_king(game.suggest(bot))


def test_a_bot_does_not_count_on_a_rival_taking_another_king_instead_of_its_own():
    game = rb.load("gensou/four-player", 0, PEOPLE | {"spells.draft": 0}).copy()
    for _ in range(72):
        game.step(game.suggest("random"))
    assert game.exposes_king("m7l6")  # It wins a queen, and Black could also take White's king.
    assert not game.exposes_king(game.suggest("low"))
