"""The JIT compiler: turns kernels into machine code with numba and LLVM, caches it, and loads it."""
