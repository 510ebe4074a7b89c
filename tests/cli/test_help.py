import re
import shlex
import shutil
import subprocess

import pytest

from program_under_test import ROOT, statesum

QUESTIONS = "count total prob mean variance dist max min marginals sample recurrence growth explain".split()


def options_in(*words):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", statesum(*words, "--help").stdout, re.MULTILINE))


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_has_an_example_that_runs(question):
    (example,) = re.findall(rf"^  statesum ({question} .*)", statesum(question, "--help").stdout, re.MULTILINE)
    done = statesum(*shlex.split(example))
    assert done.returncode == 0 and done.stdout.startswith(question), done.stderr


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_option_that_the_help_leaves_out_is_refused(question):
    values = {
        "--mod": "7",
        "--top": "1",
        "--in": "n",
        "--of": "prob",
        "--samples": "1",
        "--seed": "1",
        "--plot": "p.svg",
        "--input": "1",
    }
    left_out = options_in() - options_in(question)
    assert left_out
    for option in left_out:
        done = statesum(question, "examples/craps.py", option, *values.get(option, "").split())
        assert done.returncode == 2 and option in done.stderr


def test_the_manual_names_every_option():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert [option for option in options_in() if option not in manual] == []


def offers(shell, line):
    """What the shell's completion offers at the end of the line."""
    if shutil.which(shell) is None:
        pytest.skip(f"{shell} is not installed")
    words = f"({shlex.join(line.split(' '))})"
    script = statesum("--completion", shell).stdout
    programs = {
        "bash": f"{script}COMP_WORDS={words}; COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _statesum\n"
        'printf "%s\\n" "${COMPREPLY[@]}"',
        "fish": f"{script}complete -C '{line}'",
        # zsh completes only in its line editor, so this lists what the script hands to it.
        "zsh": f'compdef() {{ : }}; _arguments() {{ print -rl -- "$@" }}\n{script}words={words}; _statesum',
    }
    done = subprocess.run([shell, "-c", programs[shell]], capture_output=True, text=True, timeout=60, check=True)
    return set(re.findall(r"^[a-z-]+", done.stdout, re.MULTILINE))


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize("question", ["sample", "growth"])
def test_a_shell_offers_the_options_of_the_question(shell, question):
    assert offers(shell, f"statesum {question} m.py --") == options_in(question)


@pytest.mark.parametrize("shell", ["bash", "fish"])
def test_a_shell_offers_questions_and_values(shell):
    assert offers(shell, "statesum m") == {"mean", "max", "min", "marginals"}
    assert offers(shell, "statesum count m.py --sweep ") == {"tuned", "general", "none"}


def test_run_has_an_example_and_its_own_options():
    (example,) = re.findall(r"^  statesum (run .*)", statesum("run", "--help").stdout, re.MULTILINE)
    assert "2/3" in statesum(*shlex.split(example)).stdout
    assert "--input" in options_in("run") and "--outcome" not in options_in("run")
