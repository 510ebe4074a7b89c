"""The parts that hostile programs are made of. Each has holes, which `hostile_programs.py` fills:

| Hole | Becomes |
| --- | --- |
| `<int>` | one of `EXPRESSIONS["int"]`; the first one where the nesting is deep already |
| `<$list>` | a variable of that kind, which is declared by one of `DECLARATIONS["list"]` if need be |
| `<+list>` | a new variable, which later statements may use |
| `<:int>` | a new variable, which only this part's blocks may use |
| `<~name>` | a new name that no other part uses |
| `<1=...>`, `<1>` | any of these, and the same text again |
| `<block>` | statements; `<body>` is a function's, and `<quiet>` has no draws |

An `act` is a function of no arguments and an `fn` a function of an integer. Both give integers, and may have effects.
A `box` is a list of two lists. Nothing here iterates over a set or keeps a float, where statesum differs on purpose.
"""

# fmt: off
EXPRESSIONS = {
    "digit": ["1", "0", "2", "3"],
    "size": ["2", "2", "3"],
    "long": ["16", "17", "20", "33"],
    "end": ["0", "-1", "1"],
    "less": ["<", "<=", ">", ">=", "==", "!="],
    "bit": ["0", "1", "<int> % 2", "<draw> % 2"],
    "key": ["1", "0", "<int> % 3", "<draw> % 3"],
    "literal": ["[1, 2, 3]", "[0, 1, 1]", "[2, 0, 1]", "[<digit>, <digit>, <digit>]", "[<digit>, <digit>]"],
    "draw": [
        "random.randint(0, 1)", "random.randint(0, 1)", "random.randint(1, 2)", "random.randrange(3)",
        "random.choice(<list>[:3])", "int(random.random() < 0.25)", "random.choices([0, 2], [1, 2])[0]",
    ],
    "int": [
        "<$int>", "<$int>", "<digit>", "<digit>", "<draw>", "<draw>", "(<int> + <int>)", "(<int> - <digit>)",
        "(<int> if <bool> else <int>)", "(<int> or <int>)", "len(<list>)", "sum(<list>)", "<list>[<end>]",
        "max(<list>)", "<$act>()", "<$act>()", "<$fn>(<int>)", "<$fn>(<int>)", "<$acts>[<bit>]()", "<$obj>.hp",
        "<$obj>.level", "<$obj>.hit(<int>)", "<$obj>.move()", "<$cls>.made", "next(<$iter>, 0)", "next(<$iter>, 0)",
        "<$dict>.get(<key>, 0)", "int(<scalar>)", "len(<$str>)", "<$grid>[<bit>][<bit>]",
    ],
    "bool": [
        "<$int> <less> <digit>", "<int> <less> <int>", "<draw> <less> 1", "<draw> == 1", "<int> in <list>",
        "(<bool> and <bool>)", "(<bool> or <bool>)", "<list> is <list>", "<list> == <list>", "<$obj>",
        "<$obj> < <$obj>",
        "<int> in <$iter>", "<key> in <$dict>", "'ab' in <$str>", "<flag>",
    ],
    # These give an existing list and not a copy.
    "list": [
        "<$list>", "<$list>", "<$list>", "<$list>", "<$list>", "<$box>[<bit>]", "<$box>[<bit>]", "<$obj>.items",
        "<$obj>.items", "<$getter>()", "<$getter>()", "(<$list> if <bool> else <$list>)", "min(<$box>, key=len)",
        "max(<$box>)", "<$shelf>['a']",
    ],
    "target": [
        "<$int>", "<$int>", "<$int>", "<list>[<end>]", "<$obj>.hp", "<$obj>.hp", "<$cls>.made", "<$obj>.made",
        "<$dict>[<key>]", "<$array>[<end>]", "<$grid>[<bit>][<bit>]",
    ],
    "of_v": ["v", "v + <int>", "v % 2", "min(v, 2)", "<$fn>(v)", "<$fn>(v)", "v * <$int>", "<effect> + v"],
    "effect": [
        "(<$list>.append(<digit>) or 1)", "<list>.pop()", "(<list>.reverse() or 0)", "(<list>.insert(0, 2) or 0)",
        "<$act>()", "<$act>()", "<$fn>(<int>)", "<$fn>(<int>)", "next(<$iter>, 0)", "<$obj>.hit(<int>)", "<$obj>.level",
        "<$dict>.setdefault(<key>, 2)", "<$dict>[<key>]", "<draw>",
    ],
    "risk": [
        "6 // <$int>", "6 // (<int> - 1)", "6 % <draw>", "<list>[<int>]", "<list>.index(<int>)", "{0: 1, 2: 3}[<int>]",
        "int('1x'[<bit>])", "max(<list>[<key>:1])", "next(<$iter>)", "<$dict>[<int>]", "[1, None][<bit>] + 1",
        "<$picky>(<int>)",
    ],
    "risk_v": ["6 // v", "[1, 2][v]", "6 // (v - 1) + [0, 1][v]", "{1: 1, 2: 0}[v] // (v - 1)", "<$picky>(v)"],
    "caught": [
        "Exception", "(ArithmeticError, LookupError, ValueError)", "(ZeroDivisionError, IndexError)", "LookupError",
        "(TypeError, StopIteration, ArithmeticError, LookupError, ValueError)",
    ],
    "jump": ["break", "continue"],
    "shuffle": ["random.shuffle(<$list>)"],
    "fold": ["sum", "max", "min", "any", "all"],
    "lazy": [
        "iter(<list>[:])", "iter(<$list>)", "(<of_v> for v in <list>[:4])", "map(<$fn>, <list>[:4])", "<$gen>()",
        "<$gen>()", "filter(<$fn>, <literal>)", "reversed(<list>)", "itertools.islice(<$iter>, 2)",
        "itertools.chain(<$iter>, <literal>)", "itertools.accumulate(<list>[:4])",
    ],
    "method": ["append", "append", "remove", "count"],
    "shown": [
        "<effect>", "<effect>", "'got', <effect>, <int>", 'f"{(<effect>)}"', 'f"{(<effect>):>3} {(<int>)}"',
        "'%d' % <effect>", "'{} {}'.format(<effect>, <int>)", "str(<effect>) + '!'", "*<lazy>", "list(<lazy>)",
        "[<of_v> for v in <literal>]", "1, end=' ' * <effect>", "<$obj>", 'f"{<$obj>}"', "[<$obj>]", "<risk>",
        'f"{(<effect>) / 4:.1%}"', "sorted(<list>[:3], key=<$fn>)", "isinstance(<effect>, int)",
        "heapq.heappop(<list>)",
    ],
    "view": [
        "<$array>", "<$array>", "<$array>[:]", "<$array>[1:]", "<$array>[::-1]", "<$array>[:-1]",
        "np.asarray(<$array>)",
        "np.flip(<$array>)", "<$array>.copy()", "<$array>[[0, 1]]", "np.array(<$array>)",
    ],
    "mask": ["(<$array> > <digit>)", "(<view> == <int>)", "(~<mask>)", "(<$array> % 2 == 0)"],
    "flag": [
        "(<$array>[0] > 1)", "np.any(<mask>)", "<mask>.all()", "(~<flag>)", "(<scalar> == <digit>)", "<mask>[<end>]",
        "(<flag> + <flag>)", "(<flag> & <flag>)",
    ],
    "scalar": [
        "<$array>[<end>]", "<view>.sum()", "np.max(<view>)", "<flag>", "<mask>.sum()", "np.argmax(<view>)",
        "(<$array>[0] // <int>)", "(<$array>[0] + <scalar>)", "(<$array> @ <$array>)", "np.where(<mask>, 2, False)[0]",
        "(<1=mask> + <1>).sum()", "np.cumsum(<view>)[-1]", "np.append(<mask>, <int>).sum()", "sum(<mask>)",
    ],
    "numpy_draw": [
        "np.random.randint(0, 2, 2)", "np.random.randint(1, 3, size=2)", "np.random.permutation(3)",
        "np.random.choice([0, 2], 2)", "np.random.default_rng().integers(0, 2, 2)", "(np.random.rand(2) < 0.5) * 1",
    ],
    "cell": ["random.randint(0, 1)", "int(random.random() < 0.25)", "random.choice(<$list>[:2])", "<draw> % 2"],
    "special": [
        "def __len__(self):\n    self.hp += 1\n    return len(self.items)",
        "def __bool__(self):\n    <body>\n    return bool(self.hp > 1)",
        "def __repr__(self):\n    self.hp += 1\n    return 'it'",
        "def __str__(self):\n    <body>\n    return 'it'",
        "def __eq__(self, other):\n    return self.hp == other.hp",
        "def __contains__(self, v):\n    self.hp += 1\n    return True",
        "def secret(self):\n    return self.__hidden",
    ],
    "member": ["<$enum>.LOW", "<$enum>(<bit> + 1)", "list(<$enum>)[<bit>]", "<$enum>['HIGH']", "<$member>",
    "<$member>"],
    "record": ["<$record>", "<$record>", "<$kind>(<int>, <digit>)", "<$kind>(b=<int>, a=<bit>)", "<$kind>(<draw>)"],
    "subject": ["<int>", "<list>[:2]", "(<int>, <int>)", "<record>", "<member>", "<$holder>", "{<key>: <list>}",
    "<$obj>"],
    "pattern": [
        "0 | 1", "[a, b] if a <less> b", "[1, *_]", "(_, 0)", "<$kind>(1, _)", "<$kind>(a=0) | [0, _]", "<$enum>.LOW",
        "<$data>(items=[1, *_])", "{1: [_, _]}", "<$cls>(level=2)", "_ if <bool>", "int() | list()",
    ],
    "extra": [
        "def __iter__(self):\n    self.hp += 1\n    return iter(self.items[:3])",
        "def __iter__(self):\n    for v in self.items[:3]:\n        <body>\n        yield v",
        "def __getitem__(self, v):\n    self.hp += 1\n    return self.items[:3][v]",
    ],
}

# The expressions that draw, and what takes their place where no more draws are wanted.
UNDRAWN = {"draw": "<digit>", "cell": "<digit>", "shuffle": "<$list>.reverse()", "numpy_draw": "np.array(<literal>)"}

CLASS = """\
class <1=+cls>:
    made = 0
    def __init__(self, items):
        <1>.made += 1
        self.hp = self.__hidden = <digit>
        self.items = items
        self.move = self.rest
    def rest(self):
        self.hp += 1
        return self.__hidden
    def hit(self, v):
        self.hp -= v
        return <of_v>
    @property
    def level(self):
        self.hp += <digit>
        return self.hp
    def __lt__(self, other):
        return self.hp < other.hp
    def __add__(self, v):
        self.hp += v
        return self
    <special>"""

HEIR = """\
class <+heir>(<$cls>):
    def __init__(self, items):
        super().__init__(items)
        self.depth = <digit>
    def hit(self, v):
        self.depth += 1
        return super().hit(v + <digit>)
    @property
    def worth(self):
        return self.hp + len(self.items)
    @worth.setter
    def worth(self, v):
        self.items.append(v)
    @classmethod
    def spawn(cls, items):
        cls.made += 1
        return cls(items)
    def __call__(self, v):
        self.hp += v
        return <of_v>
    def __neg__(self):
        return self.rest()
    def __enter__(self):
        self.hp += 1
        return self.items
    def __exit__(self, kind, value, trace):
        self.hp *= 2
        return <bool>
    <extra>"""

DIAMOND = """\
class <1=~Side>(<$cls>):
    def hit(self, v):
        self.items.append(v)
        return super().hit(v) + 1
class <+heir>(<$heir>, <1>):
    pass"""

ENUM = """\
    LOW = 1
    HIGH = 2
    def worth(self):
        <quiet>
        return self.value"""

DECLARATIONS = {
    "heir": [HEIR],
    "child": ["<+child> = <$heir>(<$list>)", "<+child> = <$heir>.spawn(<literal>)"],
    "enum": ["class <+enum>(enum.Enum):\n" + ENUM, "class <+enum>(enum.IntEnum):\n" + ENUM],
    "member": ["<+member> = <$enum>.LOW", "<+member> = <$enum>(<bit> + 1)"],
    "kind": [
        "<+kind> = namedtuple('Pair', 'a b', defaults=[1])",
        "class <+kind>(typing.NamedTuple):\n    a: int\n    b: int = 1\n    def __lt__(self, other):\n"
        "        return self.b < other.b",
        "@dataclass(frozen=True, order=True)\nclass <+kind>:\n    a: int\n    b: int = 1",
        "@dataclass(frozen=True)\nclass <+kind>:\n    a: int\n    b: int = field(default_factory=<$act>)\n"
        "    def __lt__(self, other):\n        return self.a % 2 < other.a % 2",
    ],
    "record": ["<+record> = <$kind>(<digit>, <digit>)", "<+record> = <$kind>(<draw>)"],
    "data": [
        "@dataclass\nclass <+data>:\n    hp: int\n    items: list = field(default_factory=<$getter>)",
        "@dataclass(order=True)\nclass <+data>:\n    hp: int\n    items: list = field(default_factory=lambda: [1])\n"
        "    def __post_init__(self):\n        self.items.append(self.hp)\n        <quiet>",
    ],
    "holder": ["<+holder> = <$data>(<int>)", "<+holder> = <$data>(<digit>, <$list>)"],
    "int": ["<+int> = <digit>"],
    "list": ["<+list> = <literal>"],
    "str": ["<+str> = ''", "<+str> = 'a'"],
    "box": [
        "<+box> = [<$list>, <literal>]", "<+box> = [<$list>, <$list>]", "<+box> = [<literal>] * 2",
        "<+box> = [<$list>[:], <$list>]", "<+box> = [<literal> for _ in range(2)]",
    ],
    "shelf": ["<+shelf> = {'a': <$list>}", "<+shelf> = dict.fromkeys('ab', <$list>)", "<+shelf> = dict(a=<$list>)"],
    "getter": [
        "def <+getter>():\n    return <$list>", "def <+getter>(items=<$list>):\n    return items",
        "<+getter> = lambda: <$list>", "def <+getter>(kept=[1, 2]):\n    return kept",
    ],
    "dict": [
        "<+dict> = {0: 0, 1: 0, 2: 0}", "<+dict> = {0: 0, 1: 0}", "<+dict> = Counter()", "<+dict> = defaultdict(int)",
        "<+dict> = {v: 0 for v in range(3)}", "<+dict> = defaultdict(<$act>)",
    ],
    "act": [
        "def <+act>():\n    <body>\n    return <int>", "def <+act>():\n    <body>\n    return <digit>",
        "def <+act>():\n    return <digit>", "<+act> = lambda: <effect>", "<+act> = <$list>.pop",
        "<+act> = partial(<$fn>, <digit>)",
        "def <1=~make>(n):\n    def step():\n        nonlocal n\n        n += 1\n        return n\n    return step\n"
        "<+act> = <1>(<digit>)",
    ],
    "fn": [
        "def <+fn>(v):\n    <body>\n    return <of_v>", "def <+fn>(v):\n    <target> += v\n    return v % 2",
        "def <+fn>(v, seen=[]):\n    seen.append(v)\n    return len(seen)", "<+fn> = lambda v: <of_v>",
        "@lru_cache(maxsize=None)\ndef <+fn>(v):\n    <quiet>\n    return v + <$int>",
        "@lru_cache(maxsize=1)\ndef <+fn>(v):\n    return v + len(<$list>)",
        "def <+fn>(v):\n    return v + <$int> + <draw>",
    ],
    "picky": [
        "def <+picky>(v):\n    if v == <digit>:\n        raise ValueError(v)\n    if v == <digit>:\n"
        "        raise KeyError(v)\n    return v",
        "def <+picky>(v):\n    <body>\n    return 6 // v",
    ],
    "acts": ["<+acts> = [<$act>, <$act>]", "<+acts> = [lambda: v for v in range(2)]", "<+acts> = [<$act>] * 2"],
    "wrapper": [
        "def <+wrapper>(f):\n    <$acts>.append(f)\n    return f", "def <+wrapper>(f):\n    <quiet>\n    return f",
        "def <+wrapper>(f):\n    return lambda: max(f(), f())",
        "def <+wrapper>(f):\n    def wrapped():\n        <body>\n        return f() + 1\n    return wrapped",
    ],
    "gen": [
        "def <+gen>():\n    for v in <literal>:\n        <body>\n        yield v",
        "def <+gen>():\n    yield <int>\n    <body>\n    yield <effect>\n    <body>",
        "def <+gen>():\n    for v in range(4):\n        <$list>.append(v)\n        yield v",
        "def <+gen>():\n    yield from <lazy>\n    <body>",
    ],
    "iter": ["<+iter> = <lazy>", "<+iter> = <$gen>()", "<+iter> = iter(<literal>)"],
    "cls": [CLASS],
    "obj": ["<+obj> = <$cls>(<$list>)", "<+obj> = <$cls>(<literal>)"],
    "array": [
        "<+array> = np.array(<literal>)", "<+array> = np.arange(3)", "<+array> = np.zeros(3, dtype=int)",
        "<+array> = <numpy_draw>", "<+array> = <numpy_draw>",
    ],
    "grid": [
        "<+grid> = [[<cell> for c in range(2)] for r in range(2)]", "<+grid> = [[<cell> for c in range(2)]] * 2",
        "<1=+grid> = []\nfor r in range(2):\n    <1>.append([<cell> for c in range(2)])\n    <quiet>",
        "<1=+grid> = [[0] * 2 for r in range(2)]\nfor r in range(2):\n    for c in range(2):\n"
        "        <1>[r][c] = <cell>",
        "<1=+grid> = []\nfor r in range(2):\n    <2=~row> = []\n    for c in range(2):\n        <2>.append(<cell>)\n"
        "    <1>.append(<2>)\n    <quiet>",
    ],
}

BASICS = [
    "<target> += <int>", "<target> += <draw>", "<target> = <int>", "<+int> = <int>", "<+int> = <effect>",
    "<list>.append(<int>)", "<effect>", "if <bool>:\n    <block>", "if <bool>:\n    <block>\nelse:\n    <block>",
    "for <:int> in range(2):\n    <block>",
]

FAMILIES = {
    "aliases": [
        "<+list> = <list>", "<+list> = <list>[:]", "<$list> = <list>", "<$list> += [<int>]", "<$box>[<bit>] += [<int>]",
        "<1=$list> = <1> + [<int>]", "<$box>[<bit>] = <list>", "<list>[:] = <literal>", "<list>.sort()",
        "for <:list> in <$box>:\n    <block>", "for <1=~row> in <$box>:\n    <1> += [<int>]", "del <list>[0]",
        "<+list>, <+list> = <$box>", "<+box> = list(<$box>)", "<$getter>().append(<int>)", "<$shelf>['a'] += [<int>]",
        "for <1=~row> in <$shelf>.values():\n    <1>[0] += <int>", "<+list> = <+list> = <literal>",
        "def <1=~grow>(items):\n    items += [<int>]\n<1>(<list>)", "<1=target>, <2=target> = <2>, <1>",
        "(<+list> := <list>).append(<int>)", "for i, v in enumerate(<1=$list>):\n    <1>[-1] = v + i",
    ],
    "functions": [
        "<$act>()", "<$act> = <$act>", "<+act> = <$act>", "<$acts>[<bit>]()", "<$acts>.append(<$act>)",
        "for <1=~f> in <$acts>[:3]:\n    <target> += <1>()", "list(map(<list>.<method>, <literal>[:1]))",
        "<+int> = sum(map(<$fn>, <literal>))", "<+list> = sorted(<list>[:3], key=<$fn>)", "<$fn>(<int>)",
        "<+int> = max(<literal>, key=<$fn>)", "<+int> = len(list(filter(<$fn>, <literal>)))", "<$fn> = <$fn>",
        "<1=~call> = <list>.<method>\n<1>(<digit>)", "<1=~call> = partial(<list>.insert, 0)\n<1>(<int>)",
        "<+int> = reduce(lambda w, v: w + <of_v>, <literal>)", "def <+act>():\n    <body>\n    return <int>",
        "<target> += <1=$fn>(1) + <1>(1)", "map(<$fn>, <literal>)", "{'go': <$act>}['go']()",
    ],
    "decorators": [
        "@<$wrapper>\ndef <+act>():\n    <body>\n    return <int>", "@<$wrapper>\ndef <~unused>():\n    return <int>",
        "@<$wrapper>\n@<$wrapper>\ndef <+act>():\n    return <int>", "<1=$act> = <$wrapper>(<1>)",
        "<target> += sum(f() for f in <$acts>[:4])", "<target> += <$act>()", "<$wrapper>(<$act>)",
        "def <~unused>(v=<effect>):\n    return v", "class <~Unused>:\n    size = <effect>",
    ],
    "iterators": [
        "<+iter> = <lazy>", "next(<$iter>, 0)", "<+int> = <fold>(<lazy>)", "<+int> = sum(<$iter>)",
        "<+int> = any(<$iter>)",
        "for <:int> in <$iter>:\n    <block>\n    break", "for _ in <$gen>():\n    pass", "<+iter> = <$iter>",
        "try:\n    <~a>, <~b> = <lazy>\nexcept ValueError:\n    <block>", "<~a>, *<~b> = <$gen>()",
        "<~pairs> = list(zip(<$iter>, range(<digit>)))", "<+list> = [0, 1, *<$iter>]", "<~found> = <int> in <lazy>",
        "<target> += next(<$iter>, 5)", "<+int> = all(<of_v> for v in <$iter>)",
    ],
    "faults": [
        "try:\n    <target> = <risk>\nexcept <caught>:\n    <block>",
        "try:\n    <~dead> = <risk>\nexcept <caught>:\n    <block>",
        "try:\n    <block>\n    <risk>\n    <block>\nexcept <caught>:\n    pass",
        "try:\n    print(<risk>)\nexcept <caught>:\n    <block>\nelse:\n    <block>",
        "try:\n    print(f\"{(<risk>)}\", <effect>)\nexcept <caught>:\n    <block>\nfinally:\n    <block>",
        "try:\n    for _ in range(3):\n        <block>\n        <risk>\nexcept <caught>:\n    pass",
        "for _ in range(2):\n    try:\n        <risk>\n    except <caught>:\n        continue\n    finally:\n"
        "        <quiet>\n"
        "    <block>",
        "<shuffle>\ntry:\n    <1=$int> = <fold>([<risk_v> for v in <$list>])\nexcept (ArithmeticError, ValueError):\n"
        "    <1> = 7\nexcept LookupError:\n    <1> = 8",
        "try:\n    assert <bool>\n    <block>\nexcept AssertionError:\n    <block>",
        "match <int>:\n    case 1:\n        <block>",
        "try:\n    import math\nexcept ImportError:\n    pass\nelse:\n    <block>",
    ],
    "classes": [
        "<+obj> = <$obj>", "<+obj> = <$cls>(<list>)", "<$cls>(<list>)", "<$obj>.hit(<int>)", "<$obj>.move = <$act>",
        "<$obj>.move()", "<$obj>.level", "<$obj>.items += [<int>]", "<~sum> = <$obj> + <int>",
        "<$obj> += <int>", "for <:obj> in [<$obj>, <$obj>]:\n    <block>", "if <$obj>:\n    pass", "print(<$obj>)",
        "min([<$obj>, <$obj>]).hp += 1", "<$obj>.__hidden = <int>", "<+fn> = <$obj>.hit", "<~text> = str(<$obj>)",
        "<$obj>.move = <$obj>.rest", "<$cls>.rest = lambda self: <int>", "<$cls>.hit(<$obj>, <int>)",
    ],
    "printing": [
        "print(<shown>)", "print(<shown>)", "print(<shown>)", '<~text> = f"{(<effect>)}"', "<~text> = '%s' % <effect>",
        "if <bool>:\n    print(<shown>)", "<1=~say> = print\n<1>(<shown>)", "<~text> = format(<effect>, '>3')",
        "def <1=~show>(v):\n    print(v, <effect>)\n<1>(<int>)", "<$fn>(<int>)", "<$act>()", "time.sleep(0 * <effect>)",
    ],
    "tallies": [
        "<$dict>[<key>] += 1", "for _ in range(<size>):\n    <$dict>[<draw>] += 1", "<+dict> = <$dict>",
        "for _ in range(2):\n    <1=~k> = <draw>\n    <2=$dict>[<1>] = <2>.get(<1>, 0) + 1\n    <quiet>",
        "try:\n    for _ in range(3):\n        <$dict>[<draw> + <digit>] += 1\nexcept KeyError:\n    <block>",
        "<$dict>.pop(<key>, 0)", "<target> += len(<$dict>)", "<target> += <$dict>[<key>]", "<$dict>.update({<key>: 1})",
        "<$dict>[<key>] += <effect>", "<$dict>[<key>] = <int>", "for <:int> in list(<$dict>):\n    <block>",
    ],
    "loops": [
        "<1=+list> = [0] * 3\nfor <2=:int> in range(<size>):\n    <1>[<2>] = <int>",
        "<1=+list> = [0] * 3\nfor <2=:int> in range(3):\n    <1>[<2>] = <1>[<2> - 1] + len(<1>) + <draw>",
        "<1=+list> = [0] * 3\nfor <2=:int> in range(3):\n    if <bool>:\n        <jump>\n    <1>[<2>] = <int>",
        "<1=$list> = [0] * <2=size>\nfor <3=:int> in range(<2>):\n    <1>[<3>] = <draw>\n    <quiet>",
        "for <$int> in range(<int> % 3):\n    <block>", "for <$int> in range(1, <size> + 1):\n    <block>",
        "for <$int> in range(3):\n    if <bool>:\n        <jump>\n    <block>\nelse:\n    <block>",
        "<1=$int> = 0\nwhile <1> < <size>:\n    <block>\n    <1> += 1",
        "<1=+int> = 0\nwhile <1> < min(<$int> + 1, 4):\n    <1> += <size> - 1\n    <block>",
        "<1=+int> = <size>\nwhile <1> > 0:\n    <1> -= 1\n    if <bool>:\n        <jump>\n    <block>",
        "<1=+int> = 0\nwhile <1> < <$int>:\n    <1> += 1\n    <block>",
        "<1=+int> = 0\nwhile <1> < len(<$list>):\n    <quiet>\n    <1> += 2",
    ],
    "grids": [
        "<+int> = sum(map(sum, <$grid>))", "<+list> = <$grid>[<bit>]", "<$grid>[<bit>][<bit>] = <int>",
        "for r in range(2):\n    for c in range(2):\n        <target> += <$grid>[r][c]",
        "for r in range(2):\n    if <1=$grid>[r][0] <less> <1>[r - 1][1]:\n        <block>", "<$grid>.reverse()",
        "for <:list> in <$grid>:\n    <block>", "<+int> = int(<1=$grid>[0] == <1>[1])", "<+grid> = <$grid>",
    ],
    "long loops": [
        "<target> += <draw>\nfor _ in range(<long>):\n    <quiet>", "for <$int> in range(<long>):\n    <quiet>",
        "for <1=:int> in range(<long>):\n    <quiet>\n    if <1> % 15 == <digit>:\n        <block>",
        "for _ in range(<long>):\n    <1=$int> += 1\n    if <1> % 16 == <digit>:\n        <block>",
        "for _ in range(<long>):\n    <1=$int> = (<1> * 2 + <$int>) % 5\n    <$int> += <1>",
        "for _ in range(<long>):\n    <$int> += 1\n    if <$int> > <long>:\n        <jump>\n    <quiet>",
        "<1=+int> = 2\nfor _ in range(<long>):\n    if <1> > 0:\n        <1> -= 1\n        <block>\n    <quiet>",
        "for _ in range(<long>):\n    <1=$list>.append((<1>[-1] + <1>[<end>]) % 3)\n    <quiet>",
        "for _ in range(<long>):\n    <$str> += 'ab'[<$int> % 2]\n    <quiet>", "<$str> += 'ab'[<bit>]",
        "<1=+int> = 0\nwhile <1> < <long>:\n    <1> += 1\n    <quiet>",
    ],
    "shuffles": [
        "<shuffle>", "<shuffle>\n<+int> = <fold>(<of_v> for v in <$list>[:4])", "<shuffle>\n<target> += <$list>.pop()",
        "<shuffle>\n<+list> = [<of_v> for v in <$list>]", "<shuffle>\n<+int> = max(<$list>, key=lambda v: v % 2)",
        "<shuffle>\n<+list> = sorted(<$list>, key=lambda v: v > 1)", "<shuffle>\n<+int> = <$list>.index(max(<$list>))",
        "random.shuffle(<1=$box>)\nmin(v for v in <1>).append(<int>)", "random.shuffle(<1=$box>)\nmax(<1>)[0] += 1",
        "<shuffle>\nfor <:int> in <$list>[:]:\n    <quiet>", "<shuffle>\n<+int> = <fold>([<of_v> for v in <$list>])",
        "<1=~team> = [<$obj>, <$cls>([1, 2])]\nrandom.shuffle(<1>)\nmin(<1>).hp += 2", "<+list> = <list>",
        "<+list> = random.sample(<$list>[:3], 2)", "<+list> = [<draw> for _ in range(<size>)]",
        "<1=~mixed> = [1, True, 0]\nrandom.shuffle(<1>)\n<+int> = len(str(max(<1>)))", "<+int> = len(set(<list>))",
    ],
    "helpers": [
        "def <1=+fn>(v):\n    if v % 4 == 0:\n        return <int>\n    <body>\n    return <1>(v % 4 - 1)",
        "def <+fn>(v):\n    try:\n        return <$picky>(v)\n    except <caught>:\n        return <int>",
        "def <+act>():\n    try:\n        return <$act>()\n    finally:\n        <body>",
        "def <1=~roll>(items):\n    items[0] += <draw>\n    return items\n<+list> = <1>(<list>)\n<1>(<list>)",
        "def <1=~pair>():\n    return [<draw>, 0]\n<+list> = <1>()\n<+list> = <1>()",
        "<target> += <1=$fn>(1)\n<block>\n<target> += <1>(1)", "<target> += <$act>()", "<target> += <$fn>(<int>)",
        "<1=$int> += random.randint(1, 20)\nif <1> <less> 12:\n    <block>", "<$int> += random.randint(1, 20)",
        "<1=+list> = [random.randrange(4) for _ in range(3)]\n<+int> = len(set(<1>))\n<quiet>",
        "<1=+int> = random.randrange(5)\n<2=+int> = random.randrange(5)\nif <1> == <2>:\n    <block>",
        "<1=+list> = [9]\nfor _ in range(3):\n    <2=:int> = random.randrange(4)\n    if <2> in <1>:\n        <quiet>\n"
        "    <1>.append(<2>)",
    ],
    "heirs": [
        "<+obj> = <$child>", "<+child> = <$heir>.spawn(<list>)", "<target> += <$child>.hit(<int>)", DIAMOND,
        "<$child>.worth = <int>", "<$child>.worth += 1", "<target> += <$child>(<int>)", "<+fn> = <$child>", "-<$child>",
        "for <:int> in <$child>:\n    <block>", "<+int> = <fold>(<$child>)", "<+iter> = iter(<$child>)", "[*<$child>]",
        "with <$child> as <:list>:\n    <block>", "with <$child>:\n    <risk>\n    <block>", "<int> in <$child>",
        "if isinstance(<$obj>, <$heir>):\n    <block>", "setattr(<$child>, ['hp', 'worth'][<bit>], <int>)",
        "<+int> = getattr(<$obj>, ['level', 'depth'][<bit>], 5)", "hasattr(<$obj>, 'level')", "type(<$child>)(<list>)",
        "<+obj> = copy.copy(<$obj>)", "<+obj> = copy.deepcopy(<$obj>)", "<+box> = copy.deepcopy(<$box>)",
        "sorted([<$obj>, <$child>, <$obj>])[0].hit(<int>)", "<+int> = [<$obj>, <$child>].count(<$obj>)",
        "heapq.heappush(<list>, <int>)", "bisect.insort(<list>, <int>, key=<$fn>)", "<target> += heapq.heappop(<list>)",
        "<+int> = len(str([<$obj>.items, <$holder>]))", "operator.attrgetter('level')(<$obj>)",
        "operator.itemgetter(<bit>)(<$box>).append(<int>)",
    ],
    "records": [
        "<+record> = <record>", "<+member> = <member>", "<$record> = <record>", "<target> += <record>.a",
        "<target> += <member>.worth()", "<$holder>.hp += <int>", "<$holder>.items.append(<int>)",
        "<$data>(<int>, <list>)",
        "<+list> = <$holder>.items", "<+holder> = dataclasses.replace(<$holder>, hp=<int>)",
        "<$kind>(0, <list>).b.append(<int>)",
        "<+holder> = copy.deepcopy(<$holder>)", "<+int> = sum(dataclasses.astuple(<$holder>)[1])",
        "if <$holder> == <$holder>:\n    <block>", "if <record> < <record>:\n    <block>",
        "if <member> is <member>:\n    <block>",
        "<+int> = len({<record>, <record>, <member>})", "<+int> = {<record>: 1, <member>: 2}.get(<record>, 0)",
        "<1=~deck> = [<record>, <record>, <$record>]\nrandom.shuffle(<1>)\n<+record> = min(<1>)",
        "<1=~deck> = [<record>, <member>, <$record>]\nrandom.shuffle(<1>)\n<+int> = <1>.index(<$record>)",
        "<1=~seen> = []\nfor _ in range(3):\n    <1>.append(<member>)\n<+int> = <1>.count(<$member>)",
        "<1=~seen> = []\nfor _ in range(2):\n    <1>.append(<record>)\n<+record> = sorted(<1>)[0]",
        "match <subject>:\n    case <pattern>:\n        <block>\n    case <pattern>:\n        <block>",
        "match <subject>:\n    case <pattern>:\n        <block>\n    case _:\n        <block>",
        "match <$holder>:\n    case <$data>(_, found):\n        found.append(<int>)",
        "match <$box>:\n    case [_, *rest]:\n        rest[0].append(<int>)",
    ],
    "numpy": [
        "<+array> = <view>", "<$array> += <int>", "<view>[<end>] = <int>", "<view>[:] = <int>", "<target> += <scalar>",
        "<1=$array> = <1> + <int>", "<1=$array>[<1> > <digit>] = <int>", "<+int> = int(<scalar>)", "<$array>.sort()",
        "def <1=~drain>(v):\n    v -= 1\n<1>(<view>)", "np.add(<1=$array>, <int>, out=<1>)", "<$int> += <flag>",
        "for i, v in enumerate(<1=$array>[:-1]):\n    <1>[i + 1] += v", "<+array> = <numpy_draw>",
        "<+int> = int(~<flag>)",
        "np.random.shuffle(<view>)", "<+list> = list(<view>)", "<1=$array>[1:] += <1>[:-1]", "if <flag>:\n    <block>",
        "try:\n    <~share> = 1 / <scalar>\nexcept ZeroDivisionError:\n    <block>",
        "<+array> = np.array([100, 2], dtype=np.int8) * 2",
    ],
}

# Integers that tell something about one variable. `{0}` is the variable.
DIGESTS = {
    "int": ["{0}"],
    "list": ["sum({0})", "len({0})", "{0}[0]", "{0}[-1]", "sum(i * v for i, v in enumerate({0}, 1))", "{0}.count(1)"],
    "str": ["len({0})", "{0}.count('ab')", "int({0}.endswith('b'))"],
    "box": ["len({0}[0])", "sum({0}[1])"],
    "dict": ["{0}.get(1, 0)", "{0}[1]", "len({0})", "sum({0}.values())", "{0}[0]"],
    "acts": ["len({0})"],
    "iter": ["next({0}, 9)"],
    "child": ["{0}.hp", "{0}.depth", "sum({0}.items)"],
    "member": ["{0}.value"],
    "record": ["{0}.a", "{0}.b"],
    "holder": ["{0}.hp", "sum({0}.items)"],
    "cls": ["{0}.made"],
    "obj": ["{0}.hp", "{0}.hp", "sum({0}.items)", "{0}.rest()"],
    "array": ["int({0}.sum())", "int({0}[0])", "int({0}[-1])"],
    "grid": ["{0}[0][0] + {0}[1][1]", "sum(sum(row) for row in {0})", "int({0}[1][0] == {0}[1][1])"],
}

# What follows a function model in its file.
DRIVERS = [
    "print(model())", "<~results> = [model() for _ in range(3)]", "<block>", "<block>",
    "if __name__ == '__main__':\n    <block>\n    print(model())",
    "if __name__ != '__main__':\n    <block>",
    "<1=~wins> = 0\nfor _ in range(100):\n    <1> += model()\nprint(<1> / 100)",
    "def <1=~main>():\n    <quiet>\n    return model()\n<1>()",
    "for _ in range(2):\n    model()\n    <quiet>",
]
# fmt: on
