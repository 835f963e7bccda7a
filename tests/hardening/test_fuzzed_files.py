"""Any change to a stored file is refused by the file's name, or else leaves something that can be used."""

import json
import random
from contextlib import suppress
from functools import cache, partial

import pytest

import rogueboard as rb
from rogueboard.renderers.export import duel_frame
from rogueboard.renderers.export.images import render_scene
from rogueboard.renderers.terminal import commentary
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.souls import memory_file, memory_text
from rogueboard.scenarios.text import death_recap
from tests.hardening import sample_sessions
from tests.hardening.fuzzing import dump_with_checksum, fuzz, mutate_json, mutate_text, read_for_editing
from tests.promises.test_stored import FORMAT_1_DIR

pytestmark = pytest.mark.usefixtures("rough_odds")  # Each change to a fighter has the odds measured again.

GAMES = {
    "enemies": partial(sample_sessions.board, "enemies/level-9", 5),
    "king": partial(sample_sessions.board, "bosses/king", 12),
    "jester": partial(sample_sessions.board, "bosses/jester", 12),
    "spells": partial(sample_sessions.board, "gensou/chaos", 14),
    "four": partial(sample_sessions.board, "gensou/four-player", 9),
    "mixed": sample_sessions.mixed,
    "duel": partial(sample_sessions.fight, "bloody/duel"),
    "boss": partial(sample_sessions.fight, "souls/fractured"),
    "camp": partial(sample_sessions.run, fighting=False),
    "run": partial(sample_sessions.run, fighting=True),
    "campaign": sample_sessions.campaign,
    "rogue": sample_sessions.rogue,
}
REPLAYS = "enemies", "jester", "spells", "mixed", "duel", "boss"
_written = {}


@cache
def specimen(kind):
    return GAMES[kind]()


def spoilt(kind, path, dice, thing=lambda played: played):
    if (kind, path.name) not in _written:
        thing(specimen(kind)).save(path)
        _written[kind, path.name] = read_for_editing(path)
    text, where = mutate_json(_written[kind, path.name], dice)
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
            sample_sessions.play_randomly(played, dice)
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
        list(map(str, death_recap.deaths(scenes)))
        render_scene(*dice.choice(scenes))
    for film in [step.film for step in replay.steps if step.film] if isinstance(replay, rb.Replay) else [replay.film]:
        duel_frame.render_frame(*film[dice.randrange(len(film))])
        screen.say(commentary.result_text(film[-1][0]))
        for tick in film.happenings:
            list(commentary.event_lines(*film[min(tick, film.ticks)]))
    with suppress(rb.RogueboardError):
        replay.verify()
    return True


def edited(path, dice):
    """People write these two by hand, so their text is garbled too."""
    text = path.read_text()
    text = mutate_text(text, dice) if dice.random() < 0.3 else mutate_json(json.loads(text), dice)[0]
    path.write_bytes(text.encode(errors="surrogatepass"))
    print(ascii(text)[:2000])


def try_memory(seed):
    (path := memory_file.locate()).unlink(missing_ok=True)
    memory_file.update(path, specimen("camp").journey.unwritten)
    edited(path, dice := random.Random(seed))
    if memory := opened(memory_file.read, path):
        rb.TerminalRenderer().warn(memory_text.describe_memory(memory))
        for name in "souls/run", dice.choice(["souls/judge", "souls/entity"]):
            sample_sessions.play_randomly(rb.load(name, 1, {"souls.memory": str(path)}), dice, 4)
    written = path.read_bytes()
    try:
        assert bool(memory_file.update(path, specimen("camp").journey.unwritten)) != bool(memory)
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
    change(content := json.loads((FORMAT_1_DIR / name).read_text()))
    path.write_text(dump_with_checksum(content))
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
