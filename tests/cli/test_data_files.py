import pytest

TABLE = "[['a', 1/2], ['b', 10]]"


@pytest.fixture
def ask(run, folder):
    """Asks whether the file's value is the expected one."""

    def ask(name, content, expected="None"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return run("prob", "m.py:echo", f"value=@{name}", "--outcome", f"value == {expected}", "-q")

    return ask


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.csv", "a,0.5\nb,10\n", TABLE),
        ("t.csv", '\ufeff"a", 1/2\r\n\r\n"b", "10"', TABLE),
        ("t.csv", "a;0,5\nb;10\n", TABLE),
        ("t.csv", "a;0,5\nb;10,0\n", TABLE),
        ("t.csv", "X,X\n,\nO,O\n", "[['X', 'X'], [None, None], ['O', 'O']]"),
        ("t.csv", "sep=|\na|.5\nb|1e1\n", TABLE),
        ("t.csv", "a|.5\nb|1e1\n", TABLE),
        ("t.csv", ",a,1,\n,b,2,\n", "[[None, 'a', 1, None], [None, 'b', 2, None]]"),
        ("t.csv", "A,1|2|3\nB,4|5|6\n", "[['A', '1|2|3'], ['B', '4|5|6']]"),
        ("t.csv", "A,1;2\nB,3;4;5\n", "[['A', '1;2'], ['B', '3;4;5']]"),
        ("t.csv", 'a,"1,2"\nb,"1,2,3"\nc,"(1, 2)"\n', "[['a', '1,2'], ['b', '1,2,3'], ['c', '(1, 2)']]"),
        ("t.csv", "a,1\nb,2\nc,\n", "[['a', 1], ['b', 2], ['c', None]]"),
        ("t.csv", ",odds\na,1\nb,2\n", "[[None, 'odds'], ['a', 1], ['b', 2]]"),
        ("t.csv", 'nail;5"\nbolt;7\n', "[['nail', '5\"'], ['bolt', 7]]"),
        ("t.csv", '1\n""\n2\n', "[[1], [None], [2]]"),
        ("t.json", f'["9\\"9", 1, -{10**320}, 2.5, 1e400]', "['9\"9', 1, -10**320, 5/2, 10**400]"),
        ("t.txt", "a\t0.5\rb\t10\r".encode("utf-16"), TABLE),
        ("t.csv", '"x,""y""\n",007,TRUE\n', "[['x,\"y\"\\n', '007', True]]"),
        ("t.csv", "X,,\n,,\n,,O\n", "[['X', None, None], [None] * 3, [None, None, 'O']]"),
        ("t.csv", "1\n2\n", "[[1], [2]]"),
        ("t.txt", "1\n2  -3\n", "[[1], [2, -3]]"),
        ("t.txt", "#.'\n   \n01\\\n\n", "[\"#.'\", '   ', '01\\\\']"),
        ("t.json", '{"p": 0.1, "k": [true, null, "\\u00e9"]}', "{'p': 1/10, 'k': [True, None, 'é']}"),
        ("t", f"[{10**30}, []]", "[10**30, []]"),
    ],
)
def test_a_file_is_read_as_it_was_meant(ask, name, content, expected):
    done = ask(name, content, expected)
    assert done.stdout == "1\n", done.stderr


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.csv", "Prizes\na,1\nb,2\n", "line 1 of t.csv is a title"),
        ("t.csv", "Prizes,\na,1\nb,2\n", "line 1 of t.csv is a title"),
        ("t.csv", "a,1\nb,2\nc,3,4\n", "line 3 of t.csv has 3 cells"),
        ("t.csv", "Smith, J;1\nDoe, A;2\n", "may be separated by `;` or by `,`"),
        ("t.csv", "1,1|2\n2,3|4\n", "sep=,"),
        ("t.csv", 'a,"1,234,567"\n', "not a plain number"),
        ("t.csv", "a;1,250\n", "thousands"),
        ("t.csv", "a;0,5\nb;1.250\n", "thousands"),
        ("t.csv", "1;1.900\n", "thousands"),
        ("t.csv", "a,50%\n", "`50%` is not a plain number"),
        ("t.csv", 'a,"1\n', "never closed"),
        ("t.csv", b"a,1\n\xe9,2\n", "line 2 of t.csv is not in the UTF-8"),
        ("t.csv", "\n", "empty"),
        ("t.xlsx", b"PK\x03\x04\x00", "workbook"),
        ("t.json", "[1,\n2,]", "line 2"),
        ("t.json", '{"a": 1, "a": 2}', "twice"),
        ("t.json", "[" * 201 + "]" * 201, "200 deep"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(ask, name, content, words):
    done = ask(name, content)
    assert done.returncode == 2 and words in done.stderr, done.stderr


@pytest.mark.parametrize(("name", "words"), [("nowhere", "No such file"), (".", "directory"), ("/dev/zero", "16 MB")])
def test_a_file_that_cannot_be_read(run, name, words):
    done = run("dist", "m.py:echo", f"value=@{name}")
    assert done.returncode == 2 and words in done.stderr


def test_a_text_among_numbers_is_noted(ask):
    done = ask("t.csv", "odds\n1\n2\nn/a\n")
    assert "line 4 of t.csv, 'n/a' is not a number" in done.stderr
