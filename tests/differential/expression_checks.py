"""Works one expression out in statesum and in CPython, after the definitions that it needs."""

import json
from pathlib import Path
from typing import Any

from program_under_test import statesum

ENDING = """
def attempt():
    try:
        return repr({expression})
    except AttributeError: return "AttributeError"
    except TypeError: return "TypeError"
    except ValueError: return "ValueError"
    except KeyError: return "KeyError"
    except IndexError: return "IndexError"
    except StopIteration: return "StopIteration"
    except SystemExit: return "SystemExit"

def model():
    return attempt()
"""


def check_expression(tmp_path: Path, definitions: str, expression: str, may_be_refused: bool = False) -> None:
    text = definitions + ENDING.replace("{expression}", expression)
    (tmp_path / "m.py").write_text(text, encoding="utf-8")
    done = statesum("dist", f"{tmp_path}/m.py:model", "--json", "--memory", "1G", "--timeout", "10")
    if may_be_refused and done.returncode in (2, 3):
        return

    assert done.returncode == 0, done.stderr
    scope: dict[str, Any] = {"__name__": __name__}
    exec(text, scope)
    assert [eval(entry["outcome"]) for entry in json.loads(done.stdout)["outcomes"]] == [scope["attempt"]()]
