"""Stats, blows, and what a blow does to its victim."""

import pytest

import rogueboard as rb
from tests.duels.helpers import (
    ALWAYS,
    BLACK,
    BOTH_HUMAN,
    PIECES,
    WHITE,
    after_defense,
    amounts,
    approx_units,
    fight,
    frames,
    held,
    marked,
    mashed,
    play,
    track,
)

# Health, attack, defense, stamina
STATS = {
    "pawn": (100, 15, 10, 100),
    "knight": (80, 12, 5, 110),
    "bishop": (75, 20, 5, 120),
    "rook": (180, 20, 25, 90),
    "queen": (150, 18, 20, 110),
    "king": (100, 15, 15, 60),
}
CLEAN_HITS = {
    "pawn": (8, 6, 6, 15, 12, 8),
    "knight": (10, 7, 7, 19, 15, 10),
    "bishop": (6, 5, 4, 12, 9, 6),
    "rook": (6, 5, 4, 12, 9, 6),
    "queen": (7, 5, 5, 13, 10, 7),
    "king": (8, 6, 6, 15, 12, 8),
}
MELEE = {"pawn": "short-sword", "knight": "lance", "rook": "hammer", "queen": "rapier", "king": "kings-sword"}


@pytest.mark.parametrize("piece", PIECES)
def test_a_piece_starts_with_the_designs_stats(piece):
    duel = rb.load("bloody/duel", settings=BOTH_HUMAN | {"duel.black": piece})
    fighter, kit = duel.fighter("black"), duel.frame().ring.kits[piece]
    assert (fighter.health, kit.attack, kit.defense, fighter.stamina) == STATS[piece]
    assert (fighter.max_health, fighter.max_stamina, fighter.cooldown) == (fighter.health, fighter.stamina, 0)


@pytest.mark.slow
@pytest.mark.parametrize("victim", PIECES)
@pytest.mark.parametrize("attacker", PIECES)
def test_so_many_clean_hits_kill(attacker, victim):
    duel = fight(attacker, victim, settings={f"fighter.{attacker}.regen": 1000, "duel.rest": 0}).copy()
    press = 60 if attacker == "bishop" else 1
    starts = range(0, 20 * 130, 130)
    script = {held(start + 1, start + 50): "right" for start in starts}
    script |= {held(start + 51, start + 50 + press): "attack" for start in starts}
    hits = amounts(play(duel, starts.stop, script))
    assert len(hits) == CLEAN_HITS[attacker][PIECES.index(victim)]
    assert hits == [approx_units(after_defense(STATS[attacker][1], STATS[victim][2]))] * len(hits)
    assert (duel.outcome.winner, duel.outcome.reason, duel.fighter("black").health) == ("white", "knockout", 0)


def test_nobody_is_marked_before_the_first_frame():
    assert [fighter.marks for fighter in fight().frame().fighters] == [set(), set()]


def test_the_defense_that_halves_damage_is_a_setting():
    assert amounts(play(fight(settings={"duel.defense_scale": 10}), 11, {1: "attack"})) == [7.5]


def test_power_multiplies_attack():
    duel = fight(black="rook", settings={"move.short-sword.power": 150})
    assert amounts(play(duel, 11, {1: "attack"})) == [18]


@pytest.mark.parametrize(("piece", "key"), MELEE.items())
def test_a_shipped_blow_follows_its_frame_data(piece, key):
    duel = rb.load("bloody/duel", settings=BOTH_HUMAN | {"duel.white": piece, "duel.apart": 60})
    move = duel.frame().ring.moves[key]
    phases = ["windup"] * move.startup + ["active"] * move.active + ["recovery"] * move.recovery + ["idle"]
    assert frames(play(duel.copy(), len(phases), {1: "attack"}), "hit") == [move.startup + 1]
    assert [seen.state for seen in track(duel, len(phases), white={1: "attack"}).values()][1:] == phases


@pytest.mark.parametrize(("gap", "hits"), [(69, [11]), (70, [])])
def test_reach_counts_from_the_edge_of_the_body(gap, hits):
    assert frames(play(fight(gap=gap), 30, {1: "attack"}), "hit") == hits


@pytest.mark.parametrize(("gap", "hits"), [(121, [13]), (122, [])])
def test_a_blow_hits_one_who_walks_into_its_last_active_frame(gap, hits):
    assert frames(play(fight(gap=gap), 20, {1: "attack"}, {held(1, 14): "left"}), "hit") == hits


def test_a_hit_stops_its_victim_for_its_hitstun():
    happenings = play(fight(), 30, {1: "attack"}, {mashed(12): "attack"})
    assert (frames(happenings, "hit"), frames(happenings, "begin", BLACK)) == ([11], [11 + 12 + 1])


def test_a_hit_interrupts_a_slower_blow():
    assert frames(play(fight(black="rook"), 60, {1: "attack"}, {1: "attack"}), "hit", WHITE) == []


@pytest.mark.parametrize(("piece", "distance"), [("pawn", 40), ("rook", 140)])
def test_a_hit_pushes_its_victim_away(piece, distance):
    seen = track(fight(piece), 60, "black", {1: "attack"})
    assert seen[60].x - seen[0].x == distance


@pytest.mark.parametrize("piece", PIECES)
def test_blows_on_the_same_frame_trade_evenly(piece):
    duel = fight(piece, piece)
    happenings = play(duel, 60, {1: "attack"}, {1: "attack"})
    white, black = duel.frame().fighters
    assert len(frames(happenings, "hit", WHITE)) == 1
    assert frames(happenings, "hit", WHITE) == frames(happenings, "hit", BLACK)
    assert (white.health, white.x) == (black.health, 960 - black.x)


def test_the_queens_combo_goes_on_only_after_a_hit():
    landed = play(fight("queen"), 45, {mashed(1, 25): "attack"})
    missed = play(fight("queen", gap=300), 45, {mashed(1, 25): "attack"})
    assert [(found.frame, found.move) for found in landed if found.kind == "hit"] == [
        (9, "rapier"),
        (20, "second-cut"),
        (31, "third-cut"),
    ]
    assert [found.move for found in missed if found.kind == "begin"] == ["rapier", "rapier"]


def test_three_hits_in_a_row_earn_twenty_frames_of_protection():
    seen = track(fight("queen"), 60, "black", {mashed(1, 25): "attack"})
    safe = marked(seen, "invulnerable")
    assert safe == list(held(31, 31 + 20))


def test_a_cornered_fighter_cannot_be_held_in_hitstun_for_ever():
    endless = {"move.lance.hitstun": 19, "move.lance.knockback": 0}
    happenings = play(fight("knight", "rook", settings=endless), 90, {mashed(1): "attack"}, {mashed(8): "dodge"})
    assert frames(happenings, "hit")[:3] == [7, 25, 43]
    assert frames(happenings, "evade")[0] == 61
    assert frames(happenings, "begin", BLACK)[0] == 63


def test_hits_with_long_pauses_between_them_earn_no_protection():
    duel = fight(settings={"move.short-sword.knockback": 0})
    seen = track(duel, 230, "black", {(1, 101, 201): "attack"})
    assert seen[230].health == approx_units(100 - 3 * 13.64)
    assert marked(seen, "invulnerable") == []


def test_a_held_button_attacks_once():
    assert frames(play(fight(), 120, {ALWAYS: "attack"}), "begin") == [1]
