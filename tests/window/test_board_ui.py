"""The keyboard, the cards, the fallen, the themes and the player's comforts."""

import pytest
from PIL import Image, ImageStat

import rogueboard as rb
from rogueboard.renderers import assets, palette
from rogueboard.renderers.export import images
from rogueboard.renderers.launch_request import LaunchRequest
from tests.cheats.helpers import fen
from tests.spells.helpers import BASE_SETTINGS

pytestmark = pytest.mark.window

LEVEL = "enemies/level-1"
DUEL = {"board.fen": fen("Ka1 Re1"), "spawn.1.tile": "e5"}
THEMES = ["castle", "overworld", "pirate-seas", "volcanic-wasteland", "kings-court"]


def keys(player, names):
    for name in names.split():
        player.key(name)
        player.frame()


def rest(player):
    player.settle()
    player.frame(0.1)
    player.frame(0.1)


def begin(launch, name, settings):
    player = launch(request=LaunchRequest(name, 1, settings=settings, drafted=True))
    player.reach("BoardPlayScreen")
    player.frame()
    return player


def among_spells(launch, position, more=None, **characters):
    settings = BASE_SETTINGS | {"board.fen": fen(position)} | (more or {})
    return begin(launch, "gensou/standard", settings | {f"characters.{tile}": key for tile, key in characters.items()})


def card(player):
    player.until(lambda: player.screen.panel.card, 0.1)
    return player.screen.panel.card[1].about


def test_the_keys_alone_move_inspect_and_promote(launch):
    player = launch(LEVEL, DUEL | {"board.fen": fen("Ka1 Pb7")})
    keys(player, "Up Return Right space")
    assert player.game.at("b1").kind == "king"
    rest(player)
    keys(player, "n")
    assert card(player).title == "Your pawn"
    keys(player, "Return Up Return Right Right Return")
    assert player.game.at("b8").kind == "rook"


def test_the_arrows_follow_a_flipped_board(launch):
    player = launch("chess", {"players.black": "human"})
    keys(player, "f Up Down Return Down Down Return")
    assert [decision.san for decision in player.game.history] == ["e4"]


def test_the_keys_alone_cast_and_summon(launch):
    more = {"spells.summoning": True, "spells.points": 8}
    player = among_spells(launch, "Ke1 Ra1 ke8 qa7 ph7", more, a1="marisa")
    keys(player, "Up 1")
    while player.screen.cursor.cell != (0, 6):
        keys(player, "n")
    keys(player, "Return")
    assert player.game.at("a7") is None
    player.game.step("--")
    rest(player)
    keys(player, "2 Right Right Return Return")
    assert player.game.history[-1].action.spell == "summon"


@pytest.mark.parametrize(("answer", "rook"), [("x", "a7"), ("Down Return", "a5")])
def test_the_keys_alone_answer_a_reaction(launch, answer, rook):
    player = among_spells(launch, "Ke1 Ra1 ke8 ng8 qa7", g8="sakuya")
    keys(player, "n n Return Up Up Up Up Up Up Return")
    rest(player)
    assert player.screen.cursor.cell == (0, 5)
    keys(player, answer)
    assert player.game.at(rook).kind == "rook"


def test_the_keys_alone_draft(launch):
    player = launch(request=LaunchRequest("gensou/standard", 3))
    player.reach("DraftScreen")
    keys(player, "Up Up Up")
    name = player.app.ui.focus
    keys(player, "Return")
    assert name == player.game.scenario.stage.characters[player.screen.draft.picks[0].character].name


def test_a_death_is_explained_by_key_by_its_picture_and_by_its_line(launch):
    player = launch(LEVEL, DUEL)
    player.game.step("e1e4")
    player.game.step("a1a2")
    rest(player)
    panel, bright = player.screen.panel, player.colour("h8")
    keys(player, "w")
    assert (card(player).title, len(card(player).entries)) == ("Your rook", 4)
    assert sum(player.colour("h8")) < 0.7 * sum(bright)
    assert player.colour("e5", 0.015) == palette.PAPER
    keys(player, "Escape")
    assert (panel.recap, player.colour("h8")) == (None, bright)
    player.point_at(player.app.ui.links[0][0].centre)
    assert panel.recap.tile == "e4"
    line = [entry.words for entries in panel.sheet.steps.values() for entry in entries].index("Grunt on e5 marks e4")
    player.point_at((panel.log.centre[0], panel.log.y + 20 * line + 10))
    assert (panel.line.events[0].kind, panel.recap.tile) == ("highlight", "e4")


def test_a_replay_explains_only_the_deaths_so_far(launch):
    game = rb.load("chess", settings={"players.black": "human"})
    for move in "e4", "d5", "exd5", "Qxd5":
        game.play(move)
    player = launch(request=LaunchRequest(replay=game.replay()))
    player.reach("BoardReplayScreen")
    keys(player, "End Left w")
    assert card(player).entries[-1].text == "White's pawn from e4 took Black's pawn on d5."
    keys(player, "Right w")
    assert card(player).title == "White's pawn"


def test_no_card_covers_a_button_or_the_goal(launch):
    player = begin(launch, "gensou/chaos", {})
    screen, ui = player.screen, player.app.ui
    for unit in (unit for unit in player.game.units() if unit.character):
        screen.cursor.go_to((unit.x, unit.y))
        player.frame()
        assert card(player).title == screen.stage.characters[unit.character].name
        rect = screen.panel.card[0]
        assert rect.y > 70 and rect.bottom < min(r.y for r, button in ui.buttons if button.label == "Undo")


def test_a_countdown_tells_its_rule(launch):
    player = launch("bosses/jester")
    player.point_at("Mind Control!")
    assert "A random move is played for you" in player.app.ui.shown_tip.words


def test_the_animation_speed_shortens_a_round(launch):
    player, lengths = launch(LEVEL, DUEL), []
    for speed in 1, 4:
        player.app.profile.animation_speed = speed
        player.game.step("e1e5")
        lengths.append(len(list(iter(lambda: player.screen.view.update(1 / 120), False))))
        player.game.undo()
        player.settle()
    assert lengths[0] == pytest.approx(4 * lengths[1], rel=0.2)


@pytest.mark.parametrize("calm", [False, True])
def test_with_reduced_motion_the_board_does_not_shake(launch, calm):
    player = launch("chess", {"players.black": "human", "cheats.shake.every": 1})
    player.app.profile.reduced_motion = calm
    player.game.step("e4")
    player.game.step("e5")
    ports = set()
    while player.screen.view.is_animating:
        player.frame(0.1)
        ports.add(player.screen.view.camera.port)
    assert (len(ports) == 1) == calm


def test_the_colour_blind_setting_puts_a_sign_on_a_marked_tile(launch):
    player = launch(LEVEL, DUEL)
    player.game.step("e1e4")
    rest(player)
    assert player.colour("e4", 0.11, 0.74) != palette.YELLOW
    player.app.profile.colour_blind = True
    assert player.colour("e4", 0.11, 0.74) == palette.YELLOW


def test_each_theme_has_its_own_tiles_walls_and_backdrop(launch):
    player, seen = launch(), []
    for theme in THEMES:
        player.app.open(LaunchRequest("enemies/level-5", 1, settings={"theme": theme}))
        player.until(lambda theme=theme: player.screen.stage and player.screen.stage.theme == theme)
        exported = images.render_scene(player.game.scene()).getpixel((16 + 36, 64 + 4 * 72 + 36))
        seen.append((player.colour("a4"), player.colour("c6", 0.5), player.colour("a4", -0.7), exported))
    assert all(len(set(looks)) == len(THEMES) for looks in zip(*seen, strict=True))


@pytest.mark.parametrize("theme", THEMES)
def test_warnings_and_both_armies_stand_out_on_every_theme(theme):
    def grey(image, mask=None):
        return ImageStat.Stat(image.convert("L"), mask).mean[0]

    for shade in "light", "dark":
        tile = assets.render_sprite(assets.themed(f"tile-{shade}-1", theme), 64, 64)
        red, green, *_ = ImageStat.Stat(Image.alpha_composite(tile, assets.render_sprite("warning", 64, 64))).mean
        bare_red, bare_green, *_ = ImageStat.Stat(tile).mean
        assert red - green > bare_red - bare_green + 60
        pawn = assets.render_sprite("black-pawn", 64, 64)
        assert grey(tile) > grey(pawn, pawn.getchannel("A")) + 35
        assert grey(tile) < grey(Image.new("RGB", (1, 1), palette.PAPER)) - 40
        assert grey(tile) > grey(assets.render_sprite(assets.themed("wall", theme), 64, 64)) + 35


def test_a_champion_has_a_crest_and_a_card_and_a_duel_among_spells_is_offered(launch):
    player = begin(launch, "mix/everything", {"board.fen": fen("Ke1 Ra8 ke8 ph7 Ph2", "b"), "players.black": "human"})
    player.game.step("h7h5")
    rest(player)
    player.point_at("e8")
    assert [entry.text.partition(" fights")[0] for entry in card(player).entries if entry.title == "Champion"] == [
        "The Watcher in Code"
    ]
    assert player.colour("e8", 0.21, 0.18) != player.colour("g8", 0.21, 0.18)
    player.click("a8", "e8")
    player.until(lambda: "Fight" in player.labels, 0.1)


def test_the_panel_holds_every_rule_set_and_cheat_above_its_buttons(launch):
    cheats = {f"cheats.{cheat}.enabled": True for cheat in ("horses", "shake", "slam", "mind-control", "back-off")}
    player = begin(launch, "mix/everything", cheats | {"spells.draft": 16, "spells.summoning": True})
    rest(player)
    places = {button.label: rect for rect, button in player.app.ui.buttons}
    assert {cheat.title for cheat in player.screen.stage.boss.cheats} | {"Summon"} <= places.keys()
    log = player.screen.panel.log
    assert places["Summon"].bottom < log.y < log.bottom - 60 and log.bottom < places["Undo"].y


def test_a_spell_and_a_hit_on_an_enemy_are_both_previewed_and_played_out(launch):
    player = begin(launch, LEVEL, DUEL | {"spells.enabled": True, "characters.e1": "marisa"})
    player.click("e1")
    player.point_at("e5")
    assert player.colour("e6", 0.015) == palette.GOLD
    keys(player, "Escape 1")
    player.point_at("e5")
    assert palette.GOLD in {player.colour("e5", across / 20) for across in range(4, 16)}
    player.click("e5")
    rest(player)
    with player.screen.view.animation.entered():
        figures = [player.screen.view.animation.figure(unit.id) for unit in player.game.units()]
    assert [(figure.x, figure.y, figure.unit) for figure in figures] == [(u.x, u.y, u) for u in player.game.units()]
    assert [unit.hp for unit in player.game.units() if unit.hp] == [1]


def test_among_spells_the_panel_still_gives_the_advice_and_counts_down_to_a_wave(launch, monkeypatch):
    player = begin(launch, "enemies/level-9", {"spells.enabled": True})
    rest(player)
    ui, written = player.app.ui, []
    monkeypatch.setattr(ui, "text", lambda words, *_, **__: written.append(words) or 0)
    player.frame()
    assert player.game.scenario.stage.description in " ".join(written)
    assert any(words.startswith("More enemies are due") for words in written)


def test_the_panel_names_players_and_counts_in_ordinary_words(launch, monkeypatch):
    def texts(player):
        drawn = []
        monkeypatch.setattr(player.app.ui, "text", lambda words, *_, **__: drawn.append(words) or 0)
        player.frame()
        return set(drawn)

    player = launch("chess", {"players.black": "elo-900"})
    assert {"You", "Beginner (900)"} <= texts(player)
    player.app.open(LaunchRequest("enemies/level-10", seed=1))
    player.reach("BoardPlayScreen")
    assert {"Turn 1", "8 enemies", "8 more coming"} <= texts(player)
