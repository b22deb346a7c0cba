"""Holds what happens in a replay against what a seat saw, and notes each flaw.

This foretells what `views.sight` would make of an event. It decides nothing about what a seat
knows: a mistake here can lose a sample, but cannot leak.
"""

from rulerun.runtime.routines.cards import is_face_up
from rulerun.runtime.routines.memory import copy, fixed, scratch, state
from rulerun.sampler.routines.keys import Fact, fact_key
from rulerun.sampler.routines.memory import facts, known, world


def flaw(fact: int, card: int) -> None:
    """A fact that did not come about, a card that did, or both."""
    if world.flaws == 0:
        world.progress = world.fact + world.stop
        # A little more of a long stretch may show what to repair. The rest is not worth playing.
        scratch.step_limit = state.steps + 8
        copy(world.place, state.place, fixed.cards)
    if world.flaws < known.flaws:
        world.flaw_fact[world.flaws] = fact
        world.flaw_card[world.flaws] = card
        world.flaws += 1
    world.distance += 64


def miss_facts(end: int) -> None:
    """Passes over the facts before `end`, and pairs each with a card that came in its stead."""
    while world.fact < end:
        at = 0
        while at < world.flaws and (world.flaw_fact[at] >= 0 or world.flaw_card[at] < 0):
            at += 1
        if at < world.flaws and facts.zone[world.fact] != -2:
            world.flaw_fact[at] = world.fact
        else:
            flaw(world.fact, -1)
        world.fact += 1


def see(key: int, value: int, card: int) -> None:
    """`card` is the card that the event is about, seen or not, or else -1."""
    at = world.fact
    if at < world.fact_end and facts.key[at] != key:
        end = facts.bag_end[at] + 16
        end = end if end < world.fact_end else world.fact_end
        while at < end and facts.key[at] != key:
            at += 1
        if at < end:
            miss_facts(at)
        else:
            at = world.fact_end
    if at == world.fact_end:
        flaw(-1, card)
        return
    found = at
    while found < facts.bag_end[at] and facts.value[found] != value:
        found += 1
    if found < facts.bag_end[at]:
        facts.value[found] = facts.value[at]
        facts.value[at] = value
        if card >= 0 and value >= 0:
            world.seen[card] = world.stop
    elif facts.bag_end[at] > at + 1:
        flaw(-1, card)
        return
    else:
        flaw(at, card)
        if card < 0:
            gap = value - facts.value[at]
            gap = gap if gap > 0 else -gap
            world.distance += gap if gap >= 0 and gap < 63 else 63
    world.fact = at + 1


def see_card(key: int, card: int, is_seen: int) -> None:
    if card >= 0 and is_seen:
        see(key, fixed.face[card], card)
    else:
        see(key, -1, card if card >= 0 else -1)


def see_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    source = state.place[card]
    was_up = is_face_up(card)
    is_seen = facts.sees_zone[source] | facts.sees_zone[zone] | was_up | face_up
    see_card(fact_key(Fact.TRANSFER, source, zone, 2 * under + face_up), card, is_seen)


def on_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    if world.replaying:
        see_transfer(card, zone, face_up, under)


def see_turn(card: int) -> None:
    see_card(fact_key(Fact.TURN, state.place[card], is_face_up(card), 0), card, 1)


def is_in_sight(card: int) -> int:
    return facts.sees_zone[state.place[card]] | is_face_up(card)


def see_show(card: int, is_shown: int) -> None:
    zone = state.place[card]
    see_card(fact_key(Fact.SHOW, zone, 0, 0), card, facts.sees_zone[zone] | is_shown)
