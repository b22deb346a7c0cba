"""Starts a game from a seed, a dealer and decks as a caller gives them."""

from collections.abc import Iterable

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError
from rulerun.diagnostics.phrases import quoted
from rulerun.engine.log import Origin
from rulerun.engine.notation import Card
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules
from rulerun.engine.seeds import seed_or_new, whole_number
from rulerun.model.types import CARD

Deck = Iterable[str | Card] | str


def start(
    rules: Rules,
    seed: int | None = None,
    dealer: int | None = None,
    decks: Iterable[Deck] | None = None,
    *,
    number: int = 0,
) -> Play:
    """See `Game.start`. A `SetupError` about one deck has its index in `deck`."""
    players = rules.setup.players
    if dealer is not None and whole_number(dealer, "the dealer") not in range(players):
        raise SetupError(f"the dealer must be a seat from 0 to {players - 1}")
    if not 0 <= whole_number(number, "a game's number") <= limits.LARGEST:
        raise SetupError("a game's number counts from 0, and has at most 63 bits")
    stacked = () if decks is None else _stacked(rules, decks)
    first = None if dealer is None else int(dealer)
    return Play(rules, Origin(seed_or_new(seed), int(number), first, stacked))


def _stacked(rules: Rules, decks: Iterable[Deck]) -> tuple[tuple[int, ...], ...]:
    if not isinstance(decks or (), Iterable) or isinstance(decks, str):
        raise SetupError("decks must be a list with a list of card names for each shuffle")
    return tuple(_cards(rules, deck, index) for index, deck in enumerate(decks or ()))


def _cards(rules: Rules, deck: Deck, index: int) -> tuple[int, ...]:
    if not isinstance(deck, Iterable):
        raise SetupError(f"deck {index + 1} must be a list of card names", deck=index)
    cards = []
    if isinstance(deck, str):
        deck = rules.setup.program.deck.joined(deck).replace(",", " ").split()
    for name in map(str, deck):
        if (card := rules.notation.read(CARD, name)) is None:
            message = f"deck {index + 1} has {quoted(name)}, which is no card of this game"
            raise SetupError(message, deck=index)
        cards.append(card)
    return tuple(cards)
