"""Finds a world that agrees with what a seat saw, and then wanders among those that do.

Both work by relabelling: from some stop on, cards trade parts in every shuffle and hidden move.
Any entry may be called again after a rule has failed in it, and goes on from there.
"""

from rulerun.runtime.events import Status
from rulerun.runtime.routines.memory import fixed, lowest_bit, scratch
from rulerun.sampler.routines.guesses import roll
from rulerun.sampler.routines.keys import Word
from rulerun.sampler.routines.memory import facts, known, stops, world
from rulerun.sampler.routines.replay import change, is_hidden, mask_place, replay, take_back


def scatter() -> None:
    """Starts afresh, with any shuffles and no moves."""
    for stop in range(stops.count - 1):
        place = stops.place[stop]
        world.word[place] = 0
        for word in range(fixed.words):
            world.word[mask_place(stop) + word] = 0
        if stops.status[stop] == Status.SHUFFLE:
            for card in range(fixed.cards):
                other = roll(card + 1)
                world.word[place + card] = world.word[place + other]
                world.word[place + other] = card
    for card in range(fixed.cards):
        world.label[card] = card
    world.journalled = 0
    world.replaying = 0
    world.trial = -1
    world.best_cost = 0x7FFFFFFFFFFFFFFF


def relabel_row(place: int) -> None:
    first = (known.first_shape[world.word[place] - 1] + world.word[place + 1]) * fixed.row
    for word in range(fixed.row):
        scratch.chosen[word] = 0
    for word in range(1, fixed.row):
        kind = known.word_kind[first + word]
        value = world.word[place + 1 + word]
        if kind < Word.GROUP:
            scratch.chosen[word] = world.label[value] if kind == Word.CARD else value
        while kind >= Word.GROUP and value != 0:
            card = world.label[(kind - Word.GROUP) * 63 + lowest_bit(value)]
            scratch.chosen[word - (kind - Word.GROUP) + card // 63] |= 1 << card % 63
            value &= value - 1
    for word in range(1, fixed.row):
        change(place + 1 + word, scratch.chosen[word])


def relabel(since: int) -> None:
    """Carries out `world.label` up to the end of a deal, and sets it back."""
    for stop in range(since, stops.count - 1):
        if stop > since and stop > 1 and stops.deal[stop] == stop:
            break
        place = stops.place[stop]
        if stops.status[stop] == Status.SHUFFLE:
            for index in range(place, place + fixed.cards):
                change(index, world.label[world.word[index]])
        elif is_hidden(stop) and world.word[place] != 0:
            relabel_row(place)
    for card in range(fixed.cards):
        world.label[card] = card


def trade_labels(first: int, second: int) -> None:
    held = world.label[first]
    world.label[first] = world.label[second]
    world.label[second] = held


def forget_a_move(last: int) -> int:
    """Has one of the hidden moves up to a stop chosen anew. Returns 0 if there is none."""
    count = 0
    place = 0
    for stop in range(last + 1):
        if is_hidden(stop) and stop < stops.count - 1:
            count += 1
            if roll(count) == 0:
                place = stops.place[stop]
    if count != 0:
        change(place, 0)
    return count


def is_known(card: int) -> int:
    return world.seen[card] >= world.shuffled[card]


def fits(card: int, face: int, zone: int, may_be_known: int) -> int:
    is_free = not is_known(card)
    return (
        (face < 0 or fixed.face[card] == face)
        and (zone < 0 or world.place[card] == zone)
        and (may_be_known or is_free)
    )


def some_card(face: int, zone: int) -> int:
    """One of this face and in this zone, where they are not -1, and unseen if there is such."""
    may_be_known: int = roll(16) == 0
    for _ in range(2):
        count = 0
        for card in range(fixed.cards):
            count += fits(card, face, zone, may_be_known)
        index = roll(count)
        for card in range(fixed.cards):
            index -= fits(card, face, zone, may_be_known)
            if index < 0:
                return card
        may_be_known = 1
    return roll(fixed.cards)


def some_zone() -> int:
    """One that holds an unseen card, and more often than not one of the last seat to move."""
    is_own = roll(4) != 0 and stops.status[world.stop] == Status.DECISION
    for attempt in range(8 * fixed.zones):
        zone = roll(fixed.zones)
        is_picky = is_own and attempt < 4 * fixed.zones
        if fixed.zone_owner[zone] == stops.subject[world.stop] or not is_picky:
            for card in range(fixed.cards):
                if fits(card, -1, zone, 0):
                    return zone
    return -1


def was_mixed(card: int, stop: int) -> int:
    return world.word[mask_place(stop) + card // 63] & 1 << card % 63 != 0


def was_shuffled(card: int, stop: int) -> int:
    return was_mixed(card, stop) & (stops.status[stop] == Status.SHUFFLE)


def common_shuffle(first: int, second: int) -> int:
    """The last stop at which two cards were shuffled together, or 0."""
    stop = world.shuffled[first]
    stop = stop if stop < world.shuffled[second] else world.shuffled[second]
    while stop > 0:
        if was_shuffled(first, stop) & was_shuffled(second, stop):
            return stop
        stop -= 1
    return 0


def go_between(first: int, second: int) -> int:
    """A card that can trade with `first` unnoticed, to bring it into `second`'s last shuffle."""
    found = second
    count = 0
    for card in range(fixed.cards):
        if was_shuffled(card, world.shuffled[second]) and card != first:
            since = common_shuffle(first, card)
            if world.seen[card] < since and world.seen[first] < since:
                count += 1
                if roll(count) == 0:
                    found = card
    return found


def link_cards(stop: int) -> None:
    """If one of the cards that a stop mixed is linked, links the others to it."""
    link = -1
    count = 0
    for card in range(fixed.cards):
        if (world.link[card] >= 0) & (world.seen[card] < stop) & was_mixed(card, stop):
            count += 1
            if roll(count) == 0:
                link = card
    for card in range(fixed.cards if link >= 0 else 0):
        if (world.link[card] < 0) & (world.seen[card] < stop) & was_mixed(card, stop):
            world.link[card] = link
            world.link_stop[card] = stop


def pass_along(first: int, second: int) -> int:
    """Brings `first` to where `second` is, by way of cards that it could have been mistaken for.

    That may take several hidden moves, from hand to hand. Returns 0 if there is no such way.
    """
    for card in range(fixed.cards):
        world.link[card] = -1
    world.link[second] = second
    stop = world.stop if world.stop < stops.count - 1 else stops.count - 2
    while stop > world.seen[first] and stop > 0 and world.link[first] < 0:
        link_cards(stop)
        stop -= 1
    if world.link[first] < 0 or first == second:
        return 0
    card = first
    while card != second and world.journalled <= known.detour:
        trade_labels(first, world.link[card])
        relabel(world.link_stop[card])
        card = world.link[card]
    return 1


def propose() -> None:
    """Changes the world in a way that may mend a flaw of the replay just made."""
    index = roll(world.flaws) * roll(2)
    fact = world.flaw_fact[index]
    second = world.flaw_card[index]
    face = -1
    zone = -1
    if fact >= 0 and facts.zone[fact] != -2:
        face = facts.value[fact]
        zone = facts.zone[fact]
    whim = roll(16 if world.stuck < 8 else 6)
    if whim == 0:  # noqa: SIM102 (the subset has no call on the right of `and`)
        if forget_a_move(world.stop):
            return
    if whim == 1 or (second < 0 and zone < 0):
        zone = some_zone()
    if whim == 1 or second < 0:
        second = some_card(-1, zone)
    first = some_card(face if whim != 2 else -1, -1)
    if whim > 2:  # noqa: SIM102 (as above)
        if pass_along(first, second):
            return
    since = common_shuffle(first, second)
    if roll(2) == 0 and since < world.shuffled[second]:
        second = go_between(first, second)
        since = common_shuffle(first, second)
    named = world.named[first]
    named = named if named > world.named[second] else world.named[second]
    odds = roll(8)
    if named >= 0 and odds < (
        6 if world.seen[first] >= since or world.seen[second] >= since else 1
    ):
        since = named
    # A secret that was kept from an earlier deal may be at fault.
    earlier = stops.deal[roll(world.stop + 1)]
    if earlier > 0 and earlier < stops.deal[world.stop] and face < 0 and odds > 4:
        since = earlier
        first = roll(fixed.cards)
        second = roll(fixed.cards)
    trade_labels(first, second)
    relabel(since)


def is_kept(cost: int) -> int:
    """Whether to keep the change on trial, which led to this cost."""
    chance = roll(8)
    if world.held_cost > world.best_cost:
        return cost < world.held_cost or (chance == 0 and cost == world.held_cost)
    return cost <= world.held_cost or (chance < 2 and world.stuck > 16)


def repair(work: int) -> int:
    """Returns 1 once the world agrees with the facts, or 0 when `world.work` reaches `work`.

    A local search, which keeps a change that does no harm. Since a flaw may lie in something that
    looked right, it sometimes keeps one that does, and goes back if it cannot soon make up for it.
    """
    while world.work < work:
        replay()
        if world.flaws == 0:
            world.journalled = 0
            return 1
        cost = world.distance - (world.progress << 32)
        is_refused = not is_kept(cost)
        if world.trial >= 0 and is_refused:
            take_back(world.trial)
            world.trial = -1
        elif cost > world.best_cost and (
            world.astray > 8 + world.stuck // 16 or world.journalled > known.detour
        ):
            take_back(0)
            world.trial = -1
            world.astray = 0
        elif world.stuck > 4000 + 50 * stops.count and cost >= world.best_cost:
            scatter()
        else:
            world.stuck = 0 if cost < world.best_cost else world.stuck + 1
            world.astray += 1
            if cost <= world.best_cost:
                world.best_cost = cost
                world.astray = 0
                world.journalled = 0
            world.held_cost = cost
            world.trial = world.journalled
            propose()
    return 0


def loosen() -> int:
    """Settles which cards `mix` moves about, just after `repair`. Returns how many."""
    count = 0
    for card in range(fixed.cards):
        world.origin[card] = world.shuffled[card]
        world.loose[count] = card
        count += not is_known(card)
    world.loose_count = count
    return count


def stir(is_thorough: int) -> None:
    """Makes a change that is as likely as its opposite, so that mixing favours no world."""
    whim = roll(8)
    if world.loose_count == 0 or (whim == 0 and not is_thorough):  # noqa: SIM102 (as above)
        if forget_a_move(stops.count - 1):
            return
    first = roll(fixed.cards)
    second = roll(fixed.cards)
    if world.loose_count != 0:
        index = roll(world.loose_count)
        other = roll(world.loose_count)
        first = world.loose[index]
        if roll(4) != 0:
            second = world.loose[other]
    since = world.origin[first]
    if is_thorough:
        count = 0
        for index in range(world.loose_count):
            if world.origin[world.loose[index]] == since:
                scratch.cards[count] = world.loose[index]
                count += 1
                other = roll(count)
                trade_labels(world.loose[index], scratch.cards[other])
    else:
        since = since if since < world.origin[second] else world.origin[second]
        trade_labels(first, second)
    relabel(since)


def mix(is_thorough: int) -> int:
    """Tries `world.tries` changes, and keeps those that agree with the facts.

    A thorough change deals a shuffle's unseen cards anew, and the first that is kept returns 1.
    """
    while world.tries > 0:
        if not world.replaying:
            stir(is_thorough)
        replay()
        world.tries -= 1
        if world.flaws != 0:
            take_back(0)
        world.journalled = 0
        if world.flaws == 0 and is_thorough:
            return 1
    return 0
