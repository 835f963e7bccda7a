"""Who the characters are, and what they have."""

import pytest

from tests.spells.helpers import moves, parse_pieces, stage, start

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
UNGIFTED = "tewi joon sanae koishi toyohime reisen aya okuu mokou satori tenshi futo mystia medicine parsee seiga seija"
UNGIFTED += " lily-white sunny"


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


def test_seven_spells_and_the_bishops_five_are_cast_and_only_luna_dial_is_a_reaction():
    bishops = {stage().characters[name].abilities[0] for name in ROSTER["bishop"].split()}
    seven = parse_pieces("blooming-chaos master-spark perfect-freeze philosophers-stone four-of-a-kind rigged the-gap")
    assert triggered_by("cast") == seven | bishops
    assert triggered_by("reaction") == {"luna-dial"}


@pytest.mark.slow
@pytest.mark.parametrize("name", [*UNGIFTED.split(), "suwako"])
def test_the_other_twenty_move_as_their_plain_pieces_and_cast_nothing(name):
    piece = stage().characters[name].piece
    others = "kh8 pe5 pb4" if piece == "king" else "Kh2 kh7 pe5 pb4"
    letter = "N" if piece == "knight" else piece[0].upper()
    plain = moves(start(f"{letter}d4 {others}", points=9))
    assert moves(start(f"{name.capitalize()}@d4 {others}", points=9)) == plain
