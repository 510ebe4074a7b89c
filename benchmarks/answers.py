"""Reads what the programs print, and says whether two answers are the same."""

import json
import sys
from fractions import Fraction

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def answer(output: str) -> str:
    """The answer of statesum, or the last word that another program printed."""
    if not output.startswith("{"):
        return output.split()[-1]
    fields = json.loads(output)
    return str(next(fields[name] for name in ("residue", "exact", "decimal") if name in fields))


def agree(ours: str, theirs: str, tolerance: float) -> bool:
    """The tolerance is relative. At 0, the two must be the very same number."""
    try:
        return abs(Fraction(ours) - Fraction(theirs)) <= Fraction(tolerance) * abs(Fraction(theirs))
    except ValueError:
        return False
