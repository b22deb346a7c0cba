"""What newcomers write in place of the language's forms, and how to put each right.

A correction is offered only if the text then parses, so a pattern may be generous.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from rulerun.diagnostics.observer import observer

_LONGEST = 200
"""Of a text that is worth repeating in a message. It also bounds the patterns' backtracking."""


class _Guess(NamedTuple):
    pattern: str
    replacement: str
    advice: str = 'write "{}"'
    """The braces stand for the text as corrected."""


_NAME = r"(\w+(?:\.\w+)*)"
_OF = r" (?:cards? )?(?:of|from|in) "

# In each list the more particular come first.
_CHOICES = [
    _Guess(rf"^(?:up to|at most) (.+?){_OF}", r"1..\1 of ", 'write "{}", from 0 if none will do'),
    _Guess(rf"^(?:at least (\w+)|(\w+)(?:\+| or more)){_OF}", r"\1\2..count(pack) of "),
    _Guess(rf"^(\w+) (?:to|or) (\w+){_OF}", r"\1..\2 of "),
    _Guess(r"^(?:an?|any|one) card (?:of|from|in) ", ""),
    _Guess(r"^(?:an?|any|one) card$", "hand", 'write where it comes from, as in "{}" or "pack"'),
    _Guess(rf"^([\w.]+){_OF}", r"\1 of "),
    _Guess(r"^(?:an|any )?other players?$|^(?:an|any) opponent$", "others(player)"),
]
_STEPS = [
    _Guess(r"^\((.+?)\) (?=\w)", "", 'put a colon after a step\'s name, as in "(name): STEP"'),
    _Guess(r"^(?:move|deal) (\d+) cards? from ", r"deal \1 from "),
    _Guess(r"^deal (\d+) (\w+) from ", r"move \1 \2 from "),
    _Guess(r"^resolve (.+)", r"resolve(\1)"),
    _Guess(r"^(?:move|deal) (\d+) (?:cards? )?to ", r"deal \1 from ZONE to "),
    _Guess(r"^draw (\w+)(?: cards?)? from (\w+)$", r"deal \1 from \2 to hand"),
    _Guess(r"^draw (\d+)(?: cards?)?$", r"deal \1 from ZONE to hand"),
    _Guess(r" to (?:the )?bottom of ", " under "),
    _Guess(r" (?:to|on) (?:the )?top of ", " to "),
    _Guess(r"^(?:move|put|place|lay|play|give|discard) (.+) (?:into|onto|on|to) ", r"move \1 to "),
    _Guess(rf"^(?:play|discard) {_NAME}$", r"move \1 to ZONE"),
    _Guess(r"^reveal ", "show "),
    _Guess(r"\bface[-_]?(up|down)$", r"face \1"),
    _Guess(r"^(?:turn|flip) (.+?)(?: over| up)?$", r"turn \1 face up"),
    _Guess(r"^turn (.+) down$", r"turn \1 face down"),
    _Guess(r"^shuffle (\S+) into (\S+)$", r"move \1 to \2", 'write "{}", and then shuffle that'),
    _Guess(r"^(?:var|const) (?=\w+ *=)", "let "),
    _Guess(rf"^set {_NAME} (?:to|=) ", r"\1 = "),
    _Guess(r" *:= *", " = "),
    _Guess(rf"^{_NAME} *([+-])\2$", r"\1 \2= 1"),
    _Guess(rf"^{_NAME} *([*/])= *(\w+)$", r"\1 = \1 \2 \3"),
    _Guess(rf"^{_NAME} *([*/])= *(.+)", r"\1 = \1 \2 (\3)"),
    _Guess(rf"^add (.+) to {_NAME}$", r"\2 += \1"),
    _Guess(rf"^pay (.+) to {_NAME}$", r"pay \1 from VARIABLE to \2"),
    _Guess(r"^(?:end the|skip(?: the)?) (\w+)$", r"end \1"),
    _Guess(r"^end$", "end turn", 'write "{}", "end phase", "end deal" or "end game"'),
    _Guess(rf"^{_NAME} (?:wins|loses)$", "end game", 'write "{}", and let "win" give the scores'),
    _Guess(r"^(?:print|announce) .*", "pause", 'to tell everyone something, write "say TEXT"'),
    _Guess(r" unless (.+)", r" if not (\1)"),
    _Guess(r" when ", " if "),
    _Guess(r"= (?!if )(.+?) if (.+) else ", r"= if \2 then \1 else "),
    _Guess(r" if .+ else .*", "", 'write cases: "if CONDITION: STEP", and under it "else: STEP"'),
]
_ANYWHERE = [
    _Guess(r"\b([A-Z]\w*)['’]s (?=[A-Z][a-z])", r"\1s_"),
    _Guess(r"\b([A-Z]\w*[a-z]) (?=[A-Z][a-z])", r"\1_"),
    _Guess(rf"(?:the )?top (?:card )?of {_NAME}", r"top(\1)"),
    _Guess(rf"(?:the )?bottom (?:card )?of {_NAME}", r"first(\1)"),
    _Guess(rf"{_NAME}['’]s (\w+)", r"\1.\2"),
    _Guess(rf"\b(?!\d)(\w+) of {_NAME}", r"\2.\1"),
    _Guess(r" is even\b", " mod 2 == 0"),
    _Guess(r" is odd\b", " mod 2 == 1"),
    _Guess(r" (?:is )?between (\w+) and (\w+)", r" in \1..\2"),
    _Guess(r" is (not )?in ", r" \1in "),
    _Guess(r" is not (?!empty\b)| *<> *", " != "),
    _Guess(r" is (?!empty\b|not\b)| equals ", " == "),
    _Guess(r"=([<>])", r"\1="),
    _Guess(rf"{_NAME} (?:contains|has|holds) {_NAME}", r"\2 in \1"),
    _Guess(rf"(<=?|>=?) *{_NAME} *(?=[<>])", r"\1 \2 and \2 "),
    _Guess(r"(?<=\d),(?=\d{3}\b)", ""),
    _Guess(r" in (\w+(?:, *\w+)+)$", r" in (\1)"),
    _Guess(r"\bno (\w+)$", r"\1 is empty"),
    _Guess(rf"\({_NAME} if ", r"(\1 where "),
    _Guess(r"^(?!if )(.+?) if (.+) else ", r"if \2 then \1 else "),
    _Guess(r"\bfor each ", "for "),
    _Guess(rf"{_NAME} *\*\* *{_NAME}", r"power(\1, \2)"),
    _Guess(r"//", "/"),
    _Guess(r"(?<=\w)\(\)", ""),
    _Guess(r"^(?:each|every|all) players?$", "everyone"),
    _Guess(r"(?<=everyone) (?:except|but) ", " - "),
    _Guess(r" (?:starting|beginning) (?:with|from|at) ", " from "),
]
_JOINED = _Guess(
    r"(?:[,;]| and| then) (?:then )?(?:(?:let|move|deal|pay|swap|turn|show|shuffle|pause|end|say)\b"
    rf"|{_NAME} *[+-]?=(?!=)).*",
    "",
    'put each step on a line of its own, after "- "',
)
_BY_FORM = {
    "choice": _CHOICES,
    "step": [_JOINED, *_STEPS],
    "turns": [
        _Guess(r"^together$|^everyone (?:simultaneously|at once)$", "everyone together"),
        _Guess(r"^(around .+) while (.+)", r"\1 until not (\2)"),
    ],
    "expression": [
        _Guess(r" times$", ""),
        _Guess(r"^(?:until|while) ", "", 'make "until" or "while" the key, before the colon'),
    ],
    "binding": [_Guess(rf"^{_NAME}$", r"x in \1", 'name each entry, as in "{}"')],
}


def advice_on(text: str, form: str, parses: Callable[[str], bool]) -> str:
    """What to write for a text that does not parse, or else nothing."""
    text = " ".join(text.split())
    if len(text) <= _LONGEST:
        for guess in [*_BY_FORM.get(form, ()), *_ANYWHERE]:
            mended = re.sub(guess.pattern, guess.replacement, text)
            if mended != text and parses(mended):
                observer().slip(text, mended)
                return guess.advice.format(mended)
    return ""
