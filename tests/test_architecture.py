import ast
import inspect
import logging
import re
import tomllib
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
