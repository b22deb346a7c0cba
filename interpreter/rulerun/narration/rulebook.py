"""A game's rule book, as the terminal and the browser both give it.

Prose is the author's. The rest is worked out from the definition and its settings, and prose that
they have overtaken is marked, or left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rulerun.diagnostics.phrases import one_line
from rulerun.diagnostics.report import Report
from rulerun.engine.definition import Definition
from rulerun.engine.settings import fixed_value
from rulerun.model.setup import Setup, spelt_option
from rulerun.narration import pack
from rulerun.narration.wording import paragraphs, title
from rulerun.syntax.document import Document, assemble
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_mapping, descendants
from rulerun.syntax.prose import Passage, changes_play
from rulerun.syntax.sources import Bundle, Finder
from rulerun.syntax.variants import Change

_CHANGED = "[Changed in this variant.]"
_LONGEST_VALUE = 200


@dataclass(frozen=True)
class Entry:
    label: str
    text: str
    typed: str = ""
    """For an option: the label as a command line has it."""


@dataclass(frozen=True)
class Section:
    title: str
    entries: list[Entry]


@dataclass(frozen=True)
class Book:
    about: list[str]
    sections: list[Section]


def book_of(definition: Definition, setup: Setup) -> Book:
    writer = _Writer(_document(definition.bundle), setup)
    changes = [
        Section(f"Changes from {one_line(game)}", [*map(_change, filter(changes_play, made))])
        for game, made in reversed(writer.document.changes)
    ]
    cards = [Entry("", text) for text in pack.cards(setup)]
    cards += [Entry(name, text) for name, text in pack.listed_cards(setup)]
    cards += [Entry(title(name), text) for name, text in pack.values(setup)]
    sections = [
        Section("The pack", cards),
        Section("Phases", writer.phases()),
        Section("Moves", writer.moves()),
        Section("On the table", writer.holders()),
        Section("Options", writer.options()),
        Section("Rulings", [Entry("", " ".join(text)) for text in writer.prose("rulings")]),
        *changes,
    ]
    about = [paragraph for text in writer.prose("about") for paragraph in text]
    return Book(about, [section for section in sections if section.entries])


@lru_cache(maxsize=64)
def _document(bundle: Bundle) -> Document:
    """Play keeps nothing of a definition that only this book needs."""
    return assemble(Finder(bundle), Report(), for_author=False)


class _Writer:
    def __init__(self, document: Document, setup: Setup) -> None:
        self.document, self.setup, self.program = document, setup, setup.program
        self.set_otherwise = {
            f"options.{option.name}.default": option.name
            for option in self.program.options
            if option.name in setup.given
            and setup.option(option) != fixed_value(setup, option.default)
        }

    def prose(self, key: str) -> Iterator[list[str]]:
        """The paragraphs of each passage."""
        for passage in self.document.passages[key]:
            texts = paragraphs(passage.text.text.strip())
            if texts and self.document.stale.get(passage.text.span) != "gone":
                yield [" ".join([*self.marks(passage), texts[0]]), *texts[1:]]

    def marks(self, passage: Passage) -> Iterator[str]:
        if passage.text.span in self.document.stale:
            yield _CHANGED
        for path in passage.describes:
            if name := self.set_otherwise.get(path.text):
                yield f"[Changed by {name}={spelt_option(self.setup.options[name])}.]"

    def described(self, things: list[tuple[Scalar, Node]]) -> list[Entry]:
        """Each of them that has an `about`, once."""
        entries = []
        for name, thing in things:
            if about := as_mapping(thing).scalar("about"):
                words = [*self.marks(Passage("", about, ())), one_line(about.text)]
                entries.append(Entry(title(name.text), " ".join(words)))
        return list(dict.fromkeys(entries))

    def named_under(self, key: str) -> list[tuple[Scalar, Node]]:
        root = self.document.root
        trees = [root.mapping(part) for part in ("deal", "phases", "rules", "effects")]
        blocks = [root, *(each for tree in trees for each in descendants(tree))]
        return [pair for each in blocks if isinstance(each, Mapping) for pair in each.mapping(key)]

    def phases(self) -> list[Entry]:
        return self.described(self.named_under("phases"))

    def moves(self) -> list[Entry]:
        """A library may have some that the game never offers."""
        # The document was read apart from the program, perhaps under other names of files.
        made = {(move.name, move.span.start) for ask in self.program.asks for move in ask.moves}
        moves = self.named_under("moves")
        return self.described(
            [each for each in moves if (each[0].text, each[0].span.start) in made]
        )

    def holders(self) -> list[Entry]:
        """Zones, and the variables that someone sees."""
        root, variables = self.document.root, self.program.variables
        shown = {v.name for v in variables if v.seen_by != "nobody" and v not in self.setup.unshown}
        seen = [pair for pair in root.mapping("variables") if pair[0].text in shown]
        return self.described([*root.mapping("zones"), *seen])

    def options(self) -> list[Entry]:
        entries = []
        for option in self.program.options:
            value = spelt_option(self.setup.options[option.name])
            typed = f"{option.name}={value} ({self.setup.describe(option)})"
            entries.append(Entry(f"{title(option.name)}: {value}", option.about, typed))
        return entries


def _change(change: Change) -> Entry:
    path = change.path.text
    if change.value is None:
        return Entry("", f"Removes {path}.")
    value = _on_one_line(change.value)
    if len(value) > _LONGEST_VALUE:
        value = f"{value[:_LONGEST_VALUE].rpartition(' ')[0]} ..."
    if change.verb == "replace":
        return Entry("", f"Replaces {path}: {value}")
    return Entry("", f"Adds {path}: {value}" if value else f"Adds {path}.")


def _on_one_line(node: Node) -> str:
    if isinstance(node, Scalar):
        return one_line(node.text)
    if isinstance(node, Sequence):
        return f"[{', '.join(map(_on_one_line, node.items))}]"
    pairs = [f"{key.text}: {_on_one_line(value)}" for key, value in node if key.text != "about"]
    return f"{{{', '.join(pairs)}}}" if pairs else ""
