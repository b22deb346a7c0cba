"""A game's rules, options and rulings, for people."""

import textwrap

from rich.text import Text

from rulerun.engine.rules import Rules
from rulerun.model.setup import describe_players, spelt_option
from rulerun.narration.wording import paragraphs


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
    for text in paragraphs(program.about):
        lines += [Text(), *paragraph(text)]
    if program.options:
        lines += [Text(), Text("Options", "bold")]
    for option in program.options:
        spelt = spelt_option(rules.options[option.name])
        lines += paragraph(f"{option.name}={spelt} ({rules.setup.describe(option)})", "  ", "    ")
        lines += paragraph(option.about, "      ", "      ")
    if program.rulings:
        lines += [Text(), Text("Rulings", "bold")]
    for ruling in program.rulings:
        lines += paragraph(ruling, "  - ", "    ")
    return lines
