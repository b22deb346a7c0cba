"""Parses the text of expressions and steps with the grammar in grammar/."""

import os
import re
import sys
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, get_args

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedCharacters, UnexpectedToken
from lark.lexer import PatternStr

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import character_name, listed, nearest, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span
from rulerun.syntax.guesses import advice_on
from rulerun.syntax.nodes import Scalar

Form = Literal["expression", "step", "choice", "turns", "signature", "binding"]

VERBS = ("let", "move", "deal", "pay", "swap", "turn", "show", "shuffle", "pause", "end", "say")
_OTHER_WORDS = {"&": "and", "|": "or", "!": "not", "%": "mod", "≠": "!=", "≤": "<=", "≥": ">="}
_OTHER_WORDS |= {"×": "*", **dict.fromkeys("–—−", "-")}
_RESPELLINGS = {
    **{sign: f'write "{word}"' for sign, word in _OTHER_WORDS.items()},
    "^": 'write "power(a, b)"',
    "?": 'write "if a then b else c"',
    "[": 'write lists as "(a, b)", and "item(list, n)" for an entry',
    **dict.fromkeys("'“”‘’«»", 'names and cards take no quotation marks, and text takes plain "'),
}


@dataclass(frozen=True)
class Term:
    """A node of the parse tree. `kind` is the grammar's name for it, or `token` for a leaf."""

    kind: str
    span: Span
    parts: tuple["Term", ...] = ()
    text: str = ""


class _TooDeep(Exception):
    pass


@cache
def _parser() -> Lark:
    path = Path(str(files("rulerun.grammar"))) / "expressions.lark"
    # Building the tables takes longer than checking a game, so they are kept beside the bytecode.
    kept = path.parent / "__pycache__" / f"expressions.{sys.implementation.cache_tag}.lark"
    return Lark(
        path.read_text("utf-8"),
        parser="lalr",
        lexer="basic",
        start=list(get_args(Form)),
        propagate_positions=True,
        cache=str(kept) if os.access(kept.parent, os.W_OK) or kept.exists() else False,
    )


@cache
def keywords() -> frozenset[str]:
    """The words that cannot be names."""
    patterns = [terminal.pattern for terminal in _parser().terminals]
    words = {each.value for each in patterns if isinstance(each, PatternStr)}
    return frozenset(word for word in words if word.isalpha()) | {"say"}


def parse(
    scalar: Scalar, form: Form, report: Report, start: int = 0, end: int | None = None
) -> Term | None:
    """The terms of `scalar.text[start:end]`, or None once its mistake is reported."""
    if scalar.damaged:
        return None
    text = scalar.text[start:end]
    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"past the limit on an expression's length, {limits.EXPRESSION_LENGTH:,}"
        raise fault(scalar.span, "limit", f"this is {message} characters; name its parts as rules")

    def locate(first: int, last: int) -> Span:
        return scalar.locate(start + first, start + last)

    def convert(node: Any, depth: int) -> Term:
        if isinstance(node, Token):
            return Term("token", locate(node.start_pos or 0, node.end_pos or 0), text=str(node))
        if depth > limits.EXPRESSION_DEPTH:
            raise _TooDeep
        assert isinstance(node, Tree)
        span = locate(node.meta.start_pos, node.meta.end_pos)
        inside = [each for each in node.children if each not in ("(", ")")]
        parts = tuple(convert(each, depth + 1) for each in inside)
        return Term(str(node.data), span, parts, parts[0].text if node.data == "word" else "")

    try:
        return convert(_tree(text := observer().code(text, form, locate), form), 0)
    except _TooDeep:
        message = f"past the limit on an expression's depth, {limits.EXPRESSION_DEPTH} levels"
        raise fault(scalar.span, "limit", f"this is {message}; name its parts as rules") from None
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        code, message = _odd_character(text[at])
        report.error(locate(at, at + 1), code, _advised(message, text, form))
    except UnexpectedToken as error:
        first, last, message = _unexpected(text, form, error)
        report.error(locate(first, last), "syntax", _advised(message, text, form))
    return None


@lru_cache(maxsize=4096)
def _tree(text: str, form: Form) -> Tree[Token]:
    """An editor has the same texts parsed again at each keystroke."""
    return _parser().parse(text, form)


def may_follow(text: str, form: Form) -> set[str] | None:
    """The keywords and signs that can come next, with "" for the end and "x" for any word.

    None if nothing can mend the text.
    """
    parser = _parser().parse_interactive(text, form)
    try:
        parser.exhaust_lexer()
    except (UnexpectedCharacters, UnexpectedToken):
        return None
    accepted = parser.accepts()  # type: ignore[no-untyped-call]
    others = {"$END": "", "WORD": "x"}
    return {*_spellings(accepted), *(others[each] for each in accepted & others.keys())}


def _parses(form: Form, text: str) -> bool:
    try:
        _parser().parse(text, form)
    except (UnexpectedCharacters, UnexpectedToken):
        return False
    return True


def is_only_a_step(text: str) -> bool:
    """Whether it can be read as a step, and not as an expression, even with brackets round it."""
    is_step = text.startswith("say ") or _parses("step", text)
    return is_step and not _parses("expression", f"({text})")


def _advised(message: str, text: str, form: Form) -> str:
    """A known guess gets its own correction, in place of the general advice."""
    advice = advice_on(text, form, partial(_parses, form))
    if not advice:
        return message
    complaint, _, general = message.partition("; ")
    return f"{complaint}; {advice}" if general and not complaint.startswith("write") else advice


def _odd_character(character: str) -> tuple[str, str]:
    advice = _RESPELLINGS.get(character, "remove it, or type a plain space")
    if character in _OTHER_WORDS:
        observer().slip(character, _OTHER_WORDS[character])
    if character == '"':
        return "syntax", "text needs a closing quotation mark, and cannot be empty or hold braces"
    if character.isascii():
        advice = _RESPELLINGS.get(character, "remove it")
        return "syntax", f"{quoted(character)} has no meaning in an expression; {advice}"
    return "odd-character", f"there is a {character_name(character)} here; {advice}"


def _unexpected(text: str, form: Form, error: UnexpectedToken) -> tuple[int, int, str]:
    token = error.token
    first, last = token.start_pos or 0, token.end_pos or 0
    expected = _spellings(error.accepts or error.expected)
    if token.type == "$END":
        wanted = "a value" if "WORD" in error.expected else _likeliest(expected)
        return first, last, f"this stops too soon: {wanted} should follow"
    if token in ("=", "=="):
        observer().slip(token, "==" if token == "=" else "=")
    if token == "=":
        return first, last, 'write "==" to compare; "=" sets a variable, in a step of its own'
    if token == "==" and "=" in expected:
        return first, last, 'write "=" to set a variable; "==" compares'
    if form == "step" and first == 0 and token in ("if", "else"):
        return first, last, 'write "if CONDITION: STEP", or "STEP if CONDITION"'
    if form == "expression" and token == "for" and "WORD" not in error.expected:
        message = 'a list made with "for" needs brackets: "(value for x in list)"'
        return first, last, f'{message}; and a step, a line of its own after "- "'
    opening = re.match(r"\s*(\w+)\s*", text)
    if form == "step" and opening and opening.end() == first and opening[1] not in VERBS:
        if verb := nearest(opening[1], VERBS):
            return *opening.span(1), f'no step starts with "{opening[1]}"; did you mean "{verb}"?'
        forms = f'"name = value", a rule, or a verb: {listed(VERBS)}'
        return *opening.span(1), f'no step starts with "{opening[1]}"; a step is {forms}'
    message = f"{quoted(token)} cannot stand here"
    if meant := nearest(token, [word for word in expected if word.isalpha()]):
        return first, last, f'{message}; did you mean "{meant}"?'
    wanted = "a value" if "WORD" in error.expected else _likeliest(expected)
    return first, last, f"{message}; expected {wanted}"


def _spellings(terminals: set[str]) -> list[str]:
    patterns = [each.pattern for each in _parser().terminals if each.name in terminals]
    return sorted(each.value for each in patterns if isinstance(each, PatternStr))


def _likeliest(expected: list[str]) -> str:
    """What must come sooner or later, as against the operators that may always come."""
    needed = [")", "then", "else", "to", "under", "with", "face", "=", "empty"]
    if "if" in expected:
        needed.remove("face")
    if "is" not in expected:
        needed += ["from", "in"]
    words = [quoted(word) for word in needed if word in expected]
    return listed(words) or "an operator, or the end"
