"""The editor, with real clicks and keys. A scripted analyst stands in for the background games."""

import tomllib

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.editing.live import Estimate, Figures, PlayerFigures, Suggestion, Suggestions
from rogueboard.scenarios.editing.painting import Brush, Tool
from tests.window.conftest import xdotool

pytestmark = [pytest.mark.window, pytest.mark.slow]

LEVEL = '# Mine\nextends = "enemies/level-1"\n'
FIGURES = Figures(
    players=(PlayerFigures("Casual", "elo-1200", 900, Estimate(0.5, 0.47, 0.53), Estimate(-0.1, -0.12, -0.08)),),
    rating=Estimate(1200, 1150, 1250),
    turns=Estimate(20, 19, 21),
    deaths={(3, 3): 0.5},
    findings=(),
)


class ScriptedAnalyst:
    def __init__(self):
        self.studied, self.asked, self.found, self.is_closed = [], [], None, False

    def study(self, scenario):
        self.studied.append(scenario)
        self.found = None

    def figures(self):
        return FIGURES

    def suggest(self, direction):
        harder = Suggestion("Two tougher grunts.", {"spawn.1.count": 2, "enemy.grunt.hp": 3})
        self.found = Suggestions(direction, (harder,), done=True)

    def suggestions(self):
        return self.found

    def example(self, key):
        self.asked.append(key)
        (game := rb.load("enemies/level-1", 1)).play("e2e3")
        return game.replay()

    def generate(self, source_name, rating, path, seed, cancelled, progress):
        return f'extends = "{source_name}"\ntitle = "Rated {rating}"\n'

    def close(self):
        self.is_closed = True


@pytest.fixture
def path(tmp_path):
    (tmp_path / "level.toml").write_text(LEVEL)
    return tmp_path / "level.toml"


@pytest.fixture
def edit(launch):
    def start(path):
        player = launch(request=LaunchRequest(edit=str(path), start_analyst=ScriptedAnalyst))
        player.reach("EditorScreen")
        checked(player)
        return player

    return start


def checked(player):
    player.until(lambda: player.screen.model.is_checked)
    player.frame()
    return player.screen.model


def type_in(player, text):
    xdotool("type", "--delay", 0, text)
    player.until(lambda: player.screen.text_field.text.endswith(text))
    player.key("Return")
    player.until(lambda: not player.app.input.down)


def saved(path):
    return tomllib.loads(path.read_text())


def test_an_edit_that_was_worked_out_ahead_is_used_only_if_it_is_the_one_made(edit, path):
    model = edit(path).screen.model

    def wall(cell):
        return lambda draft: draft.paint(Brush(Tool.WALL), [cell])

    model.prepare(wall((0, 3)))
    assert path.read_text() == LEVEL
    model.draw_on_board(wall((1, 3)))
    model.prepare(wall((2, 3)))
    ahead, _ = model._prepared.after.result()
    model.draw_on_board(wall((2, 3)))
    assert model.level is ahead and ahead.walls == {(1, 3), (2, 3)} and path.read_text() == ahead.text

    model.prepare(wall((3, 3)))
    path.write_text(f'title = "Theirs"\n{ahead.text}')
    model.draw_on_board(wall((3, 3)))
    assert (model.level.title, len(model.level.walls), model.level.text) == ("Theirs", 3, path.read_text())


def test_a_level_is_built_from_nothing_and_packed(launch):
    player = launch(request=LaunchRequest(start_analyst=ScriptedAnalyst))
    player.click("Level editor")
    player.reach("LevelListScreen")
    player.click("New level")
    type_in(player, "Mum's Mill")  # M would mute, if the field did not take it.
    player.reach("EditorScreen")
    model = checked(player)
    assert "Pack" not in player.labels and "needs an enemy" in model.verdict.errors[0].sentence
    player.click("Wall")
    player.drag("a5", "d5")
    player.click("b5", button=3)
    player.click("Rook", "a1", "Grunt")
    player.drag("a7", "h8")
    player.click("Count up", "New wave", "Archer", "e8", "Edit the type", "enemy.archer.hp up", "Ranks up")
    level = saved(model.document.path)
    assert level["title"] == "Mum's Mill" and not player.app.profile.muted
    assert level["board"]["layout"].split("\n")[4::4] == ["# . # # . . . .", "R . . . K . . ."]
    assert level["spawn"] == [
        {"enemy": "grunt", "zone": "a7:h8", "count": 2},
        {"enemy": "archer", "tile": "e8", "turn": 3},
    ]
    assert level["enemy"]["archer"]["hp"] == 2
    assert checked(player).analyst.studied[-1].resolved["board"]["height"] == 9
    player.click("Pack")
    player.until(lambda: "Play the pack" in player.labels)
    assert rb.load(model.document.path.with_suffix(".rogueboard"), 1).scene().stage.title == "Mum's Mill"


def test_the_keyboard_paints_resizes_and_undoes(edit, path):
    player = edit(path)
    for key in "w", "Up", "Up", "Up":
        player.key(key)
    player.hold("space")
    player.key("Right")
    player.send("keyup", "space")
    player.key("ctrl+Right")
    assert saved(path)["board"]["layout"].split("\n")[5] == "# # . . . . . . ."
    player.key("ctrl+z")
    player.key("ctrl+z")
    assert path.read_text() == LEVEL
    player.key("ctrl+shift+z")
    assert player.screen.model.level.walls == {(0, 2), (1, 2)}
    player.click("Corner")
    player.key("ctrl+Left")
    assert saved(path)["board"]["layout"].split("\n")[5] == ". # # . . . . . ."


def test_the_panel_suggests_opens_games_and_rests_meanwhile(edit, path):
    player = edit(path)
    editor, analyst = player.screen, player.screen.model.analyst
    red, green, _ = player.colour("d4")[:3]
    assert red > 1.5 * green
    player.click("Make it harder")
    player.point_at("Suggestion 1")
    assert editor.model.preview.groups[0].count == 2 and path.read_text() == LEVEL
    player.click("Suggestion 1")
    assert (saved(path)["spawn"][0]["count"], saved(path)["enemy"]["grunt"]["hp"]) == (2, 3)
    player.click("Undo")
    assert path.read_text() == LEVEL
    checked(player)
    player.click("Casual loses")
    player.reach("ExampleScreen")
    assert analyst.asked == ["loss:elo-1200"] and analyst.studied[-1] is None
    player.key("Escape")
    assert player.screen is editor and analyst.studied[-1] is not None
    player.key("p")
    player.reach("TrialScreen")
    player.click("e2", "e4")
    assert player.game.turn == 1
    player.key("p")
    player.written()
    assert player.screen is editor and not user_data.list_files(user_data.SAVES)
    player.click("Generate", "Rating up")
    player.key("Return")
    player.until(lambda: editor.model.level.title == "Rated 1300")
    player.click("Other levels")
    assert analyst.is_closed


def test_a_broken_file_opens_and_is_mended_here_or_outside(edit, path):
    path.write_text(LEVEL + "max_turns = \n")
    player = edit(path)
    assert player.screen.model.verdict.errors[0].line == 3 and "Generate" not in player.labels
    player.click("Line 3")
    type_in(player, "0")
    model = checked(player)
    player.click("Problem 1")
    assert "max_turns reset" in player.labels and "Play" not in player.labels
    path.write_text(LEVEL + 'title = "Outside"\n')
    player.until(lambda: model.level.title == "Outside", 0.1)
    assert checked(player).verdict.scenario and "Play" in player.labels
