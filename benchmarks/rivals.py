"""The commands that run the peers, which are installed on first use into an environment of their own."""

import subprocess
import sys
from functools import cache

from commands import BUILD, ROOT
from measure import Command, Failure

VERSIONS = {"graphillion": "2.1", "icepool": "2.1.3", "pyagrum": "3.3.1", "pyganak": "2.9.0", "stormpy": "2.0.0"}
SCRIPTS = ROOT / "benchmarks" / "peers"
ENVIRONMENT = BUILD / "peers"
PYTHON = str(ENVIRONMENT / "bin" / "python")


def succeeds(*command: str) -> bool:
    return subprocess.run(command, stdout=sys.stderr).returncode == 0


@cache
def install(requirement: str) -> bool:
    if not (ENVIRONMENT / "bin" / "pip").exists() and not succeeds(sys.executable, "-m", "venv", str(ENVIRONMENT)):
        return False
    return succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement)


def peer(package: str, script: str, arguments: str) -> Command:
    requirement = f"{package}=={VERSIONS[package]}"
    if not install(requirement):
        return Failure(f"could not be installed ({requirement})")
    return [PYTHON, str(SCRIPTS / script), *arguments.split()]
