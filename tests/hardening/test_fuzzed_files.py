"""Any change to a stored file is refused by the file's name, or else leaves something that can be used."""

import json
import random
from contextlib import suppress
from functools import cache, partial

import pytest

import rogueboard as rb
from rogueboard.renderers.console import commentary
from rogueboard.renderers.images import draw
from rogueboard.renderers.window.arena import stills
from rogueboard.scenarios import files, postmortem
from rogueboard.scenarios.arena import odds
from rogueboard.scenarios.home import Profile
from rogueboard.scenarios.souls import insight, memory_file
from tests.hardening import specimens
from tests.hardening.mutating import fuzz, garble, sealed, spoil
from tests.promises.test_stored import KEPT

GAMES = {
    "enemies": partial(specimens.board, "enemies/level-9", 5),
    "king": partial(specimens.board, "bosses/king", 12),
    "jester": partial(specimens.board, "bosses/jester", 12),
    "spells": partial(specimens.board, "gensou/chaos", 14),
    "four": partial(specimens.board, "gensou/four-player", 9),
    "mixed": specimens.mixed,
    "duel": partial(specimens.fight, "bloody/duel"),
    "boss": partial(specimens.fight, "souls/fractured"),
    "camp": partial(specimens.run, fighting=False),
    "run": partial(specimens.run, fighting=True),
    "campaign": specimens.campaign,
}
REPLAYS = "enemies", "jester", "spells", "mixed", "duel", "boss"
_written = {}


@cache
def specimen(kind):
    return GAMES[kind]()


def spoilt(kind, path, dice, thing=lambda played: played):
    if (kind, path.name) not in _written:
        thing(specimen(kind)).save(path)
        _written[kind, path.name] = json.loads(path.read_text())
    text, where = spoil(_written[kind, path.name], dice)
    path.write_text(text)
    print(where)


def opened(read, path):
    try:
        return read(path)
    except rb.FileError as error:
        assert str(error).startswith(f"{path}: ")
        return None


def try_save(kind, folder, seed):
    spoilt(kind, path := folder / "save.json", dice := random.Random(seed))
    if played := opened(rb.restore, path):
        with suppress(rb.ScenarioError):  # Some damage shows only in play.
            specimens.play_on(played, dice)
        played.save(path)
    return bool(played)


def try_replay(kind, folder, seed):
    spoilt(kind, path := folder / "replay.json", dice := random.Random(seed), lambda played: played.replay())
    if not (replay := opened(rb.read_replay, path)):
        return False
    screen = rb.TerminalRenderer()
    if isinstance(replay, rb.Replay):
        scenes = list(replay.scenes())
        screen.introduce(scenes[0][0])
        replay.watch(screen)
        list(map(str, postmortem.deaths(scenes)))
        draw(*dice.choice(scenes))
    for film in [step.film for step in replay.steps if step.film] if isinstance(replay, rb.Replay) else [replay.film]:
        stills.draw(*film[dice.randrange(len(film))])
        screen.say(commentary.result(film[-1][0]))
        for tick in film.happenings:
            list(commentary.remarks(*film[min(tick, film.ticks)]))
    with suppress(rb.RogueboardError):
        replay.verify()
    return True


def edited(path, dice):
    """People write these two by hand, so their text is garbled too."""
    text = path.read_text()
    text = garble(text, dice) if dice.random() < 0.3 else spoil(json.loads(text), dice)[0]
    path.write_bytes(text.encode(errors="surrogatepass"))
    print(ascii(text)[:2000])


def try_memory(seed):
    (path := memory_file.locate()).unlink(missing_ok=True)
    memory_file.teach(path, specimen("camp").journey.unwritten)
    edited(path, dice := random.Random(seed))
    if memory := opened(memory_file.read, path):
        rb.TerminalRenderer().warn(insight.insights(memory))
        for name in "souls/run", dice.choice(["souls/judge", "souls/entity"]):
            specimens.play_on(rb.load(name, 1, {"souls.memory": str(path)}), dice, 4)
    written = path.read_bytes()
    try:
        assert bool(memory_file.teach(path, specimen("camp").journey.unwritten)) != bool(memory)
    except rb.FileError as error:  # It may be a later version's.
        assert not memory and "left alone" in str(error) and path.read_bytes() == written
    return bool(memory)


def try_profile(folder, seed):
    controls = {"one": {"attack": "J", "jump": "SPACE"}}
    Profile(volume=35, cleared={"enemies/level-1": {"turns": 6, "pieces_lost": 0}}, controls=controls).write()
    edited(path := files.home_folder() / "profile.json", random.Random(seed))
    written = path.read_bytes()
    if profile := opened(lambda _: Profile.read(), path):
        profile.write()
        assert Profile.read().volume == profile.volume
    else:
        aside = path.with_stem("profile-damaged")
        assert aside.read_bytes() == written
        aside.unlink()
    return bool(profile)


@pytest.fixture(autouse=True)
def rough_odds(monkeypatch):
    """Each change to a fighter has the odds measured again."""
    monkeypatch.setattr(odds, "DUELS", 1)


@pytest.mark.slow
@pytest.mark.parametrize("kind", GAMES)
def test_a_save_is_refused_or_plays_on(kind, tmp_path):
    fuzz(partial(try_save, kind, tmp_path), 8)


@pytest.mark.slow
@pytest.mark.parametrize("kind", REPLAYS)
def test_a_replay_is_refused_or_can_be_watched_and_verified(kind, tmp_path):
    fuzz(partial(try_replay, kind, tmp_path), 12)


@pytest.mark.slow
def test_a_memory_is_set_aside_or_can_be_fought_against():
    fuzz(try_memory, 12)


def test_a_profile_is_set_aside_or_can_be_written_again(tmp_path):
    fuzz(partial(try_profile, tmp_path), 50)


def rewritten(name, path, change):
    change(content := json.loads((KEPT / name).read_text()))
    path.write_text(sealed(content))
    return path


def test_a_save_in_which_the_player_has_a_bosss_moves_is_refused(tmp_path):
    def swap(save):
        save["state"]["Stats"]["kit"][0] = save["state"]["Stats"]["kit"][1]

    with pytest.raises(rb.FileError, match="White's is no piece"):
        rb.restore(rewritten("boss-save.json", tmp_path / "save.json", swap))


@pytest.mark.parametrize("tile", ["", "E5", "e5 "])
def test_a_replays_tile_is_written_as_renderers_read_it(tile, tmp_path):
    path = rewritten(
        "enemies-replay.json", tmp_path / "r.json", lambda r: r["steps"][1]["events"][0].update(target=tile)
    )
    with pytest.raises(rb.FileError, match="a tile"):
        rb.read_replay(path)


@pytest.mark.parametrize("kind", ["boss", "mixed"])
def test_a_replay_whose_settings_lack_a_fighter_cannot_be_verified(kind, tmp_path):
    path = rewritten(f"{kind}-replay.json", tmp_path / "r.json", lambda r: r["settings"]["fighter"].pop("pawn"))
    with pytest.raises(rb.ScenarioError, match="'pawn' is missing"):
        rb.read_replay(path).verify()
