"""A run's file: what `check`, `show` and `new` say of it, and a run of one's own."""

import pytest

import rogueboard as rb

BOSS = "rogue.world.overworld.boss"


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("rogue.army", ["rok"], "rogue.army: there is no piece or character called 'rok'; did you mean rook?"),
        ("rogue.army", ["cirno", "cirno"], "cirno is listed twice"),
        ("rogue.room", 3, "with the king that is 7, and rogue.room is 3"),
        ("rogue.relics", ["grale"], "did you mean grail?"),
        ("rogue.worlds", ["underworld"], "did you mean overworld?"),
        ("rogue.world.overworld.enemies", ["grnt"], "no enemy type called 'grnt'; did you mean grunt?"),
        ("rogue.world.overworld.terrain", ["mud"], "no terrain called 'mud'"),
        ("rogue.world.overworld.recruits", ["cirn"], "did you mean cirno?"),
        ("rogue.way.trail.pieces", [["king"]], "no piece called 'king'"),
        ("rogue.threat.budget", [[900, 50], [600, 60]], "a higher rating than the last"),
        (f"{BOSS}.scenario", "bosses/quen", "did you mean bosses/queen?"),
        (f"{BOSS}.army", "4K3", "black pieces"),
        (f"{BOSS}.army", "4k3", "overworld.boss: goal.bare: Black needs a king and at least one other piece"),
        (f"{BOSS}.army", "4k2/pp", "overworld.boss: board.fen"),
        (f"{BOSS}.set.boss", 3, "overworld.boss: boss: "),
        ("enemy.grunt.abilities", ["nothing"], "enemy.grunt.abilities"),
    ],
)
def test_a_mistake_is_named_by_its_key(key, value, message):
    with pytest.raises(rb.ScenarioError) as raised:
        rb.load("rogue", 1, {key: value})
    assert message in str(raised.value)


def test_a_run_cannot_be_a_stage_of_a_campaign():
    with pytest.raises(rb.ScenarioError, match="this is a whole run"):
        rb.load("campaign", 1, {"world.extra.stages": ["x"], "stage.x.scenario": "rogue", "campaign.worlds": ["extra"]})


def test_check_show_and_new_work_on_a_run(command):
    assert "11 levels and 4 bosses in 4 worlds" in command("check", "rogue").stdout
    assert "rogue.room = 12" in command("show", "rogue").stdout
    command("new", "mine.toml", "--from", "rogue", "--set", "rogue.room=9")
    assert rb.load("rogue", 1).view().room != 9
    assert "rogue.room = 9" in command("show", "mine.toml").stdout


def test_a_run_of_ones_own_has_its_own_pieces_enemies_and_terrain(command, tmp_path):
    (tmp_path / "own.toml").write_text(
        """
        piece.camel.moves = { leaps = [[1, 3]] }
        enemy.Rat.hp = 1
        terrain.bog.deadly = true
        rogue.army = ["camel", "queen"]
        rogue.world.fen = { ratings = [600], enemies = ["rat"], terrain = ["bog"], goals = ["slay"] }
        """
    )
    assert "rogue.threat.enemy.rat: it has no cost" in command("check", "own.toml").stderr
    scene = rb.load(tmp_path / "own.toml", 1).begin().scene()
    assert {unit.kind for unit in scene.units.values()} == {"king", "camel", "queen", "Rat"}
    assert list(scene.stage.terrain) == ["bog"]
