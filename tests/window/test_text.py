"""Walks the screens, and reads their text: at the largest size, and for words that no player should meet."""

import re
from itertools import combinations

import pytest

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.scenarios.config.resolve import built_in_names
from tests.window.test_editor import ScriptedAnalyst
from tests.window.test_souls import remember

pytestmark = pytest.mark.window

HIDDEN_BOSS = "Forsaken"
SLUGS = {name for name in built_in_names() if "/" in name} | {"horde 256", "thin ice", "king struck", "ash knight"}
DEVELOPERS_WORDS = re.compile(r"\b(bots?|compil\w+|scenarios?|built-in|stress test|None|elo-\d+)\b|\w_\w|[{}]")


class Reader:
    """Notes each line that a frame draws over the last dialog's backdrop, with the rectangle of its letters."""

    def __init__(self, player, monkeypatch):
        from rogueboard.renderers.window.drawing import text_layout

        self.player, self.lines, self.faults, ui = player, [], set(), player.app.ui
        draw_line, begin_modal = ui._line, ui.begin_modal

        def note(words, at, pixels, colour, weight, align, alpha, room):
            shown = text_layout.ellipsize(words, pixels, weight, room)
            width, height = text_layout.text_width(shown, pixels, weight) / ui.scale, 0.8 * pixels / ui.scale
            self.lines.append((shown, Rect(at[0] - align * width, at[1] - height / 2, width, height), pixels))
            return draw_line(words, at, pixels, colour, weight, align, alpha, room)

        monkeypatch.setattr(ui, "_line", note)
        monkeypatch.setattr(ui, "begin_modal", lambda dim: self.lines.clear() or begin_modal(dim))

    def read(self, text_size=100):
        self.player.app.profile.text_size, self.player.app.ui.pointer, self.lines[:] = text_size, (-1, -1), []
        self.player.app.on_draw()
        return [line for line in self.lines if line[0]]

    def collisions(self, lines):
        whole = self.player.app.ui.whole
        found = {(a[0], b[0]) for a, b in combinations(lines, 2) if a[0] != b[0] and a[1].overlap(b[1]) > 8}
        found |= {
            (words, "the edge")
            for words, rect, _ in lines
            if rect.y > 0 and not 0 <= rect.x <= whole.width - rect.width
        }
        return found | {(words, "cut") for words, _, _ in lines if words.endswith("…")}

    def check(self):
        usual, large = self.read(), self.read(125)
        assert sum(line[2] for line in large) > sum(line[2] for line in usual)
        self.faults |= self.collisions(large) - self.collisions(usual)
        self.check_words(words for words, _, _ in usual)

    def check_words(self, texts):
        for words in texts:
            if DEVELOPERS_WORDS.search(words) or HIDDEN_BOSS in words or any(slug in words for slug in SLUGS):
                self.faults.add((words, "wording"))


def press(player, *labels):
    for label in labels:
        player.app.push(next(button for _, button in player.app.ui.buttons if button.label == label))


def read_rules(player):
    player.app.push(player.app.rules_button())
    player.until(lambda: player.screen.reference)
    entries = [entry for chapter in player.screen.reference.values() for entry in chapter]
    return [text for entry in entries for text in (entry.title, entry.summary, *map(" ".join, entry.sections))]


def test_the_screens_hold_the_largest_text_at_1280_by_720_and_speak_to_players(launch, monkeypatch):
    player = launch()
    player.window.set_size(1280, 720)
    player.until(lambda: player.app.ui.scale == 720 / 760)
    reader = Reader(player, monkeypatch)
    reader.check()
    for menu in "Levels", "Bosses and chess", "Variants", "Gensou", "Bloody", "Souls", "Custom game", "Settings":
        press(player, menu)
        reader.check()
        player.app.pop_screen()
        player.frame()
    reader.check_words(read_rules(player))
    reader.check()
    for name, screen in [
        ("enemies/thin-ice", "BoardPlayScreen"),
        ("chess", "BoardPlayScreen"),
        ("bosses/king", "BoardPlayScreen"),
        ("gensou/standard", "DraftScreen"),
        ("campaign", "CampaignStartScreen"),
        ("souls/run", "RunScreen"),
    ]:
        player.app.open(LaunchRequest(name, seed=1))
        player.reach(screen)
        reader.check()
        player.app.help()
        reader.check()
    assert not reader.faults


def test_the_hidden_boss_is_in_the_menu_and_the_rules_once_she_has_been_woken(launch, home):
    remember(home, betrayed_ash_sister=True)
    player = launch()
    press(player, "Souls")
    assert any(HIDDEN_BOSS in card.title for card in player.screen.cards)
    player.app.open(LaunchRequest("souls/run", seed=1))
    player.reach("RunScreen")
    assert any(HIDDEN_BOSS in text for text in read_rules(player))


def test_a_fight_waits_for_the_greeting_which_is_said_once(launch):
    player = launch(request=LaunchRequest("souls/watcher", seed=1))
    player.reach("BossPlayScreen")
    (greeting, *_), screen = player.screen.view.captions.lines, player.screen
    screen.update(0.1, set())
    while screen.view.captions.lines:
        assert not screen.duel.pressed
        screen.update(0.1, set())
    assert greeting.age > 1.8
    player.until(lambda: screen.duel.pressed, 0.1)
    assert not screen.view.captions.lines
    screen.restart()
    player.until(lambda: player.screen is not screen and getattr(player.screen, "is_greeting", False))
    player.key("Return")
    assert not player.screen.is_greeting


def test_a_spell_keeps_its_key_when_another_caster_falls_and_after_a_save(launch, tmp_path):
    from tests.spells.helpers import start

    def keys():
        player.settle()
        return {button.key: button.label for _, button in player.app.ui.buttons if button.key.startswith("_")}

    game = start("Ke1 ke8 Marisa@a1 Cirno@h2 ra8 ph7")
    game.save(tmp_path / "before.json")
    player = launch(request=LaunchRequest(save=tmp_path / "before.json"))
    player.reach("BoardPlayScreen")
    before = keys()
    for move in "e1e2", "a8a1":
        player.game.step(move)
    kept = {key: label for key, label in before.items() if label != "Master Spark"}
    assert keys() == kept and before["_1"] == "Master Spark" and kept
    player.game.save(tmp_path / "after.json")
    player.app.open(LaunchRequest(save=tmp_path / "after.json"))
    player.reach("BoardPlayScreen")
    assert keys() == kept


def test_the_editor_holds_the_largest_text_at_1280_by_720(launch, monkeypatch, tmp_path):
    (tmp_path / "level.toml").write_text('extends = "enemies/menagerie"\n')
    player = launch(request=LaunchRequest(edit=str(tmp_path / "level.toml"), start_analyst=ScriptedAnalyst))
    player.window.set_size(1280, 720)
    player.reach("EditorScreen")
    player.until(lambda: player.app.ui.scale == 720 / 760 and player.screen.model.is_checked)
    reader, faults = Reader(player, monkeypatch), set()
    for label in "Make it harder", "Enemy", "Goal", "Level", "Paint", "Generate":
        player.frame()
        press(player, label)
        player.frame()
        faults |= reader.collisions(reader.read(125)) - reader.collisions(reader.read())
    assert not {fault for fault in faults if fault[1] != "cut" or ", " not in fault[0]}  # A list may be cut short.
