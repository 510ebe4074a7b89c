"""Every `#>` line gives its answer, by the route and within the states that are on record."""

import pytest

import check
import costs
from program_under_test import PROGRAM

RECORDED = costs.recorded()


@pytest.mark.parametrize(
    ("path", "asked", "wanted"),
    [
        pytest.param(path, asked, wanted, id=f"{path.relative_to(costs.CASES)}:{line}")
        for path, line, asked, wanted in check.cases(costs.FOLDERS)
    ],
)
def test_case(path, asked, wanted):
    recorded = RECORDED.get(costs.name_of(path, asked))
    cost = costs.run_as_recorded(str(PROGRAM), path, asked, wanted, recorded)
    is_as_recorded = cost.is_within(recorded) if cost and recorded else cost == recorded
    assert is_as_recorded, f"{cost}, not {recorded}; if that is meant, run tests/conformance/costs.py"
