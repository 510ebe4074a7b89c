import pytest


@pytest.mark.parametrize("sweep", ["tuned", "general", "none"])
@pytest.mark.parametrize("model", ["stripes rows=0 cols=5", "stripes rows=5 cols=0", "bricks cols=0"])
def test_a_side_of_0_gives_one_run_in_every_sweep(run, model, sweep):
    assert run("count", *f"m.py:{model}".split(), "--sweep", sweep, "--quiet").stdout == "1\n"
