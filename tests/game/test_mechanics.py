"""Every mechanic's declaration is whole, and its numbers are the same in every process."""

import ast
import inspect
import pkgutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from string import Formatter

import pytest

from rogueboard.ecs.columns import Column, Static
from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS
from rogueboard.ecs.kernels import Rule
from rogueboard.scenarios import modes
from rogueboard.scenarios.event import Event
from rogueboard.systems.board.mechanic import Allocator
from rogueboard.systems.board.planes import observe
from rogueboard.systems.cheats import CHEATS, horse_jumps, slam
from rogueboard.systems.mechanics import MECHANICS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.keys import STANDARD_KEYS
from rogueboard.systems.spells.resolve import apply_effect

PACKAGES = ["rogueboard.systems.cheats", "rogueboard.systems.enemies.behaviours", "rogueboard.systems.spells.effects"]
PACKAGES.append("rogueboard.systems.goals")
MODULES = [
    module
    for package in PACKAGES
    for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    if hasattr(module := import_module(found.name), "MECHANIC")
]
RECAP_BLANKS = {"who", "whom", "came", "side", "source", "target", "tiles", "hp", "turns", "boss", "title"}


def each(items, name):
    return pytest.mark.parametrize(name, items, ids=lambda item: getattr(item, "MECHANIC", item).key)


def names_given(module, what):
    """Return the names for which the module asks its allocator for a code, as in `NEW.event("slam")`."""
    calls = [node for node in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(node, ast.Call)]
    return [call.args[0].value for call in calls if ast.unparse(call.func) == f"NEW.{what}"]


def missing_parts(module, mechanic):
    """Yield what the declaration lacks, given what its module defines."""
    if not any(mechanic.key == listed.key for listed in MECHANICS):
        yield "a line in its package's list"
    if not (mechanic.title and mechanic.rule_text):
        yield "a title and a rules text"
    told = [key.split() for key in mechanic.sentences]
    for kind in names_given(module, "event"):
        if [kind] not in told:
            yield f"a sentence for the event {kind}"
    titled = {cause for other in MECHANICS for cause in other.titles}
    for cause in names_given(module, "cause"):
        if cause not in titled and not any(key[1:] == [cause] for key in told):
            yield f"a title or a sentence for the cause {cause}"
    for plane in names_given(module, "plane"):
        if module.NEW.plane(plane) not in mechanic.planes:
            yield f"a timer, a tile mark or an extra plane for {plane}"
    if mechanic.planes and not any(rule.hook is observe for rule in mechanic.rules):
        yield "an observe rule"
    for key, field in (mechanic.settings.known_keys() if mechanic.settings else {}).items():
        if not field.description:
            yield f"a description of the setting {key}"


@each(MODULES, "module")
def test_a_declaration_has_every_part(module):
    assert not list(missing_parts(module, module.MECHANIC))


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        ({"key": "unlisted"}, "a line in"),
        ({"title": ""}, "a title"),
        ({"sentences": {}}, "a sentence for the event slam"),
        ({"timers": []}, "for countdown:slam"),
        ({"rules": [slam.slam]}, "an observe rule"),
    ],
)
def test_a_missing_part_is_named(change, missing):
    assert any(missing in part for part in missing_parts(slam, replace(slam.MECHANIC, **change)))


@each(MECHANICS, "mechanic")
def test_sentences_are_for_real_events_and_have_known_blanks(mechanic):
    for key in [*mechanic.sentences, *mechanic.recaps]:
        kind, _, cause = key.partition(" ")
        assert kind in EVENT_KINDS.values() and cause in ("", *EVENT_CAUSES.values())
    for key in mechanic.sentences:
        kind, _, cause = key.partition(" ")
        assert str(Event(kind, cause or "setup", 1, "rook", 2, "pawn", "a1", "a2", side="white")).lower() != kind
    for recap in mechanic.recaps.values():
        assert {blank for _, blank, _, _ in Formatter().parse(recap) if blank} <= RECAP_BLANKS


def test_no_two_mechanics_share_a_name():
    for names in (
        [cause for mechanic in MECHANICS for cause in mechanic.titles],
        [key for mechanic in MECHANICS for key in mechanic.sentences],
        [timer.name for mechanic in MECHANICS for timer in mechanic.timers],
        [mark.name for mechanic in MECHANICS for mark in mechanic.unit_marks],
    ):
        assert len(names) == len(set(names))


@pytest.fixture(scope="module")
def every_cheat():
    return modes.load("chess", {f"cheats.{cheat.key}.enabled": True for cheat in CHEATS})


@each([module for module in MODULES if module.MECHANIC in CHEATS], "module")
def test_a_cheat_installs_all_that_it_defines_and_has_a_timer_and_a_switch(module, every_cheat):
    cheat, layout = module.MECHANIC, every_cheat.layout
    for value in vars(module).values():
        if isinstance(value, Rule) and value.module == module.__name__:
            assert value in layout.kernels
        elif isinstance(value, type) and issubclass(value, Column) and value.__module__ == module.__name__:
            assert value in (layout.tables if issubclass(value, Static) else layout.sizes)
    assert cheat.key in [timer.name for timer in cheat.timers]
    assert cheat.key in EVENT_CAUSES.values()
    assert cheat.describe(every_cheat.resolved["cheats"][cheat.key]).endswith(".")
    ((_, changes),) = cheat.switches(every_cheat.resolved)
    assert changes == {f"cheats.{cheat.key}.enabled": False}


@each([module for module in MODULES if module.MECHANIC in EFFECTS.values()], "module")
def test_an_effect_declares_all_that_it_defines_and_has_a_card(module):
    effect = module.MECHANIC
    assert effect.rule.hook is apply_effect
    for value in vars(module).values():
        if isinstance(value, Rule) and value.module == module.__name__:
            assert value in (effect.rule, *effect.rules)
        elif isinstance(value, type) and issubclass(value, Column) and value.__module__ == module.__name__:
            assert value in effect.columns
    table = {key.name: key.default or "spark" for key in effect.keys}
    known = {"it", "noun", *table, *effect.blanks(table, {"ability": {"spark": {"title": "Spark"}}, "character": {}})}
    for text in effect.rule_text, effect.self_text, effect.note:
        assert {blank for _, blank, _, _ in Formatter().parse(text) if blank} <= known
    assert len({key.field for key in effect.keys}) == len(effect.keys)


def test_effects_that_share_a_key_agree_on_its_limits():
    keys = [*STANDARD_KEYS, *(key for effect in EFFECTS.values() for key in effect.keys)]
    assert len({(key.name, key.limits, key.description) for key in keys}) == len({key.name for key in keys})


def test_the_spells_events_and_causes_keep_their_numbers():
    kinds = "freeze root stun thaw ward recharge rage points summon swap push warp block stop gap gap-closed aura doll"
    assert [EVENT_KINDS[code] for code in range(37, 55)] == kinds.split()
    assert [EVENT_CAUSES[code] for code in range(42, 45)] == ["spell", "annihilation", "rage"]


def test_the_causes_that_saves_hold_keep_their_numbers():
    stored = "horses stomp shake slack enchant blast slam mind-control on-top back-off invulnerable pity undo freeze"
    assert [EVENT_CAUSES[code] for code in range(28, 42)] == stored.split()


def test_the_hooks_that_a_pending_jump_holds_keep_their_slots():
    assert (horse_jumps.START_JUMP_TASK, horse_jumps.JUMP_MENU, horse_jumps.JUMP_TASK) == (143, 144, 145)


@pytest.mark.slow
def test_numbers_do_not_depend_on_what_is_imported_first():
    script = "from rogueboard.systems.cheats.slam import *; print(SlamRules.slot_, SLAM, BY_SLAM, COUNTDOWN)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert list(map(int, printed.split())) == [slam.SlamRules.slot_, slam.SLAM, slam.BY_SLAM, slam.COUNTDOWN]


def test_an_allocator_says_when_it_runs_out():
    allocator = Allocator(slots=[240], events=[], causes=[], planes=[])
    assert allocator.slot() == 240
    with pytest.raises(ValueError, match="no slot is left"):
        allocator.slot()
