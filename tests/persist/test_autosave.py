"""Each game, run and campaign has an autosave of its own, and the profile takes every program's changes."""

import os
import pickle
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.ecs import atomic_file
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.app.autosave import FIGHT_INTERVAL, Autosave
from rogueboard.scenarios.app.user_data import BestResult, Profile, list_files
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.souls.run import Run
from tests.campaign.helpers import clear, write
from tests.terminal.helpers import needs_a_pty, on_a_terminal, play_piped, read_memory

RELEASED = Path(__file__).parents[1] / "promises" / "format-1"
ROOK = {"souls.class": "rook", "souls.weapon": "flame"}


def saved():
    """The digests of the saves, in no order."""
    return sorted(rb.restore(path).digest() for path, _ in list_files("saves"))


def digests(*autosaves):
    return sorted(autosave.session.digest() for autosave in autosaves)


def start(name="enemies/level-9", seed=3, settings=None, save=None):
    request = LaunchRequest(save=save) if save else LaunchRequest(name, seed, settings=settings)
    return request.autosave(request.start())


def move(autosave, action=None):
    autosave.session.play(action or autosave.session.suggest("greedy"))
    assert autosave.save() == []
    return autosave


def finish(autosave):
    autosave.session.resign()
    return autosave.save()


@pytest.fixture
def held(monkeypatch):
    """The files that another program has open, which Windows lets nobody replace or delete."""
    paths, replace, unlink = set(), atomic_file._replace, Path.unlink

    def refusing(action):
        def act(path, *arguments, **options):
            if path in paths:
                raise PermissionError(13, "Access is denied")
            return action(path, *arguments, **options)

        return act

    monkeypatch.setattr(atomic_file, "_replace", refusing(replace))
    monkeypatch.setattr(Path, "unlink", refusing(unlink))
    return paths


@pytest.mark.slow
def test_starting_or_finishing_another_game_leaves_an_unfinished_one_among_the_saves():
    play_piped("bosses/jester", "a3\nh3\n", {"players.black": "greedy"})
    first = saved()
    assert "beside 1 unfinished one" in play_piped("bosses/jester", "e4\n", {"players.black": "greedy"})
    both = saved()
    play_piped("bosses/jester", "d4\nresign\n", {"players.black": "greedy"})
    assert (len(first), len(both), set(first) < set(both), saved()) == (1, 2, True, both)


def test_a_game_has_one_file_however_often_it_is_resumed_and_none_when_it_ends():
    path = move(move(start())).slot.path
    resumed = move(start(save=path))
    assert (resumed.slot.path, saved()) == (path, digests(resumed))
    assert save_list.summary(path).caption == "The bridge wardens, unfinished, 3 moves"
    assert (finish(resumed), saved()) == ([], [])
    resumed.session.undo()
    resumed.save()
    assert saved() == digests(resumed)


def test_a_game_in_which_the_player_has_not_moved_leaves_no_save():
    play_piped("chess", "", {"players.white": "greedy", "players.black": "human"})
    play_piped("enemies/level-1", "e4\nundo\n")
    play_piped("souls/run", "rook\n")
    assert saved() == []


def test_two_programs_that_resume_one_save_both_keep_their_games():
    path = move(start()).slot.path
    one, other, third = (start(save=path) for _ in range(3))
    first, second, *_ = one.session.legal_actions()
    move(one, first)
    finish(third)
    assert saved() == digests(one)
    move(move(other, second))
    assert saved() == digests(one, other)


def test_a_manual_save_is_never_changed_and_going_on_from_it_leaves_no_twin_behind():
    game = move(start())
    content = (path := game.prepare_manual_save()()).read_bytes()
    resumed = move(start(save=path))
    assert save_list.autosaves() == [game.slot.path] == [resumed.slot.path]
    again = start(save=path)
    assert (again.save(), len(saved())) == ([], 2)
    move(again)
    assert (len(saved()), path.read_bytes()) == (3, content)


def test_moves_are_kept_while_another_program_holds_the_autosave(held):
    game = move(start())
    held.add(game.slot.path)
    move(move(game))
    assert (len(saved()), rb.restore(game.slot.path).turn) == (2, 3)
    held.clear()
    assert digests(move(game)) == saved()
    held.add(game.slot.path)
    assert "Access is denied" in finish(game)[0]
    held.clear()
    assert (game.save(), saved()) == ([], [])


def test_a_large_board_is_saved_compressed_and_its_damage_is_named(tmp_path):
    large = {"board.layout": "", "board.width": 80, "board.height": 80, "army": [{"piece": "king", "zone": "e1"}]}
    game = move(start("enemies/level-1", settings=large))
    assert (saved(), game.slot.path.stat().st_size < 80 * 80) == (digests(game), True)
    data = files.read_save(game.slot.path)
    tiles = data["state"]["Tile"]["unit"]
    for damaged in tiles[:-40], "A" * 40, "é":
        data["state"]["Tile"]["unit"] = damaged
        files.write_save(tmp_path / "damaged.json", data)
        with pytest.raises(rb.FileError, match=r"Tile\.unit does not fit"):
            rb.restore(tmp_path / "damaged.json")


def test_a_late_job_does_not_put_an_older_position_back():
    game = move(start())
    late = game.prepare()
    move(game)
    late()
    assert saved() == digests(game)


@pytest.mark.parametrize("mark", ["", "-0a1b2c3d"])
@pytest.mark.parametrize("kind", ["enemies", "run", "campaign"])
def test_an_autosave_of_the_first_release_is_offered_and_goes_on_in_its_file(home, kind, mark):
    data = files.read_save(RELEASED / f"{kind}-save.json")
    slug = data["settings"]["title"].lower().replace(" ", "-")
    (home / "saves").mkdir(parents=True)
    path = Path(shutil.copy(RELEASED / f"{kind}-save.json", home / "saves" / f"{slug}-unfinished{mark}.json"))
    assert save_list.unfinished(data["scenario"], data["settings"]["title"]) == [path]
    resumed = start(save=path)
    stage = resumed.session.current or resumed.session.begin() if kind == "campaign" else resumed.session
    if isinstance(stage, Run):
        stage.duel.tick() if stage.duel else stage.step()
    else:
        stage.play(stage.suggest("greedy"))
    resumed.save()
    assert (save_list.autosaves(), "progress" in files.read_save(path)) == ([path], True)


def test_a_scenario_offers_its_games_whatever_their_settings_but_not_those_of_a_file_with_its_title(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "enemies/level-9"\ntitle = "The bridge wardens"')
    changed, own = move(start(settings={"max_turns": 50})), move(start(str(tmp_path / "mine.toml")))
    assert save_list.unfinished("enemies/level-9", "The bridge wardens") == [changed.slot.path]
    assert save_list.unfinished("mine.toml", "The bridge wardens") == [own.slot.path]


def test_a_game_of_four_is_over_for_the_saves_once_every_person_is_out():
    seats = {"players.red": "human", "players.black": "random", "players.blue": "random"}
    game = move(start("gensou/four-player", 1, seats), "resign")
    assert (game.session.to_move, len(saved())) == ("red", 1)
    finish(game)
    assert (game.session.outcome, saved()) == (None, [])


def test_a_game_that_was_taken_over_sets_no_best_result_even_when_resumed():
    game, script = rb.load("enemies/level-1", 1), []
    autosave = Autosave(game, taken_over=True)
    move(autosave)
    while not game.outcome:
        game.play(action := game.suggest())
        script.append(f"{action}\n")
    assert "Victory" in play_piped(None, "".join(script), seed=None, resume=True)
    assert Profile.read().cleared == {}


def test_the_terminals_menu_lists_deletes_and_opens_saves():
    os.utime(move(start()).slot.path, (0, 0))
    move(move(start("enemies/level-1")))
    printed = play_piped(None, "saves\ndelete 1\nno\ndelete 7\ndelete 1\nyes\n2\nundo\n", seed=None)
    assert "First blood, unfinished, 2 moves" in printed and "There is no save with the number '7'" in printed
    assert (printed.count("Deleted."), "Seed 3." in printed, saved()) == (1, True, [])


def test_a_typed_name_replaces_another_kind_of_file_only_when_forced(tmp_path):
    (notes := tmp_path / "my notes.json").write_text("{}")
    assert "--force" in play_piped("enemies/level-1", f"e4\nsave {notes}\n") and notes.read_text() == "{}"
    play_piped("enemies/level-1", f'e4\nsave "{notes}" --force\n')
    assert rb.restore(notes).turn == 1


def test_restart_keeps_the_game_that_was_left():
    assert "among your saves" in play_piped("enemies/level-1", "e4\nrestart\nd4\n")
    assert len(set(saved())) == 2


def test_the_games_of_a_watched_file_share_one_autosave(tmp_path):
    (level := tmp_path / "level.toml").write_text('extends = "enemies/level-1"')
    request = LaunchRequest.of(str(level), {}, 1, 0, watch=True, resume=False)
    first = move(request.autosave(request.start()))
    level.write_text('extends = "enemies/level-9"\nmax_turns = 50')
    second = request.autosave(request.reload())
    assert (second.save(), saved()) == ([], digests(first))
    assert digests(move(second)) == saved()


def killed(arguments, lines, prompt):
    """Type the lines, and kill the program when it shows the prompt for the next."""
    command = [sys.executable, "-m", "rogueboard", "play", *arguments, "--seed=1", "--renderer=terminal"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        process.stdin.flush()
        printed = b""
        while printed.count(prompt[0].encode()) < prompt[1]:
            more = process.stdout.read1()
            assert more, printed
            printed += more
        process.kill()
    [(path, _)] = list_files("saves")
    return rb.restore(path)


@pytest.mark.slow
def test_the_terminals_moves_survive_a_kill():
    game = rb.load("enemies/level-9", 1)
    for _ in range(3):
        game.play(game.suggest())
    moves = [decision.action for decision in game.history]
    assert killed(["enemies/level-9"], moves, ("white> ", 4)).digest() == game.digest()


@pytest.mark.slow
def test_a_typed_fight_survives_a_kill_and_is_learnt_once(home):
    run = killed(["souls/run"], ["rook", "flame", "fight", "left dodge", "wait 200"], ("fight> ", 3))
    assert len(run.duel.pressed) > 200
    play_piped(None, "auto\n", seed=None, resume=True)
    assert read_memory(home)["dodge_left_count"] == 1


@pytest.mark.slow
@needs_a_pty
def test_a_real_time_fight_in_the_terminal_is_saved_as_it_goes():
    with on_a_terminal("play", "souls/run", "--seed", 1) as terminal:
        terminal.type("rook\nflame\nfight\n")
        terminal.expect("Press a key to begin")
        terminal.type("s")
        [path] = save_list.autosaves()
        before = path.read_bytes()
        for _ in range(5000):
            terminal.read()
            if path.read_bytes() != before:
                break
        assert len(rb.restore(path).duel.pressed) in range(FIGHT_INTERVAL, 10**4, FIGHT_INTERVAL)
        terminal.type("\x03")


def test_a_run_is_pickled_and_copied_whole():
    scenario = rb.load("souls/run", 1, ROOK).scenario
    run = Run(scenario, 1, seats=scenario.seats | {"white": "novice"}, number=2)
    for frames in 3, 20:
        if run.duel:
            run.leave_fight()
        run.choose("fight")
        for _ in range(frames):
            run.duel.tick()
    twins = pickle.loads(pickle.dumps(run)), deepcopy(run)
    assert [(twin.seats, twin.number, twin.replay().length) for twin in twins] == [(run.seats, 2, 3)] * 2
    for played in run, *twins:
        assert len(played.duel.pressed) == 20
        played.leave_fight(auto=True)
    assert [twin.digest() for twin in twins] == [run.digest()] * 2


def test_a_campaign_is_pickled_and_copied_whole(tmp_path):
    campaign = rb.load(write(tmp_path), seed=1)
    clear(campaign)
    campaign.begin(spells=False).play("e4")
    campaign.player = "greedy"
    digest, twins = campaign.digest(), (pickle.loads(pickle.dumps(campaign)), deepcopy(campaign))
    replay = campaign.replay()
    campaign.current.undo()
    campaign.finish()
    assert [(twin.digest(), twin.player, twin.replay()) for twin in twins] == [(digest, "greedy", replay)] * 2


def test_two_programs_both_keep_their_changes_to_the_profile():
    Profile(volume=30, controls={"pad": {"attack": "b"}, "alone": {"jump": "K"}}).write()
    window, terminal = Profile.read(), Profile.read()
    terminal.cleared |= {"one": BestResult(turns=5, pieces_lost=0), "two": BestResult(turns=9, pieces_lost=1)}
    terminal.volume, terminal.controls["white"] = 60, {"block": "B"}
    terminal.write()
    window.cleared |= {"one": BestResult(turns=7, pieces_lost=0), "two": BestResult(turns=9, pieces_lost=0)}
    del window.controls["pad"]
    window.muted = window.colour_blind = True
    first = window.prepare_write()
    window.colour_blind = False
    second = window.prepare_write()
    first()
    second()
    both = Profile.read()
    assert (both.muted, both.colour_blind, both.volume) == (True, False, 60)
    assert both.cleared == {"one": BestResult(turns=5, pieces_lost=0), "two": BestResult(turns=9, pieces_lost=0)}
    assert both.controls == {"alone": {"jump": "K"}, "white": {"block": "B"}}
