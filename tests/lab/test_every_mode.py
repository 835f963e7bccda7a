"""Every question can be asked of every kind of scenario."""

import json

import pytest

import rogueboard as rb
from rogueboard.cli.print_results import print_result
from tests.lab.helpers import KINDS, LEVEL, ctrl_c, deterministic_results

pytestmark = pytest.mark.slow


def flags(settings):
    return " ".join(f"--set {key}={value}" for key, value in settings.items())


@pytest.mark.parametrize("name", KINDS)
def test_each_command_plays_the_games_that_simulate_would(name, cli):
    settings, key, (low, high) = KINDS[name]

    def ask(line):
        return json.loads(cli(f"{line} {flags(settings)} --games 2 --seed 1 --json").stdout)

    digests = [rb.simulate(name, 2, 1, settings | {key: value}).digest for value in (low, high)]
    assert ask(f"simulate {name} --precision 1% --set {key}={low}")["digest"] == digests[0]
    assert [point["digest"] for point in ask(f"sweep {name} --vary {key}={low},{high}")["points"]] == digests
    compared = ask(f"compare {name} --set {key}={low} --change {key}={high}")
    assert [compared["before"]["digest"], compared["after"]["digest"]] == digests
    tuned = ask(f"tune {name} --target turns=0.. --vary {key}={high} --confirm-games 4")
    assert tuned["best"]["digest"] == rb.simulate(tuned["file"], 2, 1).digest == digests[1]
    assert ask(f"check {name} --expect --set 'expect=[{{turns=\"0..99999999\"}}]'")["verdict"] == "pass"


@pytest.mark.parametrize("name", KINDS)
def test_a_fights_length_is_called_frames_and_a_board_games_turns(name, cli, tmp_path):
    settings, key, (low, high) = KINDS[name]
    right, wrong = ("Frames", "Turns") if name.startswith(("souls/", "bloody/duel")) else ("Turns", "Frames")
    for question, change in ("sweep", f"--vary {key}={low},{high}"), ("compare", f"--change {key}={high}"):
        printed = cli(f"{question} {name} {change} {flags(settings)} --metric turns --games 1 --out {question}").stdout
        page = (tmp_path / question / "report.html").read_text("utf-8")
        assert right in printed and wrong not in printed
        assert f">{right}<" in page and f">{wrong}<" not in page


@pytest.mark.parametrize(
    ("name", "kinds"),
    list(zip(KINDS, ["enemy", "cheat", "spell", "spell", "move", "move", "counter move", "counter"], strict=True)),
)
def test_an_ablated_part_is_priced_as_compare_would_price_it(name, kinds):
    options = {"games": 2, "seed": 1, "settings": KINDS[name][0], "metric": "turns"}
    found = rb.ablate(name, **options)
    assert ({part.kind for part in found.parts}, found.warnings) == (set(kinds.split()), [])
    for part in found.parts[0], found.parts[-1]:
        assert part.differences == rb.compare(name, change=part.changes, **options).differences


def test_an_ablated_spell_is_left_to_white_alone():
    settings = {"characters.a1": "marisa", "characters.a8": "marisa", "players.black": "human"}
    parts = rb.ablate("gensou/standard", games=1, seed=1, settings=settings | KINDS["gensou/standard"][0]).parts
    (changes,) = [part.changes for part in parts if part.name == "master-spark"]

    def casters(game):
        for move in "e4", "e5":
            yield any(action.spell == "master-spark" for action in game.legal_actions())
            game.play(move)

    assert list(casters(rb.load("gensou/standard", 1, settings))) == [True, True]
    assert list(casters(rb.load("gensou/standard", 1, settings | changes))) == [True, False]


@pytest.mark.parametrize(
    ("name", "defender"), [("bloody/duel", "rook"), ("bloody/board", "rook"), ("souls/run", "judge")]
)
def test_a_matrix_has_every_pairing_from_the_command_line_as_from_python(name, defender, cli):
    printed = json.loads(cli(f"matrix {name} --games 1 --seed 1 --json").stdout)
    assert (
        deterministic_results(printed) == deterministic_results(rb.matrix(name, 1, 1))
        and defender in printed["pairings"]["pawn"]
    )


@pytest.mark.parametrize(
    ("name", "vary"),
    [
        ("bosses/queen", {"players.white": "random,medium"}),
        ("bosses/queen", {"bots.medium": "20,300"}),
        ("bloody/duel", {"players.white": "novice,expert"}),
        ("bloody/duel", {"duelist.average.delay": "5..30:25"}),
    ],
)
def test_a_sweep_can_vary_the_bots_strength_and_reflexes(name, vary):
    found = rb.sweep(
        name, vary, games=2, seed=1, settings=KINDS[name][0], bot="medium" if "bots.medium" in vary else None
    )
    assert found.points[0].digest != found.points[1].digest
    assert (" or " in found.bots["white"]) == ("players.white" in vary)


@pytest.mark.parametrize(
    "study",
    [
        lambda **where: rb.compare(LEVEL, LEVEL, **where),
        lambda **where: rb.sweep(LEVEL, {"max_turns": "3,4"}, **where),
        lambda **where: rb.ablate("enemies/level-9", **where),
        lambda **where: rb.tune(LEVEL, "white=50%", {"max_turns": "1..9"}, **where),
        lambda **where: rb.expect(LEVEL, settings={"expect": [{"wins": "..50%", "turns": "1..2"}]}, **where),
        lambda **where: rb.matrix(**where),
    ],
    ids=["compare", "sweep", "ablate", "tune", "expect", "matrix"],
)
def test_a_study_stopped_before_its_first_game_can_still_be_printed(study, tmp_path, capsys):
    with pytest.raises(rb.Interrupted) as stopped:
        study(seed=1, out=tmp_path, progress=ctrl_c(0))
    print_result(stopped.value.result)
    assert stopped.value.result.interrupted and "seed 1" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())
