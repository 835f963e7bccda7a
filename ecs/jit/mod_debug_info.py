"""Compiles a mod's function so that a failure says where it happened, and so that no loop runs for ever."""

import warnings
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, compiler, compiler_machinery, errors, registry, typed_passes
from numba.core import ir as numba_ir
from numba.core.lowering import Lower

from rogueboard.ecs.jit import lowering, pipeline
from rogueboard.ecs.jit.lowering import WORD
from rogueboard.ecs.jit.mod_functions import LINE_BITS, FaultLocation
from rogueboard.ecs.kernels import Function, Rule
from rogueboard.ecs.slots import START
from rogueboard.ecs.world import World

MAX_JUMPS = 1 << 30


def translate(function: Function[..., Any]) -> llvm.ModuleRef:
    """Return the function's IR, as `pipeline.translate` does, with fault locations and a limit on loops.

    It goes through all of numba's passes, because a mod may use whatever they allow, and needs their messages.
    """

    class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            self.state.metadata["mod_function"] = function
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            manager.passes = [
                (_DebugInfoPass if p is typed_passes.NativeLowering else p, name) for p, name in manager.passes
            ]
            return [manager]

    target, signature = registry.cpu_target, lowering.signature_of(function)
    library = target.target_context.codegen().create_library(function.symbol)
    with warnings.catch_warnings(action="ignore", category=errors.NumbaWarning):
        result = compiler.compile_extra(
            target.typing_context,
            target.target_context,
            function.function,
            signature.args,
            signature.return_type,
            pipeline.compiler_flags(),
            {},
            library=library,
            pipeline_class=Pipeline,
        )
    module = library._final_module
    for builtin in set(library._linking_libraries):
        module.link_in(builtin._get_module_for_linking(), preserve=True)
    module.get_function(result.fndesc.llvm_func_name).name = function.symbol
    return module


class _DebugInfoLower(Lower):  # type: ignore[misc]
    """numba's lowering, extended to count jumps and to record the line at which an exception leaves."""

    _jumps = None

    def lower_inst(self, instruction: Any) -> None:
        blocks = self.builder.function.blocks
        first, known = self.builder.block, len(blocks)
        if isinstance(instruction, numba_ir.Jump | numba_ir.Branch):
            self._count_jump()
        try:
            super().lower_inst(instruction)
        except errors.NumbaError as error:
            error.loc = error.loc or instruction.loc
            raise
        # Whatever else leaves the function is an exception on its way out.
        for block in () if isinstance(instruction, numba_ir.Return) else (first, *blocks[known:]):
            if isinstance(block.terminator, ir.Ret):
                with self.builder.goto_block(block):
                    self._record_line(instruction.loc.line)

    def _count_jump(self) -> None:
        """Emit code that counts a jump, and raises RuntimeError after MAX_JUMPS in one call."""
        builder = self.builder
        if self._jumps is None:
            self._jumps = cgutils.alloca_once(builder, WORD)
            with builder.goto_entry_block():
                builder.position_after(self._jumps)
                builder.store(WORD(0), self._jumps)
        builder.store(count := builder.add(builder.load(self._jumps), WORD(1)), self._jumps)
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", count, WORD(MAX_JUMPS))):
            self.call_conv.return_user_exc(builder, RuntimeError, ("this loop never ends",))

    def _record_line(self, line: int) -> None:
        """Emit code that writes the line to the fields of `FaultLocation` that are still empty."""
        function, builder = self.metadata["mod_function"], self.builder
        if World not in function.parameters:
            return  # Its caller's line is noted instead.
        place = WORD(function.mod_id << LINE_BITS | max(0, line - function.function.__code__.co_firstlineno))
        world = lowering.WorldValue(self.fnargs[function.parameters.index(World)], "")
        fault = lowering.slot_word(builder, world, FaultLocation.slot_, START, WORD.as_pointer())
        for field in range(2 if isinstance(function, Rule) else 1):
            earlier = builder.load(pointer := builder.gep(fault, [WORD(field)]))
            builder.store(builder.select(cgutils.is_null(builder, earlier), place, earlier), pointer)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _DebugInfoPass(typed_passes.NativeLowering):  # type: ignore[misc]
    """The compiler pass that lowers with `_DebugInfoLower`."""

    _name = "debug_info_lowering"
    lowering_class = _DebugInfoLower
