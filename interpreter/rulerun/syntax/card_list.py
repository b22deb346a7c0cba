"""Reads a CSV file of cards, as a spreadsheet saves it, into the tree that `cards` has in YAML."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.phrases import counted, one_line, printable, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax.nodes import Mapping, Scalar, as_mapping
from rulerun.syntax.reader import INVISIBLE, Budget

_SEPARATORS = ",;\t|"
_TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?:?|sum:?")
_NOTE = re.compile(r"^[#*(\[]|:|\.$|(\S+ ){5}")
_SO_MANY = re.compile(r"#\s*(of )?copies")
_FAILED_FORMULA = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|NUM!|N/A|ERROR!)|Err:[0-9]+")


def read_card_list(source: Source, named_at: Span, report: Report, budget: Budget) -> Mapping:
    """Each card by its name, with the cells of its row that are not blank."""
    first_line, separator = _find_header(source)
    rows = _rows(source, first_line, separator)
    table = _Table(next(rows), separator, report)
    cards, follows_gap = Mapping(named_at), False
    for row in rows:
        filled = sum(bool(cell.text) for cell in row)
        budget.spend(filled, row[0].span if row else named_at)
        if filled:
            table.add(row, cards, follows_gap)
        follows_gap = not filled
    if cards.damaged:
        return cards
    if not cards.pairs:
        raise fault(table.name.span, "empty", "no cards are listed under this heading")
    _doubt_last_row(cards, report)
    return cards


def _doubt_last_row(cards: Mapping, report: Report) -> None:
    """A row of totals may have any name, in any language."""
    *others, (name, last) = ((name, as_mapping(card)) for name, card in cards)

    def is_total(heading: str) -> bool:
        cells = [card.text(heading) or "0" for _, card in others]
        are_numbers = all(re.fullmatch("[0-9]{1,18}", cell) for cell in cells)
        return are_numbers and last.text(heading) == str(sum(map(int, cells)))

    if len(others) > 2 and "copies" in last and all(map(is_total, last.pairs)):
        message = "this row adds up those above it, and yet counts as a card; if it is a row of "
        report.warn(
            name.span, "doubtful-cell", f'{message}totals remove it, or else give it "text"'
        )


def _lines(source: Source, first: int = 0) -> list[str]:
    starts = source.line_starts[first:]
    return [source.text[start:end] for start, end in zip_longest(starts, starts[1:])]


def _find_header(source: Source) -> tuple[int, str]:
    """The first row with a cell `name`: its line, and the separator that gives it most cells."""
    lines, found = _lines(source), []
    stated = re.match(r'(?i)"?sep=(.)', source.text)
    for separator in stated[1] if stated and stated[1] not in '" ' else _SEPARATORS:
        reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
        with suppress(csv.Error):
            for row in reader:
                if "name" in map(_heading, row):
                    found.append((line, -len(row), separator))
                    break
                line = reader.line_num
    if not found:
        message = 'a list of cards needs a row of headings, one of them "name", '
        raise fault(source.beginning, "missing-key", f'{message}as in "name,copies,cost,text"')
    line, _, separator = min(found, key=lambda each: each[:2])
    return line, separator


def _heading(text: str) -> str:
    """`victory_points` for `Victory Points`. One that starts with `#` keeps it."""
    text = INVISIBLE.sub("", text).strip().lower()
    return text if text.startswith("#") else re.sub(r"\W+", "_", text).strip("_")


def _rows(source: Source, first_line: int, separator: str) -> Iterator[list[Scalar]]:
    lines = _lines(source, first_line)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = source.line_starts[first_line]
    try:
        for row in reader:
            yield list(_cells(row, source, start))
            start = source.line_starts[
                min(first_line + reader.line_num, len(source.line_starts) - 1)
            ]
    except csv.Error as error:
        message = f"this row cannot be read ({error}); a cell that starts with a quotation mark "
        message += "must end with one, and have any inside it doubled"
        raise fault(Span(source, start, start + 1), "syntax", message) from None


def _cells(row: list[str], source: Source, start: int) -> Iterator[Scalar]:
    """The csv module gives no places, so they are measured off along the row."""
    for cell in row:
        while source.text.startswith(" ", start):
            start += 1
        is_quoted = source.text.startswith('"', start)
        end = start + len(cell) + (2 + cell.count('"') if is_quoted else 0)
        text = one_line(INVISIBLE.sub("", cell))
        has_control = printable(cell) != cell.replace("\t", " ")
        yield Scalar(text, Span(source, start, end), "'" if is_quoted else "", has_control)
        start = end + 1


class _Table:
    def __init__(self, header: list[Scalar], separator: str, report: Report) -> None:
        self.separator, self.report = separator, report
        self.headings = [Scalar(_heading(cell.text), cell.span) for cell in header]
        seen = set[str]()
        for heading in self.headings:
            if heading.text in seen and heading.text[:1] not in ("", "#"):
                message = f"two columns are headed {quoted(heading.text)}; rename or remove one"
                raise fault(heading.span, "duplicate-key", message)
            seen.add(heading.text)
        doubtful = next((each for each in self.headings if _SO_MANY.fullmatch(each.text)), None)
        if doubtful and "copies" not in seen:
            message = 'a column whose heading starts with "#" is passed over; head this "copies"'
            raise fault(doubtful.span, "bad-value", message)
        self.name = next(each for each in self.headings if each.text == "name")

    def add(self, row: list[Scalar], cards: Mapping, follows_gap: bool) -> None:
        errors, card = self.report.errors, Mapping(row[0].span)
        for column, (heading, cell) in enumerate(zip_longest(self.headings, row), 1):
            if cell and cell.text and not (heading and heading.text.startswith("#")):
                self._fill(card, column, heading, cell)
        name = card.scalar("name")
        card.pairs.pop("name", None)
        if name is None and card.pairs:
            message = 'this row has nothing under "name"; name its card, or remove the row'
            self.report.error(row[0].span, "missing-value", message)
        elif name:
            stands_apart = follows_gap or len(row) < len(self.headings)
            self._check_name(name, card, cards, stands_apart and len(self.headings) > 2)
            card.span = name.span
            cards.put(name, card)
        cards.damaged |= self.report.errors > errors

    def _fill(self, card: Mapping, column: int, heading: Scalar | None, cell: Scalar) -> None:
        if heading is None:
            headings = counted(len(self.headings), "heading")
            message = f"this is in column {column}, and there are only {headings}; a cell that "
            self.report.error(
                cell.span, "wrong-shape", f"{message}holds the separator needs quotes"
            )
        elif not heading.text:
            message = f'column {column} has no heading; give it one, or "#" to have it passed over'
            self.report.error(cell.span, "missing-key", message)
        elif cell.damaged:
            message = "this cell holds a control character; remove it"
            self.report.error(cell.span, "odd-character", message)
        elif self._holds_a_row(cell):
            message = "this cell runs on through the rows below it; close its quotation mark"
            self.report.error(cell.span, "syntax", message)
        elif _FAILED_FORMULA.fullmatch(cell.text):
            message = f"{cell.text} is a spreadsheet's formula that failed; mend it and save again"
            self.report.error(cell.span, "bad-value", message)
        else:
            card.put(heading, cell)

    def _holds_a_row(self, cell: Scalar) -> bool:
        """Prose has spaces after its commas."""
        bare = re.compile(f"{re.escape(self.separator)}(?! )")
        later = cell.span.text.splitlines()[1:]
        return any(len(bare.findall(line)) >= max(2, len(self.headings) - 1) for line in later)

    def _check_name(self, name: Scalar, card: Mapping, cards: Mapping, stands_apart: bool) -> None:
        """Sheets often have rows that are no cards, and none of them may end up in the pack."""
        is_title = len(self.headings) > 2 and re.fullmatch("[A-Z ]{4,}", name.text)
        if name.text in cards:
            message = f"{quoted(name.text)} is on line {cards.key(name.text).span.line} too; keep "
            self.report.error(name.span, "duplicate-key", f'{message}one, and give it "copies"')
        elif _heading(name.text) == "name":
            message = "this is a second row of headings; a file holds one table, so remove one"
            self.report.error(name.span, "bad-value", message)
        elif _TOTAL.fullmatch(name.text):
            message = "this looks like a row of totals; remove it, or give the card another name"
            self.report.error(name.span, "bad-value", message)
        elif not card.pairs and (stands_apart or is_title or _NOTE.search(name.text)):
            message = "this row has only a name, and looks like a note; remove it or, if it is a "
            self.report.error(name.span, "bad-value", f'{message}card, put 1 under "copies"')
        if len(cards.pairs) >= limits.CARDS:
            raise fault(name.span, "limit", f"the pack is past the limit of {limits.CARDS:,} cards")
