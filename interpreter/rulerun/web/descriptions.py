"""What does not change in a game: its rule book, its pack and how its zones are laid out."""

from dataclasses import asdict

from rulerun.diagnostics.phrases import first_sentence
from rulerun.engine.definition import Definition
from rulerun.engine.notation import Card, Notation
from rulerun.engine.rules import Rules
from rulerun.model.program import walk
from rulerun.model.setup import Setup, spelt_option
from rulerun.model.steps import Gather
from rulerun.model.types import TRUTH
from rulerun.model.values import Option, Zone, ZoneValue
from rulerun.narration.pack import facts_of
from rulerun.narration.rulebook import book_of
from rulerun.narration.wording import title
from rulerun.views.happenings import Json
from rulerun.web.scores import is_scored


def rule_book(definition: Definition, setup: Setup) -> Json:
    program, book = setup.program, book_of(definition, setup)
    cards = dict.fromkeys(Notation(setup).cards)
    return {
        "name": program.name,
        "summary": first_sentence(program.about),
        "suits": [asdict(suit) for suit in program.deck.suits],
        "cards": [[card.name, card.rank, card.suit] for card in cards],
        "written": {card.name: _written(card) for card in cards if card.is_listed},
        "about": book.about,
        "sections": [asdict(section) for section in book.sections],
        "rulings": program.rulings,
        "player_counts": program.player_counts,
        "players": setup.players,
        "teams": setup.teams if 1 < setup.teams < setup.players else 0,
        "options": [_option(option, setup) for option in program.options],
    }


def _written(card: Card) -> Json:
    """Cards of one `kind` get one colour. It is their first property that is a word, or words."""
    words = (each for each in card.properties.values() if each and isinstance(each, str | tuple))
    return {"facts": facts_of(card), "text": card.text, "kind": str(next(words, ""))}


def _option(option: Option, setup: Setup) -> Json:
    return {
        "name": option.name,
        "title": title(option.name),
        "about": option.about,
        "value": spelt_option(setup.options[option.name]),
        "values": option.allowed or (("false", "true") if option.type == TRUTH else ()),
        "takes": setup.describe(option),
    }


def description(rules: Rules) -> Json:
    setup, program = rules.setup, rules.setup.program
    in_play = {node.zone for node in walk(program.phases) if isinstance(node, ZoneValue)}
    gathered = [step.target for step in program.opening if isinstance(step, Gather)]
    stocks = {node.zone for node in gathered if isinstance(node, ZoneValue)}
    zones = [_zone(z, setup, z in in_play) | {"is_stock": z in stocks} for z in program.zones]
    return rule_book(rules.definition, setup) | {
        "zones": zones,
        "deals": None if program.may_end_sooner and setup.deals > 1 else setup.deals,
        "has_scores": setup.deals > 1 and any(map(is_scored, program.variables)),
        "highest_wins": program.win.highest,
        "has_choices": bool(rules.decisions),
    }


def _zone(zone: Zone, setup: Setup, is_in_play: bool) -> Json:
    """A zone of the table's that only the deal touches, and that has no `look`, is set aside."""
    is_spare = not (is_in_play or zone.per or zone.slots or zone.look)
    if zone.seen_by == "nobody" or is_spare:
        look = "pile"
    else:
        look = "fan" if zone.per and zone.seen_by != "everyone" else "row"
    count, _, lines = zone.look.partition(" ")
    grid = {"rows" if lines.startswith("row") else "columns": int(count)} if lines else {}
    return {
        **grid,
        "name": zone.name,
        "title": title(zone.name),
        "per": zone.per,
        "ordered": zone.ordered,
        "is_numbered": zone.name in setup.numbered_zones,
        "is_hidden": zone.seen_by == "nobody",
        "is_spare": is_spare,
        "look": look if grid else zone.look or look,
    }
