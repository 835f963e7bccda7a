"""Writes the LLVM IR of the functions through which compiled code calls the rules of hooks.

Generic ones call the addresses in the world's slot table. Those specialized for one `WorldShape` call rules by name.
Each takes pointers for the result and for an exception, then the world, and returns a status.
"""

from collections.abc import Sequence

from rogueboard.ecs.jit import symbols
from rogueboard.ecs.jit.slot_accessors import load_word_ir
from rogueboard.ecs.shape import NO_RULES, HookShape, WorldShape
from rogueboard.ecs.slots import BITS, ROWS, START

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
        slot, result = _slot_and_result(name)
        hook = shape.hooks.get(slot, NO_RULES) if shape else HookShape()
        if name.startswith(symbols.ONE_RULE):
            body = f"{_call_rule_at(slot, hook, '%a0', _arguments(names[1:]))}\nret i32 %status0"
        elif hook.rules is None or hook.varies:
            body = _loop_over_rules(slot, hook, result, _arguments(names))
        else:
            body = _call_rules_in_turn(hook.rules, result, _arguments(names))
        callees = list(hook.rules or ())
    return f'define i32 @"{name}"({_arguments(names)}) {{\n{body}\n}}', dict.fromkeys(callees, passed_on)


def is_short(name: str, shape: WorldShape | None) -> bool:
    """Return whether the dispatcher is worth copying into each caller. One that must choose among many rules is not."""
    if not shape or name == symbols.ANY_TASK:
        return not shape
    return not shape.hooks.get(_slot_and_result(name)[0], NO_RULES).varies


def _slot_and_result(name: str) -> tuple[int, str]:
    slot, result = name.partition(":")[2].split(".")
    return int(slot), result


def define_thunk(name: str, callee: str, parameters: Sequence[str]) -> str:
    """Return IR that defines `name` as a call of the kernel `callee`."""
    arguments = _arguments([f"{kind} %a{index}" for index, kind in enumerate(parameters)])
    body = f'%status = call i32 @"{callee}"({arguments})\nret i32 %status'
    return f'declare i32 @"{callee}"({arguments})\ndefine i32 @"{name}"({arguments}) {{\n{body}\n}}'


def _arguments(names: Sequence[str]) -> str:
    return ", ".join([_FIRST_ARGUMENTS, *names])


def _any_task(arguments: str, shape: WorldShape | None) -> tuple[str, list[str]]:
    """Return a body that calls the hook in the slot `%a0`, with a case for each that the shape knows."""
    tasks = [slot for slot, hook in (shape.hooks.items() if shape else ()) if hook.is_task]
    cases = {slot: f"{symbols.ALL_RULES}{slot}.{symbols.FIRST_NUMBER}" for slot in tasks}
    labels = " ".join(f"i64 {slot}, label %case{slot}" for slot in cases)
    calls = (f'case{n}:\n%s{n} = call i32 @"{callee}"({arguments})\nret i32 %s{n}' for n, callee in cases.items())
    others = _loop_over_rules("%a0", HookShape(), symbols.FIRST_NUMBER, arguments)
    return "\n".join([f"switch i64 %a0, label %others [{labels}]", *calls, "others:", others]), list(cases.values())


def _call_rule_at(slot: int | str, hook: HookShape, index: str, arguments: str) -> str:
    """Return blocks that call the hook's rule at an index that has been checked, and set `%status0`."""
    if hook.rules is None:
        return f"{_load_element('%rule', 'ptr', slot, START, index)}\n%status0 = call i32 %rule({arguments})"
    if not hook.rules:
        return "%status0 = add i32 0, 0"
    numbers = range(len(hook.rules))
    lines = [
        _load_element("%number", "i64", slot, BITS, index) if hook.varies else f"%number = add i64 {index}, 0",
        f"switch i64 %number, label %never [{' '.join(f'i64 {n}, label %rule{n}' for n in numbers)}]",
        *(f'rule{n}:\n%s{n} = call i32 @"{hook.rules[n]}"({arguments})\nbr label %called' for n in numbers),
        "never:\nunreachable",
        f"called:\n%status0 = phi i32 {', '.join(f'[%s{n}, %rule{n}]' for n in numbers)}",
    ]
    return "\n".join(lines)


def _load_element(result: str, kind: str, slot: int | str, word: int, index: str) -> str:
    """Return instructions that load an element of the array to which a word of the slot points."""
    place = f"%element = getelementptr inbounds {kind}, ptr %array, i64 {index}"
    return f"{load_word_ir('%array', slot, word)}\n{place}\n{result} = load {kind}, ptr %element, !invariant.load !{{}}"


def _loop_over_rules(slot: int | str, hook: HookShape, result: str, arguments: str) -> str:
    """Return a body that calls as many rules as the slot table says."""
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
        {_take_answer(_call_rule_at(slot, hook, "%index", arguments), 0, result)}
        %next = add i64 %index, 1
        br label %test
    done:
        ret i32 0"""


def _call_rules_in_turn(rules: Sequence[str], result: str, arguments: str) -> str:
    """Return a body that calls these rules."""
    calls = (_take_answer(f'%status{n} = call i32 @"{rule}"({arguments})', n, result) for n, rule in enumerate(rules))
    return "\n".join([_clear_result(result), *calls, "br label %done", "done:", "ret i32 0"])


def _clear_result(result: str) -> str:
    return "" if result == symbols.NO_RESULT else f"store {_result_type(result)} 0, ptr %result"


def _result_type(result: str) -> str:
    return "i8" if result == symbols.FIRST_FLAG else "i64"


def _take_answer(call: str, n: int, result: str) -> str:
    """Return blocks that make a call which sets `%status<n>`, and go to `%done` if its answer is the hook's.

    The last of them is `%after<n>`.
    """
    before, after = "", f"br label %after{n}"
    if result == symbols.SUM:
        before = f"%total{n} = load i64, ptr %result"
        total = f"%value{n} = load i64, ptr %result\n%sum{n} = add i64 %total{n}, %value{n}"
        after = f"{total}\nstore i64 %sum{n}, ptr %result\n{after}"
    elif result != symbols.NO_RESULT:
        test = f"%value{n} = load {_result_type(result)}, ptr %result\n%zero{n} = icmp eq {_result_type(result)}"
        after = f"{test} %value{n}, 0\nbr i1 %zero{n}, label %after{n}, label %done"
    return f"""{before}
        {call}
        %failed{n} = icmp ne i32 %status{n}, 0
        br i1 %failed{n}, label %fail{n}, label %answer{n}, {_UNLIKELY}
    fail{n}:
        ret i32 %status{n}
    answer{n}:
        {after}
    after{n}:"""
