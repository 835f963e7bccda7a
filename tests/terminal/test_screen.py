"""The terminal as a person sees it, at 80 by 24: what fits, the question about a king on red, the clock and replays."""

import io
import random
import re
from types import SimpleNamespace

import pytest
from rich.console import Console

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import board_prompt, duel_realtime, duel_stdin, router, souls_prompt
from rogueboard.renderers.terminal.key_state import KEY_HELP
from rogueboard.scenarios.app import user_data
from tests.game.test_red_tiles import KING_MARKED


@pytest.fixture
def sit(monkeypatch):
    """Returns a function that plays a scenario or the menu, and gives what was printed before each prompt."""

    def sit(name, *typed, settings=None):
        out, lines, screens = io.StringIO(), iter(typed), []
        renderer = rb.TerminalRenderer(
            Console(file=out, force_terminal=True, color_system=None, width=80, height=24, soft_wrap=True)
        )

        def answer(prompt):
            screens.append(out.getvalue() + prompt)
            out.seek(0)
            out.truncate()
            line = next(lines, "quit")
            return line(session) if callable(line) else line

        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        request = LaunchRequest.of(name, settings or {}, 1, 0, False, False)
        if name:
            router.play(session := request.start(), request, renderer)
        else:
            board_prompt.choose_from_menu(request, renderer)
        return screens

    return sit


def assert_fits(screen):
    lines = screen.split("\n")
    assert len(lines) <= 24 and max(map(len, lines)) <= 80, screen


@pytest.mark.parametrize("name", ["enemies/horde", "enemies/menagerie", "bosses/king", "gensou/chaos"])
def test_each_position_and_the_help_fit(sit, name):
    moves = [lambda game: "undo" if game.outcome else str(game.suggest("greedy"))] * 12
    settings = {} if name.startswith("enemies") else {"players.black": "human"}
    for screen in sit(name, "help", *moves, settings=settings):
        assert_fits(screen)


def test_a_move_and_the_reply_share_one_board_and_the_last_moves_are_counted(sit):
    first, second, last = sit("bosses/kings-son", "e2e3", "d2d3", settings={"max_turns": 4})
    assert_fits(second)
    assert second.count("a   b   c") == 1 and "from e2 to e3" in second and second.count(" moves from ") == 2
    assert "2 moves left" in first and "1 move left" in second and "Out of time" in last and " left." not in last


def test_the_menu_and_the_campaign_map_fit_and_give_titles(sit):
    (menu,), (_, first_map, whole_map, help_text) = sit(None), sit("campaign", "", "map", "help")
    for screen in menu, first_map, whole_map, help_text:
        assert_fits(screen)
    assert "First blood" in menu and "enemies/" not in menu and "Forsaken" not in menu
    numbers = sorted(int(number) for number in re.findall(r"(?m)(?:^|(?<=^.{26})|(?<=^.{52})) +(\d+) ", menu))
    assert numbers == list(range(1, len(rb.list_scenarios())))  # Not even a gap shows the hidden boss.


def test_every_page_of_a_souls_run_fits_and_shows_no_key():
    run, dice, places = rb.load("souls/run", seed=1, settings={"players.white": "expert"}), random.Random(1), set()
    while not run.outcome:
        if run.duel:
            run.leave_fight(auto=True)
            continue
        console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=80, height=24)
        souls_prompt._print_page(page := run.page(), rb.TerminalRenderer(console))
        assert_fits(printed := console.file.getvalue())
        assert not [choice.key for choice in page.choices if "-" in choice.key and choice.key in printed]
        places.add(page.place)
        harmless = [it.key for it in page.choices if it.available and not it.confirm and it.key != "fight"]
        run.choose(dice.choice(harmless)) if harmless and dice.random() < 0.5 else run.step()
    assert {"camp", "talk", "journal", "level"} <= places


@pytest.mark.parametrize("name", ["bloody/duel", "souls/ash-sister"])
def test_each_frame_of_a_fight_fits_and_is_drawn_over_the_last(name, monkeypatch):
    monkeypatch.setattr(duel_realtime, "create_input", lambda: None)
    console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=80, height=24)
    duel, drawn = rb.load(name, seed=1, settings={"players.white": "expert"}), []
    display = duel_realtime._RealtimeDisplay(console, screen := console.screen(), KEY_HELP)
    update = screen.update
    monkeypatch.setattr(screen, "update", lambda text: drawn.append(text.plain) or update(text))
    while len(drawn) < 20 and not duel.outcome:
        if happenings := duel.tick():
            display.add_events(duel.frame(), happenings)
            display.draw(duel.frame())
            assert_fits(drawn[-1])
    assert console.file.getvalue().count("\x1b[H") == len(drawn) > 0


def test_the_help_of_a_typed_duel_fits():
    assert_fits(duel_stdin._HELP)


def test_what_does_not_fit_can_be_read(sit):
    first, rules = sit("enemies/menagerie", "rules")
    assert "Type rules" in first and "HP" not in first and "HP" in rules


def test_a_move_that_leaves_the_king_on_red_must_be_typed_twice(sit):
    *_, listed, asked, lost, reviewed = sit(
        "enemies/level-1", "h1h2", "moves h2", "h2h3", "Rh3", "review", settings=KING_MARKED
    )
    assert "red tile: " in listed and "Type it again" in asked and "Defeat" not in asked and "Defeat" in lost
    assert "2. h2 to h3?? was a blunder" in reviewed


def test_the_clock_runs_at_the_prompt_and_a_late_move_is_lost(sit, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(board_prompt, "time", SimpleNamespace(perf_counter=lambda: now[0]))

    def after(seconds, line):
        return lambda _: now.__setitem__(0, now[0] + seconds) or line

    typed = "clock 1+5", "e4", "e5", after(20, "Nf3"), "pause", after(500, ""), "Nc6", after(46, "Bb5")
    *_, last, over = sit("chess", *typed, settings={"players.black": "human"})
    assert last.endswith("white 0:45> ") and "White ran out of time" in over


def test_a_replay_is_deleted_only_after_a_yes(sit):
    sit("bosses/kings-son", "e4")
    assert "King's Son, 1 move" in sit(None, "replays", "delete 1", "no", "back")[1]
    assert user_data.list_files(user_data.REPLAYS)
    sit(None, "replays", "delete 1", "yes")
    assert not user_data.list_files(user_data.REPLAYS)
