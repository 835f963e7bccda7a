"""The entity component system: columns, worlds, hooks, the scheduler and their compiler. It knows nothing of chess.

An entity query is a loop over `primitives.each` or `each_in`, with `has` to filter by further components.
"""

import ctypes
import sys

if sys.platform == "win32":
    try:
        ctypes.CDLL("msvcp140.dll")
    except OSError:
        # Python does not ship this library, and without it llvmlite fails with a misleading message.
        raise OSError(
            "Rogueboard needs the Microsoft Visual C++ Redistributable, which this computer lacks (msvcp140.dll). "
            "Install it from Microsoft, for example with: winget install Microsoft.VCRedist.2015+.x64"
        ) from None
