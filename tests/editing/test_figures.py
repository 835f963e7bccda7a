"""The words in which the live panel gives its figures."""

from rogueboard.scenarios.editing.live import Estimate, Figures


def test_a_rating_off_the_scale_is_not_given_as_its_end():
    assert Figures(rating=Estimate(600, 600, 680)).rating_words() == ("Very easy", "under 680")
    assert Figures(rating=Estimate(2200, 2050, 2200)).rating_words() == ("Very hard", "over 2050")
    assert Figures(rating=Estimate(1204, 1150, 1250)).rating_words() == ("1200", "1150 to 1250")


def test_a_rating_from_a_few_games_is_not_given():
    assert Figures(rating=Estimate(600, 600, 2200)).rating_words() == ("…", "")
