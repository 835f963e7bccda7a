"""Says why a mod's rule cannot be compiled, in words that its author can act on."""

import builtins
import dis
import re
from types import CodeType, FunctionType

from rogueboard.ecs.jit import cache
from rogueboard.ecs.jit.mod_functions import ModFunction, ModHelper, ModRule, PythonRule
from rogueboard.ecs.kernels import Function
from rogueboard.ecs.primitives import mark
from rogueboard.scenarios.errors import ModError
from rogueboard.scenarios.mods.runtime_errors import describe_rule, quote_source_line
from rogueboard.systems.board.hooks import on_promotion
from rogueboard.systems.chess.attacks import shields_king
from rogueboard.systems.mods import api, attacks, hooks
from rogueboard.systems.mods.actions import offer
from rogueboard.systems.mods.spawning import add_unit

_BUILT_INS = {"range", "min", "max", "abs", "int", "bool", "len"}
_LIMITS_ADVICE = "Compiled rules work with whole numbers and booleans; for anything else, write a processor"
_UNSUPPORTED_OPCODES = {
    "BUILD_LIST": "a list",
    "BUILD_SET": "a set",
    "BUILD_MAP": "a dict",
    "BUILD_CONST_KEY_MAP": "a dict",
}
_UNSUPPORTED_OPCODES |= {"BUILD_STRING": "an f-string", "FORMAT_VALUE": "an f-string", "IMPORT_NAME": "an import"}
_UNSUPPORTED_OPCODES |= {"STORE_GLOBAL": "a write to a global; keep it in a State", "PUSH_EXC_INFO": "`try` or `with`"}

_BOARD_MUTATORS = api.move, api.remove, api.finish, add_unit
_MUTATORS = *_BOARD_MUTATORS, api.announce, api.roll, mark
_READ_ONLY = "such a rule may only look"
_MID_CAPTURE = 'the capture is half done; note it in a component, and act "after-turn"'
# For each hook, the functions that its rules may not call, and why
_FORBIDDEN_CALLS: dict[object, tuple[tuple[object, ...], str]] = {
    hooks.blocks_capture: (_BOARD_MUTATORS, _MID_CAPTURE),
    on_promotion: (_BOARD_MUTATORS, _MID_CAPTURE.replace("capture", "move")),
    shields_king: ((*_MUTATORS, attacks.in_check), "such a rule may only look, and it helps to decide what is check"),
}
_FORBIDDEN_CALLS |= dict.fromkeys(
    (
        hooks.forbids_move,
        hooks.permits_move,
        hooks.offer_mod_actions,
        hooks.lacks_material,
        hooks.estimate_action,
        hooks.mod_evaluate,
    ),
    (_MUTATORS, _READ_ONLY),
)


def check_rule(rule: ModRule) -> None:
    """Raise ModError for the mistakes that show in a rule's bytecode, so that `check` finds them without compiling."""
    if not isinstance(rule, PythonRule):
        _check_function(rule, rule, ())


def _check_function(rule: ModRule, function: ModFunction, callers: tuple[ModFunction, ...]) -> None:
    """Check the bytecode of a rule or helper, and of every helper that it calls. Raises ModError."""
    code = function.function.__code__

    def refuse(problem: str, line: int | None) -> ModError:
        return _compile_error(rule, problem, code.co_filename, line or code.co_firstlineno)

    if function in callers:
        raise refuse(f"{code.co_name} calls itself; write a loop instead", None)
    if code.co_freevars:
        raise refuse(f"it uses {code.co_freevars[0]} of the function around it; define both at the top of a file", None)
    for op in dis.get_instructions(code):
        line = op.positions.lineno if op.positions else None
        if op.opname in _UNSUPPORTED_OPCODES:
            raise refuse(f"it has {_UNSUPPORTED_OPCODES[op.opname]}. {_LIMITS_ADVICE}", line)
        if isinstance(op.argval, CodeType):
            raise refuse(
                f"it has a comprehension or an inner function; write a loop or a @helper. {_LIMITS_ADVICE}", line
            )
        if op.opname == "LOAD_GLOBAL" and op.argval not in function.function.__globals__:
            if not hasattr(builtins, op.argval):
                raise refuse(f"{op.argval} is not defined; is its import missing?", line)
            if op.argval not in _BUILT_INS and not cache.is_compilable_global(getattr(builtins, op.argval)):
                raise refuse(f"it calls {op.argval}. {_LIMITS_ADVICE}", line)
    for name, value, line in cache.global_uses(function):
        if isinstance(value, FunctionType) and not cache.is_compilable_global(value):
            raise refuse(f"it calls {name}, which is not compiled; if that is yours, mark it with @helper", line)
        if not cache.is_compilable_global(value):
            what = "not defined" if value is None else _describe_type(value)
            raise refuse(f"it uses {name}, which is {what}. {_LIMITS_ADVICE}", line)
        forbidden, reason = _FORBIDDEN_CALLS.get(rule.hook, ((), ""))
        if any(value is mutator for mutator in forbidden):
            raise refuse(f"it calls {name}, but {reason}", line)
        if value is offer and rule.hook is not hooks.offer_mod_actions:
            raise refuse(f"it calls {name}, which only a rule marked @offers may do", line)
        if isinstance(value, ModFunction):
            if not isinstance(value, ModHelper):
                raise refuse(f"it calls the rule {name}; put what they share in a @helper", line)
            _check_function(rule, value, (*callers, function))


def compile_failure(rule: ModFunction, error: Exception) -> ModError:
    """Return a short ModError for a numba error, from the first line of its report and its source location."""
    text, code = re.sub(r"\x1b\[[0-9;]*m", "", str(error)), rule.function.__code__
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in ")]
    problem = _explain_numba_error(lines[0] if lines else type(error).__name__, text, rule)
    location = getattr(error, "loc", None)
    if location and location.line:
        return _compile_error(rule, problem, location.filename, location.line)
    return _compile_error(rule, problem, code.co_filename, code.co_firstlineno)


def _explain_numba_error(first: str, text: str, rule: ModFunction) -> str:
    """Return the likely mistake behind a numba error, given the `first` line and the whole `text` of its report."""
    if found := re.search(r"(?:attribute '|setattr: \(row of \w+#\d+\)\.)(\w+)", first):
        if column := re.search(r"row of (\w+)#", first):
            return f"{column[1]} has no field called {found[1]}"
        if column := re.search(r"of type (\w+)#", first):
            return f"say whose {found[1]} is meant, as in {column[1]}(w).{found[1]} or {column[1]}(w, unit).{found[1]}"
    if found := re.match(r"Invalid use of (?:[\w.]+\.)?(\w+?)_*(#\d+)? with parameters", first):
        known = [callee for callee in cache.callees(rule) if callee.function.__name__ == found[1]]
        form = _signature(known[0]) if known else f"{found[1]}(w) or {found[1]}(w, row)"
        return f"{found[1]} is given the wrong arguments; it is called as {form}, with no keywords"
    if found := re.search(r"No implementation of function Function\(<function (each|has|mark) ", text):
        forms = {
            "each": "each(w, Component)",
            "has": "has(w, Component, unit)",
            "mark": "mark(w, Component, unit, True)",
        }
        return f"{found[1]} is given the wrong arguments; it is called as {forms[found[1]]}"
    if re.search(r"No conversion from (none|Optional)|No conversion from .* to none", first, re.IGNORECASE):
        return "it must return on every path what its decorator or annotation says: a number, True or False, or nothing"
    if "is fixed" in first:
        return f"{first}; keep what changes in a State"
    if "NRT" in text or "run-time library" in text or "unicode" in first or "Literal[str]" in first:
        return f"it needs text, or memory of its own. {_LIMITS_ADVICE}"
    return f"{re.sub(r'#[0-9]+', '', first)[:300].rstrip('.:')}. {_LIMITS_ADVICE}"


def _signature(function: Function[..., object]) -> str:
    """Return the function's name and parameters, for an error message."""
    code = function.function.__code__
    return f"{code.co_name}({', '.join(code.co_varnames[: code.co_argcount])})"


def _describe_type(value: object) -> str:
    """Return the value's type as a phrase, such as "a list"."""
    return f"a {type(value).__name__}"


def _compile_error(rule: ModFunction, problem: str, file: str, line: int) -> ModError:
    """Return the ModError for a rule that cannot be compiled, quoting its source line."""
    return ModError(f"{describe_rule(rule)} cannot be compiled: {problem}{quote_source_line(file, line)}")
