"""Chess that breaks the rules: play it, simulate it, benchmark it.

What this module, `rogueboard.envs` and `rogueboard.mod` export is public.
Every other module is internal, and may change in any release.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

# In a clone without symbolic links, as Git for Windows makes, the layers are only beside this folder.
if not Path(__file__).with_name("ecs").is_dir():
    __path__.append(str(Path(__file__).parent.parent))

if TYPE_CHECKING:
    from rogueboard.api import *  # noqa: F403
else:
    # Importing the engine takes a moment that `rogueboard --help` should not spend.
    def __getattr__(name: str) -> Any:
        """Import a subpackage, or a name of the public API, when it is first used."""
        if name.startswith("_") and name not in ("__all__", "__version__"):
            raise AttributeError(f"module 'rogueboard' has no attribute {name!r}")
        if name in ("api", "cli", "ecs", "envs", "lab", "mod", "renderers", "scenarios", "systems", "uci"):
            return import_module(f"rogueboard.{name}")
        api = import_module("rogueboard.api")
        if name not in (*api.__all__, "__all__", "__version__"):
            raise AttributeError(f"module 'rogueboard' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        """Return the names of the public API."""
        return list(import_module("rogueboard.api").__all__)
