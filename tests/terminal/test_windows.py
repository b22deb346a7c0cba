"""What differs on Windows, with its console and its shell stood in for."""

import io
import os
import sys
from types import SimpleNamespace
from unittest import mock

import click.core
import pytest
from rich.console import Console
from rich.text import Text

from rulerun.cli import app
from rulerun.terminal.keyboard import Keyboard
from support.authoring import write
from support.games import sketch


class Typed(io.StringIO):
    def isatty(self):
        return True


def keyboard_on(screen, monkeypatch, is_legacy):
    """`screen` holds all that could be seen or scrolled back to on a console without VT mode."""

    def system(command):
        assert command == "cls"
        screen.seek(0)
        screen.truncate()

    monkeypatch.setattr(os, "system", system)
    monkeypatch.setattr(sys, "stdin", Typed("\n" * 3))
    return Keyboard(
        Console(file=screen, force_terminal=True, legacy_windows=is_legacy, _environ={})
    )


def test_a_console_without_vt_mode_keeps_no_hand_in_sight(monkeypatch):
    keyboard = keyboard_on(screen := io.StringIO(), monkeypatch, is_legacy=True)
    with keyboard.taken_over():
        keyboard.ask([Text("first hand")], ">")
        assert "first hand" in screen.getvalue()
        keyboard.ask([Text("pass the keyboard")], ">")
        assert "pass the keyboard" in screen.getvalue() and "hand" not in screen.getvalue()
        keyboard.ask([Text("second hand")], ">")
    assert "hand" not in screen.getvalue()


def test_any_other_console_is_erased_by_its_own_codes(monkeypatch):
    keyboard = keyboard_on(screen := io.StringIO(), monkeypatch, is_legacy=False)
    keyboard.ask([Text("hand")], ">")
    keyboard.ask([Text("pass")], ">")
    assert "hand\n> \x1b[2J" in screen.getvalue()


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize(
    ("system", "status", "files"), [("nt", 0, "2 files"), ("posix", 1, "1 file")]
)
def test_wildcards_are_expanded_where_the_shell_does_not(
    monkeypatch, capsys, system, status, files
):
    write("a.yaml", sketch(""))
    write("b.yaml", sketch(""))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": system}))
    monkeypatch.setattr(sys, "argv", ["rulerun", "check", "*.yaml"])
    # These would outlast the test.
    for name in ("gc", "signal"):
        monkeypatch.setattr(app, name, mock.Mock())
    with pytest.raises(SystemExit) as ended:
        app.main()
    assert ended.value.code == status
    assert f"{files} checked" in capsys.readouterr().err
