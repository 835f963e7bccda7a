"""Settings, the rules reference, the shelf, custom games, tips and the focus."""

import itertools

import numpy as np
import pytest

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import sound
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import user_data as folders
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.app.user_data import Profile, list_files
from rogueboard.scenarios.errors import ScenarioError
from tests.window.test_souls import remember

pytestmark = pytest.mark.window

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB
PROTANOPIA = [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]
DEUTERANOPIA = [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]


def keys(player, *names):
    for name in names:
        player.key(name)


def picture(player):
    return np.array(player.photo().convert("RGB"))


def fight(launch, **profile):
    Profile(**profile).write()
    player = launch(
        request=LaunchRequest.of("bloody/duel", {"duel.apart": 90, "players.black": "swing"}, 1, 0, False, False)
    )
    player.reach("DuelPlayScreen")
    player.until(lambda: player.screen.countdown < 0, 0.1)
    return player


def rules(player):
    player.key("F2")
    player.until(lambda: player.screen.reference)
    return {(chapter, entry.title): entry for chapter, entries in player.screen.reference.items() for entry in entries}


def custom(launch, *clicks):
    player = launch()
    player.click("Custom game")
    for label in None, *clicks:
        if label:
            player.click(label)
        player.until(lambda: player.screen.ready)
    return player


def test_the_arrows_reach_every_button_of_the_menu_and_the_campaign_comes_first(launch):
    player = launch()
    ui, reached = player.app.ui, []
    assert ui.entered().label == "Campaign"
    for key in "Down", *["Right"] * 3, "Down", *["Left"] * 5, *["Right"] * 7, "Down", *["Left"] * 5:
        player.key(key)
        reached.append(ui.focus)
    assert set(reached) == set(player.labels)
    player.key("shift+Tab")
    assert ui.focus == "More"
    player.key("shift+Tab")
    assert ui.focus == "Everything"


def test_settings_are_changed_by_keyboard_within_a_game_and_kept(launch):
    player = launch("enemies/level-1")
    game = player.game
    keys(player, "F3", "Down", "Right", "Right", "Down", "Down", "Right", "Return", "Down", "Return")
    keys(player, "Down", "Return", "Down", "Return", "Down", "Return", "Down", "Return", "Escape")
    player.written()
    kept = Profile.read()
    assert (kept.volume, kept.animation_speed, kept.reduced_motion, kept.colour_blind) == (90, 1.5, True, True)
    assert (kept.music_volume, kept.text_size) == (80, 110)
    assert player.game is game


def test_the_volume_scales_every_sound():
    loud, quiet = (np.abs(sound.synthesize("hit", volume).astype(int)).max() for volume in (100, 50))
    assert quiet == pytest.approx(loud / 4, abs=1)


def test_a_board_key_can_be_moved_and_its_old_one_does_nothing(launch):
    player = launch("enemies/level-1")
    player.click("e2", "e4")
    player.key("F3")
    player.click("Board keys", "Key: Undo")
    keys(player, "m", "j", "Escape", "u")
    assert (player.game.turn, player.app.profile.muted) == (1, False)
    player.point_at("Undo")
    assert player.app.ui.shown_tip.heading == "Undo (J)"
    player.key("j")
    assert player.game.turn == 0


def test_the_colour_blind_palette_reaches_the_picture(launch):
    player = fight(launch)

    def bars():
        x, y = player.pixel(player.screen.view.tips[1].over.centre)
        return tuple(picture(player)[y, x].tolist())

    assert bars() == palette.GREEN
    player.app.profile.colour_blind = True
    assert bars() == palette.COLOUR_BLIND[palette.GREEN]


@pytest.mark.parametrize("eye", [PROTANOPIA, DEUTERANOPIA], ids=["protanopia", "deuteranopia"])
def test_the_colour_blind_palette_keeps_the_signals_apart(eye):
    def nearest(colours):
        rgb = np.array(list(colours)) / 255
        seen = np.clip(np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ np.transpose(eye), 0, 1)
        x, y, z = np.cbrt([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]] @ seen.T)
        lab = np.transpose([116 * y, 500 * (x - y), 200 * (y - z)])
        return min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2))

    assert nearest(palette.COLOUR_BLIND) < 20 < nearest(palette.COLOUR_BLIND.values())


def test_comfort_settings_still_the_picture_and_leave_a_fight_as_it_was(launch):
    def struck(player):
        """Whether the scenery moved as the first blow landed, and the fight's state at a later frame."""
        duel, edge = player.screen.duel, np.s_[200:500, :30]
        still = picture(player)[edge]
        player.until(lambda: player.screen.hitstop, 1 / 60)
        player.run(1)
        shook = bool((picture(player)[edge] != still).any())
        player.until(lambda: len(duel.pressed) == 130, 1 / 60)
        return shook, duel.digest()

    player = fight(launch)
    shook, digest = struck(player)
    player.app.profile.reduced_motion, player.app.profile.animation_speed = True, 4
    player.app.open(LaunchRequest(scenario=player.screen.duel.scenario, seed=1))
    player.reach("DuelPlayScreen")
    player.until(lambda: player.screen.countdown < 0, 0.1)
    assert (shook, struck(player)) == (True, (False, digest))


def test_a_fights_bars_are_explained_to_the_pointer_and_to_the_keyboard(launch):
    player = fight(launch)
    ui = player.app.ui
    player.point_at(player.screen.view.tips[1].over.centre)
    assert (ui.shown_tip.heading, ui.shown_tip.words[:10]) == ("White's health", "100 of 100")
    player.point_at((5, 400))
    assert ui.shown_tip is None
    keys(player, "Escape", "shift+Tab")
    assert ui.shown_tip.heading == "The clock"


def test_the_rules_of_a_fight_have_its_own_numbers_and_pause_it(launch):
    settings = {"fighter.rook.health": 77, "move.hammer.startup": 41}
    player = launch(request=LaunchRequest.of("bloody/duel", settings, 1, 0, False, False))
    player.reach("DuelPlayScreen")
    book = rules(player)
    rook = book["Fighters", "Rook"]
    assert (dict(rook.figures)["health"], "41 to start" in str(rook.sections)) == ("77", True)
    assert {chapter for chapter, _ in book} == {"Basics", "Fighters"}
    player.key("Escape")
    assert player.screen.paused


def test_the_rules_of_the_library_cover_it_and_every_entry_can_be_drawn(launch, home):
    remember(home, betrayed_ash_sister=True)  # Or the hidden boss is left out.
    player = launch()
    book, screen = rules(player), player.screen
    titles = {title for _, title in book}
    roster, bosses = modes.load("gensou/standard").stage.characters, modes.load("souls/run").settings.arena_boss
    assert titles >= {known.name for known in (*roster.values(), *bosses.values())} | {"Ogre", "Back Off!", "Queen"}
    for chapter in list(screen.reference):
        assert screen.chapter == chapter
        for index in range(len(screen.reference[chapter])):
            screen.list_widget.choose(index)
            player.frame()
        player.key("Right")


def test_the_shelf_shows_files_opens_one_and_explains_a_damaged_one(launch, midgame, home):
    folders.save_replay(midgame)
    Autosave(midgame).prepare_manual_save()()
    (home / "replays" / "torn.json").write_text("{")
    player = launch()
    player.click("Replays and saves")
    player.until(lambda: player.screen.preview)
    assert ("the replay is damaged" in player.screen.preview.fault, "Watch" in player.labels) == (True, False)
    player.key("Down")
    player.until(lambda: player.screen.preview.picture)
    replayed = np.array(player.screen.preview.picture)
    player.key("Right")
    player.until(lambda: player.screen._previewed == list_files("saves")[0][0])
    assert (np.array(player.screen.preview.picture) == replayed).mean() > 0.9  # Only the last move is not marked.
    keys(player, "Left", "Down", "Return")
    player.reach("BoardReplayScreen")
    assert player.screen.replay.length == len(midgame.history)


def test_a_custom_game_has_the_switches_players_and_seed_that_were_chosen(launch):
    player = custom(launch, "Enchant!", "Black down")
    black = player.screen.custom_game.chosen["players.black"]
    keys(player, "BackSpace", "4", "2", "7", "BackSpace", "Return")
    player.reach("BoardPlayScreen")
    game = player.game
    assert ([cheat.key for cheat in game.scenario.stage.boss.cheats], game.seed) == (["enchant"], 42)
    assert game.scenario.seats == {"white": "human", "black": black} != modes.load("chess").seats


def test_a_refused_combination_says_why_and_cannot_be_played(launch):
    player = custom(launch)
    player.key("End")
    while player.screen.cards[player.screen.list_widget.at].name != "gensou/four-player":
        player.key("Up")
    player.until(lambda: player.screen.ready)
    keys(player, "Right", "Down", "Return")
    player.until(lambda: player.screen.ready)
    with pytest.raises(ScenarioError) as refusal:
        modes.load("gensou/four-player", {"cheats.horses.enabled": True})
    assert player.screen.ready.message == f"“Go! My Horses!” cannot be on here: {str(refusal.value).split(': ', 2)[2]}."
    assert not {"Play", "Save as a file"} & set(player.labels)


def test_a_custom_game_is_saved_as_a_scenario_that_the_menu_lists_beside_a_broken_one(launch, home):
    player = custom(launch, "Enchant!", "Save as a file", "Save as a file")
    player.written()
    (home / "scenarios" / "broken.toml").write_text("title = ")
    first = modes.load(home / "scenarios" / "chess-with-enchant.toml")
    assert first.resolved == player.screen.ready.scenario.resolved
    player.click("Back", "More")
    assert sorted(card.label for card in player.screen.cards) == ["has an error", "yours", "yours"]
    player.click(first.name)
    player.reach("BoardPlayScreen")
    assert player.game.scenario.resolved == first.resolved


def test_a_rule_that_fails_ends_its_game_and_not_the_window(launch, monkeypatch):
    def fail(*_):
        raise ScenarioError("the mod thorns failed")

    player = launch("enemies/level-1")
    player.click("e2", "e4")
    monkeypatch.setattr(player.screen, "draw", fail)
    player.until(lambda: "Dismiss" in player.labels)
    player.written()
    assert (player.app.dialogs.error, len(list_files("saves"))) == ("the mod thorns failed", 1)
