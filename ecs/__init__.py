"""Columns, worlds, hooks and the machinery that compiles them. Knows nothing of chess."""

import ctypes
import sys

if sys.platform == "win32":
    try:
        ctypes.CDLL("msvcp140.dll")
    except OSError:
        # Python does not bring this library, and without it numba asks to be rebuilt.
        raise OSError(
            "Rogueboard needs the Microsoft Visual C++ Redistributable, which this computer lacks (msvcp140.dll). "
            "Install it from Microsoft, for example with: winget install Microsoft.VCRedist.2015+.x64"
        ) from None
