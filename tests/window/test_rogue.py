"""The roguelike run's screens, with real clicks and keys."""

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.app.rogue.records import read_records

pytestmark = pytest.mark.window


def stored(player):
    player.written()
    (path,) = save_list.autosaves()
    return rb.restore(path)


def play_out(player, bot):
    screen = player.screen
    while not screen.game.outcome:
        screen._play(screen.game.suggest(bot))
    screen.view.skip_animation()
    player.until(lambda: player.screen is not screen or screen._shows_result, 0.1)


def test_a_run_goes_from_the_menu_through_a_battle_and_a_reward_to_the_records(launch, home):
    player = launch()
    player.click("New run")
    player.reach("RogueMapScreen")
    run, route = player.screen.run, player.screen
    player.key("Return")  # Closes the introduction.
    easiest = route.chosen
    player.app.input.on_pad("0:down" if easiest == "1a" else "0:up", True)
    player.frame()
    assert route.chosen != easiest and route.chosen in route.view.ways
    player.click(f"{route.view.nodes[easiest].title} {easiest}", "Begin the battle")
    player.reach("BattleScreen")
    player.click("Got it")
    player.screen._play(player.game.suggest("medium"))
    player.key("u")
    player.key("BackSpace")
    assert stored(player).current.turn == 1 and not {"Undo", "Start again", "Save"} & set(player.labels)
    player.screen.exit_screen()
    player.written()
    assert not (home / "replays").exists()
    player.key("Return")
    play_out(player, "medium")
    assert stored(player).phase == "reward"

    player.key("Escape")  # The way on stays when the card is closed.
    assert not player.screen._shows_result
    player.click("Claim your reward")
    offers = route.view.offers
    player.key("1")  # It comes before the cards have been dealt.
    player.until(lambda: offers[1].title in player.labels, 0.1)
    expected = run.copy()
    expected.take(offers[1].key)
    player.key("2")
    assert stored(player).digest() == expected.digest()

    player.click("Give the run up", "Give it up")
    player.reach("SummaryScreen")
    player.click("Records")
    player.until(lambda: player.screen.runs)
    assert [(each.battles_won, each.seed) for each in player.screen.runs] == [(1, 1)] and not save_list.autosaves()


def test_a_death_is_stored_before_it_is_shown_and_a_new_run_asks_about_the_old(launch):
    player = launch(request=LaunchRequest("rogue", seed=1))
    player.reach("RogueMapScreen")
    player.click("Set out", "Begin the battle")
    player.reach("BattleScreen")
    digest = stored(player).digest()
    player.app.open(LaunchRequest())
    player.until(lambda: "Go on" in player.labels)
    player.click("Replays and saves", "Saved games")
    player.until(lambda: player.screen.preview and player.screen.preview.picture)
    assert "your king" in player.screen.preview.words
    player.click("Back", "New run")
    player.until(lambda: "Go on with it" in player.labels)
    player.click("Go on with it")
    player.reach("BattleScreen")
    run = player.screen.run
    assert run.digest() == digest
    while not run.outcome:
        if not run.current:  # Random moves have got through a battle.
            player.screen.exit_screen()
            player.screen._skip() if run.state.offers else player.screen._close_result()
            player.screen._begin()
            player.reach("BattleScreen")
        player.screen._play(player.game.suggest("random"))
    player.written()
    assert player.screen.view.is_animating and not save_list.autosaves()
    assert read_records().runs[0].ending.startswith("Your king fell")
