"""A program written against a release keeps working, so `surface.txt` only ever gains lines."""

from typing import TypedDict, Unpack

import pytest

from tests.promises import surface
from tools.public_members import PUBLIC_MEMBERS


@pytest.mark.slow
def test_nothing_that_was_offered_has_gone():
    assert surface.gone(surface.pinned(), surface.offered()) == []


@pytest.mark.slow
def test_all_that_is_offered_is_pinned():
    assert sorted(surface.documented() - surface.pinned()) == [], "run `python -m tests.promises.surface`"


@pytest.mark.slow
def test_every_member_that_the_reference_shows_exists():
    listed = {f"{name}.{member}" for name, members in PUBLIC_MEMBERS.items() for member in members.split()}
    assert sorted(listed - {line.partition("(")[0] for line in surface.offered()}) == []


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda name, seed=1, bot=None, *, out=None: 0, False),
        (lambda name, seed=1, out=None: 0, True),
        (lambda name, bot=None, seed=1: 0, True),
        (lambda name, seed, bot=None: 0, True),
        (lambda name, seed=1, *, bot=None: 0, True),
        (lambda name, seed=1, bot=None, *, out: 0, True),
        (lambda title, seed=1, bot=None: 0, True),
        (lambda name="chess", seed=1, bot=None: 0, False),
        (lambda title="chess", seed=1, bot=None: 0, True),
        (lambda title="chess", seed=1, bot=None, name="chess": 0, True),
    ],
)
def test_the_pin_tells_a_break_from_an_addition(later, breaks):
    earlier = set(surface.call("load", lambda name, seed=1, bot=None: 0))
    assert bool(surface.gone(earlier, set(surface.call("load", later)))) == breaks


def test_the_pin_holds_unpacked_keywords_as_if_they_were_spelt_out():
    class Options(TypedDict, total=False):
        out: str
        force: bool

    def study(name, **where: Unpack[Options]): ...

    assert set(surface.call("study", lambda name, *, out=None, force=False: 0)) <= set(surface.call("study", study))
