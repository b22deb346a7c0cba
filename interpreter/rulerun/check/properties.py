"""Makes each property of the listed cards a table."""

from collections import Counter
from functools import cached_property

from rulerun.check.card_list import Column
from rulerun.check.made_up import cut_short
from rulerun.check.scope import Names
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.model.deck import Property, as_word
from rulerun.model.types import CARD, NUMBER, SUIT, TRUTH, Kind, Type, list_of
from rulerun.model.values import Formula, Listing, Literal, Local, LocalValue, Lookup, Value


class Properties:
    """Their names are declared first, and their words once those of `values` are known."""

    def __init__(self, columns: list[Column], names: Names) -> None:
        self._tables = [_Table(column, names) for column in columns]
        self._names = names
        for table in self._tables:
            name = table.column.name
            if name.text == "count":
                message = '"count" would hide count(...); how many there are of a card is "copies"'
                names.report.error(name.span, "bad-name", message)
            elif names.is_name(name.text, name.span):
                names.declare(name.text, name.span, table.formula)

    def settle(self) -> None:
        names = self._names
        # The widest first, so that a property which has only some of those words shares its type.
        for table in sorted(self._tables, key=lambda table: -len(table.spellings)):
            table.declare_words()
        for face in names.deck.faces:
            if face.is_listed and face.word in names.spans:
                message = f"{quoted(face.word)} is a card's name too; choose another name"
                names.report.error(names.spans[face.word], "duplicate-name", message)


def _words_in(value: Property) -> list[str]:
    texts = value if isinstance(value, tuple) else [value] if isinstance(value, str) else []
    return [as_word(text) or text for text in texts]


class _Table:
    def __init__(self, column: Column, names: Names) -> None:
        self.column, self.names = column, names
        is_truth = any(isinstance(value, bool) for value in column.values.values())
        self.kind = TRUTH if is_truth else NUMBER
        """Of a single value."""
        self.is_list = any(isinstance(value, tuple) for value in column.values.values())
        self.numbers: dict[str, int] = {}

    @cached_property
    def spellings(self) -> dict[str, Counter[str]]:
        """Words that differ only in capitals are one, as a spreadsheet takes them to be."""
        found: dict[str, Counter[str]] = {}
        for value in self.column.values.values():
            for word in _words_in(value):
                found.setdefault(word.casefold(), Counter())[word] += 1
        return found

    def declare_words(self) -> None:
        if not (self.spellings or self.is_list):
            return
        names = self.names
        words = tuple(each.most_common(1)[0][0] for each in self.spellings.values())
        known = (k for k in (SUIT, CARD, *names.word_types) if set(words) <= set(names.literals(k)))
        self.kind = (next(known, None) if words else None) or Type(Kind.WORD, words=words)
        if self.kind not in names.literal_types:
            names.word_types.append(self.kind)
            names.literal_spans[self.kind] = dict.fromkeys(words, cut_short(self.column.name.span))
        numbers = names.literals(self.kind)
        self.numbers = {word.casefold(): numbers[word] for word in words}

    def formula(self) -> Formula:
        """Each cell is an entry of its own, so that a change to it has its place."""
        name, column, span = self.column.name, self.column, cut_short(self.column.name.span)
        rows = {card: row for row, card in enumerate(column.values, 1)}
        entries = [
            self._value(each, column.cells[card].span) for card, each in column.values.items()
        ]
        missing = self._value(() if self.is_list else -1 if self.kind.may_be_none else 0, span)
        card = Local("card", span, CARD)
        by_face = tuple(rows.get(face.name, 0) for face in self.names.deck.faces)
        about = LocalValue(CARD, span, card)
        lookup = Lookup(missing.type, span, about, by_face, (missing, *entries))
        return Formula(name.text, name.span, (card,), lookup)

    def _value(self, value: Property, span: Span) -> Value:
        if isinstance(value, int):
            return Literal(self.kind, span, int(value))
        items = tuple(
            Literal(self.kind, span, self.numbers[w.casefold()]) for w in _words_in(value)
        )
        return Listing(list_of(self.kind), span, items) if self.is_list else items[0]
