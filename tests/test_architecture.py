import ast
import inspect
import logging
import re
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from typing import get_args

import lark

import rulerun
from rulerun.syntax.terms import Form
from support.games import ROOT

PACKAGE = ROOT / "interpreter" / "rulerun"


def test_each_file_says_its_job_and_keeps_to_others_public_names():
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        assert ast.get_docstring(tree), path
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        assert [each.name for n in imports for each in n.names if each.name[0] == "_"] == [], path


def test_the_engine_knows_no_game():
    words = re.compile(r"napoleon|robbery|trump|trick|treasure|declarer|battle|meld", re.IGNORECASE)
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        code = [getattr(node, key, "") for node in ast.walk(tree) for key in ("id", "attr", "name")]
        assert not words.search(" ".join(filter(None, code))), path


def test_no_pattern_is_one_that_early_pythons_match_wrongly():
    """Before 3.11.5, as in Debian 12, a plain group with a possessive repeat can half match.

    See https://github.com/python/cpython/issues/106052. A group that is atomic is safe.
    """
    for path in PACKAGE.rglob("*.py"):
        for line in path.read_text("utf-8").splitlines():
            assert "(?>" in line or not re.search(r"\)[*+?]\+", line), path


def test_every_package_is_installed():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"][
        "packages"
    ]
    folders = {path.parent.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*.py")}
    folders |= {"rulerun" / p.parent.relative_to(ROOT) for p in (ROOT / "gamedefs").rglob("*.yaml")}
    assert sorted(declared) == sorted(
        [*(".".join(each.parts) for each in folders), "rulerun.grammar"]
    )


def test_the_grammar_has_no_conflicts(caplog):
    grammar = (ROOT / "grammar" / "expressions.lark").read_text("utf-8")
    with caplog.at_level(logging.WARNING, "lark"):
        lark.Lark(grammar, parser="lalr", lexer="basic", start=list(get_args(Form)), debug=True)
    assert caplog.messages == []


def test_each_public_name_is_what_a_type_checker_is_told():
    nodes = ast.walk(ast.parse(inspect.getsource(rulerun)))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("rulerun")]
    told = {each.name: node.module for node in imports for each in node.names}
    assert told.keys() == set(rulerun.__all__)
    for name, module in told.items():
        assert getattr(rulerun, name) is getattr(import_module(module), name), name


def test_no_package_holds_a_fifth_of_the_source():
    lines = Counter()
    for path in PACKAGE.rglob("*.py"):
        lines[path.relative_to(PACKAGE).parts[0]] += path.read_text("utf-8").count("\n")
    assert [name for name, count in lines.items() if count * 5 >= lines.total()] == []


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and for type checking count too."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    imports = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                members = [f"{node.module}.{each.name}" for each in node.names]
                imports[name] |= {each if each in paths else node.module for each in members}
    assert set(TopologicalSorter(imports).static_order()) >= set(paths)


def test_each_folder_of_tests_is_named_after_what_it_tests():
    folders = {path.parent.name for path in (ROOT / "tests").glob("*/test_*.py")}
    packages = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert folders - packages == {"compat", "gamedefs", "reference"}
