"""What to try when a value has the wrong type, or a word is one of another language."""

from rulerun.diagnostics.phrases import one_line
from rulerun.model.types import CARD, NUMBER, ORDERED, RANK, SEAT, SUIT, TRUTH, Kind, Type
from rulerun.model.values import Call, Filter, Literal, Value, VariableValue, ZoneValue

_PLACES = (Kind.ZONE, Kind.ROW)

_WORDS = {
    'write "count(list)"': ("len", "length", "size"),
    'write "left" for the next seat, and "right" for the one before': ("next", "previous", "prev"),
    'write "first(zone)"': ("bottom",),
    'all the cards of the game are "pack"': ("cards", "all_cards"),
    'write "true" or "false"': ("yes", "no"),
    'write "none"': ("nobody", "nothing", "null", "nil"),
    'write "player"': ("me", "self", "current_player"),
    'write "others(player)", or with two players "player.left"': ("opponent", "opponents"),
    'write "pips" or "order", or declare it under "tables"': ("value",),
    'write "suit in (hearts, diamonds)", or declare it under "tables"': ("colour", "color"),
    "chance comes from shuffling: shuffle a zone, and take its top card": ("random",),
    'write "everyone from SEAT" for a turn each, or "around from SEAT"': ("clockwise", "around"),
    'write "while: true" in place of this key': ("forever",),
    'it is known only where "turns" go "around from SEAT"': ("next_player",),
}
_ADVICE = {word: advice for advice, words in _WORDS.items() for word in words}

_OF_CARDS = {
    "all": 'write "all(CONDITION for c in cards)"',
    "any": 'write "any(CONDITION for c in cards)"',
    "count": 'to count some, write "count(cards where CONDITION)"',
    "sum": 'write "sum(c.pips for c in cards)"',
    "max": 'for more values write "max((a, b, c))", and for a card "highest(cards by rank)"',
    "min": 'for more values write "min((a, b, c))", and for a card "lowest(cards by rank)"',
    "highest": 'as in "highest(hand by rank)" or "highest(everyone by points)"',
    "lowest": 'as in "lowest(hand by rank)" or "lowest(everyone by points)"',
    "sorted": 'as in "sorted(hand by rank)"',
}


def advice_on_word(word: str) -> str:
    return _ADVICE.get(word, "")


def advice_on_call(name: str, is_bare: bool, hint: Type | None) -> str:
    """For a built-in that is given the wrong number of values."""
    if is_bare and name in ("all", "any") and hint:
        if hint.single == SEAT:
            return 'for all the seats, write "everyone"'
        if hint.single == CARD:
            return "for all the cards of a zone, write just its name"
    return _OF_CARDS.get(name, "")


def advice_on_type(value: Value, wanted: Type) -> str:
    text = one_line(value.span.text)
    text = text if len(text) <= 40 else "..."
    if value.type.kind in _PLACES or value.type.is_list:
        return _on_list(value, wanted, text)
    if isinstance(value, Call) and value.builtin.name == "players" and wanted.is_list:
        return 'the seats are "everyone"'
    if is_dash_range(value) and wanted.is_list:
        return f'a range is written "{text.replace("-", "..", 1)}"'
    if isinstance(value, VariableValue) and value.owner and wanted.is_list:
        return f'for that of each seat, write "(p.{value.variable.name} for p in everyone)"'
    return _on_single(value, wanted, text)


def is_dash_range(value: Value) -> bool:
    """Such as `1-3`."""
    match value:
        case Call(builtin=builtin, arguments=(Literal(number=low), Literal(number=high))):
            return builtin.name == "-" and value.type == NUMBER and low < high
    return False


def _on_list(value: Value, wanted: Type, text: str) -> str:
    has_cards = value.type.kind in _PLACES or value.type.entry == CARD
    if wanted in (NUMBER, ORDERED):
        return "count(...) gives how many"
    if wanted == TRUTH or (wanted.entry == TRUTH and isinstance(value, Filter)):
        return f'write "({text}) is not empty"' if " " in text else f'write "{text} is not empty"'
    if value.type.kind is Kind.ROW and wanted.kind is Kind.ZONE:
        if isinstance(value, ZoneValue) and value.zone.suits:
            return f'name one suit, as in "{text}(card.suit)"'
        return f'name one slot, as in "{text}(1)"'
    if not has_cards:
        return ""
    if wanted == CARD:
        return f'take one, as in "top({text})", or each in turn, as in "(c.pips for c in {text})"'
    each = {NUMBER: "pips", SUIT: "suit", RANK: "rank", ORDERED: "rank", TRUTH: "rank == A"}
    return f'write "(c.{each[wanted.entry]} for c in {text})"' if wanted.entry in each else ""


def _on_single(value: Value, wanted: Type, text: str) -> str:
    is_written = isinstance(value, Literal)
    if wanted.is_list and wanted.entry == value.type:
        return f'to ask whether a list has it, write "{text} in LIST"'
    match value.type.kind, wanted.single.kind:
        case Kind.CARD | Kind.RANK | Kind.SUIT, Kind.TRUTH if is_written:
            return f'compare with it, as in "{value.type.kind} == {text}"'
        case _, Kind.TRUTH:
            return "compare it with something"
        case Kind.RANK, Kind.NUMBER:
            example = f"{text.removesuffix('rank')}order" if text.endswith("rank") else "card.order"
            return f'a card\'s pips and order are numbers, as in "{example}"'
        case Kind.CARD, Kind.NUMBER if is_written:
            return f'write "{text}.pips"; or to take this very card, "move" and not "deal"'
        case Kind.CARD, Kind.NUMBER:
            return f'write "{text}.pips" or "{text}.order"'
        case Kind.CARD, Kind.SUIT | Kind.RANK | Kind.ORDERED:
            return f'write "{text}.{"suit" if wanted.single == SUIT else "rank"}"'
        case Kind.SUIT | Kind.RANK, Kind.CARD:
            kind = value.type.kind
            return f'compare the card\'s {kind}, as in "hand where {kind} == {text}"'
        case Kind.SUIT, Kind.ORDERED | Kind.NUMBER:
            return 'suits have no order; give each a number under "tables"'
        case Kind.NUMBER, Kind.SEAT:
            return f'write "seat({text})"'
        case Kind.NUMBER, Kind.CARD:
            return (
                f'for so many cards, a step is "deal {text} from ...", and a choice "{text} of ..."'
            )
        case Kind.SEAT, Kind.NUMBER:
            return f'for a neighbour, write "{text}.left" or "left({text}, 2)"'
        case Kind.SEAT, Kind.ZONE:
            return f'name one of its zones, as in "{text}.hand"'
        case Kind.TRUTH, Kind.NUMBER:
            return f'write "if {text} then 1 else 0"'
    return ""
