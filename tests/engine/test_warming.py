import shutil
import subprocess
import sys

import pytest

from rogueboard.ecs import cache, sealed
from rogueboard.scenarios import warming
from rogueboard.systems.cheats.slam import slam


@pytest.mark.slow
def test_the_background_compiles_what_the_cache_lacks(tmp_path, monkeypatch):
    warming.compile_all()
    shutil.copytree(cache.folder(), tmp_path / "cache")
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path / "cache"))
    for path in cache.folder().glob("slam-*.bin"):
        path.unlink()
    assert sealed.read(cache.entry(slam)) is None
    # At its real priority, the other tests would starve it.
    script = "import os; from rogueboard.scenarios import warming; os.nice = print; warming.work_idly()"
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert sealed.read(cache.entry(slam))
