"""No test runs the benchmarks, so this catches one that a change elsewhere has broken."""

import subprocess
import sys

import pytest

from tests.support.stack import ROOT, Stack


@pytest.mark.processes
def test_each_loads_with_no_settings(tmp_path):
    files = [each for each in ROOT.glob("benchmarks/*.py") if "__main__" in each.read_text("utf-8")]
    imports = "\n".join(f"import benchmarks.{each.stem}" for each in files)

    loaded = subprocess.run(
        [sys.executable, "-c", imports], env=Stack(tmp_path).env, capture_output=True, text=True
    )

    assert "import benchmarks.moves" in imports
    assert (loaded.returncode, loaded.stderr) == (0, "")
