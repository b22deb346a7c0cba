"""Steps that do not do with cards what they seem to say."""

from collections.abc import Iterable, Iterator

from rulerun.diagnostics.phrases import one_line, quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.model import steps
from rulerun.model.copies import namings
from rulerun.model.origins import Origins, Source
from rulerun.model.program import Program, locals_read, unfiltered, walk
from rulerun.model.setup import Setup
from rulerun.model.types import Kind
from rulerun.model.values import Call, CardsIn, Value, Variable, Zone, ZoneValue

_SHOWING = (
    steps.Say,
    steps.Show,
    steps.Transfer,
    steps.Swap,
    steps.Turn,
    steps.Assign,
    steps.Perform,
)


def card_warnings(program: Program, settings: Iterable[Setup]) -> Iterator[Diagnostic]:
    yield from _seen_though_face_down(program)
    yield from _named_to_nobody(program)
    settings = list(settings)
    yield from _doubtful_copies(settings)
    if any(setup.has_twins for setup in settings):
        yield from _twins_in_slots(program)


def _seen_though_face_down(program: Program) -> Iterator[Diagnostic]:
    origins = Origins(program)
    for node in origins.nodes:
        match node:
            case (
                steps.Transfer(target=where, says_down=True)
                | steps.Deal(target=where, says_down=True)
                | steps.Turn(cards=where, face_up=False)
            ):
                zones = _zones_of(where, origins)
                if zone := next((z for z in zones if z.seen_by in ("everyone", "others")), None):
                    message = f'"face down" hides nothing in {quoted(zone.name)}, which has '
                    message += f'"seen_by: {zone.seen_by}"; take that away, and lay "face up" '
                    message += "the cards that are to be seen"
                    yield Diagnostic(node.span, "face-down", message, "warning")


def _named_to_nobody(program: Program) -> Iterator[Diagnostic]:
    """A card from `pack` is only a name, which is mostly meant to be said aloud."""
    for move in dict.fromkeys(move for ask in program.asks for move in ask.moves):
        shown = (n for n in walk(move.effect, into_rules=False) if isinstance(n, _SHOWING))
        used = locals_read(tuple(shown))
        for choice in () if move.secret else move.choices:
            source = unfiltered(choice.source)
            is_name = isinstance(source, Call) and source.builtin.name == "pack"
            if is_name and not (choice.secret or choice.public or choice.local in used):
                name = choice.local.name
                message = 'the other seats are told only of "a card"; to name it aloud add '
                message += f'"public: {name}", and to keep it so "secret: {name}"'
                yield Diagnostic(source.span, "unheard-card", message, "warning")


def _zones_of(value: Value, origins: Origins) -> Iterator[Zone]:
    """Those that it may be, or lie in. What a variable holds may have moved since, unnoticed."""
    waiting: list[Source] = [value]
    seen = set[int]()
    while waiting:
        source = waiting.pop()
        if id(source) in seen or isinstance(source, Variable):
            continue
        seen.add(id(source))
        if isinstance(source, ZoneValue):
            yield source.zone
        elif isinstance(source, CardsIn):
            waiting.append(source.place)
        elif isinstance(source, Value) and (told := origins.around(source).whereabouts(source)):
            waiting += [each.place for each in told]
        else:
            waiting += origins.sources[id(source)]


def _doubtful_copies(settings: Iterable[Setup]) -> Iterator[Diagnostic]:
    """Names of cards that have twins, where nothing says which copy is meant."""
    for setup in {each.pack: each for each in settings}.values():
        for naming in namings(setup.program, setup.pack).values():
            if naming.is_certain:
                continue
            face = setup.program.deck.faces[min(naming.faces)].name
            taken = "the first in the pack, wherever that is"
            if naming.player:
                taken = "the player's own if there is one, or else another"
            text = one_line(naming.value.span.text)
            cure = quoted(f"{text if len(text) < 40 else 'CARD'} from ZONE")
            message = f"the pack has more than one {face}, and this takes {taken}; "
            message += f"say where it lies, as in {cure}"
            yield Diagnostic(naming.value.span, "which-copy", message, "warning")


def _twins_in_slots(program: Program) -> Iterator[Diagnostic]:
    """Twins give one move, though it matters which of two slots the card leaves."""
    for move in dict.fromkeys(move for ask in program.asks for move in ask.moves):
        moved = locals_read(
            tuple(
                n.cards
                for n in walk(move.effect, into_rules=False)
                if isinstance(n, steps.Transfer)
            )
        )
        for choice in move.choices:
            source = unfiltered(choice.source)
            is_row = isinstance(source, CardsIn) and source.place.type.kind is Kind.ROW
            if is_row and isinstance(choice, steps.OneChoice) and choice.local in moved:
                row = one_line(source.span.text)
                message = "twins in two slots give one move, which takes the first; to offer both, "
                message += f'choose "pile: slots({row})" and then "{choice.local.name}: pile"'
                yield Diagnostic(source.span, "which-copy", message, "warning")
