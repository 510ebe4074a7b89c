"""Builds and solves a chain of prism/. Prints the number of states and the answer.

usage: storm_chain.py sound|exact SOLVER CHAIN name=value ...
"""

import sys
from pathlib import Path
from typing import Any

import stormpy
from stormpy import environments

PROPERTIES = {
    "race": 'P=? [F "clear_win"]',
    "knight": 'P=? [F<=k "off"]',
    "three_albums": 'R=? [F "full"]',
    "tandem_queues": 'R=? [F "full"]',
    "leave_the_square": 'R=? [F "edge"]',
}
COMPLEMENTED = {"knight"}


def environment(mode: str, solver: str) -> Any:
    """The solver is `default`, a kind of equation solver, or a method of the native one."""
    chosen = environments.exact() if mode == "exact" else environments.sound()
    kinds = environments.EquationSolverType
    if solver.upper() in kinds.__members__:
        chosen.solver().set_linear_equation_solver_type(kinds[solver.upper()])
    elif solver != "default":
        chosen.solver().set_linear_equation_solver_type(kinds.NATIVE)
        chosen.solver().native().method = environments.NativeLinearEquationSolverMethod[solver.upper()]
    return chosen


def main(mode: str, solver: str, chain: str, *parameters: str) -> None:
    number = stormpy.Rational if mode == "exact" else float
    program = stormpy.parse_prism_program(str(Path(__file__).parent / "prism" / f"{chain}.pm"))
    formula = stormpy.parse_property(PROPERTIES[chain], program)
    program, properties = stormpy.instantiate_constants(program, ",".join(parameters), formula)

    model = stormpy.build_model[number](program, properties)
    result = stormpy.model_checking(
        model, properties[0], only_initial_states=True, environment=environment(mode, solver)
    )
    value = result.get_value(next(iter(model.initial_states)))
    print(model.nr_states, number(1) - value if chain in COMPLEMENTED else value)


if __name__ == "__main__":
    main(*sys.argv[1:])
