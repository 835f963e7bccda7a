"""The rules give a reason for exactly the actions that they do not offer."""

import random
from string import Formatter

import pytest

import rogueboard as rb
from rogueboard.scenarios.board.preview import Previewer
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.reasons import REASONS, declare_reason
from rogueboard.systems.spells.refusals import check_cast

STEPS = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)] + [(0, 4), (0, -4), (3, 3), (-3, -3), (4, 0)]
PLACEHOLDERS = {"prompt", "capture", "mod_reasons", "source", "piece", "name", "held_as", "held_for", "energy", "moves"}
PLACEHOLDERS |= {"a_piece", "target", "victim", "victim_name", "effects", "ability", "cost", "points"}


def positions(name, plies):
    """Yield a seeded random game before each decision, with its dice and a previewer."""
    game, dice = rb.load(name, seed=3), random.Random(3)
    rules = Previewer(game.scenario, game.world)
    for _ in range(plies):
        if not game.outcome:
            yield game, dice, rules
            game.step(dice.choice(game.legal_actions()))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["enemies/level-6", "chess", "bosses/king", "gensou/chaos", "gensou/four-player"])
def test_a_move_has_a_reason_exactly_when_it_is_not_legal(name):
    reasons = set()
    for game, dice, rules in positions(name, 60):
        scene = game.scene()
        legal = {(a.source, a.target) for a in game.legal_actions() if a.source and not a.spell}
        own = [unit for unit in scene.units.values() if unit.side == game.to_move]
        tries = dice.sample(sorted(legal), min(4, len(legal)))
        for unit, (dx, dy) in zip(dice.choices(own, k=16), dice.choices(STEPS, k=16), strict=True):
            if game.scenario.builder.geometry.contains(unit.x + dx, unit.y + dy):
                tries.append((unit.tile, tile_name(unit.x + dx, unit.y + dy)))
        for move in tries:
            reasons.add(refusal := rules.move_refusal(*move))
            assert (refusal is None) == (move in legal), (move, refusal, str(game))
    assert None in reasons
    assert len(reasons) > 4


@pytest.mark.slow
def test_a_cast_has_a_reason_exactly_when_it_is_not_legal():
    reasons = set()
    for game, _, rules in positions("gensou/chaos", 40):
        scene, casts = game.scene(), [action for action in game.legal_actions() if action.spell]
        legal = {(action.source, action.spell, action.target) for action in casts}
        assert not any(check_cast(game.world.copy(), action.code) for action in casts[::10])
        for unit in scene.units.values():
            if unit.character and unit.side == game.to_move:
                for key in scene.stage.characters[unit.character].abilities:
                    reasons.add(refusal := rules.cast_refusal(unit.tile, key))
                    assert (refusal is None) == ((unit.tile, key, None) in legal), (unit, key, refusal)
    assert len(reasons) > 4


def test_every_sentence_uses_only_placeholders_that_are_filled_in():
    for reason in REASONS.values():
        assert {field for _, field, _, _ in Formatter().parse(reason.sentence) if field} <= PLACEHOLDERS, reason


def test_two_reasons_cannot_share_a_name():
    with pytest.raises(ValueError, match="pinned needs another name"):
        declare_reason("pinned", "something else")


TIRED = {"characters": {"h1": "patchouli"}, "ability.mukyu.effects": [{"do": "energy", "limit": 1, "regain": 1}]}
LEAPER = {"characters": {"h1": "marisa"}, "character.marisa.moves": {"leaps": [[1, 2]]}}


@pytest.mark.parametrize(
    ("settings", "text", "words"),
    [
        (TIRED, "Rh5", "Patchouli has energy for only 1 tile"),
        (TIRED, "O-O", "Patchouli has energy for only 1 tile"),
        (TIRED, "h1f5", "a rook cannot move from h1 to f5"),
        (LEAPER, "h1h5", "Marisa cannot go there"),
    ],
)
def test_changed_movement_is_blamed_only_where_it_is_the_obstacle(settings, text, words):
    game = rb.load("gensou/standard", 1, {"board.fen": "4k3/8/8/8/8/8/8/4K2R w K - 0 1"} | settings)
    with pytest.raises(rb.IllegalAction, match=words):
        game.play(text)
