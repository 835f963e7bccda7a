"""Friendly fire and collision damage, which are off unless [rules] says otherwise."""

import pytest

from tests.enemies.helpers import archer, enemies, foes, guard, level, pieces, wait


def hit_points(game):
    return [enemy.hp for enemy in foes(game)]


def bystander(tile, **keys):
    return guard(tile, attack="none", **keys)


@pytest.mark.parametrize(("rules", "left"), [({}, [2, 3, 1]), ({"friendly_fire": True}, [2, 2])])
def test_a_strike_hits_each_other_enemy_once_and_never_its_own(rules, left):
    others = bystander("f5", size=[2, 2], hp=3), bystander("d4", hp=1)
    game = level("Ka1 Ne5", archer("d6", strike=[3, 3]), *others, rules=rules)
    wait(game, 2)
    assert hit_points(game) == left


def test_an_enemy_that_is_knocked_onto_a_marked_tile_is_struck_and_the_lunge_takes_its_place():
    game = level("Ka1 Pc5 Rh5", guard("b6", strike=[3, 1]), bystander("e5"), rules={"friendly_fire": True})
    wait(game)
    game.play("h5e5")
    assert enemies(game) == ["c5"]


def test_a_pushers_friendly_fire_pushes():
    game = level(
        "Ka1 Ne5 Of4", guard("e6", strike=[3, 1], push=1), bystander("f5", hp=9), rules={"friendly_fire": True}
    )
    wait(game, 2)
    assert (enemies(game), pieces(game)) == (["e5"], {"Ka1", "Ne4"})


@pytest.mark.parametrize(("damage", "left"), [(0, [3, 2]), (2, [1, 2])])
def test_a_blocked_knockback_hurts_only_the_enemy_that_was_hit(damage, left):
    game = level("Ka1 Re1", guard("e5", hp=4), guard("e6"), rules={"collision_damage": damage})
    game.play("e1e5")
    assert (hit_points(game), pieces(game)) == (left, {"Ka1", "Re4"})


def test_a_free_knockback_does_no_more_damage():
    game = level("Ka1 Re1", guard("e5", hp=4), rules={"collision_damage": 2})
    game.play("e1e5")
    assert hit_points(game) == [3]


def test_the_attacker_takes_the_tile_of_an_enemy_that_the_collision_kills():
    game = level("Ka1 Re1", guard("e8"), rules={"collision_damage": 99})
    game.play("e1e8")
    assert (game.outcome.reason, pieces(game)) == ("cleared", {"Ka1", "Re8"})
    assert "crushed on e8" in str(game.replay().deaths()[0])


def test_the_cards_tell_of_the_switches():
    def card(**rules):
        return level("Ka1", guard("e8"), rules=rules).scene().stage.enemies["foe1"].traits

    added = set(card(friendly_fire=True, collision_damage=2)) - set(card())
    assert added == {"Its strike also hits other enemies", "Loses 2 more HP if its knockback is blocked"}
