"""What a machine program tells the engine: why it stopped, and what happened on the way."""

from dataclasses import dataclass
from enum import IntEnum

from rulerun.model.types import Type


class Status(IntEnum):
    DECISION = 0
    SHUFFLE = 1
    LOT = 2
    PAUSE = 3
    """Only in a build with events or pauses."""
    FINISHED = 4
    ENDLESS = 5
    TRUNCATED = 6


class Event(IntEnum):
    """The first word of an emitted tuple. Events hold secrets until `views.sight` filters them."""

    ITEM = 0
    """`value`: one entry of the value being reported."""
    VALUE = 1
    """The entries since the last `VALUE` make one value, for the next event that takes any."""
    SAY = 2
    """`wording`, and a value for each of its gaps."""
    SET = 3
    """`variable, cell`, and its new value. See `model.tallies.key_count`."""
    TRANSFER = 4
    """`card, from zone, to zone, was face up, is face up, under`."""
    SHUFFLE = 5
    """`zone`, and its cards in their new order."""
    TURN = 6
    """`card, zone, is face up`."""
    SHOW = 7
    """`card, zone`, and the seats that it is shown to."""
    MENTION = 8
    """`card, zone, is face up`: the next `MOVE` names this card."""
    MOVE = 9
    """`decision, seat`, and then the move's row."""
    MOVE_END = 10
    COMMIT = 11
    """Like `MOVE`, for one that is chosen now and shown later."""
    DEAL = 12
    """`dealer`."""
    DEAL_END = 13
    TRACE = 14
    """`note`, and its value if it has one."""
    MARK = 15
    """`card, zone, position, is face up, variable`, and its value: new, or seen afresh."""


@dataclass(frozen=True)
class Wording:
    """Text, with a type wherever a value goes."""

    parts: tuple[str | Type, ...]
