"""The example game builds without a warning, draws its own pictures, and is quoted truly by its guide."""

import re
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.systems.looks import picture_path

ROOT = Path(__file__).parents[2]
GAME = ROOT / "examples" / "pantry"


def test_the_campaign_uses_every_picture_and_has_no_python():
    campaign = modes.load(GAME / "pantry.toml", interpreted=True)
    assert set(campaign.source.files) == {path for path in GAME.rglob("*") if path.is_file()}
    assert not campaign.warnings()
    *_, last = (stage.stage for stage in campaign.default_stages("feast"))
    assert picture_path(last.boss.portrait) == "art/rat-king.svg"
    assert [cheat.title for cheat in last.boss.cheats] == ["Jam Today!", "Meet My Cousin!"]


@pytest.mark.parametrize("level", ["hob", "butter", "rat-king"])
def test_each_level_can_be_won_and_has_no_warning(level):
    path = GAME / f"{level}.toml"
    assert not modes.load(path, interpreted=True).warnings()
    assert rb.simulate(path, 6, seed=1, bot="elo-1400", workers=1).outcomes["white"]


def test_the_guide_quotes_the_files_as_they_are():
    quotes = re.findall(r'```toml title="(.*?)"\n(.*?)\n```', (ROOT / "docs/own-game.md").read_text("utf-8"), re.DOTALL)
    assert len(quotes) == 6
    for name, text in quotes:
        assert set(text.split("\n\n")) <= set((ROOT / name).read_text("utf-8").strip().split("\n\n")), name
