import shutil
import subprocess
import sys

import pytest

from rogueboard.ecs import atomic_file
from rogueboard.ecs.jit import cache
from rogueboard.scenarios.app import precompile
from rogueboard.systems.cheats.slam import slam


@pytest.mark.slow
def test_the_background_compiles_what_the_cache_lacks(tmp_path, monkeypatch):
    precompile.compile_all()
    shutil.copytree(cache.folder(), tmp_path / "cache", ignore=shutil.ignore_patterns("music", "sprites"))
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path / "cache"))
    for path in cache.folder().glob("slam-*.bin"):
        path.unlink()
    assert atomic_file.read_checksummed(cache.entry_path(slam)) is None
    # At its real priority, the other tests would starve it.
    script = (
        "import os; from rogueboard.scenarios.app import precompile as p; os.nice = print; p.compile_at_low_priority()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert atomic_file.read_checksummed(cache.entry_path(slam))
