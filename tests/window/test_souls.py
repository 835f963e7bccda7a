"""Bosses and the Souls run, through real keys and clicks."""

import json

import pytest
from filelock import FileLock

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app.user_data import list_files
from tests.window.conftest import xdotool
from tests.window.test_duels import plug_in, tap

pytestmark = pytest.mark.window

FRAIL = {"fighter.pawn.health": 1}
STURDY = {"fighter.pawn.health": 999}


@pytest.fixture
def memory(home):
    def read(player):
        player.written()
        return json.loads((home / "entity.json").read_text())

    return read


@pytest.fixture
def play(launch):
    def start(name, settings=None):
        player = launch(request=LaunchRequest.of(f"souls/{name}", settings or {}, 1, 0, False, False))
        player.reach("RunScreen" if name == "run" else "BossPlayScreen")
        return player

    yield start
    xdotool("keyup", "a", "keyup", "d")


def remember(home, **keys):
    home.mkdir(exist_ok=True)
    (home / "entity.json").write_text(json.dumps(keys))


def seen(player):
    return player.screen.view.frame


def begin(player):
    player.until(lambda: player.screen.countdown < 0, 0.1)


def dodge_left(player):
    player.hold("a")
    player.key("l")
    player.run(2)
    player.send("keyup", "a")


def win(player):
    """Walk at the boss, and swing about once a second."""
    player.hold("d")
    while not seen(player).outcome:
        player.key("j")
        for _ in range(7):
            player.frame(0.1)
    player.send("keyup", "d")
    player.until(lambda: player.screen.over, 0.1)


def riddle(player):
    player.until(lambda: seen(player).riddle, 0.05)
    asked = seen(player).riddle
    right = next(answer for question, answer, *_ in seen(player).ring.boss.riddles if question == asked.question)
    return asked.answers.index(right), asked.answers


def verdict(player):
    player.run(6)
    assert not seen(player).riddle
    return player.screen.view.captions.banners[0].words


def floor_colour(player, x):
    """What the X server shows just under the floor line."""
    player.frame()
    return player.photo().getpixel(player.pixel(player.screen.view.camera.viewport(player.app.ui).point(x, -6)))


@pytest.mark.parametrize("boss", ["ash-knight", "watcher", "fractured", "judge", "entity", "ash-sister"])
def test_each_phase_of_a_boss_has_a_look_of_its_own(play, boss):
    player = play(boss, STURDY | {"players.white": "varied", f"arena_boss.{boss}.health": 30})
    looks, view = {}, player.screen.view

    def ended():
        looks[view.frame.phase] = view.frame.fighters[1].piece or view.boss_animators[1].phase_skin.art
        return player.screen.over

    player.until(ended, 0.1)
    assert len(set(looks.values())) == len(view.foe.phases)
    assert view.boss_animators[1].presence == 0


def test_practice_is_set_up_from_the_menu(launch):
    player = launch()
    player.click("Souls", "The Watcher in Code")
    player.reach("LoadoutScreen")
    player.click("Rook")
    player.key("8")
    player.key("Return")
    player.reach("BossPlayScreen")
    hero = seen(player).fighters[0]
    assert (hero.piece, "flame" in hero.marks, seen(player).ring.boss.key) == ("rook", True, "watcher")


def test_a_death_is_remembered_in_the_next_try(play, memory):
    player = play("watcher", FRAIL)
    first = player.screen
    player.until(lambda: first.duel.outcome, 0.1)
    assert memory(player)["total_deaths_to_boss"] == {"watcher": 1}
    player.until(lambda: "Fight again" in player.labels, 0.1)
    player.key("Return")
    player.until(lambda: player.screen is not first and getattr(player.screen, "noticed", None), 0.1)
    assert "It has killed you before" in [notice.words for notice in player.screen.view.captions.notices]
    assert memory(player)["total_deaths_to_boss"] == {"watcher": 1}


def test_the_watcher_names_a_habit_and_marks_the_floor_before_it_strikes(play, home):
    from rogueboard.renderers import palette

    remember(home, dodge_left_count=90)
    player = play("watcher", STURDY)
    player.until(lambda: any(shot.wait > 14 for shot in seen(player).shots), 0.05)
    box, captions = next(shot.box for shot in seen(player).shots if shot.wait), player.screen.view.captions
    assert floor_colour(player, box.left + 6) == palette.RED != floor_colour(player, box.right + 12)
    assert "You dodge to the left" in [notice.words for notice in captions.notices]
    assert any("left" in line.words for line in captions.lines)


def test_the_notice_that_a_boss_is_wary_lasts_until_a_blow_is_parried_and_no_longer(play):
    cleaving = {"arena_boss.ash-knight.phases.1.moves": ["cleave"], "arena_boss.ash-knight.answers.pawn.chance": 0}
    player = play("ash-knight", STURDY | cleaving | {"souls.lapses": 1, "duel.parry_frames": 60})

    def is_shown():
        return any("WARY" in notice.heading for notice in player.screen.view.captions.notices)

    player.until(is_shown, 0.1)
    player.until(lambda: seen(player).fighters[1].state == "windup", 0.1)
    assert is_shown()
    player.key("k")
    player.until(lambda: "wary" not in seen(player).fighters[1].marks, 0.1)
    for _ in range(5):
        player.frame(0.1)
    assert not is_shown()


def test_the_judges_held_blow_is_shown_as_held_until_he_lets_it_go(play):
    player = play("judge", STURDY)
    view = player.screen.view
    player.until(lambda: view.held, 1 / 30)
    age = view.frame.fighters[1].age
    player.until(lambda: not view.held, 1 / 60)
    assert (view.frame.fighters[1].state, view.frame.fighters[1].age) == ("windup", age + 1)


def test_a_riddle_is_answered_by_key_click_or_gamepad(play):
    player = play("ash-sister", STURDY)
    right, _ = riddle(player)
    player.key(str(right + 1))
    assert verdict(player) == "Right"
    right, answers = riddle(player)
    player.click(answers[right - 1])
    assert verdict(player) == "Wrong"

    _, controls = plug_in(player)
    right, _ = riddle(player)
    for _ in range(2):  # Still fighting, as the riddle appears
        controls["across"].value = 90
        controls["across"].value = 0
        tap(controls["a"])
    player.run(45)
    assert seen(player).riddle
    for _ in range(right + 1):
        controls["across"].value = 90
        controls["across"].value = 0
    tap(controls["a"])
    assert verdict(player) == "Right"


def test_the_player_is_told_when_lore_burns(play):
    player = play("ash-sister", STURDY | {"arena_boss.ash-sister.phases.1.riddle_every": 60})
    for _ in range(3):
        player.key(str(riddle(player)[0] + 1))
        player.run(1)
    captions = player.screen.view.captions
    player.until(lambda: "YOUR LORE BURNS" in [notice.heading for notice in captions.notices], 0.1)
    assert seen(player).phase == 2


@pytest.mark.parametrize("name", ["souls/watcher", "bloody/duel"])
def test_a_fight_that_is_given_up_still_teaches_the_entity(launch, memory, name):
    player = launch(request=LaunchRequest.of(name, {}, 1, 0, False, False))
    player.until(lambda: hasattr(player.screen, "duel"))
    begin(player)
    dodge_left(player)
    player.key("Escape")
    player.click("Menu")
    assert (memory(player)["dodge_left_count"], memory(player)["class_usage"]) == (1, {"pawn": 1})


def test_a_board_duel_teaches_the_entity_nothing_of_the_bot_that_ends_it(launch, memory):
    player = launch("bloody/board", {"board.fen": "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"})
    player.click("e4", "d5")
    player.until(lambda: player.screen.duel_popup, 0.1)
    player.key("Return")
    player.reach("CaptureDuelScreen")
    begin(player)
    dodge_left(player)
    player.key("Escape")
    player.click("Auto-resolve")
    assert (memory(player)["dodge_left_count"], memory(player)["attacks"]) == (1, 0)


def test_the_menu_shows_the_memory_and_asks_before_erasing_it(launch, home, memory):
    remember(home, dodge_left_count=7, lore=["the-stair"])
    player = launch()
    player.click("Souls", "What the Entity has learnt")
    assert "7 dodges left" in player.screen.page.text[0]
    player.click("Make it forget")
    player.key("Return")
    assert memory(player)["dodge_left_count"] == 7
    player.click("Make it forget", "Make it forget")
    assert (memory(player)["dodge_left_count"], memory(player)["lore"]) == (0, ["the-stair"])
    assert player.screen.page.text == ("It knows nothing of you yet.",)
    player.key("Escape")
    assert "Continue" not in player.labels and "Terminal Souls" in player.labels


def test_a_damaged_memory_is_reported_and_the_fight_goes_on(play, home):
    home.mkdir()
    (home / "entity.json").write_text("{")
    assert "starts blank" in play("watcher").app.ui.toast.words


def test_the_camp_is_played_by_keyboard_alone(play, memory):
    player = play("run")
    for key in "Right", "Down", "Return", "2":  # The second row's first class, and the second blade
        player.key(key)
    sheet = player.screen.page.sheet
    assert (sheet.piece, sheet.weapon.key) == ("rook", "flame")
    for key in "5", "2", "Escape", "3", "1", "Return", "2":  # Level up; begin a talk, and walk out of it
        player.key(key)
    assert player.screen.page.sheet.levels["attack"] == memory(player)["dialogue_skipped"] == 1
    for key in "Escape", "4", "2", "Return":  # Enter never agrees to a betrayal.
        player.key(key)
    assert (player.screen.page.place, memory(player)["betrayed_ash_sister"]) == ("room", False)
    for key in "2", "Tab", "Return":
        player.key(key)
    assert memory(player)["betrayed_ash_sister"]
    assert not player.screen.present


def test_a_victory_is_kept_and_the_run_goes_on_from_the_menu(play):
    player = play("run", STURDY | {"arena_boss.ash-knight.health": 20})
    player.click("Pawn", "Plain blade", "Fight the Ash-Soaked Knight")
    player.reach("RunFightScreen")
    begin(player)
    win(player)
    player.key("Return")
    assert player.screen.page.place == "spoils"
    player.click("Go on", "To the menu")
    player.written()
    player.click("Continue")
    player.reach("RunScreen")
    player.click("Change weapon", "Heavy blade")
    assert (player.screen.page.sheet.floor, player.screen.page.sheet.weapon.key) == (2, "heavy")
    player.app.open(LaunchRequest(replay=list_files("replays")[0][0]))
    player.reach("BossReplayScreen")
    player.key("End")
    assert seen(player).outcome.winner == "white"


def test_a_player_can_back_out_of_a_fight_but_not_out_of_a_death(play, memory):
    player = play("run", FRAIL | {"souls.class": "pawn", "souls.weapon": "standard"})
    player.key("1")
    player.reach("RunFightScreen")
    player.key("Escape")
    player.click("Back to camp")
    player.written()
    assert (player.screen.page.place, len(list_files("saves"))) == ("camp", 1)
    player.key("1")
    player.reach("RunFightScreen")
    player.until(lambda: seen(player).outcome, 0.1)
    assert (memory(player)["total_deaths_to_boss"], list_files("saves")) == ({"ash-knight": 1}, [])
    player.until(lambda: "Go on" in player.labels, 0.1)
    player.click("Go on", "Go down again")
    player.reach("RunScreen")
    assert player.screen.page.place == "camp"


def test_a_wounded_player_resumes_the_fight_or_gives_it_up_and_dies(play, memory):
    player = play("run", STURDY | {"souls.class": "pawn", "souls.weapon": "standard"})
    player.key("1")
    player.reach("RunFightScreen")
    player.until(lambda: player.screen.run.leaving_is_death, 0.1)
    player.key("Escape")
    left = player.screen.duel.digest()
    scenario = player.screen.run.scenario
    player.click("Menu")
    player.app.open(LaunchRequest(scenario=scenario))
    player.reach("RunScreen")
    player.click("To the menu")
    player.written()
    player.click("Continue")
    player.reach("RunFightScreen")
    player.run(120)
    assert player.screen.duel.digest() == left
    player.click("Give up")
    player.key("Return")
    assert not player.screen.run.outcome
    player.click("Give up", "Give up")
    assert player.screen.page.place == "death"
    assert (memory(player)["total_deaths_to_boss"], list_files("saves")) == ({"ash-knight": 1}, [])


def test_the_window_goes_on_while_another_game_holds_the_memory(play, home, memory):
    home.mkdir(exist_ok=True)
    player = play("watcher", FRAIL)
    first = player.screen
    with FileLock(home / ".entity.json.lock"):
        player.until(lambda: first.duel.outcome, 0.1)
        first.restart()
        player.run(2)
    player.until(lambda: player.screen is not first and getattr(player.screen, "noticed", None), 0.1)
    assert "It has killed you before" in player.screen.noticed
    assert memory(player)["total_deaths_to_boss"] == {"watcher": 1}
