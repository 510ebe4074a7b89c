"""The built program, for the tests that use it as a person would."""

import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("STATESUM", ROOT / "build" / "statesum")).resolve()


def statesum(*words: object, cwd: Path = ROOT, **options: Any) -> subprocess.CompletedProcess[str]:
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([PROGRAM, *map(str, words)], cwd=cwd, encoding="utf-8", timeout=120, **streams)
