rulerun: 1
library: Poker
about: >
  Poker for table stakes, with no limit, a pot limit or a fixed limit. A hand calls sit_in,
  post_blinds if it has any, and deal_around; then its rounds of betting; and last showdown. The
  game gives the size of a bet, with small_bet, and the groups of five cards that a player may
  choose from, with fives. To share pots with the best low hand, it replaces has_low_half.

needs:
  zones:
    stock: {ordered: true}
    hand: {per: player, seen_by: owner}
    muck: {}
  rules:
    small_bet: 2
    fives(player): subsets(hand, 5)

options:
  stack: {default: 200, min: 1, try: [7], about: The chips that each player starts with.}
  limit:
    default: no_limit
    values: [no_limit, pot_limit, fixed_limit]
    about: A bet or raise may be of any size, at most the pot, or only the least.
  ante: {default: 0, min: 0, try: [2], about: What everyone puts in before the cards are dealt.}

variables:
  chips: {per: player, start: stack, seen_by: everyone}
  stake: {per: player, lasts: deal, seen_by: everyone, about: Put in during this round.}
  pot: {seen_by: everyone, about: "All that has been put in, this round's stakes included."}
  contenders: {type: seats, lasts: deal, about: "Who is still in, from the dealer's left."}
  invested: {per: player, lasts: deal, about: Put in during this hand.}
  waiting: {type: seats, lasts: deal, about: Who has yet to speak.}
  answered: {per: player, lasts: deal, about: "The highest stake when they last spoke, or -1."}
  high_stake: {lasts: deal, about: The highest stake in this round.}
  bets: {lasts: deal, about: Full bets and raises in this round.}
  full_bet: {lasts: deal, about: The stake that the last of those made.}
  raise_from: {lasts: deal, about: The stake that the next raise is measured from.}
  least_raise: {lasts: deal}
  pots_awarded: {lasts: deal}
  best_five: {per: player, type: cards, lasts: deal}
  best_low: {per: player, type: cards, lasts: deal}
  holding:
    per: player
    lasts: deal
    values: [high_card, one_pair, two_pair, three_of_a_kind, straight, flush, full_house,
             four_of_a_kind, straight_flush]

rules:
  # ---- Ranking five cards, or fewer: by class_of, and then by tie_break ----
  times(card, cards): count(cards where rank == card.rank)
  ace_low(card): order mod count(ranks)
  # Three of a kind can be paired in three ways, a full house in four, and four of a kind in six.
  pairings(cards): sum(times(c, cards) - 1 for c in cards) / 2
  five_ranks(cards): count(cards) == 5 and pairings(cards) == 0
  is_flush(cards): count(cards where suit == first(cards).suit) == 5
  is_wheel(cards): all(c.ace_low < 5 for c in cards) and five_ranks(cards)
  is_straight(cards): >
    max(c.order for c in cards) - min(c.order for c in cards) == 4 and five_ranks(cards)
    or is_wheel(cards)

  class_of(cards): class_from(pairings(cards), is_straight(cards), is_flush(cards))
  class_from(pairs as number, in_a_row as truth, suited as truth): >
    if in_a_row and suited then straight_flush
    else if pairs == 6 then four_of_a_kind
    else if pairs == 4 then full_house
    else if suited then flush
    else if in_a_row then straight
    else if pairs == 3 then three_of_a_kind
    else if pairs == 2 then two_pair
    else if pairs == 1 then one_pair
    else high_card

  # The largest set comes first, and then the highest rank. In 5 4 3 2 A, the wheel, the ace is low.
  in_order(cards): sorted_by_worth(cards, is_wheel(cards))
  sorted_by_worth(cards, wheel as truth): >
    sorted(cards by -times(it, cards), if wheel then -ace_low else -order)
  ranks_of(cards): (c.order for c in cards)
  tie_break(cards): ranks_of(in_order(cards))

  # ---- Low hands: five ranks, eight or better, with the ace low ----
  has_low_half: false
  is_low(cards): all(c.rank <= 8 or c.ace_low == 0 for c in cards) and five_ranks(cards)
  in_low_order(cards): sorted(cards by -ace_low)
  low_ranks(cards): (c.ace_low for c in cards)

  # ---- Antes, blinds and dealing ----
  solvent: everyone from dealer.left where chips > 0
  next_in(player): first(contenders from left)
  small_blind_seat: if count(contenders) == 2 then dealer else dealer.next_in
  big_blind_seat: small_blind_seat.next_in

  put_in(player, amount as number):
    - pay amount from chips to pot
    - stake += amount
    - invested += amount
    - high_stake = max(high_stake, stake)

  clear_stakes:
    - p.stake = 0 for p in everyone
    - high_stake = 0

  post(player, amount as number, what as text):
    if: chips > 0
    do:
      - say {player} posts {min(amount, chips)}, {what}.
      - put_in(min(amount, chips))

  sit_in:
    - contenders = solvent
    - if ante > 0:
        - say The ante is {ante}.
        - put_in(p, min(ante, p.chips)) for p in contenders
        - clear_stakes

  post_blinds:
    - post(small_blind_seat, small_bet / 2, "the small blind")
    - post(big_blind_seat, small_bet, "the big blind")

  deal_around(amount as number): [deal amount from stock to p.hand for p in contenders]

  # ---- What may be bet ----
  most_bets: 4
  big_bet: if limit == fixed_limit then 2 * small_bet else small_bet
  is_contested: count(contenders) > 1
  able: contenders where chips > 0
  to_call(player): high_stake - stake
  price(player): min(to_call, chips)
  all_in(player): stake + chips
  least_total(player): min(all_in, raise_from + least_raise)
  most_total(player): >
    if limit == fixed_limit then least_total
    else if limit == pot_limit then max(least_total, min(all_in, high_stake + pot + to_call))
    else all_in
  can_be_answered(player): any(p.all_in > high_stake for p in contenders - player)

  # Only an all-in can be less than a full raise. With a fixed limit, half of one is enough.
  is_full(rise as number): rise >= least_raise or limit == fixed_limit and 2 * rise >= least_raise
  # Several short all-ins may add up to a raise.
  is_reopened(player): answered < full_bet or high_stake - answered >= least_raise

  # ---- A round of betting ----
  first_round:
    - betting_round(small_bet, big_blind_seat.left)

  # Cards for everyone to use, and a round of betting on them.
  street(amount as number, shared as zone, least_bet as number):
    if: is_contested
    do:
      - deal amount from stock to shared
      - betting_round(least_bet, dealer.left)

  betting_round(least_bet as number, opener as seat):
    - open_round(least_bet)
    - take_bets(opener)

  # A blind that has been posted is the round's first bet.
  open_round(least_bet as number):
    - least_raise = least_bet
    - bets = if high_stake > 0 then 1 else 0
    - full_bet = high_stake
    - raise_from = high_stake
    - p.answered = -1 for p in everyone
    - waiting = able where to_call > 0 or can_be_answered

  # It ends when all have answered the last bet, or all have checked.
  take_bets(opener as seat):
    turns: around from opener until waiting is empty or not is_contested
    skip: player not in waiting
    do: [speak(player), has_spoken(player)]
    after:
      - let bettor = highest(everyone by stake)
      - let uncalled = bettor.stake - max(p.stake for p in others(bettor))
      - if uncalled > 0:
          - say {bettor} takes back the {uncalled} that nobody called.
          - put_in(bettor, -uncalled)
      - clear_stakes

  speak(player):
    moves:
      fold:
        when: to_call > 0
        refusal: There is no bet to fold to, so you may check for nothing.
        do: drop_out(player)
      check:
        when: to_call == 0
        refusal: You cannot check when there is a bet to answer.
      call:
        about: The amount is what it costs you.
        choose: {amount: price..price}
        when: to_call > 0
        refusal: There is no bet to call.
        do: put_in(amount)
      bet:
        choose: {amount: least_total..most_total}
        when: high_stake == 0
        refusal: There is a bet already, which you may raise.
        do: raise_to(amount)
      raise:
        about: The amount is your whole stake in this round, so "raise 6" raises to 6.
        choose: {amount: least_total..most_total}
        require:
          a bet: {when: high_stake > 0, refusal: There is no bet to raise.}
          the chips: {when: chips > to_call, refusal: You have too few chips to raise.}
          an answer: {when: can_be_answered, refusal: Nobody has the chips to answer a raise.}
          reopened: {when: is_reopened, refusal: A short all-in does not reopen the betting.}
          the cap:
            when: limit != fixed_limit or bets < most_bets
            refusal: No more raises are allowed in this round.
        do: raise_to(amount)

  drop_out(player):
    - contenders -= player
    - move hand to muck

  raise_to(player, total as number):
    - if is_full(total - raise_from):
        - least_raise = max(least_raise, total - high_stake)
        - full_bet = total
        - bets += 1
    - raise_from = if limit == fixed_limit then full_bet else total
    - put_in(total - stake)
    - waiting = able

  has_spoken(player):
    - waiting -= player
    - answered = high_stake
    - if chips == 0: say {player} is all in.

  # ---- The showdown ----
  showdown:
    - if is_contested:
        - turn p.hand face up for p in contenders
        - name_hand(p) for p in contenders
        - {until: pot == 0, do: award_pot}
      else:
        - say {contenders} wins {pot}, as all the others have folded.
        - pay pot from pot to first(contenders).chips

  name_hand(player):
    - best_five = in_order(highest(fives by class_of(it), tie_break(it)))
    - holding = class_of(best_five)
    - say {player} has {best_five} ({holding}).
    - if has_low_half and any(is_low(five) for five in fives):
        - best_low = in_low_order(lowest(fives where is_low(it) by low_ranks(in_low_order(it))))
        - say {player} has {best_low} for low.

  is_beaten(player, rival as seat): >
    holding < rival.holding
    or holding == rival.holding and ranks_of(best_five) < ranks_of(rival.best_five)
  best_highs(seats): (p for p in seats if not any(is_beaten(p, rival) for rival in seats))
  best_lows(seats): >
    seats where low_ranks(best_low) == min(low_ranks(rival.best_low) for rival in seats)

  are_the_same(seats, rivals as seats): seats - rivals is empty and rivals - seats is empty

  # Each pot takes from everyone as much as its poorest contender has put in.
  award_pot:
    - let eligible = contenders where invested > 0
    - let level = min(p.invested for p in eligible)
    - let prize = sum(min(p.invested, level) for p in everyone)
    - let lows = eligible where best_low is not empty
    - p.invested = max(0, p.invested - level) for p in everyone
    - if pots_awarded > 0: say A side pot of {prize} is for {eligible}.
      else if prize < pot: say The main pot is {prize}.
    - pots_awarded += 1
    - let highs = best_highs(eligible)
    - if not has_low_half or lows is empty: share(prize, highs, "the best hand")
      else if are_the_same(highs, best_lows(lows)): share(prize, highs, "the best high and low")
      else:
        - share(prize - prize / 2, highs, "the best high hand")
        - share(prize / 2, best_lows(lows), "the best low hand")

  odd_chip_order(seats): seats from dealer.left

  share(prize as number, takers as seats, what as text):
    - let lucky = first(odd_chip_order(takers), prize mod count(takers))
    - if count(takers) == 1: say {takers} wins {prize} with {what}.
      else: say {takers} share {prize} with {what}.
    - if lucky is not empty: say An odd chip goes to {lucky}.
    - pay prize / count(takers) from pot to p.chips for p in takers
    - pay 1 from pot to p.chips for p in lucky

invariants:
  chips add up: sum(p.chips for p in everyone) + pot == stack * players
  nobody is in debt: all(p.chips >= 0 for p in everyone)
  someone stays in: contenders is not empty
  only contenders hold cards: all(p.hand is empty for p in everyone - contenders)
