"""Checks `deck` and `ranks`, and puts the `cards` after theirs."""

import re
from dataclasses import dataclass, field, replace

from rulerun.check.card_list import Column, is_card_name
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.phrases import nearest, one_line, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span
from rulerun.model.deck import Deck, Face, Suit, as_word
from rulerun.model.values import Value
from rulerun.syntax.nodes import Mapping, Scalar, as_mapping, is_sound

_FRENCH = {
    "clubs": ("♣", "black"),
    "diamonds": ("♦", "red"),
    "hearts": ("♥", "red"),
    "spades": ("♠", "black"),
}


def parts_of(root: Mapping) -> list[Mapping]:
    deck = root.mapping("deck")
    return [deck, *(as_mapping(part) for _, part in deck.mapping("extra"))]


def read_deck(root: Mapping, columns: list[Column], report: Report) -> Deck:
    """The suits, ranks and faces. `copies` and `without` wait until options are declared."""
    errors, reader = report.errors, _Reader(report)
    for number, part in enumerate(parts_of(root)):
        reader.add(number, part, (part if number else root).scalars("ranks"))
    for number, (name, card) in enumerate(root.mapping("cards"), len(parts_of(root))):
        reader.add_listed(number, name, as_mapping(card), columns)
    nodes = [root.get(key) for key in ("deck", "ranks") if key in root or "cards" not in root]
    nodes += [root.get("cards")] if "cards" in root else []
    if "cards" in root and "ranks" not in root and "copies" in root.mapping("deck"):
        message = 'this is for the cards that "ranks" make; give each of the "cards" its "copies"'
        report.error(root.mapping("deck").key("copies").span, "missing-key", message)
    damaged = report.errors > errors or not all(node and is_sound(node) for node in nodes)
    suits, faces = tuple(reader.suits.values()), tuple(reader.faces.values())
    return Deck(suits, tuple(reader.ranks), faces, damaged, reader.rank_spans, reader.suit_spans)


@dataclass
class _Reader:
    report: Report
    suits: dict[str, Suit] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    faces: dict[str, Face] = field(default_factory=dict)
    rank_spans: dict[str, Span] = field(default_factory=dict)
    suit_spans: dict[str, Span] = field(default_factory=dict)

    def add(self, number: int, part: Mapping, written_ranks: list[Scalar]) -> None:
        ranks = self.read_ranks(written_ranks)
        suits: list[Suit | None] = [*self.read_suits(part)]
        for suit in suits or [None]:
            index = list(self.suits).index(suit.name) if suit else -1
            for rank, written in ranks.items():
                name = rank + (suit.letter if suit else "")
                if name.casefold() in self.faces:
                    message = f"two cards would be called {quoted(name)}; for twins, use copies, "
                    message += 'as in "copies: 2" or "copies: if rank == A then 3 else 1"'
                    self.report.error(written.span, "duplicate-name", message)
                self.faces[name.casefold()] = Face(name, self.ranks[rank], index, number)
                if len(self.faces) > limits.CARDS:
                    raise too_many_cards(part)

    def add_listed(self, number: int, name: Scalar, card: Mapping, columns: list[Column]) -> None:
        key = as_word(name.text).casefold()
        if not is_card_name(name, self.report):
            return
        if key in self.faces:
            message = (
                f"{quoted(name.text)} and {quoted(self.faces[key].name)} would be typed alike; "
            )
            self.report.error(name.span, "duplicate-name", f'{message}rename one, or use "copies"')
            return
        rank = self.ranks.setdefault(name.text, len(self.ranks))
        self.rank_spans.setdefault(name.text, name.span)
        given = [(c.name.text, c.values[name.text]) for c in columns if name.text in c.values]
        text = one_line(card.text("text"))
        self.faces[key] = Face(name.text, rank, -1, number, True, text, tuple(given))
        if len(self.faces) > limits.CARDS:
            raise too_many_cards(name)

    def read_ranks(self, written: list[Scalar]) -> dict[str, Scalar]:
        ranks: dict[str, Scalar] = {}
        dashed = [each for each in written if re.fullmatch(r"[0-9]+[-–][0-9]+", each.text)]
        # Many such ranks are meant, as they are for dominoes.
        for scalar in dashed if len(dashed) <= 2 else ():
            run = re.sub("[-–]", "..", scalar.text)
            message = f"this is one rank, called {quoted(scalar.text)}; a run is {quoted(run)}"
            self.report.warn(scalar.span, "dash-range", message)
        for scalar in written:
            for rank in self.expand(scalar):
                if rank in ranks:
                    message = f"the rank {quoted(rank)} is listed twice"
                    self.report.error(scalar.span, "duplicate-name", message)
                ranks[rank] = scalar
                self.ranks.setdefault(rank, len(self.ranks))
                self.rank_spans.setdefault(rank, scalar.span)
            if len(self.ranks) > limits.CARDS:
                raise too_many_cards(scalar)
        return ranks

    def expand(self, scalar: Scalar) -> list[str]:
        run = re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", scalar.text)
        if run and int(run[1]) <= int(run[2]):
            return [str(each) for each in range(int(run[1]), int(run[2]) + 1)[: limits.CARDS + 1]]
        if ".." in scalar.text:
            message = "a run of ranks goes up from one number to another, in a list with the rest: "
            message += '"[2..10, J, Q, K, A]"'
            self.report.error(scalar.span, "bad-value", message)
            return []
        return split_words(scalar, self.report)

    def read_suits(self, part: Mapping) -> list[Suit]:
        written = [(name, as_mapping(details)) for name, details in part.mapping("suits")]
        for scalar in part.scalars("suits"):
            words = split_words(scalar, self.report)
            written += [(replace(scalar, text=word), Mapping(scalar.span)) for word in words]
        found = [self.suit(name, details) for name, details in written]
        return [suit for suit in found if suit]

    def suit(self, name: Scalar, details: Mapping) -> Suit | None:
        if name.text in self.suits:
            return self.suits[name.text]
        letter = details.text("letter", name.text[:1].upper())
        symbol, colour = _FRENCH.get(name.text, (letter, "black"))
        suit = Suit(
            name.text, letter, details.text("symbol", symbol), details.text("colour", colour)
        )
        if not re.fullmatch(r"[^\s,]+ [^\s,]+ [^\s,]+", f"{suit.name} {letter} {suit.symbol}"):
            self.report.error(
                name.span, "bad-name", "a suit's name, letter and symbol are one word"
            )
            return None
        for other in self.suits.values():
            if other.letter.casefold() == letter.casefold():
                message = f"{other.name} and {suit.name} share the letter {quoted(letter)}; "
                message += f'list the suits as "{suit.name}: {{letter: X}}" to give it another'
                self.report.error(name.span, "duplicate-name", message)
                return None
        if (
            suit.name not in _FRENCH
            and not details.pairs
            and (meant := nearest(suit.name, _FRENCH))
        ):
            message = f'{quoted(suit.name)} is a suit of its own; did you mean "{meant}"? If not, '
            self.report.warn(name.span, "odd-suit", f"{message}give it a letter to say so")
        self.suits[suit.name] = suit
        self.suit_spans[suit.name] = name.span
        return suit


def refuse_run_together(deck: Deck, report: Report) -> None:
    """For a game in which a move names several cards, with only spaces between them."""
    firsts = {name.split()[0]: face for name, face in deck.listed.items() if name.strip()}
    for name, face in deck.listed.items():
        words = name.split()
        for length in range(1, len(words)):
            head, rest = deck.listed.get(" ".join(words[:length])), " ".join(words[length:])
            if head is None or words[length] not in firsts:
                continue
            overlapping = (
                at
                for other, at in deck.listed.items()
                if f"{other} ".startswith(f"{rest} ") or rest.startswith(f"{other} ")
            )
            if (tail := next(overlapping, None)) is not None:
                whole, first, second = (deck.faces[at].name for at in (face, head, tail))
                message = f"a move that names {quoted(first)} and then {quoted(second)} would be "
                message += f"read as naming {quoted(whole)}; rename one, or make this one word"
                report.error(deck.rank_spans[whole], "duplicate-name", message)


def split_words(scalar: Scalar, report: Report) -> list[str]:
    """The one word that a list item should be, or the several of a list with commas missing."""
    words = scalar.text.replace(",", " ").split()
    if len(words) != 1 and not scalar.damaged:
        advice = f"write [{', '.join(words)}]" if words else "remove it"
        message = f"{quoted(scalar.text)} should be one word; for a list with commas, {advice}"
        if words and "," not in scalar.text and all(len(word) > 1 for word in words):
            message += f", and for one name, {'_'.join(words)}"
        report.error(scalar.span, "missing-comma", message)
    return words


def too_many_cards(where: Mapping | Scalar | Value) -> Exception:
    return fault(where.span, "limit", f"the pack is past the limit of {limits.CARDS:,} cards")
