"""Plays a world from its first stop, for as long as it agrees with what the seat saw."""

from rulerun.runtime.events import Status
from rulerun.runtime.routines.cards import list_zone, restack
from rulerun.runtime.routines.chance import settle
from rulerun.runtime.routines.memory import copy, fixed, pick_decision, run, scratch, state
from rulerun.runtime.routines.play import decide, judge, list_moves
from rulerun.sampler.routines.guesses import far_roll, guess_move, looks_as_seen, roll
from rulerun.sampler.routines.keys import Fact, fact_key
from rulerun.sampler.routines.memory import facts, known, stops, world
from rulerun.sampler.routines.rows import chosen_shape, is_chosen_legal, spell_chosen
from rulerun.sampler.routines.witness import flaw, miss_facts, see, see_card


def change(place: int, word: int) -> None:
    if world.word[place] != word:
        world.journal[world.journalled] = place
        world.journal[world.journalled + 1] = world.word[place]
        world.journalled += 2
        world.word[place] = word


def take_back(to: int) -> None:
    while world.journalled > to:
        world.journalled -= 2
        world.word[world.journal[world.journalled]] = world.journal[world.journalled + 1]


def transcribe(word: int) -> None:
    """Borrows the journal, in a replay that changes nothing."""
    if world.transcribing:
        world.journal[world.journalled] = word
        world.journalled += 1


def is_hidden(stop: int) -> int:
    """Whether it is a decision at which the seat did not see the whole move."""
    is_partial = stops.name[stop] < 0 or stops.seen[stop] != stops.words[stop]
    return stops.status[stop] == Status.DECISION and is_partial


def mask_place(stop: int) -> int:
    """In `world.word`: the cards that a stop mixed up, as far as the seat can tell."""
    return stops.place[stop + 1] - fixed.words


def note_mixed(stop: int, zone: int) -> None:
    for word in range(fixed.words):
        world.word[mask_place(stop) + word] = state.mask[zone * fixed.words + word]


def replay_shuffle(stop: int) -> None:
    zone = state.subject
    count = 0
    for index in range(fixed.cards):
        card = world.word[stops.place[stop] + index]
        if state.place[card] == zone:
            scratch.cards[count] = card
            count += 1
            world.shuffled[card] = stop
            world.named[card] = -1
    note_mixed(stop, zone)
    restack(zone, count)
    state.chances += 1
    state.quiet = 0 if count > 1 else state.quiet
    if facts.sees_zone[zone] or world.transcribing:
        transcribe(list_zone(zone))
        for index in range(count):
            card = scratch.cards[count - 1 - index]
            transcribe(card)
            if facts.sees_zone[zone]:
                see_card(fact_key(Fact.SHUFFLE, zone, 0, 0), card, 1)


def choose_as_seen(stop: int, legal: int) -> int:
    """Chooses the world's own move if that will still do, or else another. Returns 0 if none."""
    place = stops.place[stop]
    if world.word[place] == state.decision + 1:
        for word in range(fixed.row):
            scratch.chosen[word] = world.word[place + 1 + word]
        if is_chosen_legal():  # noqa: SIM102 (the subset has no call on the right of `and`)
            if looks_as_seen(stop):
                return 1
    if not guess_move(stop, legal):
        return 0
    change(place, state.decision + 1)
    for word in range(fixed.row):
        change(place + 1 + word, scratch.chosen[word])
    return 1


def blame_move(stop: int, legal: int) -> None:
    """Either a card that the move names is elsewhere, or one that is offered stands in its way."""
    for fact in range(stops.first[stop], stops.first[stop] + stops.seen[stop]):
        if facts.zone[fact] >= 0:
            is_there = 0
            for card in range(fixed.cards):
                if fixed.face[card] == facts.value[fact] and state.place[card] == facts.zone[fact]:
                    world.seen[card] = stop
                    is_there = 1
            if not is_there:
                flaw(fact, -1)
    if world.flaws == 0:
        pick_decision(state.decision, far_roll(legal))
        count = spell_chosen()
        index = roll(count)
        flaw(-1, world.spelt_card[index] if count > 0 else -1)
        world.distance = 1


def on_replayed_move(legal: int, is_guessed: int) -> None:
    """`scratch.chosen` is about to be made. The search has its own routine of this name."""


def replay_decision(stop: int) -> None:
    legal = list_moves()
    if not choose_as_seen(stop, legal):
        blame_move(stop, legal)
        return
    shape = chosen_shape()
    listed = 64 if fixed.has_families and legal > 64 else legal
    world.work += 0 if known.spread[shape] else listed // 4
    if is_hidden(stop):
        for index in range(spell_chosen()):
            if world.spelt_card[index] >= 0:
                world.named[world.spelt_card[index]] = stop
                note_mixed(stop, state.place[world.spelt_card[index]])
    transcribe(state.decision)
    for word in range(fixed.row):
        transcribe(scratch.chosen[word])
    on_replayed_move(legal, is_hidden(stop))
    decide()
    world.fact += stops.seen[stop]


def see_last_stop() -> None:
    if state.status >= Status.FINISHED:
        judge()
        for seat in range(fixed.players):
            see(fact_key(Fact.SCORE, seat, 0, 0), scratch.scores[seat], -1)
    elif state.status == Status.DECISION and state.subject == facts.seat:
        see(fact_key(Fact.LEGAL, 0, 0, 0), list_moves(), -1)


def replay_stop(stop: int) -> None:
    world.stop = stop
    world.fact_end = stops.first[stop + 1]
    subject = stops.subject[stop]
    if state.status != stops.status[stop] or (subject >= 0 and state.subject != subject):
        flaw(-1, -1)
        return
    if stop == stops.count - 1:
        see_last_stop()
    else:
        if state.status == Status.SHUFFLE:
            replay_shuffle(stop)
        elif state.status == Status.DECISION:
            replay_decision(stop)
            if world.flaws != 0:
                return
        while run() == Status.LOT:
            scratch.scripted = 1
            scratch.script[0] = facts.dealer
            settle()
    miss_facts(world.fact_end)


def replay() -> None:
    """Leaves `world.flaws` at 0 if the world agrees with every fact, and the game at its end.

    A rule may fail in a wrong world, which ends the call. The next call takes that as a flaw.
    """
    if world.replaying:
        flaw(-1, -1)
    else:
        world.replaying = 1
        copy(state.word, world.start, fixed.state_size)
        for card in range(fixed.cards):
            world.seen[card] = -1
            world.shuffled[card] = 0
            world.named[card] = -1
        world.work -= state.steps
        world.fact = 0
        world.flaws = 0
        world.distance = 0
        scratch.automatic = 0
        scratch.work_left = fixed.work
        scratch.step_limit = world.step_limit
        for stop in range(stops.count):
            replay_stop(stop)
            if world.flaws != 0:
                break
    world.work += state.steps + 16
    world.replaying = 0
