"""Ways to write a definition down, and to see what `check` and `test` make of it."""

import re
import textwrap
from pathlib import Path

import pytest

import rulerun
from rulerun.verify.testing import run_tests
from support.games import ROOT, sketch


def write(name, text):
    """A file in the current folder. Bytes are written as they are."""
    path = Path(name)
    assert not path.resolve().is_relative_to(ROOT), "use the fixture in_empty_folder"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedented(text).encode("utf-8"))
    return path


def dedented(text):
    return textwrap.dedent(text).lstrip("\n")


def checked(text, name="game.yaml"):
    return rulerun.check_definition(write(name, text))


def outcome_of_tests(text, games=200, step_limit=5_000, name="game.yaml"):
    return run_tests(write(name, text), games, 0, step_limit, Path("failures"))


def found_by_tests(text, **settings):
    cases = outcome_of_tests(text, **settings).cases
    return [each for case in cases for each in case.diagnostics]


def places(diagnostics):
    return sorted((each.line, each.code) for each in diagnostics)


def expected(text):
    """The line and code of each `# expect: code, code` in a text."""
    return sorted(
        (number, code)
        for number, line in enumerate(dedented(text).split("\n"), 1)
        for codes in re.findall(r"# expect: ([a-z, -]+)", line)
        for code in codes.replace(",", " ").split()
    )


def meets_expectations(text, diagnostics):
    """Exactly the findings that the text expects, each holding any "words" that follow its code."""
    # The skeleton's table is there for the fragments that want it.
    diagnostics = [each for each in diagnostics if '"table" is never used' not in each.message]
    assert places(diagnostics) == expected(text), "\n".join(map(str, diagnostics))
    for number, line in enumerate(dedented(text).split("\n"), 1):
        for words in re.findall(r'# expect: [a-z, -]+ "(.*)"$', line):
            said = [each.message for each in diagnostics if each.line == number]
            assert words in " ".join(said)


def fragments(folder):
    """Each part of each YAML file there, from its `--- # title`, made a whole game."""
    return [
        pytest.param(sketch(text), id=f"{path.stem}: {title}")
        for path in sorted(folder.glob("*.yaml"))
        for title, text in re.findall(
            r"(?ms)^--- # (.*?)\n(.*?)(?=^--- |\Z)", path.read_text("utf-8")
        )
    ]
