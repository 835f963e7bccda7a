"""`Mod`, which gathers what one extension adds. Names that end in _ are for the engine alone."""

import inspect
import itertools
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar, cast

import esper

from rogueboard.ecs import scheduler
from rogueboard.ecs.columns import Column
from rogueboard.ecs.jit.mod_functions import ModHelper, ModRule, PythonRule
from rogueboard.ecs.kernels import Hook
from rogueboard.ecs.scheduler import Phase
from rogueboard.ecs.world import World
from rogueboard.scenarios.mods.columns import BaseModTable
from rogueboard.systems.board import hooks as board
from rogueboard.systems.board.settings import SettingsTable, printable
from rogueboard.systems.mods import hooks

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game
    from rogueboard.scenarios.board.notation import Action
    from rogueboard.scenarios.view import Renderer

When = Literal["start", "before-turn", "after-turn", "after-round"]

P = ParamSpec("P")
R = TypeVar("R")
System = TypeVar("System", bound=Callable[[World], None])
Reaction = TypeVar("Reaction", bound=Callable[[World, int, int], None])
Veto = TypeVar("Veto", bound=Callable[[World, int, int], bool])
Evaluator = TypeVar("Evaluator", bound=Callable[[World, int], int])
Processor = TypeVar("Processor", bound=type[esper.Processor])
Bot = TypeVar("Bot", bound="Callable[[Game], Action | str]")
RendererFactory = TypeVar("RendererFactory", bound="Callable[[], Renderer]")

NAME_PATTERN = "[a-z][a-z0-9-]{0,31}"
MAX_RULES = 40
LOADED: dict[str, "Mod"] = {}

# The hook and priority of each moment. "before-turn" precedes the test for the end of the game, "after-turn" follows
# knockback and spells but precedes the change of side, and "after-round" follows the enemies' phase.
_SCHEDULE_POINTS: dict[str, tuple[Hook[..., Any], int]] = {
    "start": (scheduler.on_new_game, 900),
    "before-turn": (scheduler.schedule, Phase.DECIDE * 1000 + 450),
    "after-turn": (scheduler.schedule, Phase.RESOLVE * 1000 + 900),
    "after-round": (scheduler.schedule, Phase.CLOSE * 1000 + 500),
}
_DEFAULT_PRIORITY = 900
_event_numbers = itertools.count()


class Mod:
    """One extension of the game: its rules, data, events, bots and renderers.

    Making a `Mod` loads it, in place of any other of that name. Its rules run only in scenarios that switch it on.
    `goal` is added to what players are told to aim for. `scenarios` is a folder of TOML files, relative to the mod's
    own file.
    """

    def __init__(self, name: str, *, goal: str = "", scenarios: str | os.PathLike[str] | None = None) -> None:
        caller_globals = sys._getframe(1).f_globals
        self.name, self.goal_ = _checked_name(name, "a mod's"), printable(goal)
        self.file_ = Path(caller_globals["__file__"]).absolute() if "__file__" in caller_globals else None
        self.module_: str = caller_globals.get("__name__", "")
        self.folder_ = None if scenarios is None else (self.file_.parent if self.file_ else Path.cwd()) / scenarios
        self.table_: type[SettingsTable] = BaseModTable
        self.columns_: list[type[Column]] = []
        self.rules_: list[ModRule] = []
        self.events_: dict[int, tuple[str, str]] = {}
        self.refusals_: list[str] = []
        self.bots_: dict[str, Callable[..., Any]] = {}
        self.renderers_: dict[str, Callable[..., Any]] = {}
        LOADED[name] = self

    def __repr__(self) -> str:
        return f"<Mod {self.name}>"

    def event(self, name: str, sentence: str) -> int:
        """Declare an event and return its number, which the mod's rules use to emit it.

        `sentence` describes it to players, and may hold {side}, {piece} and {tile}.
        """
        name = _checked_name(name, "an event's")
        title = f"{self.name}/{name}"
        if title in dict(self.events_.values()):
            raise ValueError(f"there is already an event called {name}")
        for placeholder in set(re.findall(r"{[^{}]*}", sentence)) - {"{side}", "{piece}", "{tile}"}:
            raise ValueError(
                f"the sentence of {name} has {placeholder}, but may hold only {{side}}, {{piece}} and {{tile}}"
            )
        number = next(_event_numbers)
        self.events_[number] = title, printable(sentence)
        return number

    def system(self, when: When) -> Callable[[System], System]:
        """Compile `def rule(w)`, and run it at that moment."""
        hook, priority = _schedule_point(when)
        return lambda function: self._add(function, hook, priority)

    def processor(self, when: When) -> Callable[[Processor], Processor]:
        """Run an `esper.Processor`'s `process(self, w)` at that moment, as plain Python. All games share it."""
        hook, priority = _schedule_point(when)

        def add(processor: Processor) -> Processor:
            if not (isinstance(processor, type) and issubclass(processor, esper.Processor)):
                raise TypeError("a processor is a class that derives from esper.Processor")
            process = processor().process
            _check_arguments(process, f"{processor.__name__}.process(self, w)", 1)
            self._register(PythonRule(process, f"{self.name}.{processor.__name__}", hook, priority + len(self.rules_)))
            return processor

        return add

    def on_move(self, rule: Reaction) -> Reaction:
        """Compile `def rule(w, piece, source)`, and run it when a piece has made a move from that tile."""
        return self._add(rule, hooks.mod_on_move)

    def on_removal(self, rule: Reaction) -> Reaction:
        """Compile `def rule(w, unit, by)`, and run it when a unit has left the board. `by` may be NOBODY."""
        return self._add(rule, hooks.mod_on_removal)

    def blocks(self, rule: Veto) -> Veto:
        """Compile `def rule(w, attacker, victim)`. If it returns True, the capture fails and neither unit moves."""
        return self._add(rule, hooks.blocks_capture)

    def forbids(self, reason: str) -> Callable[[Veto], Veto]:
        """Compile `def rule(w, piece, target)`. If it returns True, the move is refused with that reason."""
        if not isinstance(reason, str):
            raise TypeError('give the reason that a player is told, as in @my_mod.forbids("queens cannot swim")')
        self.refusals_.append(printable(reason))
        return lambda rule: self._add(rule, hooks.forbids_move)

    def evaluates(self, rule: Evaluator) -> Evaluator:
        """Compile `def rule(w, side)`. Bots add its result, in hundredths of a pawn, to that side's score."""
        return self._add(rule, board.evaluate)

    def bot(self, bot: Bot) -> Bot:
        """Add `def name(game)`, which returns an action, as the bot "mod/name"."""
        _check_arguments(bot, f"{bot.__name__}(game)", 1)
        self.bots_[self._title(bot)] = bot
        return bot

    def renderer(self, renderer: RendererFactory) -> RendererFactory:
        """Add `class Name`, which has `show(scene, events)`, for `--renderer mod/name`."""
        self.renderers_[self._title(renderer)] = renderer
        return renderer

    def _title(self, thing: Callable[..., Any]) -> str:
        """Return "mod/name" for a function or class, with its name in lower case and hyphenated."""
        return f"{self.name}/{re.sub('(?<=[a-z0-9])(?=[A-Z])|_', '-', thing.__name__).lower()}"

    def _add(self, function: R, hook: Hook[..., Any], priority: int = _DEFAULT_PRIORITY) -> R:
        """Make the function a compiled rule of the hook. A mod's rules run in the order of their definition."""
        if not inspect.isfunction(function):
            raise TypeError("a rule is a plain function, and has only one of a mod's decorators")
        wanted = ", ".join(inspect.signature(hook.function).parameters)
        _check_arguments(function, f"{function.__name__}({wanted})", len(hook.parameters))
        rule = ModRule(function, f"{self.name}.{function.__name__}", hook, priority + len(self.rules_))
        self._register(rule)
        return cast(R, rule)

    def _register(self, rule: ModRule) -> None:
        """Append a rule. Raises TypeError if its name is taken, or the mod has too many."""
        if rule.name in [known.name for known in self.rules_]:
            raise TypeError(f"there is already a rule called {rule.name}")
        if len(self.rules_) == MAX_RULES:
            raise TypeError(f"the limit is {MAX_RULES} rules in a mod")
        self.rules_.append(rule)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled rules call the function. Annotate each argument as World, int or bool, and the result too."""
    hints, names = inspect.get_annotations(function, eval_str=True), inspect.signature(function).parameters
    parameters: list[Any] = [getattr(hints.get(name), "__supertype__", hints.get(name)) for name in names]
    if not all(kind in (World, int, bool) for kind in parameters) or hints.get("return", 0) not in (int, bool, None):
        example = f"def {function.__name__}(w: World, unit: int) -> bool"
        raise TypeError(f"annotate a helper's arguments as World, int or bool, and its answer too, as in `{example}`")
    return cast(
        Callable[P, R], ModHelper(function, f"{function.__module__}.{function.__name__}", parameters, hints["return"])
    )


def _checked_name(name: str, whose: str) -> str:
    """Return `name`, or raise ValueError if it does not match `NAME_PATTERN`."""
    if not (isinstance(name, str) and re.fullmatch(NAME_PATTERN, name)):
        raise ValueError(f"{name!r} cannot be {whose} name; use up to 32 small letters, digits and hyphens")
    return name


def _schedule_point(when: str) -> tuple[Hook[..., Any], int]:
    """Return the hook and priority of a moment such as "after-turn". Raises ValueError."""
    if not isinstance(when, str) or when not in _SCHEDULE_POINTS:
        raise ValueError(f'say when it runs, as in ("after-turn"); the choices are {", ".join(_SCHEDULE_POINTS)}')
    return _SCHEDULE_POINTS[when]


def _check_arguments(function: Callable[..., Any], form: str, count: int) -> None:
    """Raise TypeError unless the function takes `count` arguments. The message shows `form`."""
    if len(inspect.signature(function).parameters) != count:
        raise TypeError(f"it must be written as `def {form}`")
