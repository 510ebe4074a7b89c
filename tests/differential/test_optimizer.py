"""The optimizer against `--plain` and CPython. STATESUM_PROGRAMS sets a longer run."""

import os
from collections import Counter

from hostile import FAILURES, ask
from hostile_oracle import NoMeaning, meaning_of
from loop_programs import WRITERS, write_loop_program


def test_optimized_programs_mean_what_they_did():
    count = int(os.environ.get("STATESUM_PROGRAMS", 360))
    answered = Counter()
    for seed in range(count):
        program = write_loop_program(seed)
        try:
            meaning = meaning_of(program)
        except NoMeaning:
            continue

        result, plain = ask(program, meaning, []), ask(program, meaning, ["--plain"])
        assert result.verdict not in FAILURES and result.verdict == plain.verdict, (seed, result, plain, program.text)
        answered[program.family] += result.verdict == "answered"

    assert all(answered[writer.__name__] > count / 5 for writer in WRITERS), answered
