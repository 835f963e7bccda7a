"""The JIT compiler as a world sees it. Whoever builds a `Layout` passes it `JIT`."""

from rogueboard.ecs.jit.linker import link
from rogueboard.ecs.jit.specialize import tiered_code
from rogueboard.ecs.world import Backend

JIT = Backend(link, tiered_code)
