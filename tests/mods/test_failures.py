"""Whatever goes wrong in a mod is told with its names and its line, and loses nothing."""

import _thread
import threading

import pytest

import rogueboard as rb
from rogueboard import mod
from rogueboard.ecs.scheduler import ActionList, list_actions
from rogueboard.scenarios import modes
from rogueboard.scenarios.mods.mod import LOADED
from rogueboard.systems.ai.components import StopFlag
from rogueboard.systems.ai.perft import perft
from tests.mods.conftest import enable_mods

COMPILED = """
    @helper
    def share(w: World, total: int) -> int:
        return total // (3 - turns_played(w))

    @mine.system("after-turn")
    def divide(w):
        if share(w, 6) == 99:
            raise ValueError("never")
"""
IN_PYTHON = """
    def share(w, total):
        return total // (3 - turns_played(w))

    @mine.processor("after-turn")
    class divide(esper.Processor):
        def process(self, w):
            share(w, 6)
"""
BLAMED = (
    r"(?s)the rule divide of the mod mine failed: ZeroDivisionError.*mine.py, line \d+: return total // \(3 - turns"
)


@pytest.mark.parametrize("body", [COMPILED, IN_PYTHON], ids=["compiled", "processor"])
def test_an_exception_names_the_rule_and_line_in_play_search_and_batch_and_the_game_goes_on(body, written):
    written(body)
    settings = enable_mods("mine") | {"players.black": "human"}
    game = rb.load("chess", 1, settings)
    interpreted = modes.start(modes.load("chess", settings, interpreted=True), 1)
    for each in game, interpreted:
        each.play("e4"), each.play("e5")
        before = each.digest()
        for deed in (lambda g: g.play("Nf3"), lambda g: g.suggest("greedy"), lambda g: g.suggest("low")):
            with pytest.raises(mod.ModError, match=BLAMED):
                deed(each)
            assert (each.digest(), len(each.history)) == (before, 2)
        each.undo()
        assert [str(event) for event in each.play("c5")] == ["Pawn moves from c7 to c5"]
    with pytest.raises(mod.ModError, match=BLAMED):
        rb.simulate("chess", 50, 1, enable_mods("mine"), workers=2)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('raise KeyError("no luck")', "KeyError: 'no luck'"),
        ("Score(w, 7).points = 1", "IndexError: Score has no row of that number"),
        ("tile_of(w, NOBODY)", "that is no unit"),
        ("finish(w, WHITE, 9999)", "that is no event"),
        ("while Score(w, 0).points >= 0: Score(w, 1).points += 1", "this loop never ends"),
        ("while True: announce(w, piece, NEWS)", "too many events in one turn|this loop never ends"),
    ],
)
def test_slips_in_a_compiled_rule_are_caught_at_their_line(line, complaint, written):
    written(f"""
        NEWS = mine.event("news", "News")
        class Score(State, mod=mine, per="side"):
            points: int
        @mine.on_move
        def slip(w, piece, source):
            if rank_of(w, tile_of(w, piece)) == 3:
                {line}
    """)
    with pytest.raises(mod.ModError, match=f"the rule slip of the mod mine failed: .*({complaint})") as caught:
        rb.load("enemies/level-2", 1, enable_mods("mine")).play("e2e4")
    assert str(caught.value).endswith(f"mine.py, line 12: {line}")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Score(w).pionts = 1", "Score has no field called pionts"),
        ("return Score(w).pionts", "Score has no field called pionts"),
        ("return Score.points", r"as in Score\(w\).points"),
        ("return king_of(side)", r"it is called as king_of\(w, side\)"),
        ("return has(w, side, Royal)", r"it is called as has\(w, Component, unit\)"),
        ("return", "it must return on every path"),
        ("Rules(w).turns = 1", "Rules is fixed, so turns cannot be set"),
        ("return plain(side)", "mark it with @helper"),
        ("return WEIGHTS[side]", "it uses WEIGHTS, which is a dict"),
        ("return len([side, 1])", "it has a list"),
        ("return sum(1 for _ in each(w, Piece))", "it calls sum|comprehension"),
        ("return roll(w, 6)", "such a rule may only look"),
        ("print(side)", "it calls print"),
        ("return tile_fo(w, side)", "tile_fo is not defined"),
        ("return rb.load(side)", "it calls rb.load, which is not compiled"),
        ('return side + "1"', "write a processor"),
    ],
)
def test_a_rule_that_cannot_be_compiled_gets_advice_and_its_line(line, advice, written):
    written(f"""
        WEIGHTS = {{0: 1}}
        def plain(number): return number
        class Score(State, mod=mine): points: int
        class Rules(Keys, mod=mine): turns: int = key(1, "turns")
        @mine.evaluates
        def judge(w, side):
            {line}
            return 0
    """)
    with pytest.raises(
        mod.ModError, match=f"the rule judge of the mod mine cannot be compiled: .*({advice})"
    ) as caught:
        rb.load("enemies/level-2", 1, enable_mods("mine"))
    assert str(caught.value).endswith(f"mine.py, line 12: {line}")


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("def broken(:", "SyntaxError"),
        ("import no_such_library", "ModuleNotFoundError"),
        ("raise SystemExit", "SystemExit"),
        ("class Wet(Component): turns: int", r"as in `class Wet\(Component, mod=my_mod\)"),
        ("class Wet(Component, mod=mine): share: float", "a field is int or bool"),
        ("class Wet(Component, mod=mine): turns: int = 3", "a field starts at 0"),
        ("class Rules(Keys, mod=mine): turns: int = 3", r"write it as `turns: int = key"),
        ('class Rules(Keys, mod=mine): turns: int = key(0, "turns", 1, 9)', "its default is refused"),
        ("mine.system(lambda w: None)", "the choices are start, before-turn"),
        ("mine.on_move(lambda w: None)", r"\(w, piece, source\)"),
        ('mine.event("boom", "{who} explodes")', "may hold only {side}"),
        ("helper(lambda w: 0)", "annotate a helper's arguments"),
        ('Mod("My Mod")', "small letters, digits and hyphens"),
    ],
)
def test_a_mod_that_cannot_be_loaded_says_why_and_leaves_nothing_behind(body, advice, written):
    with pytest.raises(mod.ModError, match=f"mine.py cannot be loaded: .*{advice}") as caught:
        written(body)
    assert str(caught.value).endswith(f"mine.py, line 5: {body}") and not LOADED


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("return {}[1]", r"KeyError: 1\n.*line 8"), ('return "e2e5"', "IllegalAction: e2e5"), ("return None", "None")],
)
def test_a_bot_that_fails_is_named(line, complaint, written):
    written(f"""
        @mine.bot
        def clumsy(game):
            {line}
    """)
    with pytest.raises(mod.ModError, match=f"the bot mine/clumsy failed: .*{complaint}"):
        rb.simulate("enemies/level-2", 4, 1, bot="mine/clumsy", workers=2)


def test_a_failure_while_moves_are_only_counted_leaves_later_lists_whole(written):
    written("""
        @mine.offers
        def slip(w, side):
            if side == BLACK and unit_at(w, tile_at(w, 7, 3)) != NOBODY:
                raise ValueError("h4")
    """)
    game = rb.load("chess", 1, enable_mods("mine") | {"players.black": "human"})
    game.play("e4"), game.play("e5")
    world = game.scenario.world({StopFlag: 1})
    world.state[:] = game.world.state
    with pytest.raises(mod.ModError, match="h4"):
        perft(world, 2)
    listed = world.columns[ActionList]["action"]
    listed[:] = 0
    assert set(listed[: list_actions(world, 0)]) == {action.code for action in game.legal_actions()}


def test_ctrl_c_stops_a_search_that_calls_a_processor_and_leaves_the_game_alone(written):
    written("""
        @mine.processor("after-turn")
        class Idle(esper.Processor):
            def process(self, w): pass
    """)
    game = rb.load("chess", 1, enable_mods("mine") | {"bots.strong": 1_000_000})
    before, usual = game.digest(), game.suggest("low")
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        game.suggest("strong")
    assert (game.digest(), game.suggest("low")) == (before, usual)


@pytest.mark.slow
def test_a_failure_in_the_terminal_is_told_and_the_game_is_kept(program, written):
    options = "--mod", written(IN_PYTHON, load=False), "--renderer", "terminal"
    shown = program("play", "chess", "--set", "players.black=human", *options, typed="e4\ne5\nd4\nquit\n").stdout
    assert "the rule divide of the mod mine failed" in shown and "The game is kept" in shown
    assert "it needs the mod mine" in program("play", "--resume", *options[2:], status=2).stderr
    assert "1. e4 e5" in program("play", "--resume", *options, typed="pgn\nquit\n").stdout
