"""A boss's cheats among spells and duels."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.text.messages import goal_of
from rogueboard.systems.cheats.back_off import LastMove
from tests.cheats.helpers import NOW, events_of_kind, marked, moves, parse_pieces, play, reseeded, result
from tests.cheats.helpers import fired as cheats
from tests.duels.captures.helpers import win
from tests.mixed_rules.helpers import ALWAYS_GRACE, DUELS, army, duel, kinds, mixed
from tests.spells.helpers import charges, fired, points, question, reach, spots

PEOPLE = {"players.black": "human", "chess.null_moves": True}


def test_a_bound_king_is_mated_and_a_capturable_one_taken_and_the_screen_says_which():
    bound, free = (mixed("Ka1 Rd1 kd8 Pa2", *tables, side="b", enchant=NOW) for tables in ([], [DUELS]))
    assert moves(free) - moves(bound) == {"d8d7"}
    assert (goal_of(bound.scene()), goal_of(free.scene())[:19]) == ("Checkmate the black king.", "Beat the other king")
    free.play("d8d7")
    duel(free, "d1d7", "white")
    assert result(free) == ("white", "king-taken")


def test_taking_the_true_king_in_the_first_phase_only_starts_the_second():
    game = mixed("Ka1 Re1 ke8 pa7", DUELS, on_top={})
    assert "reset" in kinds(duel(game, "e1e8", "white"))
    assert (game.outcome, game.fen().split()[0]) == (None, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR")


def test_no_cheat_opens_an_attack_on_a_capturable_king_that_has_no_turn_to_answer():
    game = mixed("Ka1 Rd1 kd8 pd7 pe7 pf7", DUELS, slack=NOW | {"piece": "knight"})
    assert cheats(play(game, "-- --")) == []
    assert cheats(play(game, "-- d8c8")) == ["slack"]


def test_a_boss_whose_capturable_king_is_attacked_does_not_lose_its_turn():
    game = mixed("Ka1 Rc1 kd8", DUELS, back_off=NOW | {"abilities": ["freeze"]})
    play(game, "-- -- c1d1")
    assert game.to_move == "black"
    assert "skip" in kinds(play(game, "d8e8 --"))


@pytest.mark.parametrize(
    ("position", "cheat"),
    [("Ka1 Pd4 kh8 rd8", {"slam": NOW}), ("Ka1 Pd4 kh8 pd7", {"shake": {"counts": "turns", "every": 1}})],
)
def test_slams_and_shakes_start_no_duel(position, cheat):
    game = mixed(position, DUELS, **cheat)
    assert "duel" not in kinds(play(game, "-- --"))
    assert game.at("d4") is None


def test_a_stomp_starts_no_duel_but_a_horses_capture_does_and_losing_it_ends_the_charge():
    game = mixed("Ka1 Rg8 Pc6 ke5 nb8", DUELS, horses=NOW)
    events = play(game, "-- --")
    assert [e.cause for e in events_of_kind("capture", events)] == ["stomp"] and not game.duel
    game.play("b8c6")
    assert [e.cause for e in events_of_kind("expiry", win(game, "white"))] == ["horses"]
    assert (army(game), game.to_move) == (parse_pieces("Ka1 Pc6 ke5 ng8"), "white")
    assert "skip" in kinds(game.play("--"))


def test_mind_control_starts_no_duel_and_leads_no_king_into_attack():
    game = mixed("Ka1 Pc4 kh8 rb8 pc5 pd5", DUELS, mind_control=NOW)
    for twin in reseeded(game, 20):
        play(twin, "-- --")
        assert (twin.duel, army(twin)) == (None, parse_pieces("Ka2 Pc4 kh8 rb8 pc5 pd5"))


@pytest.mark.slow
def test_mind_control_respects_freezing_and_energy_and_spends_none():
    short = {"ability.mukyu.effects.1.limit": 2}
    game = mixed("Ka1 Patchouli@e4 kh6 cirno@f5", short, mind_control=NOW)

    def forced(black_move):
        found = [(events_of_kind("move", play(twin, f"-- {black_move}"))[-1], twin) for twin in reseeded(game, 30)]
        return {move.target: twin.at(move.target).energy for move, twin in found if move.source == "e4"}

    landings = forced("--")
    assert landings.keys() <= parse_pieces("c4 d4 f4 g4 e2 e3 e5 e6") and set(landings.values()) == {(2, 2)}
    assert forced("f5:perfect-freeze") == {}


def test_luna_dial_stops_one_horses_jump_but_no_slam_or_forced_move():
    game = mixed("Ka1 Sakuya@b1 ke8 nb8 ng8", horses=NOW)
    play(game, "-- -- b8c6")
    game.play("b1:luna-dial:b8")
    assert game.scene().status.jumping == "g8"
    game.play("g8f6")
    assert (question(game), army(game)) == (None, parse_pieces("Ka1 Sakuya@b1 ke8 nb8 nf6"))

    game = mixed("Ka1 Sakuya@b1 Pd4 kh8 rd8", slam=NOW, mind_control=NOW)
    assert cheats(play(game, "-- --")) == ["slam", "mind-control"]
    assert question(game) is None


def test_luna_dial_stops_a_bosss_ordinary_move():
    game = mixed("Ka1 Sakuya@b1 kh8 rd8", enchant=NOW)
    play(game, "-- d8d2 b1:luna-dial:d5")
    assert game.at("d5").kind == "rook"


def test_a_slam_a_stomp_and_a_blast_go_past_grace_and_set_off_youmu():
    game = mixed("Ka1 Reimu@d4 Youmu@b1 kh7 rd8", ALWAYS_GRACE, slam=NOW)
    play(game, "b1d2 --")
    assert army(game) == parse_pieces("Ka1 Youmu@b1 kh7 rd8")
    game = mixed("Ka1 Reimu@g8 Youmu@d7 ke4", ALWAYS_GRACE, horses=NOW)
    play(game, "d7b8 --")
    assert army(game) == parse_pieces("Ka1 Youmu@d7 ke4 nb8 ng8")
    game = mixed("Ka1 Rd1 Reimu@c4 Youmu@g3 kh7 nd5", ALWAYS_GRACE, enchant=NOW)
    play(game, "g3e4 -- d1d5")
    assert army(game) == parse_pieces("Ka1 Youmu@g3 kh7")


def test_an_invulnerable_piece_stops_a_slam_keeps_a_horse_out_and_stands_in_a_blast():
    gap = "h1:the-gap:{0} -- h1:teleport:{0} --"
    later = {"first": 2, "every": 100}
    game = mixed("Ka1 Yukari@h1 Pd2 kh7 rd8 ph6", slam=later)
    play(game, gap.format("d4"))
    assert army(game) >= parse_pieces("Yukari@d4 Pd2")
    game = mixed("Ka1 Yukari@h1 kh6 ph5", horses=later)
    play(game, gap.format("b8"))
    assert army(game) >= parse_pieces("Yukari@b8 ng8")
    game = mixed("Ka1 Rd1 Kaguya@b3 Pc4 kh7 nd5", enchant=NOW)
    play(game, "b3:eternal-night:c4 -- d1d5")
    assert army(game) == parse_pieces("Ka1 Kaguya@b3 Pc4 kh7")


def test_flandre_takes_a_slamming_rook_or_a_horse_with_her_but_a_shake_has_no_culprit():
    game = mixed("Ka1 Flandre@d4 kh8 rd8", slam=NOW)
    play(game, "-- --")
    assert army(game) == parse_pieces("Ka1 kh8")
    game = mixed("Ka1 Flandre@c6 ke8 nb8", horses=NOW)
    play(game, "-- -- b8c6")
    assert army(game) == parse_pieces("Ka1 ke8 ng8")
    game = mixed("Ka1 Flandre@d4 kh8 qh7", shake={"counts": "turns", "every": 1})
    play(game, "-- --")
    assert army(game) == parse_pieces("Ka1 kh8 qh7")


def test_a_slam_is_held_back_if_flandres_revenge_would_lay_the_king_open():
    game = mixed("Ka1 Ra8 Flandre@d4 kh8 rd8", slam=NOW)
    play(game, "-- --")
    assert "Flandre@d4" in army(game)


def test_cutting_the_slack_sets_nothing_off_and_alice_finds_another_doll():
    comes_back = {"character.flandre.abilities": ["konpaku"]}
    game = mixed("Kh1 alice@e8 flandre@a7 pb7 pc7 pe7", comes_back, slack=NOW)
    assert "konpaku" not in fired(play(game, "-- --"))
    assert (army(game), marked(game, "doll")) == (parse_pieces("Kh1 alice@e8 qb7 pe7"), {"e7"})


def test_pity_hands_over_the_character_too():
    game = mixed("Ka1 kh8 cirno@d7 nb8", back_off=NOW | {"abilities": ["pity"]})
    (gift,) = events_of_kind("conversion", play(game, "-- --"))
    assert f"Cirno@{gift.target}" in army(game)


def test_the_kings_undo_restores_points_charges_markers_and_a_duels_loser():
    undo = {"abilities": ["undo"], "first": 1, "every": 100}
    game = mixed("Ka1 Patchouli@d1 Marisa@h1 kb8 nd5 ph5", DUELS, {"spells.points": 1}, back_off=undo)
    before, spark = (army(game), spots(game, "markers")), game.copy()
    duel(game, "d1d5", "white")
    assert points(game) == 4
    game.play("--")
    assert (army(game), spots(game, "markers"), points(game)) == (*before, 1)
    play(spark, "h1:master-spark:h5 --")
    assert charges(spark, "h1", "master-spark") == 1


def test_the_second_phase_restores_the_opening_draft_and_clears_what_spells_left():
    cast = {"characters": {"d1": "yukari", "a1": "patchouli", "e2": "flandre"}, "spells.points": 2}
    game = rb.load("bosses/king", seed=1, settings=PEOPLE | DUELS | cast)
    play(game, "e2:four-of-a-kind:e3 pass -- d1:the-gap:d4 -- a2a4 -- a1a3 --")
    assert len(spots(game, "markers")) == 2 and spots(game, "gaps") and len(game.units()) == 33
    play(game, "a3c3 -- c3c5 -- c5e5 --")
    duel(game, "e5e7", "white")
    game.play("a7a6")
    duel(game, "e7e8", "white")
    assert {name for name in army(game) if "@" in name} == parse_pieces("Yukari@d1 Patchouli@a1 Flandre@e2")
    assert (len(game.units()), spots(game, "markers"), spots(game, "gaps"), points(game)) == (32, {"a1"}, set(), 2)
    assert (charges(game, "d1", "the-gap"), charges(game, "e2", "four-of-a-kind")) == (1, 1)


def test_the_draft_is_of_the_army_as_it_was_before_the_boss_changed_it():
    both = {"spells.draft": 16, "spells.pool": "all", "spells.sides": ["white", "black"]}
    for seed in range(5):
        jester, king = (rb.load(f"bosses/{boss}", seed=seed, settings=both) for boss in ("jester", "king"))
        assert not any(jester.at(f"{file}8").character for file in "abcdefgh")
        stage = king.scene().stage
        assert {stage.characters[king.at(f"{file}7").character].piece for file in "abcdefgh"} == {"pawn"}


def test_youmu_returns_to_where_the_boss_put_her():
    game = rb.load("bosses/jester", seed=1, settings=PEOPLE | {"characters.b8": "youmu", "cheats.slam.every": 100})
    assert game.at("b7").character == "youmu"
    play(game, "b2b4 b7a5 b4a5")
    assert game.at("b7").character == "youmu"


def test_a_boss_drafts_nobody_unless_the_scenario_says_so():
    def drafted(settings):
        game = rb.load("bosses/queen", seed=1, settings={"spells.enabled": True} | settings)
        return sorted(unit.side for unit in game.units() if unit.character)

    assert drafted({}) == ["white"] * 3
    assert drafted({"spells.sides": ["white", "black"]}) == ["black"] * 3 + ["white"] * 3


def test_enemies_spawn_after_the_draft_and_never_become_characters_or_dolls():
    settings = {"characters.e1": "alice", "enemies.enabled": True, "enemies.count": 8}
    game = rb.load("bosses/jester", seed=1, settings=settings)
    assert {unit.y for unit in game.units() if unit.hp} == {4}
    assert [game.at(tile).kind for tile in marked(game, "doll")] == ["pawn"]


def test_nothing_can_target_the_invulnerable_king_and_he_lands_in_time_to_flee():
    aloft = NOW | {"abilities": ["invulnerable"], "invulnerable_turns": 2}
    game = mixed("Ka1 Marisa@d1 Cirno@e6 Sakuya@b1 kc8", DUELS, back_off=aloft)
    play(game, "-- -- -- c8d7")
    assert question(game) is None
    assert "d7" not in reach(game, "d1") | reach(game, "e6")
    assert not [action for action in game.legal_actions() if action.spell == "perfect-freeze"]
    assert "expiry" in kinds(game.play("--"))
    assert (game.to_move, marked(game, "invulnerable")) == ("black", set())


def test_a_horse_that_has_bowed_stays_a_pawn_when_the_horses_are_called():
    game = mixed("Kb7 ke5 nb8", DUELS, horses=NOW)
    duel(game, "b7b8", "white")
    play(game, "--")
    assert army(game) == parse_pieces("Kb8 Pb7 ke5 ng8")


def test_the_goal_speaks_of_taking_a_king_only_where_one_ignores_check():
    def goal(position, black):
        return goal_of(mixed(position, {"players.black": black}).scene())

    assert goal("Ka1 Marisa@d1 kh8", "low") == goal("Remilia@a1 Rd1 kh8", "low") == "Checkmate the other king."
    assert goal("Ka1 Rd1 remilia@h8", "low") == "Take the other king, who ignores check."
    assert goal("Remilia@a1 Rd1 kh8", "human") == "Checkmate the other king, or take one that ignores check."


def test_a_cheats_victim_is_called_by_her_name():
    game = mixed("Ka1 Marisa@d4 kh8 rd8", slam=NOW)
    assert [str(event) for event in events_of_kind("capture", play(game, "-- --"))] == [
        "The slam crushes White's Marisa on d4"
    ]


def test_a_capture_that_mind_control_forces_does_not_whet_chaineater():
    game = mixed("Kh1 Yuyuko@a1 Pb2 nb1 pa2 pa5 kh8", mind_control=NOW)
    rounds = [play(twin, "-- --") for twin in reseeded(game, 20)]
    bitten = [events for events in rounds if "capture" in kinds(events)]
    assert bitten and not any("chaineater" in fired(events) for events in bitten)


def test_an_undone_spell_is_not_barred():
    game = mixed("Ka1 Cirno@e4 kh8 ne5", back_off={"abilities": ["undo"], "first": 1, "every": 100})
    play(game, "e4:perfect-freeze --")
    assert (LastMove(game.world).banned, game.scene().status.banned) == (0, None)
    assert "e4:perfect-freeze" in map(str, game.legal_actions())
