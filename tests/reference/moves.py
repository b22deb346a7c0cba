"""Which moves are legal, in order, and how each is written."""

from dataclasses import dataclass

from reference.expressions import present
from reference.table import NONE, Failure, TooLarge
from rulerun.model.program import locals_read
from rulerun.model.steps import BlindChoice, GroupChoice
from rulerun.model.types import Kind


@dataclass
class Move:
    rule: object
    chosen: dict
    """By each choice's local. For a blind one, a position."""


def legal_moves(evaluator, ask, names):
    legal = []
    for rule in ask.moves:
        if not (rule.otherwise and legal):
            found = []
            for chosen in _candidates(evaluator, rule, rule.choices, rule.conditions, names, {}):
                found.append(Move(rule, chosen))
                if len(found) > evaluator.most_moves:
                    raise TooLarge
            legal += _dutiful(evaluator, rule, found, names)
    if not legal:
        raise Failure("no-legal-move", ask.span)
    return legal


def _candidates(evaluator, rule, choices, conditions, names, chosen):
    """Conditions are tested in order, each as soon as all that it mentions has been chosen."""
    unchosen = {choice.local for choice in choices}
    while conditions and unchosen.isdisjoint(locals_read(conditions[0])):
        if not evaluator.value(conditions[0].test, names | chosen):
            return
        conditions = conditions[1:]
    if not choices:
        yield chosen
        return
    for value in _on_offer(evaluator, choices[0], names | chosen):
        more = chosen | {choices[0].local: value}
        yield from _candidates(evaluator, rule, choices[1:], conditions, names, more)


def _on_offer(evaluator, choice, names):
    if isinstance(choice, BlindChoice):
        return range(1, len(evaluator.value(choice.source, names)) + 1)
    if isinstance(choice, GroupChoice) and choice.groups:
        return evaluator.value(choice.groups, names, offered=True)
    if isinstance(choice, GroupChoice):
        least = evaluator.value(choice.least, names)
        most = evaluator.value(choice.most, names) if choice.most else len(evaluator.table.pack)
        cards = {present(card, choice.source) for card in evaluator.value(choice.source, names)}
        return evaluator.subsets(sorted(cards), least, most, offered=True)
    kind, entries = choice.local.type, evaluator.value(choice.source, names)
    offered = evaluator.distinct((it for it in entries if not kind.may_be_none or it >= 0), kind)
    if choice.none_word:
        return [*offered, NONE]
    if naming := evaluator.namings.get(id(choice)):
        return (evaluator.copies(naming, it, names | {choice.local: it}) for it in offered)
    return offered


def _dutiful(evaluator, rule, moves, names):
    def meeting(test, among):
        return [move for move in among if evaluator.value(test, names | move.chosen)]

    exempt = meeting(rule.exempt, moves) if rule.exempt else []
    for duty in rule.duties:
        if met := meeting(duty.test, [move for move in moves if move not in exempt]):
            return [move for move in moves if move in met or move in exempt]
    return moves


def text_of(move, table):
    words, is_short = [], move.rule.short
    for choice in move.rule.choices:
        value, kind = move.chosen[choice.local], choice.local.type
        if isinstance(choice, GroupChoice):
            words += [table.face(card).name for card in sorted(value)]
        elif isinstance(choice, BlindChoice):
            words.append(str(value))
        elif choice.none_word and value == NONE:
            words.append(choice.none_word)
        elif is_short and kind.kind is Kind.SUIT:
            words.append(table.program.deck.suits[value].letter)
        else:
            words.append(_word(value, kind, table))
    return " ".join([move.rule.name, *(["".join(words)] if is_short and words else words)])


def _word(value, kind, table):
    match kind.kind:
        case Kind.CARD:
            return table.face(value).name
        case Kind.SUIT:
            return table.program.deck.suits[value].name
        case Kind.RANK:
            return table.program.deck.ranks[value]
        case Kind.WORD:
            return kind.words[value]
        case Kind.TRUTH:
            return "yes" if value else "no"
        case Kind.ZONE:
            zone, _, slot = value
            return zone.suits[slot - 1] if zone.suits else str(slot)
    return str(value)
