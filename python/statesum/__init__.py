"""Write the simulation, get the exact answer.

A model is a function that makes random choices. Each question, such as `prob(model, {"n": 4})`, follows all of its
runs at once. Calling the model yourself still simulates one run.
"""

import sys as _sys

from . import _engine
from ._answers import Distribution as Distribution
from ._answers import Explanation as Explanation
from ._answers import Extreme as Extreme
from ._answers import Marginals as Marginals
from ._answers import Recurrence as Recurrence
from ._answers import Sample as Sample
from ._answers import Samples as Samples
from ._answers import Strategy as Strategy
from ._edges import Edges as Edges
from ._edges import edges, subgraph
from ._errors import Error as Error
from ._errors import LimitError as LimitError
from ._errors import MismatchError as MismatchError
from ._errors import ModelError as ModelError
from ._errors import Note as Note
from ._errors import ToleranceError as ToleranceError
from ._geometry import DIAGONAL, KING, KNIGHT, ORTHOGONAL, TRIANGULAR
from ._grid import Grid as Grid
from ._grid import grid
from ._policies import Policy as Policy
from ._policies import Section as Section
from ._questions import count as count
from ._questions import dist as dist
from ._questions import explain as explain
from ._questions import growth as growth
from ._questions import marginals as marginals
from ._questions import max as max
from ._questions import mean as mean
from ._questions import min as min
from ._questions import prob as prob
from ._questions import recurrence as recurrence
from ._questions import sample as sample
from ._questions import total as total
from ._questions import variance as variance
from ._reading import Bounds as Bounds
from ._reading import Estimate as Estimate
from ._reading import Number as Number
from ._scripts import Output as Output
from ._scripts import Printed as Printed
from ._scripts import load_ipython_extension as load_ipython_extension
from ._scripts import run as run
from ._tiling import Tiling as Tiling
from ._tiling import tiling
from ._trials import EVERYTHING, decide, require, weigh
from ._trials import Dropped as Dropped
from ._trials import Simulation as Simulation
from ._trials import simulate as simulate

__version__ = _engine.version

# Only what a model uses. The questions would shadow max, min, random.sample, itertools.count and statistics.mean.
__all__ = [
    "DIAGONAL",
    "EVERYTHING",
    "KING",
    "KNIGHT",
    "ORTHOGONAL",
    "TRIANGULAR",
    "decide",
    "edges",
    "grid",
    "require",
    "subgraph",
    "tiling",
    "weigh",
]

# Tracebacks then give the names that can be imported.
for _raised in (Error, ModelError, LimitError, ToleranceError, MismatchError, Note, Dropped):
    _raised.__module__ = __name__

# In a notebook, importing the package is enough for `%%statesum`.
if _shell := "IPython" in _sys.modules and _sys.modules["IPython"].get_ipython():
    load_ipython_extension(_shell)
