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
from pydantic import ValidationError

from rogueboard.ecs import scheduler
from rogueboard.ecs.columns import Column
from rogueboard.ecs.jit.mod_functions import ModHelper, ModRule, PythonRule
from rogueboard.ecs.kernels import Hook
from rogueboard.ecs.scheduler import Phase
from rogueboard.ecs.world import World
from rogueboard.scenarios.art.picture_files import read_picture
from rogueboard.scenarios.mods.actions import ActionKind, ActionRule, checked_notation
from rogueboard.scenarios.mods.columns import BaseModTable
from rogueboard.systems.board import hooks as board
from rogueboard.systems.board.settings import PieceTable, SettingsTable, printable
from rogueboard.systems.chess.attacks import shields_king
from rogueboard.systems.enemies.settings import EnemyTable
from rogueboard.systems.looks import is_picture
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
UnitRule = TypeVar("UnitRule", bound=Callable[[World, int], None])
ActionPlayer = TypeVar("ActionPlayer", bound=Callable[[World, int, int, int], None])
Estimator = TypeVar("Estimator", bound=Callable[[World, int, int, int], int])
Verdict = TypeVar("Verdict", bound=Callable[[World], bool])
Processor = TypeVar("Processor", bound=type[esper.Processor])
Bot = TypeVar("Bot", bound="Callable[[Game], Action | str]")
RendererFactory = TypeVar("RendererFactory", bound="Callable[[], Renderer]")

NAME_PATTERN = "[a-z][a-z0-9-]{0,31}"
MAX_RULES = 40
MAX_ADDED_UNITS = 1000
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
    own file. `units` is the most units that it has added and that are on the board at once. `pieces_return` says that
    captured pieces come back, so that there is no fifty-move rule, and a position can repeat across a capture.
    """

    def __init__(
        self,
        name: str,
        *,
        goal: str = "",
        scenarios: str | os.PathLike[str] | None = None,
        units: int = 0,
        pieces_return: bool = False,
    ) -> None:
        if not (isinstance(units, int) and 0 <= units <= MAX_ADDED_UNITS):
            raise ValueError(f"a mod may add from 0 to {MAX_ADDED_UNITS:,} units")
        self.units_, self.pieces_return_ = units, bool(pieces_return)
        caller_globals = sys._getframe(1).f_globals
        self.name, self.goal_ = _checked_name(name, "a mod's"), printable(goal)
        self.file_ = Path(caller_globals["__file__"]).absolute() if "__file__" in caller_globals else None
        self.module_: str = caller_globals.get("__name__", "")
        self.folder_ = None if scenarios is None else (self.file_.parent if self.file_ else Path.cwd()) / scenarios
        self.table_: type[SettingsTable] = BaseModTable
        self.columns_: list[type[Column]] = []
        self.rules_: list[ModRule] = []
        self.events_: dict[int, tuple[str, str]] = {}
        self.mates_: set[int] = set()  # The events that SAN marks as it does a mate
        self.actions_: dict[int, ActionKind] = {}  # By the number of their event
        self.unit_tables_: dict[tuple[str, str], SettingsTable] = {}  # By "enemy" or "piece", and name
        self.refusals_: list[str] = []
        self.bots_: dict[str, Callable[..., Any]] = {}
        self.renderers_: dict[str, Callable[..., Any]] = {}
        LOADED[name] = self

    def __repr__(self) -> str:
        return f"<Mod {self.name}>"

    def event(self, name: str, sentence: str, *, mates: bool = False) -> int:
        """Declare an event and return its number, which the mod's rules use to emit it.

        `sentence` describes it to players, and may hold {side}, {piece} and {tile}. With `mates`, a move that wins
        by this event is written with #.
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
        if mates:
            self.mates_.add(number)
        return number

    def action(self, name: str, notation: str, sentence: str, *, text: str = "", exposes_king: bool = True) -> int:
        """Declare a kind of action, which takes a turn, and return its number. That is an event too, with `sentence`.

        `notation` is how it is typed, as in "{piece}@{target}" or "{source}:swap:{target}", and `text` tells players
        what it does. If it can never open a line to the mover's king, `exposes_king=False` spares a test of each one.
        """
        notation = checked_notation(notation)
        number = self.event(name, sentence)
        self.actions_[number] = ActionKind(f"{self.name}/{name}", notation, printable(text), exposes_king)
        return number

    def enemy(self, name: str, **keys: Any) -> None:
        """Add an enemy type, with the keys of an [enemy.NAME] table. A `look` may be a file in the mod's folder."""
        self._add_table("enemy", name, EnemyTable, keys)

    def piece(self, name: str, **keys: Any) -> None:
        """Add a kind of piece, with the keys of a [piece.NAME] table. A `look` may be a file in the mod's folder."""
        self._add_table("piece", name, PieceTable, keys)

    def picture_(self, look: str) -> str:
        """Return the look, after reading its file from the mod's folder if it names one. Raises ValueError."""
        return read_picture(self.file_.parent if self.file_ else Path.cwd(), look) if is_picture(look) else look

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

    def on_capture(self, rule: Reaction) -> Reaction:
        """Compile `def rule(w, attacker, victim)`, and run it as part of a capture, before that is judged legal."""
        return self._add(rule, hooks.mod_on_capture)

    def on_promotion(self, rule: UnitRule) -> UnitRule:
        """Compile `def rule(w, piece)`, and run it when a pawn has become that piece."""
        return self._add(rule, board.on_promotion)

    def offers(self, rule: UnitRule) -> UnitRule:
        """Compile `def rule(w, side)`, which calls `offer` for each of the mod's actions that the side may take."""
        return self._add(rule, hooks.offer_mod_actions)

    def plays(self, action: int) -> Callable[[ActionPlayer], ActionPlayer]:
        """Compile `def rule(w, source, target, kind)`, and run it when that action is played."""
        if not isinstance(action, int) or action not in self.actions_:
            raise TypeError("give one of the mod's actions, as in @my_mod.plays(SWAP)")
        if self.actions_[action].rule:
            raise TypeError(f"the action {self.actions_[action].key} already has its rule")

        def add(function: ActionPlayer) -> ActionPlayer:
            rule = self._add(function, hooks.play_mod_action, kind=ActionRule)
            self.actions_[action].rule = cast(ActionRule, rule)
            return rule

        return add

    def permits(self, rule: Veto) -> Veto:
        """Compile `def rule(w, piece, target)`. If it returns True, the piece may move there, whatever its kind."""
        return self._add(rule, hooks.permits_move)

    def shields(self, rule: Veto) -> Veto:
        """Compile `def rule(w, side, tile)`. If it returns True, the side's king is never in check on that tile."""
        return self._add(rule, shields_king)

    def lacks_material(self, rule: Verdict) -> Verdict:
        """Compile `def rule(w)`. If it returns True, a game of chess is drawn, since too few pieces are left."""
        return self._add(rule, hooks.lacks_material)

    def estimates(self, rule: Estimator) -> Estimator:
        """Compile `def rule(w, source, target, kind)`. Bots try first the moves and actions for which it is highest."""
        return self._add(rule, hooks.estimate_action)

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
        return self._add(rule, hooks.mod_evaluate)

    def bot(self, bot: Bot) -> Bot:
        """Add `def name(game)`, which returns an action, as the bot "mod/name"."""
        _check_arguments(bot, f"{bot.__name__}(game)", 1)
        self.bots_[self._title(bot)] = bot
        return bot

    def renderer(self, renderer: RendererFactory) -> RendererFactory:
        """Add `class Name`, which has `show(scene, events)`, for `--renderer mod/name`."""
        self.renderers_[self._title(renderer)] = renderer
        return renderer

    def _add_table(self, group: str, name: str, model: type[SettingsTable], keys: dict[str, Any]) -> None:
        """Check and keep the table of a kind of unit. Raises ValueError."""
        if isinstance(keys.get("look"), str):
            keys = keys | {"look": self.picture_(keys["look"])}
        try:
            self.unit_tables_[group, name] = model.model_validate(keys)
        except ValidationError as error:
            detail = error.errors()[0]
            raise ValueError(f"{group}.{name}.{detail['loc'][0]}: {detail['msg']}") from None

    def _title(self, thing: Callable[..., Any]) -> str:
        """Return "mod/name" for a function or class, with its name in lower case and hyphenated."""
        return f"{self.name}/{re.sub('(?<=[a-z0-9])(?=[A-Z])|_', '-', thing.__name__).lower()}"

    def _add(
        self, function: R, hook: Hook[..., Any], priority: int = _DEFAULT_PRIORITY, kind: type[ModRule] = ModRule
    ) -> R:
        """Make the function a compiled rule of the hook. A mod's rules run in the order of their definition."""
        if not inspect.isfunction(function):
            raise TypeError("a rule is a plain function, and has only one of a mod's decorators")
        wanted = ", ".join(inspect.signature(hook.function).parameters)
        _check_arguments(function, f"{function.__name__}({wanted})", len(hook.parameters))
        rule = kind(function, f"{self.name}.{function.__name__}", hook, priority + len(self.rules_))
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
