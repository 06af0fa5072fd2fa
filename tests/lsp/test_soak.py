import json
import subprocess
import sys
from pathlib import Path

import pytest

SOAK = Path(__file__).parents[2] / "benchmarks" / "soak.py"


@pytest.mark.skipif(sys.platform != "linux", reason="the soak test reads /proc")
def test_a_short_soak_answers_everything_and_shows_nothing_stale():
    server = f"{Path(sys.executable).with_name('lexling')} serve"
    command = [sys.executable, SOAK, "--steps", "600", "--seed", "1", "--server", server]
    figures = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert figures["unanswered"] == figures["failed"] == figures["stale"] == 0
    assert figures["answered"] > 100
    assert figures["diagnostics"] > 1000
