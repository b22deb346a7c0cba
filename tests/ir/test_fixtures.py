"""Small rules, and the machine program that each becomes, before the passes and after.

A fixture is the sections of a definition that differ from `support.games.SKELETON`, and then for
each `--- ARGUMENTS` what `rulerun dump` prints with those. To write them and the docs' afresh:

    RULERUN_REWRITE=1 pytest tests/ir/test_fixtures.py
"""

import os
import re
from textwrap import indent

import pytest

from support.authoring import write
from support.commands import rulerun_command as command
from support.games import ROOT, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

FIXTURES = sorted((ROOT / "tests" / "ir" / "fixtures").glob("*.txt"))


def dumped(arguments):
    ran = command("dump", *arguments.split())
    assert ran.status == 0, ran.err
    return ran.out


def expect(path, text):
    if os.environ.get("RULERUN_REWRITE") == "1":
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_a_rule_becomes_this_program(path):
    sections, *parts = re.split(r"(?m)^--- (.*)\n", path.read_text("utf-8"))
    write("game.yaml", sketch(sections))
    programs = [f"--- {each}\n{dumped(f'game.yaml {each}')}" for each in parts[::2]]
    assert programs
    expect(path, "\n".join([f"{sections.rstrip()}\n", *programs]))


@pytest.mark.parametrize("name", ["dump.md", "architecture.md"])
def test_the_page_shows_what_is_printed(name):
    toy = re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "docs" / "dump.md").read_text("utf-8"))
    write("toy.yaml", toy[1])
    path = ROOT / "docs" / name
    page = path.read_text("utf-8")
    example = re.compile(r"(?s)(```console\n( *)\$ rulerun dump (.*?)\n).*?```")
    assert example.search(page)
    expect(path, example.sub(lambda at: at[1] + indent(f"{dumped(at[3])}```", at[2]), page))
