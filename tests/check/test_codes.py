"""The table of diagnostic codes, against the source and against the tests."""

import ast
import re
from itertools import pairwise

from support.authoring import expected
from support.games import ROOT

# What a code is passed to, ahead of its message.
TAKERS = ("error", "warn", "fault", "damage", "fail", "fail_if", "failure", "Diagnostic")
# These need a file of a certain kind, so no fragment can show them. See tests/syntax.
WHOLE_FILE_CODES = {"encoding", "not-a-game", "stale-prose"}
# These need a fault in rulerun itself. See tests/verify/test_agreement.py.
OWN_FAULT_CODES = {"miscompile"}
# These come from neither `check` nor `test`. See tests/cli/test_mutate.py.
OTHER_COMMANDS_CODES = {"mutant"}
# These need a longer search than a fragment gets. See tests/verify/test_leaks.py.
SEARCHED_CODES = {"leak"}


def is_message(node):
    is_sentence = isinstance(node, ast.Constant) and str(node.value).count(" ") > 1
    return is_sentence or isinstance(node, ast.JoinedStr) or getattr(node, "id", "") == "message"


def candidates(node):
    """Where a code may stand: in a call that reports, or in a tuple just before a message."""
    if isinstance(node, ast.Call):
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in TAKERS:
            for each in node.args[1:-1]:
                yield from [each.body, each.orelse] if isinstance(each, ast.IfExp) else [each]
    elif isinstance(node, ast.Tuple):
        yield from (first for first, second in pairwise(node.elts) if is_message(second))


def codes_in_source():
    paths = (ROOT / "interpreter").rglob("*.py")
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    placed = [getattr(each, "value", None) for node in nodes for each in candidates(node)]
    words = {each for each in placed if isinstance(each, str) and re.fullmatch("[a-z-]+", each)}
    return words, set(texts)


def documented():
    return re.findall(r"(?m)^\| `(.*?)` \|", (ROOT / "docs" / "diagnostics.md").read_text("utf-8"))


def test_the_table_has_each_code_once_and_no_other():
    reported, texts = codes_in_source()
    assert len(set(documented())) == len(documented())
    assert reported - set(documented()) == set()
    assert set(documented()) - texts == set()


def test_each_code_has_a_fragment_that_expects_it():
    paths = (ROOT / "tests").glob("*/fragments/*.yaml")
    codes = {code for path in paths for _, code in expected(path.read_text("utf-8"))}
    elsewhere = WHOLE_FILE_CODES | OWN_FAULT_CODES | OTHER_COMMANDS_CODES | SEARCHED_CODES
    assert codes | elsewhere == set(documented())
