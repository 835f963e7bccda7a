"""A pack that has been zipped again still plays, and one that is damaged, too large or not only data is refused."""

import io
import json
import random
import stat
import warnings
import zipfile
from unicodedata import normalize

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import packs
from rogueboard.scenarios.persist.pack_file import MANIFEST, MAX_BYTES, MAX_FILES
from tests.art.helpers import LEVEL, level_with_look, png, write


@pytest.fixture
def source(tmp_path):
    png(tmp_path / "source/art/é.png")
    return level_with_look(tmp_path / "source", "art/é.png")


@pytest.fixture
def members(source):
    with zipfile.ZipFile(rb.pack(source)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, data in entries.items() if isinstance(entries, dict) else entries:
            archive.writestr(name, data)
    return content.getvalue()


def refusal(tmp_path, content):
    path = write(tmp_path / "given/a.rogueboard", content)
    with pytest.raises(rb.ScenarioError) as refused:
        packs.add_to_menu(path)
    assert "a.rogueboard" in str(refused.value) and not packs.in_menu()
    assert list(path.parent.iterdir()) == [path]
    return str(refused.value)


def by_finder(members):
    """It adds a folder and files of its own, and writes decomposed UTF-8 without the flag that says so."""
    entries = {f"gate/{normalize('NFD', name)}".replace("\u0301", "@@"): data for name, data in members.items()}
    entries |= {"gate/": b"", "gate/.DS_Store": b"\0", f"__MACOSX/gate/._{MANIFEST}": b"\0"}
    return zipped(entries).replace(b"e@@.png", "e\u0301.png".encode())


def by_windows(members):
    """Its names have backslashes and a DOS code page, and Notepad has saved the text."""
    entries = {name.replace("art/é", "Art\\@"): data for name, data in members.items()}
    for name in MANIFEST, "level.toml":
        entries[name] = entries[name].decode().replace("\n", "\r\n").encode("utf-8-sig")
    entries |= {"Art\\Thumbs.db": b"\0"}
    return zipped(entries, zipfile.ZIP_STORED).replace(b"@.png", "é.png".encode("cp437"))


@pytest.mark.parametrize("zip_again", [by_finder, by_windows])
def test_a_pack_that_was_zipped_again_plays_the_same(zip_again, source, members, tmp_path):
    copy, _ = packs.add_to_menu(write(tmp_path / "gate.zip", zip_again(members)))
    assert modes.load(copy).resolved == modes.load(source).resolved


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mod.py", "never a mod"),
        ("art/x.svg\x1b[2J.svg", "only scenarios and pictures"),
        ("../out.toml", "leads out"),
        ("art\\..\\..\\out.png", "leads out"),
        ("/out.toml", "leads out"),
        ("C:/out.toml", "leads out"),
        ("./level.toml", "twice"),
        (f"other/{MANIFEST}", "several packs"),
    ],
)
def test_a_member_that_no_pack_may_hold_is_named(name, words, members, tmp_path):
    assert words in refusal(tmp_path, zipped([*members.items(), (name, b"")]))


def test_a_symbolic_link_is_refused(members, tmp_path):
    link = zipfile.ZipInfo("art/link.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "leads out" in refusal(tmp_path, zipped([*members.items(), (link, "../../source/art/é.png")]))


@pytest.mark.parametrize(
    "text",
    [
        "extends = '../source/level.toml'",
        "extends = '{source}'",
        "[world.w]\nstages = ['s']\n[stage.S]\nscenario = '{source}'",
        LEVEL + "[enemy.grunt]\nlook = 'beside.png'",
    ],
)
def test_a_pack_reads_no_file_outside_itself(text, source, members, tmp_path, monkeypatch):
    monkeypatch.chdir(png(tmp_path / "beside.png").parent)
    pack = write(tmp_path / "a.rogueboard", zipped(members | {"level.toml": text.format(source=source)}))
    with pytest.raises(rb.ScenarioError, match="the pack has no such file"):
        rb.load(pack)


def test_a_pack_past_a_limit_is_refused_before_anything_is_expanded(members, tmp_path, monkeypatch):
    swollen = zipped(members | {"a.png": bytes(MAX_BYTES)})
    crowded = [zipped(members | {f"{n}.txt": b"" for n in range(count)}) for count in (MAX_FILES, 4 * MAX_FILES)]
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert "unzipped, the pack is over the limit of 50 MB" in refusal(tmp_path, swollen)
    assert "over the limit of 50 MB" in refusal(tmp_path, bytes(MAX_BYTES + 1))
    assert all("over the limit of 1,000 files" in refusal(tmp_path, content) for content in crowded)


def test_a_member_that_understates_its_size_is_damaged(members, tmp_path):
    size = 1_234_567
    content = zipped(members | {"a.txt": bytes(size)}).replace(size.to_bytes(4, "little"), (9).to_bytes(4, "little"))
    assert "damaged" in refusal(tmp_path, content)


def test_what_is_not_a_whole_pack_says_so(members, tmp_path):
    manifest = json.loads(members[MANIFEST])
    for content, words in (
        (b"", "not a pack"),
        (LEVEL, "not a pack"),
        (zipped(members)[:-30], "cut short"),
        (zipped({"level.toml": LEVEL}), f"no {MANIFEST}"),
        (zipped(members, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped(members | {MANIFEST: json.dumps(manifest | {"version": 2})}), "a newer Rogueboard"),
        (zipped(members | {MANIFEST: json.dumps(manifest | {"scenario": 3})}), "names no file"),
        (zipped(members | {MANIFEST: json.dumps(manifest | {"picture": "level.toml"})}), "not a PNG"),
        (zipped(members | {"level.toml": f"{LEVEL}max_turns = -1"}), "max_turns"),
    ):
        assert words in refusal(tmp_path, content)


def test_a_pack_with_a_changed_byte_is_refused_or_plays_the_same(source, tmp_path):
    whole, expected, chance = rb.pack(source).read_bytes(), modes.load(source).resolved, random.Random(1)
    refused = 0
    for _ in range(150):
        content = bytearray(whole)
        content[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        try:
            assert modes.load(write(tmp_path / "a.rogueboard", bytes(content))).resolved == expected
        except rb.ScenarioError:
            refused += 1
    assert refused > 75
