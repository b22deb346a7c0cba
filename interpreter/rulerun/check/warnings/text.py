"""Text that YAML has cut or joined, or that holds what was meant to be run.

This needs only the tree, so it can also explain an error that the same slip has caused.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rulerun.check.warnings.comparing import Finding
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence
from rulerun.syntax.paths import NAMING, short_name
from rulerun.syntax.terms import VERBS, Form, keywords, parse

_COLON = re.compile(r"[\"']?\s*:")
_PROSE = ("about", "rulings", "name", "family", "library", "refusal", "because", "labels", "text")
_WORD = re.compile(r"\w+")
_SIGN = re.compile(r"[=<>]|\w_\w|\w\(")
"""What an expression may have, and a sentence does not."""
_NEEDS_MORE = "a|an|the|your|their|its|and|or"
_UNFINISHED = re.compile(rf"(?: (?:{_NEEDS_MORE})|,)$")
_RUNS_ON = re.compile(
    rf"(?:\b(?:{_NEEDS_MORE}|of|with|to|must|may|can|cannot|will|should|not|then|they|you|who)|,)$"
)
_KEY = re.compile(
    r"(do|when|refusal|choose|require|if_able|exempt|otherwise|secret|before|after|turns|skip|moves"
    r"|repeat|while|until|per|seen_by|ordered|start|lasts|default|min|max|values|try):( |$)"
)
_CUT = re.compile(
    r"""(?xm)
    [ \t]\#(?:\d|[ ]of[ ])           # Rule #2, the # of tricks
    | [ \t]+\#[ ]?\{                 # trick #{n}
    | (?<=\b[Rr]ule)[ ]\#[ ]\d       # Rule # 2
    | (?<=\w)[ ]\#[a-z].*[.!?][ ]*$  # We are #one!
    """
)
_CLAUSE = re.compile(r"(?<=[\s(])(if|unless|when|for(?= \w+ in )) ")
_MOST_CLAUSES = 3
_OTHER_WORDS = (
    "true",
    "false",
    "none",
    "it",
    "dealer",
    "deal_number",
    "up",
    "down",
    "phase",
    "game",
)


def misread_text(root: Mapping, builtins: Iterable[str]) -> Iterator[Finding]:
    scalars = list(_scalars(root, ""))
    reader = _Reader(root, scalars, builtins)
    for scalar, key in scalars:
        if not scalar.damaged:
            yield from reader.read(scalar, key)
    yield from _cut_at_commas(root, "")


def _scalars(node: Node, key: str) -> Iterator[tuple[Scalar, str]]:
    """Each with the key that says what it is. The top-level `about` counts as `rulings`."""
    if isinstance(node, Scalar):
        yield node, key
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _scalars(item, key)
    else:
        for name, value in node:
            inner = key if key in _PROSE else "?" if key in NAMING else name.text
            yield name, "?"
            yield from _scalars(value, "rulings" if (key, inner) == ("", "about") else inner)


def _is_said(scalar: Scalar, key: str) -> bool:
    return key not in _PROSE and scalar.text.startswith("say ")


def _parses(text: str, form: Form, where: Span) -> bool:
    try:
        return parse(Scalar(text, where), form, Report()) is not None
    except DefinitionError:
        return False


class _Reader:
    def __init__(
        self, root: Mapping, scalars: list[tuple[Scalar, str]], builtins: Iterable[str]
    ) -> None:
        rules = root.mapping("rules")
        self._steps = {short_name(key.text) for key, node in rules if not isinstance(node, Scalar)}
        code = [each.text for each, key in scalars if not (key in _PROSE or _is_said(each, key))]
        self._words = {word for text in code for word in _WORD.findall(text)}
        self._language = {*builtins, *keywords(), *_OTHER_WORDS}
        self._words |= self._language | {"player"}
        sections = ("options", "variables", "tables", "rules")
        self._values = {short_name(key) for each in sections for key in root.mapping(each).pairs}
        self._values |= {name for text in code for name in re.findall(r"^let (\w+)", text)}

    def read(self, scalar: Scalar, key: str) -> Iterator[Finding]:
        is_said = _is_said(scalar, key)
        is_text = is_said or key in _PROSE
        if is_text and not scalar.style:
            yield from _cut_at_hash(scalar)
        elif is_text and key not in ("rulings", "about") and scalar.style in ("|", ">"):
            yield from _comments_kept(scalar)
        joined = [] if key in ("rulings", "name") else list(self._joined(scalar, key, is_text))
        yield from joined
        if is_said and not joined:
            yield from self._spoken(scalar)

    def _joined(self, scalar: Scalar, key: str, is_text: bool) -> Iterator[Finding]:
        span, above = scalar.span, ""
        lines = list(re.finditer(r"\S(?:.*\S)?", span.text))
        for line in lines[1:] if scalar.style in ("|", ">") else lines:
            where = Span(span.source, span.start + line.start(), span.start + line.end())
            text = line[0].removesuffix(scalar.style) if scalar.style in "\"'" else line[0]
            message = f"YAML joins this line to the {'text' if is_text else 'one'} above it; "
            if not above:
                pass
            elif scalar.style and is_text and _KEY.match(text):
                yield where, "joined-line", f"{message}if it is a key, indent it less"
            elif key != "about" and self._is_step(text, above, where):
                advice = 'a step of its own starts with "- ", in line with the others in its list'
                yield where, "joined-line", message + advice
            elif key == "refusal" and self._goes_on_with_condition(text, where):
                yield where, "joined-line", f'{message}if it belongs to "when", put it there'
            above = text

    def _is_step(self, line: str, above: str, where: Span) -> bool:
        text = re.sub(r"^(?:- *|do:? *(?=\S+ ))", "", line)
        text = re.sub(r"^(?:(?:else )?if [^:]+|else): ", "", text)
        if re.match(r"(?:let )?[\w.()]+ *[-+]?=[^=]", text):
            return not above.endswith("let") and _parses(text, "step", where)
        if _RUNS_ON.search(above):
            return False
        if text.startswith("say "):
            return text != line or above[-1] in ".!?" or text[4:5] == "{" or text[4:5].isupper()
        first = _WORD.match(text)
        starts_as_step = first is not None and (first[0] in VERBS or first[0] in self._steps)
        return starts_as_step and self._is_code(text, "step", where)

    def _goes_on_with_condition(self, line: str, where: Span) -> bool:
        word, _, rest = line.partition(" ")
        is_joined = word in ("and", "or") and bool(_SIGN.search(rest))
        return is_joined and _parses(rest, "expression", where)

    def _is_code(self, text: str, form: Form, where: Span) -> bool:
        """Prose may happen to parse, but then has words that mean nothing in this game."""
        words = _WORD.findall(text)
        is_known = all(each in self._words or re.match(r"\d|[AKQJ].?$", each) for each in words)
        return (is_known or bool(_SIGN.search(text))) and _parses(text, form, where)

    def _spoken(self, say: Scalar) -> Iterator[Finding]:
        text = say.text.rstrip()
        outside = re.sub(r"\{[^{}]*\}", lambda gap: "_" * len(gap[0]), text)
        for found in list(_CLAUSE.finditer(outside))[-_MOST_CLAUSES:]:
            where, word = say.locate(found.start(), len(text)), found[1]
            rest = text[found.end() :].removesuffix(")" if text[found.start() - 1] == "(" else "")
            if test := self._clause(word, rest, where):
                advice = {
                    "unless": f'"- if not ({test}): say ..."',
                    "for": f'"- for: {test}", and under it "do: say ..."',
                }.get(word, f'"- if {test}: say ..."')
                message = f'"say" takes no {quoted(word)}, so this is always said, word for word; '
                yield where, "spoken-code", f"{message}write {advice}"
                return
        if found_step := re.search(r"(?<=\s)[\w.]+ [-+]= \S.*", outside):
            message = "this is said, and not done; give it a step of its own"
            yield say.locate(*found_step.span()), "spoken-code", message

    def _clause(self, word: str, rest: str, where: Span) -> str | None:
        """The condition or loop that `rest` is, unless it may be the end of a sentence."""
        test = re.sub("[{}]", "", rest).rstrip(".!")
        if not _SIGN.search(test) and (test != rest or word == "when"):
            return None
        is_one_word = _WORD.fullmatch(test) is not None
        if is_one_word and test not in self._values:
            return None
        if word == "for":
            entry = test.split()[0]
            loop = re.sub(rf"\b{re.escape(entry)}\b", "it", f"pause for {test}")
            is_loop = entry not in self._language and self._is_code(loop, "step", where)
            return test if is_loop else None
        compares = re.match(r"[\w.()]+ *(?:[<>=]|!=)", test) is not None
        return test if compares or self._is_code(test, "expression", where) else None


def _cut_at_hash(scalar: Scalar) -> Iterator[Finding]:
    """A comment is taken for text if it starts as `#2` or `#{n}` do, or the text stops short."""
    source, end = scalar.span.source, scalar.span.end
    comment = re.compile(r"[ \t]+(#.*)|[ \t]*\n[ \t]+(#\{.*)").match(source.text, end)
    if comment is None or re.match(r"#\s*allow\s*:", comment[1] or ""):
        return
    if comment[2] or _CUT.match(source.text, end) or _UNFINISHED.search(scalar.text):
        message = 'YAML takes this for a comment, and cuts the text short at the "#"; put the '
        message += 'whole value in quotation marks, or write a real comment as "# words"'
        yield Span(source, *comment.span(comment.lastindex or 0)), "cut-text", message


def _comments_kept(block: Scalar) -> Iterator[Finding]:
    source, body = block.span.source, block.span.start + block.span.text.find("\n")
    for found in re.compile(r"[.!?\n] +(# \w.*)").finditer(source.text, body, block.span.end):
        message = f'under "{block.style}" this is no comment, but part of the text; move it out'
        yield Span(source, *found.span(1)), "joined-line", message


def _cut_at_commas(node: Node, key: str) -> Iterator[Finding]:
    """`[Aces are high, and twos low]`, `[1,000]` and `{pass: say Hi, sir}`."""
    if isinstance(node, Mapping):
        for name, value in node:
            yield from _cut_at_commas(value, name.text)
        for (_, said), (name, value) in pairwise(node):
            has_colon = _COLON.match(name.span.source.text, name.span.end)
            is_said = isinstance(said, Scalar) and not said.style and said.text.startswith("say ")
            if is_said and isinstance(value, Scalar) and value.is_blank and not has_colon:
                message = "YAML ends the text at the comma, and takes this for a key; "
                yield name.span, "cut-text", f"{message}put the whole step in quotation marks"
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _cut_at_commas(item, key)
        for first, second in pairwise(node.items):
            if not (isinstance(first, Scalar) and isinstance(second, Scalar)):
                continue
            one, other = first.span, second.span
            between = one.source.text[one.end : other.start] if one.source is other.source else ""
            if first.style or second.style or between.strip() != ",":
                continue
            if between == "," and re.fullmatch(r"\d+ 0\d\d", f"{first.text} {second.text}"):
                if key != "ranks":
                    yield (
                        other,
                        "cut-text",
                        "YAML splits a number at its comma; leave the comma out",
                    )
            elif key == "rulings" and first.text[0].isupper() and second.text[:1].islower():
                message = "YAML splits this ruling at the comma; put it on a line of its own, "
                yield other, "cut-text", f'{message}after "- "'
