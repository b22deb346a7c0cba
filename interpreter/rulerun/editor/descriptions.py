"""What a name is, in a line and at more length: for hovering, and beside a completion."""

from itertools import takewhile
from textwrap import shorten

from rulerun.check.scope import Names
from rulerun.diagnostics.source import Span
from rulerun.editor.analysis import Analysis, Mention, keys_under
from rulerun.model.steps import Procedure
from rulerun.model.types import BROKEN, CARD, ROW, ZONE, Type
from rulerun.model.values import (
    Builtin,
    Declaration,
    Formula,
    Holder,
    Literal,
    Local,
    Lookup,
    Option,
    Variable,
    Zone,
)
from rulerun.narration.pack import facts_of
from rulerun.syntax.nodes import Mapping, Scalar, as_mapping, descendants

_LONGEST = 1000


def type_of(declared: Declaration) -> Type:
    if isinstance(declared, Zone):
        return ROW if declared.slots else ZONE
    if isinstance(declared, Formula):
        return declared.body.type
    return declared.type if isinstance(declared, Local | Option | Variable) else BROKEN


def summary(declared: Declaration) -> str:
    """`variable: a number, per player, seen by everyone`."""
    kind = type_of(declared)
    facts = [] if kind == BROKEN else [str(kind)]
    if isinstance(declared, Holder):
        facts += [f"per {declared.per}"] if declared.per else []
        facts += ["ordered"] if isinstance(declared, Zone) and declared.ordered else []
        facts.append(f"seen by {declared.seen_by}")
    if _is_table(declared):
        return f"{kind}, for each card"
    if isinstance(declared, Formula | Procedure):
        takes = ", ".join(f"{each.name}: {each.type}" for each in declared.parameters)
        head = f"rule({takes})" if takes else "rule"
        return f"{head}: {', '.join(facts) or 'steps'}"
    if isinstance(declared, Option | Variable):
        return f"{type(declared).__name__.lower()}: {', '.join(facts)}"
    return ", ".join(facts)


def abouts(root: Mapping) -> dict[tuple[str, int], str]:
    """By the file and offset of each key: its `about`, or else its text."""
    found = {}
    for holder in (each for each in descendants(root) if isinstance(each, Mapping)):
        for key, node in holder:
            text = node.text if isinstance(node, Scalar) else as_mapping(node).text("about")
            found[key.span.source.name, key.span.start] = " ".join(text.split())
    return found


def about(declared: Declaration, written: dict[tuple[str, int], str]) -> str:
    """A card's property is declared by the first card to have it, whose value says nothing."""
    is_built_in = declared.span.end == declared.span.start
    return "" if is_built_in or _is_table(declared) else _written_at(declared.span, written)


def _is_table(declared: Declaration) -> bool:
    return isinstance(declared, Formula) and isinstance(declared.body, Lookup)


def _written_at(declared_at: Span, written: dict[tuple[str, int], str]) -> str:
    """With any comment just above."""
    lines = (
        declared_at.source.line(number).strip() for number in range(declared_at.line - 1, 0, -1)
    )
    comments = [line.lstrip("# ") for line in takewhile(lambda line: line[:1] == "#", lines)]
    text = written.get((declared_at.source.name, declared_at.start), "")
    return "\n\n".join(filter(None, [" ".join(reversed(comments)), shorten(text, _LONGEST)]))


def usages(forms: list[Builtin]) -> str:
    return "\n".join(f"{each.usage}: {each.doc}" for each in forms)


def hover_text(mention: Mention, analysis: Analysis) -> str:
    names, root, word, meaning = analysis.names, analysis.root, mention.span.text, mention.meaning
    if names is None or root is None:
        return ""
    if isinstance(meaning, Builtin):
        return f"{word} — built in: {meaning.result}\n\n{usages(names.builtins[word])}"
    if isinstance(meaning, Literal):
        return f"{word} — {meaning.type}\n\n{_on_card(meaning, names)}".strip()
    assert mention.declared_at is not None
    if meaning:
        return f"{word} — {summary(meaning)}"
    if declared := _declaration(mention, analysis, names):
        return f"{word} — {summary(declared)}\n\n{about(declared, abouts(root))}".strip()
    at = mention.declared_at
    kind = next((each for each in ("move", "phase") if at in keys_under(f"{each}s", root)), None)
    return f"{word} — a {kind or 'part of the game'}\n\n{_written_at(at, abouts(root))}".strip()


def _declaration(mention: Mention, analysis: Analysis, names: Names) -> Declaration | None:
    for name, span in names.spans.items():
        # A variant that gives a rule new parameters declares it again, and mentions the first.
        again = analysis.mentions.get(analysis.place(span))
        if mention.declared_at in (span, again and again.declared_at):
            return names.declaration(name, mention.span)
    return None


def _on_card(literal: Literal, names: Names) -> str:
    if literal.type != CARD:
        return ""
    face = names.deck.faces[literal.number]
    return "\n".join(filter(None, ["; ".join(facts_of(face)), face.text]))
