"""The command line of a helper process. multiprocessing would import the user's script again, which few survive."""

import sys


def python_command(module: str, function: str, niceness: int = 0) -> list[str]:
    """Return a command that calls the module's function in a new Python, with this process's import path.

    The `niceness` applies before the module is imported. Windows has none, and takes a creation flag instead.
    """
    path = [str(entry) for entry in sys.path if isinstance(entry, str)]  # Imports ignore any other, such as a Path.
    lower_priority = f"os.nice({niceness}); " if niceness and sys.platform != "win32" else ""
    script = f"import os, sys; {lower_priority}sys.path[:] = {path!r}; from {module} import {function}; {function}()"
    return [sys.executable, "-c", script]
