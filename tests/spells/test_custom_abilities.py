"""A designer composes abilities and ways of moving from parts, with no Python."""

import random
from itertools import product

import pytest

import rogueboard as rb
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.spells.components import HURT, TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from tests.cheats.helpers import marked

STEPS = {
    "knight": {"leaps": [[1, 2]]},
    "bishop": {"slides": [[1, 1]]},
    "rook": {"slides": [[1, 0]]},
    "queen": {"slides": [[1, 0], [1, 1]]},
    "king": {"leaps": [[1, 0], [1, 1]]},
}


def reach(unit, moves, taken):
    """The cells that the officer attacks, worked out the slow way."""
    found = set()
    for steps, far in (moves.get("leaps", []), 1), (moves.get("slides", []), moves.get("range", 8)):
        for (a, b), across, up in product(steps, (1, -1), (1, -1)):
            for dx, dy in (a * across, b * up), (b * across, a * up):
                for n in range(1, min(far, unit.energy[0] if unit.energy else far) + 1):
                    cell = unit.x + n * dx, unit.y + n * dy
                    if not 0 <= min(cell) <= max(cell) < 8:
                        break
                    found.add(cell)
                    if cell in taken:
                        break
    return found


def random_moves(dice):
    steps = dice.sample([[dice.randint(1, 3), 0], [dice.randint(1, 2)] * 2, [1, 2], [1, 3], [2, 3]], dice.randint(1, 3))
    leaps = dice.randint(0, len(steps))
    return {"leaps": steps[:leaps], "slides": steps[leaps:], "range": dice.choice([2, 3, 30])}


def random_ability(dice):
    """Any that the checks allow."""
    trigger = dice.choice([*TRIGGERS[:HURT], "cast", "cast", "cast", "attacked", "removed", "moves"])
    own_kind = trigger in ("always", "reaction")
    fitting = [do for do, recipe in EFFECTS.items() if recipe.trigger == trigger or not (own_kind or recipe.trigger)]
    fitting = [do for do in fitting if not EFFECTS[do].spares_pieces and do != "transparent"]  # That one takes kings.
    fitting += [do for do in fitting if EFFECTS[do].trigger] * 2
    effects = [{"do": do} for do in dice.sample(fitting, min(len(fitting), dice.choice([1, 1, 2, 3])))]
    for effect in effects:
        if effect["do"] in ("become", "summon"):
            effect["piece"] = dice.choice(["pawn", "knight", "rook", "queen", *["copy"] * (effect["do"] == "summon")])
        effect |= {"to": "art-0"} if effect["do"] == "immune" else {}
    ability, done = {"trigger": trigger, "effects": effects}, {effect["do"] for effect in effects}
    if own_kind:
        return ability
    has_other = trigger in ("attacked", "removed", "frozen", "threatened")
    ability |= {
        "shape": dice.choice(["centre", "ahead", "cross", "around", "line", "board", [[0, 2], [1, 1], [0, 0]]]),
        "centre": dice.choice(["self", "other" if has_other else "self"]),
        "range": dice.choice([1, 2, 5]),
        "hits": dice.choice([1, 2]),
        "side": dice.choice(["any", "any", "own", "enemy"]),
        "only": dice.choice([[], [], [], ["pawn", "knight"]]),
        "charges": dice.choice([1, 3, "none"]),
        "chance": 100 if trigger == "cast" else dice.choice([100, 100, 50]),
        "pick": dice.choice([1, 1, 2] if done & {"swap", "teleport"} else [0, 0, 0, 1, 2]),
    }
    if ability["shape"] == "centre" and done & {"summon", "gap", "teleport"}:
        ability["shape"] = "around"
    if all(EFFECTS[do].trigger or do == "points" for do in done):
        ability["pick"] = 0
    on_markers = "aura" in done and not done & {"swap", "teleport"}
    effects[:] = [effect for effect in effects if on_markers or effect["do"] != "aura"]
    return ability | {"shape": "rectangle", "pick": 0} if on_markers else ability


def random_roster(dice):
    characters = {}
    for number, piece in enumerate(["king", "queen", "rook", "bishop", "knight", "pawn", "pawn"]):
        characters[f"who-{number}"] = {"piece": piece, "abilities": [f"art-{n}" for n in dice.sample(range(5), 2)]}
    abilities = {f"art-{n}": random_ability(dice) for n in range(5)}
    characters["who-0"]["abilities"] = [
        key
        for key in characters["who-0"]["abilities"]
        if not any(e["do"] == "respawn" or e.get("piece") == "copy" for e in abilities[key]["effects"])
    ]
    for character in list(characters.values())[1:]:
        character["abilities"] = [
            k for k in character["abilities"] if {"do": "ignore-check"} not in abilities[k]["effects"]
        ]
    characters["walker"] = {"piece": "knight", "moves": random_moves(dice)}
    pool = [*characters, "cirno", "reimu", "sakuya", "youmu", "yuyuko", "flandre"]
    return {"ability": abilities, "character": characters, "spells": {"pool": pool, "draft": 8}, "max_turns": 120}


def exposed_king(game, roster):
    """The piece of the side to move that could take a king who may not be taken."""
    scene = game.scene()
    for king in (u for u in scene.units.values() if u.kind == "king" and u.side != game.to_move):
        abilities = roster["character"][king.character]["abilities"] if king.character else []
        done = {effect["do"] for key in abilities for effect in roster["ability"][key]["effects"]}
        if "ignore-check" in done or "warded" in king.marks:
            return None
        for unit in (u for u in scene.units.values() if u.side == game.to_move and not u.held):
            if unit.kind == "pawn":
                hits = (abs(king.x - unit.x), king.y - unit.y) == (1, 1 if unit.side == "white" else -1)
            else:  # A walker loses its moves if it is turned into something else, which a scene does not show.
                hits = unit.character != "walker" and (king.x, king.y) in reach(unit, STEPS[unit.kind], scene.occupants)
            if hits:
                return unit
    return None


def play_a_random_roster(seed):
    """Answers whether it could be played."""
    dice = random.Random(seed)
    roster = random_roster(dice)
    try:
        game = rb.load("gensou/standard", seed, roster | {"players.black": "human"}).copy()
        while not game.outcome:
            assert game.scene().status.question or not exposed_king(game, roster), f"seed {seed}\n{game}"
            legal = game.legal_actions()
            lively = [action for action in legal if action.spell or (action.target and game.at(action.target))]
            assert all(map(str, game.step(dice.choice(lively if lively and dice.random() < 0.4 else legal))))
            check_invariants(game.world)
    except rb.ScenarioError as error:
        assert "never ends" in str(error)
        return False
    return True


@pytest.mark.slow
def test_abilities_composed_at_random_never_break_a_game():
    assert sum(map(play_a_random_roster, range(24))) > 18


def lawful_moves(game, gaits):
    """Every move of the side to move, in a game of officers alone."""

    def attacked(cells, side):
        king = next(cell for cell, unit in cells.items() if (unit.kind, unit.side) == ("king", side))
        return any(king in reach(u, gaits[u.character], cells) for u in cells.values() if u.side != side)

    cells, side = game.scene().occupants, game.to_move
    for here, unit in cells.items():
        for there in reach(unit, gaits[unit.character], cells) if unit.side == side else ():
            after = {cell: other for cell, other in cells.items() if cell != here} | {there: unit}
            if (there not in cells or cells[there].side != side) and not attacked(after, side):
                yield unit.tile + "abcdefgh"[there[0]] + str(there[1] + 1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_characters_with_their_own_moves_check_and_pin_as_they_move(seed):
    dice, pieces = random.Random(seed), {"a": "rook", "b": "knight", "c": "bishop", "d": "queen", "e": "king"}
    gaits = {f"my-{piece}": random_moves(dice) for piece in pieces.values()}
    settings = {
        "board.fen": "rnbqk3/8/8/8/8/8/8/RNBQK3 w - - 0 1",
        "character": {key: {"piece": key.removeprefix("my-"), "moves": moves} for key, moves in gaits.items()},
        "characters": {file + rank: f"my-{piece}" for file, piece in pieces.items() for rank in "18"},
        "players.black": "human",
        "max_turns": 80,
    }
    try:
        game = rb.load("gensou/standard", seed, settings).copy()
    except rb.ScenarioError as error:
        assert "Black is in check" in str(error)
        return
    while not game.outcome:
        legal = game.legal_actions()
        assert sorted(map(str, legal)) == sorted(lawful_moves(game, gaits)), f"{gaits}\n{game}"
        game.step(dice.choice(legal))


# The owner is the bishop on d4, among a friend on c3, and foes on d5, e5, d7 and b4.
SPARRING = "7k/3r4/8/3pn3/1p1B4/2N5/8/K7 w - - 0 1"


def sparring(fen=SPARRING, settings=None, **ability):
    mine = {"ability.trick": ability, "character.letty": {"piece": "bishop", "abilities": ["trick"]}}
    table = {"board.fen": fen, "characters.d4": "letty", "players.black": "human"}
    return rb.load("gensou/standard", 1, mine | table | (settings or {}))


@pytest.mark.parametrize(
    ("aim", "tiles"),
    [
        ({}, "d4"),
        ({"shape": "ahead"}, "d5 e5"),
        ({"shape": "ahead", "range": 3}, "d5 e5 d7"),
        ({"shape": "cross"}, "d4 d5"),
        ({"shape": "cross", "range": 2}, "d4 d5 b4"),
        ({"shape": "around"}, "c3 d5 e5"),
        ({"shape": "around", "side": "own"}, "c3"),
        ({"shape": "around", "side": "enemy", "spares": "pawn"}, "e5"),
        ({"shape": "board", "only": ["knight", "letty"]}, "c3 e5 d4"),
        ({"shape": [[0, 3], [-2, 0], [5, 5]]}, "d7 b4"),
    ],
)
def test_a_shape_and_a_filter_say_who_is_affected(aim, tiles):
    game = sparring(effects="enrage", **aim)
    game.play("trick")
    assert marked(game, "angry") == set(tiles.split())


def test_ahead_is_the_way_that_the_owners_pawns_go():
    game = sparring("7k/8/8/3P4/3b4/2N5/8/K7 b - - 0 1", effects="enrage", shape=[[1, 1]])
    game.play("trick")
    assert marked(game, "angry") == {"c3"}


def test_a_line_goes_through_as_many_pieces_as_it_has_hits():
    game = sparring(effects="destroy", shape="line", hits=2)
    game.play("d4:trick:d5")
    assert not game.at("d5") and not game.at("d7") and game.at("e5")


@pytest.mark.parametrize(
    ("effect", "target", "holds"),
    [
        ("destroy", "e5", lambda game: not game.at("e5")),
        ("annihilate", "e5", lambda game: not game.at("e5")),
        ({"do": "freeze", "turns": 2}, "e5", lambda game: game.at("e5").held == 2 and not game.legal_actions("e5")),
        ("root", "e5", lambda game: marked(game, "rooted") == {"e5"}),
        ("shield", "c3", lambda game: "b4c3" not in map(str, game.legal_actions())),
        ({"do": "become", "piece": "pawn"}, "e5", lambda game: game.at("e5").kind == "pawn"),
        ("swap", "d5", lambda game: (game.at("d5").character, game.at("d4").kind) == ("letty", "pawn")),
        ({"do": "push", "tiles": 5}, "e5", lambda game: game.at("g7").kind == "knight"),
        ("teleport", "e4", lambda game: game.at("e4").character == "letty"),
        (
            {"do": "summon", "piece": "rook"},
            "e4",
            lambda game: (game.at("e4").kind, game.at("e4").side) == ("rook", "white"),
        ),
        ({"do": "summon", "piece": "copy"}, "e4", lambda game: game.at("e4").charges == (0,)),
        ("gap", "e4", lambda game: game.scene().status.gaps == (rb.Spot("white", "e4"),)),
        (["root", {"do": "points", "amount": 4}], "e5", lambda game: game.scene().status.points["white"] == 4),
    ],
)
def test_each_effect_does_what_it_says(effect, target, holds):
    game = sparring(effects=effect, shape="around", pick=1)
    game.play(f"d4:trick:{target}")
    assert holds(game)


@pytest.mark.parametrize(
    ("trigger", "fen", "moves"),
    [
        ("moves", SPARRING, "Ka2 Kg8 Be3"),
        ("captures", SPARRING, "Be3 Kg8 Bc5 Kh8 Bxb4"),
        ("turn-end", SPARRING, "Ka2"),
        ("threatened", "6k1/2r5/8/8/3B4/8/1P6/K7 w - - 0 1", "Ka2 Rd7"),
        ("attacked", "6k1/3r4/8/8/3B4/8/1P6/K7 b - - 0 1", "Rxd4"),
        ("removed", "6k1/3r4/8/8/3B4/8/1P6/K7 b - - 0 1", "Rxd4"),
        ("alone", "6k1/7r/8/8/3B4/7P/8/K7 b - - 0 1", "Rxh3"),
    ],
)
def test_an_ability_fires_on_its_trigger_and_not_before(trigger, fen, moves):
    game = sparring(fen, effects="points", trigger=trigger)
    fired = [any(event.ability == "trick" for event in game.play(move)) for move in moves.split()]
    assert fired == [False] * (len(fired) - 1) + [True]


def test_an_ability_can_be_centred_on_the_piece_that_set_it_off():
    thorns = {"trigger": "attacked", "centre": "other", "effects": ["block", {"do": "freeze", "turns": 2}]}
    game = sparring("6k1/3r4/8/8/3B4/8/1P6/K7 b - - 0 1", **thorns)
    game.play("Rxd4")
    assert game.at("d4").character == "letty" and marked(game, "frozen") == {"d7"}


def test_a_new_ability_compiles_nothing():
    rb.load("gensou/standard", 1, {"players.black": "human"})
    stages = []
    settings = {"ability.trick.effects": "push", "ability.trick.shape": "line", "character.tewi.abilities": "trick"}
    BoardScenario.load("gensou/standard", settings | {"players.black": "human"}).compile(
        lambda *told: stages.append(told)
    )
    assert not stages


@pytest.mark.parametrize("bot", ["greedy", "medium"])
def test_the_bots_cast_a_new_spell_that_is_worth_casting(bot):
    no_capture_first = "6k1/3r4/8/5n2/1p1B4/8/8/K7 w - - 0 1"
    game = sparring(no_capture_first, effects="destroy", shape="board", side="enemy")
    assert str(game.suggest(bot)) == "d4:trick"


@pytest.mark.parametrize(
    ("ability", "text"),
    [
        (
            {"effects": ["thaw", "recharge"], "shape": "around", "pick": 1, "side": "own"},
            "She frees one chosen friendly piece next to her from ice and roots, and recharges it.",
        ),
        (
            {"effects": "destroy", "shape": "line", "only": "pawn"},
            "She destroys the first piece in a direction of your choice (if it is a pawn).",
        ),
        (
            {"effects": {"do": "shield", "turns": 2}, "trigger": "captures", "by": ["rook", "cirno"], "chance": 40},
            "After she takes a rook or Cirno, 40% of the time she is invulnerable for 2 turns.",
        ),
        (
            {"effects": "destroy", "shape": [[0, 2], [0, 1]], "only": "pawn", "unless": {"spares": "rook"}},
            "If she is a rook, she destroys every pawn up to 2 tiles straight ahead of her.",
        ),
        (
            {"effects": {"do": "gap", "turns": 0}, "shape": [[0, 2]]},
            "She opens a gap on an empty tile exactly 2 tiles ahead of her. She may spend a later turn to "
            "teleport there. A piece that lands on a gap closes it.",
        ),
    ],
)
def test_the_rules_text_is_written_from_the_parts(ability, text):
    assert sparring(**ability).scene().stage.abilities["trick"].rule == text
