"""Plays games, and sums up who won them, from which place, and with which cards."""

from rulerun.balance.routines.memory import Unit, setting, sums, watch
from rulerun.runtime.events import Status
from rulerun.runtime.routines.chance import seed_game
from rulerun.runtime.routines.memory import clear, copy, fixed, score, scratch, state
from rulerun.runtime.routines.play import play_out, reset


def credit_transfer(card: int, zone: int) -> None:
    if watch.taker[card] < 0:
        watch.taker[card] = fixed.zone_owner[zone]


def on_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    credit_transfer(card, zone)


def oriented(points: int) -> int:
    """So that more is better, and sums fit."""
    points = 1 << 32 if points > 1 << 32 else -1 << 32 if points < -1 << 32 else points
    return points if fixed.highest_wins else -points


def win_of(winners: int) -> int:
    """What each of so many winners gets."""
    return Unit.WIN * (fixed.players // setting.sides) // (winners if winners > 0 else 1)


def credit_cards(best: int, win: int) -> None:
    """`watch.ending` has each seat's gain in the deal."""
    clear(watch.copies, fixed.faces * fixed.players)
    for card in range(fixed.cards):
        if watch.taker[card] >= 0:
            watch.copies[fixed.face[card] * fixed.players + watch.taker[card]] += 1
    for face in range(fixed.faces):
        taken = 0
        for seat in range(fixed.players):
            taken += watch.copies[face * fixed.players + seat]
        for seat in range(fixed.players):
            more = fixed.players * watch.copies[face * fixed.players + seat] - taken
            sums.card_wins[face] += more * win if watch.ending[seat] == best else 0
            sums.card_spread[face] += more * more


def close_deal() -> None:
    total = 0
    best = -1 << 62
    winners = 0
    for seat in range(fixed.players):
        gain = oriented(watch.ending[seat]) - oriented(watch.base[seat])
        watch.base[seat] = watch.ending[seat]
        watch.ending[seat] = gain
        total += gain
        winners = 1 if gain > best else winners + (gain == best)
        best = gain if gain > best else best
    for seat in range(fixed.players):
        lead = fixed.players * watch.ending[seat] - total
        sums.dealer_leads[(seat - watch.dealer) % fixed.players] += lead
        sums.stakes += lead if lead > 0 else -lead
    sums.deals += 1
    credit_cards(best, win_of(winners))


def begin_deal(dealer: int) -> None:
    """A deal is closed only now, since what follows the last may still change its scores."""
    if watch.dealer >= 0:
        close_deal()
    else:
        watch.first_dealer = dealer
    watch.dealer = dealer
    for card in range(fixed.cards):
        watch.taker[card] = -1


def note_deal_end() -> None:
    score()
    copy(watch.ending, scratch.scores, fixed.players)


def close_game() -> None:
    copy(watch.ending, scratch.scores, fixed.players)
    close_deal()
    winners = 0
    total = 0
    for seat in range(fixed.players):
        winners += scratch.winners[seat]
        total += oriented(scratch.scores[seat])
    for seat in range(fixed.players):
        win = scratch.winners[seat] * win_of(winners)
        sums.seat_wins[seat] += win
        sums.dealer_wins[(seat - watch.first_dealer) % fixed.players] += win
        if seat == watch.careful:
            sums.careful_wins += win
            sums.careful_lead += fixed.players * oriented(scratch.scores[seat]) - total
    own = oriented(scratch.scores[0])
    swing = own - watch.last_score if sums.games > 0 else 0
    watch.last_score = own
    sums.score += own
    sums.swing += swing if swing > 0 else -swing
    for word in range(fixed.tallies):
        sums.tallies[word] += state.word[fixed.first_tally + word]
    sums.games += 1
    sums.finished += state.status == Status.FINISHED
    sums.length += state.decisions if setting.has_choices else state.steps


def watch_games(seed: int, first: int, count: int) -> None:
    scratch.scripted = 0
    scratch.automatic = 1
    for game in range(first, first + count):
        watch.careful = game % setting.sides if setting.sides > 1 else -1
        watch.dealer = -1
        clear(watch.base, fixed.players)
        seed_game(seed, game)
        reset()
        play_out()
        close_game()
