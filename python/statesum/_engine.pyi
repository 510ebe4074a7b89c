import builtins
from enum import Enum

version: str

class FailureKind(Enum):
    fault = 0
    limit = 1
    interrupted = 2
    mismatch = 3

class Failure(Exception):
    # kind, message, file, line, column, and an estimate as a number or in parts
    args: tuple[FailureKind, str, str, int, int, Number | None, list[Number]]

class Question(Enum):
    count = 0
    total = 1
    prob = 2
    mean = 3
    variance = 4
    dist = 5
    max = 6
    min = 7
    explain = 8
    marginals = 9
    recurrence = 10
    growth = 11
    sample = 12
    run = 13

class Goal(Enum):
    maximize = 1
    minimize = 2

class Sweep(Enum):
    tuned = 1
    general = 2
    none = 3

class Options:
    mod: int | None
    float: bool
    exact: bool
    tol: builtins.float
    abs_tol: builtins.float | None
    outcome: str
    counts: bool
    top: int | None
    goal: Goal
    policy: bool
    values: bool
    table: bool
    in_: str
    of: Question
    sweep: Sweep
    threads: int | None
    memory: int | None
    timeout: builtins.float | None
    samples: int | None
    simulate: bool
    trials: int | None
    seed: int | None
    plain: bool
    without: list[str]
    stats: bool
    bytecode: bool
    verify: bool
    checkpoint: str

class Number:
    is_bounds: bool
    text: str
    low: str
    high: str
    standard_error: str
    trials: str
    upper_bound: str

class Outcome:
    outcome: str
    number: Number

class Section:
    title: str
    lines: list[str]
    table: list[list[str]]

class Recurrence:
    coefficients: list[str]
    valid_from: str
    numerator: list[str]
    denominator: list[str]
    proof: str

class Site:
    row: int
    col: int

class NetworkLink:
    start: str
    end: str

class LinkChance:
    link: NetworkLink
    number: Number

class Sample:
    has_edges: bool
    outcome: str
    draws: list[str]
    cells: list[list[str | None]]
    tiles: list[int]
    edges: list[tuple[Site, Site]]
    links: list[tuple[NetworkLink, bool]]

class PolicyColumn:
    name: str
    path: str
    function: str
    values: list[str]
    others: int | None
    is_unordered: bool

class PolicyPick:
    option: str
    memory: int | None

class PolicyRow:
    ranges: list[tuple[int, int]]
    pick: int

class PolicyTable:
    line: int
    call: str
    player: int
    columns: list[PolicyColumn]
    picks: list[PolicyPick]
    rows: list[PolicyRow]

class Answer:
    policy: list[PolicyTable]
    number: Number | None
    parts: list[Number]
    outcomes: list[Outcome]
    rest: Number | None
    unfinished: Number | None
    runs: Number | None
    recurrence: Recurrence | None
    cells: list[list[list[Outcome]]]
    samples: list[Sample]
    links: list[LinkChance]
    notes: list[str]
    within_tolerance: bool
    sections: list[Section]
    def as_text(self) -> str: ...
    def as_svg(self) -> str | None: ...

class Watch:
    def cancel(self) -> None: ...
    def progress(self) -> tuple[str, float, float] | None: ...
    def take_warning(self) -> str: ...

class Model:
    @staticmethod
    def from_file(path: str, function: str, /) -> Model: ...
    @staticmethod
    def from_text(text: str, function: str, file_name: str, /) -> Model: ...
    def ask(
        self, question: Question, parameters: list[tuple[str, str]], options: Options, watch: Watch, /
    ) -> Answer: ...

class Estimate:
    number: Number
    is_limit: bool
    line: int
    expression: str

class PrintedLine:
    text: str
    estimates: list[Estimate]
    def as_text(self) -> str: ...

class Printout:
    lines: list[PrintedLine]
    notes: list[str]
    def raise_its_error(self) -> None: ...

class Script:
    @staticmethod
    def from_file(path: str, /) -> Script: ...
    @staticmethod
    def from_cell(text: str, file_name: str, /) -> Script: ...
    def run(
        self,
        parameters: list[tuple[str, str]],
        options: Options,
        inputs: list[str],
        arguments: list[str],
        watch: Watch,
        /,
    ) -> Printout: ...
