"""A game's rule book, as lines for a terminal."""

import textwrap

from rich.text import Text

from rulerun.engine.rules import Rules
from rulerun.model.setup import describe_players
from rulerun.narration.rulebook import book_of


def rule_book(rules: Rules, width: int) -> list[Text]:
    program, width = rules.setup.program, max(20, min(width, 100))

    def paragraph(text: str, first: str = "", rest: str = "") -> list[Text]:
        lines = textwrap.wrap(
            " ".join(text.split()), width, initial_indent=first, subsequent_indent=rest
        )
        return [Text(line) for line in lines]

    players = describe_players(program.player_counts)
    if len(program.player_counts) > 1:
        players += f" (now {rules.setup.players})"
    lines = [Text(program.name, "bold"), Text(f"{players}, {len(rules.setup.pack)} cards")]
    book = book_of(rules.definition, rules.setup)
    for text in book.about:
        lines += [Text(), *paragraph(text)]
    for section in book.sections:
        lines += [Text(), Text(section.title, "bold")]
        for entry in section.entries:
            if entry.typed:
                lines += paragraph(entry.typed, "  ", "    ")
                lines += paragraph(entry.text, "      ", "      ")
            elif entry.label:
                lines += paragraph(f"{entry.label}: {entry.text}", "  - ", "    ")
            else:
                lines += paragraph(entry.text, "  - ", "    ")
    return lines
