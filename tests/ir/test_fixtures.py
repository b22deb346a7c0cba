"""Small rules, and the machine program that each becomes, before the passes and after.

A fixture is the sections of a definition that differ from `support.games.SKELETON`, and then for
each `--- ARGUMENTS` what `rulerun dump` prints with those. To write them and docs/dump.md afresh:

    RULERUN_REWRITE=1 pytest tests/ir/test_fixtures.py
"""

import os
import re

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


def test_the_page_shows_what_is_printed():
    path = ROOT / "docs" / "dump.md"
    page = path.read_text("utf-8")
    write("toy.yaml", re.search(r"(?s)```yaml\n(.*?)```", page)[1])
    example = re.compile(r"(?s)(```console\n\$ rulerun dump (.*?)\n).*?```")
    assert example.search(page)
    expect(path, example.sub(lambda found: f"{found[1]}{dumped(found[2])}```", page))
