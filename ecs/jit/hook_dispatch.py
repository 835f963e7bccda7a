"""Writes the LLVM IR of the functions through which compiled code calls the rules of hooks.

Generic ones call the addresses in the world's slot table. Those specialized for one `WorldShape` call rules by name.
Each takes pointers for the result and for an exception, then the world, and returns a status.
"""

from collections.abc import Sequence

from rogueboard.ecs.jit import symbols
from rogueboard.ecs.jit.slot_accessors import load_word_ir
from rogueboard.ecs.shape import WorldShape
from rogueboard.ecs.slots import ROWS, START

_FIRST_ARGUMENTS = "ptr %result, ptr %raised, ptr %world"
_UNLIKELY = '!prof !{!"branch_weights", i32 1, i32 2000}'


def define_dispatcher(
    name: str, parameters: Sequence[str], shape: WorldShape | None
) -> tuple[str, dict[str, list[str]]]:
    """Return the IR of one of the functions that `symbols.py` names, and those that it calls, with their parameters.

    Parameters are given as the LLVM types that follow the world.
    """
    names = [f"{kind} %a{index}" for index, kind in enumerate(parameters)]
    passed_on = list(parameters if name.startswith(symbols.ALL_RULES) else parameters[1:])
    if name == symbols.ANY_TASK:
        body, callees = _any_task(_arguments(names[1:]), shape)
    else:
        slot, result = name.partition(":")[2].split(".")
        rules = shape.rules_of(int(slot)) if shape else None
        if name.startswith(symbols.ONE_RULE):
            body = _one_rule(int(slot), _arguments(names[1:]), rules)
        elif rules is None:
            body = _rules_in_table(int(slot), result, _arguments(names))
        else:
            body = _rules_by_name(rules, result, _arguments(names))
        callees = list(rules or ())
    return f'define i32 @"{name}"({_arguments(names)}) {{\n{body}\n}}', dict.fromkeys(callees, passed_on)


def define_thunk(name: str, callee: str, parameters: Sequence[str]) -> str:
    """Return IR that defines `name` as a call of the kernel `callee`."""
    arguments = _arguments([f"{kind} %a{index}" for index, kind in enumerate(parameters)])
    body = f'%status = call i32 @"{callee}"({arguments})\nret i32 %status'
    return f'declare i32 @"{callee}"({arguments})\ndefine i32 @"{name}"({arguments}) {{\n{body}\n}}'


def _arguments(names: Sequence[str]) -> str:
    return ", ".join([_FIRST_ARGUMENTS, *names])


def _any_task(arguments: str, shape: WorldShape | None) -> tuple[str, list[str]]:
    """Return a body that calls the hook in the slot `%a0`, with a case for each that the shape knows."""
    cases = {slot: f"{symbols.ALL_RULES}{slot}.{symbols.FIRST_NUMBER}" for slot in (shape.tasks if shape else ())}
    return _switch(cases, arguments, _rules_in_table("%a0", symbols.FIRST_NUMBER, arguments)), list(cases.values())


def _one_rule(slot: int, arguments: str, rules: Sequence[str] | None) -> str:
    """Return a body that calls the hook's rule at the index `%a0`, which the caller has checked."""
    if rules is not None:
        return _switch(dict(enumerate(rules)), arguments, "unreachable")
    return f"{_load_rule(slot, '%a0')}\n%status = call i32 %rule({arguments})\nret i32 %status"


def _switch(cases: dict[int, str], arguments: str, default: str) -> str:
    """Return a body that calls the function that `%a0` selects."""
    labels = " ".join(f"i64 {number}, label %case{number}" for number in cases)
    calls = (f'case{n}:\n%s{n} = call i32 @"{callee}"({arguments})\nret i32 %s{n}' for n, callee in cases.items())
    return "\n".join([f"switch i64 %a0, label %default [{labels}]", *calls, "default:", default])


def _load_rule(slot: int | str, index: str) -> str:
    """Return instructions that set `%rule` to the address of one of the hook's rules."""
    place = f"%place = getelementptr inbounds ptr, ptr %rules, i64 {index}"
    return f"{load_word_ir('%rules', slot, START)}\n{place}\n%rule = load ptr, ptr %place, !invariant.load !{{}}"


def _rules_in_table(slot: int | str, result: str, arguments: str) -> str:
    """Return a body that loops over the rules in the slot table."""
    return f"""{_clear_result(result)}
        {load_word_ir("%count", slot, ROWS)}
        br label %start
    start:
        br label %test
    test:
        %index = phi i64 [0, %start], [%next, %after0]
        %more = icmp ult i64 %index, %count
        br i1 %more, label %call, label %done
    call:
        {_load_rule(slot, "%index")}
        {_call_rule("%rule", 0, result, arguments)}
        %next = add i64 %index, 1
        br label %test
    done:
        ret i32 0"""


def _rules_by_name(rules: Sequence[str], result: str, arguments: str) -> str:
    """Return a body that calls these rules in turn."""
    calls = (_call_rule(f'@"{rule}"', number, result, arguments) for number, rule in enumerate(rules))
    return "\n".join([_clear_result(result), *calls, "br label %done", "done:", "ret i32 0"])


def _clear_result(result: str) -> str:
    return "" if result == symbols.NO_RESULT else f"store {_result_type(result)} 0, ptr %result"


def _result_type(result: str) -> str:
    return "i8" if result == symbols.FIRST_FLAG else "i64"


def _call_rule(rule: str, n: int, result: str, arguments: str) -> str:
    """Return blocks that call a rule, and go to `%done` if its answer is the hook's. The last is `%after<n>`."""
    before, after = "", f"br label %after{n}"
    if result == symbols.SUM:
        before = f"%total{n} = load i64, ptr %result"
        total = f"%value{n} = load i64, ptr %result\n%sum{n} = add i64 %total{n}, %value{n}"
        after = f"{total}\nstore i64 %sum{n}, ptr %result\n{after}"
    elif result != symbols.NO_RESULT:
        test = f"%value{n} = load {_result_type(result)}, ptr %result\n%zero{n} = icmp eq {_result_type(result)}"
        after = f"{test} %value{n}, 0\nbr i1 %zero{n}, label %after{n}, label %done"
    return f"""{before}
        %status{n} = call i32 {rule}({arguments})
        %failed{n} = icmp ne i32 %status{n}, 0
        br i1 %failed{n}, label %fail{n}, label %answer{n}, {_UNLIKELY}
    fail{n}:
        ret i32 %status{n}
    answer{n}:
        {after}
    after{n}:"""
