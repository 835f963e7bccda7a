"""Who the characters are, and what they have."""

import pytest

from tests.spells.helpers import parse_pieces, stage

ROSTER = {
    "king": "remilia alice tewi joon",
    "queen": "reimu yukari yuuka sanae koishi toyohime",
    "rook": "marisa patchouli yuyuko reisen aya suwako okuu",
    "bishop": "kaguya eirin hina orin suika",
    "knight": "sakuya youmu mokou satori tenshi futo",
    "pawn": "cirno flandre mystia medicine parsee seiga seija lily-white sunny",
}
EIGHTEEN = {
    "reimu": "maidens-grace rage",
    "marisa": "master-spark",
    "cirno": "the-strongest perfect-freeze",
    "patchouli": "mukyu philosophers-stone",
    "sakuya": "luna-dial",
    "remilia": "blood-moon charismatic-cover",
    "flandre": "eye-for-an-eye four-of-a-kind",
    "alice": "puppeteer rigged",
    "yukari": "the-gap",
    "yuyuko": "chaineater",
    "youmu": "konpaku the-gardener",
}


def triggered_by(trigger):
    return {key for key, ability in stage().abilities.items() if ability.trigger == trigger}


def test_there_are_thirty_seven_characters_and_each_is_a_kind_of_piece():
    expected = {name: piece for piece, names in ROSTER.items() for name in names.split()}
    assert len(expected) == 37
    assert {key: character.piece for key, character in stage().characters.items()} == expected


def test_eleven_characters_share_the_eighteen_first_abilities():
    assert (len(EIGHTEEN), len(" ".join(EIGHTEEN.values()).split())) == (11, 18)
    for name, abilities in EIGHTEEN.items():
        assert parse_pieces(abilities) <= set(stage().characters[name].abilities)


@pytest.mark.parametrize("name", ["yuuka", *ROSTER["bishop"].split()])
def test_yuuka_and_each_bishop_have_one_spell(name):
    (spell,) = stage().characters[name].abilities
    assert spell in triggered_by("cast")


def test_cirno_lily_white_and_sunny_are_the_fairies():
    fairies = {key for key, character in stage().characters.items() if "fairy" in character.tags}
    assert fairies == {"cirno", "lily-white", "sunny"}


def test_sixteen_spells_are_cast_and_only_luna_dial_is_a_reaction():
    bishops = {stage().characters[name].abilities[0] for name in ROSTER["bishop"].split()}
    seven = parse_pieces("blooming-chaos master-spark perfect-freeze philosophers-stone four-of-a-kind rigged the-gap")
    four = parse_pieces("fluster-escape queen-of-bubble taiyi-true-fire wall-passing")
    assert triggered_by("cast") == seven | bishops | four
    assert triggered_by("reaction") == {"luna-dial"}


def test_everyone_has_an_ability_that_nobody_else_has():
    owned = [character.abilities for character in stage().characters.values()]
    assert all(owned) and sorted(key for keys in owned for key in keys) == sorted(stage().abilities)
