"""The draft at the terminal's prompt."""

from tests.terminal.test_screen import assert_fits, sit

__all__ = ["sit"]


def test_a_person_reads_a_card_and_picks_on_screens_that_fit(sit):
    screens = sit("gensou/standard", "what lily white", "marsia", "Marisa", "flandre", "", "begin")
    for screen in screens[:-1]:
        assert_fits(screen)
    assert "Both Marisa, rook" in screens[0] and "character 1 of 3" in screens[0]
    assert "Herald of Spring" in screens[1] and "Did you mean Marisa?" in screens[2]
    assert "White picks Marisa, so every side has her. Black picks" in screens[3]
    assert "only be shared as a first pick" in screens[4].replace("\n", " ") and "character 3 of 3" in screens[5]
    assert screens[6].endswith("white> ") and screens[6].count("Marisa ") >= 2


def test_undo_takes_a_pick_back_with_the_reply_to_it(sit):
    screens = sit("gensou/standard", "undo", "tewi", "undo", "quit")
    assert "no pick to take back" in screens[1] and "character 2 of 3" in screens[2]
    assert "character 1 of 3" in screens[3] and screens[3].count("nobody yet") == 2


def test_quitting_the_draft_starts_no_game(sit):
    assert len(sit("gensou/standard", "quit")) == 1


def test_a_script_is_not_asked_to_draft(command):
    said = command("play", "gensou/standard", "--renderer", "terminal", "--seed", "1", typed="e4\npgn\nquit\n").stdout
    assert "picks>" not in said and "1. e4" in said
