rulerun: 1
library: Poker
about: >
  Poker for table stakes, with no limit, a pot limit or a fixed limit. A hand calls sit_in, then
  post for any blinds, then betting_round with the least bet and who speaks first, and last
  showdown. The game says which groups of five cards a player may choose from, with fives.

needs:
  zones:
    hand: {per: player, seen_by: owner}
  rules:
    fives(player): subsets(hand, 5)

options:
  stack: {default: 200, min: 1, try: [7, 5000000], about: The chips that each player starts with.}
  limit:
    default: no_limit
    values: [no_limit, pot_limit, fixed_limit]
    about: A bet or raise may be of any size, at most the pot, or only the least.
  ante: {default: 0, min: 0, try: [1], about: What everyone puts in before the cards are dealt.}

variables:
  chips: {per: player, start: stack, seen_by: everyone}
  stake: {per: player, lasts: deal, seen_by: everyone, about: Put in during this round.}
  pot: {seen_by: everyone, about: "All that has been put in, this round's stakes included."}
  contenders: {type: seats, lasts: deal, seen_by: everyone, about: Who is still in the hand.}
  invested: {per: player, lasts: deal, about: Put in during this hand.}
  waiting: {type: seats, lasts: deal, about: Who has yet to speak.}
  answered: {per: player, lasts: deal, about: "The bet when they last spoke, or -1."}
  least_raise: {lasts: deal}
  bets: {lasts: deal, about: Full bets and raises in this round.}
  best_five: {per: player, type: cards, lasts: deal}
  holding:
    per: player
    lasts: deal
    values: [high_card, pair, two_pair, trips, straight, flush, full_house, quads, straight_flush]

rules:
  # ---- Ranking five cards ----
  times(card, cards): count(cards where rank == card.rank)
  most_alike(cards): max(times(c, cards) for c in cards)
  kinds(cards): count(distinct(c.rank for c in cards))
  is_flush(cards): count(distinct(c.suit for c in cards)) == 1
  is_wheel(cards): kinds(cards) == 5 and all(c.order <= 4 or c.order == count(ranks) for c in cards)
  is_straight(cards): >
    is_wheel(cards)
    or kinds(cards) == 5 and max(c.order for c in cards) - min(c.order for c in cards) == 4
  class_of(cards): >
    if is_straight(cards) and is_flush(cards) then straight_flush
    else if most_alike(cards) == 4 then quads
    else if kinds(cards) == 2 then full_house
    else if is_flush(cards) then flush
    else if is_straight(cards) then straight
    else if most_alike(cards) == 3 then trips
    else if kinds(cards) == 3 then two_pair
    else if kinds(cards) == 4 then pair
    else high_card
  # The largest set first, and then the highest rank. In a wheel the ace is low.
  in_order(cards): reversed(sorted(cards by times(it, cards), order))
  tie_break(cards): if is_wheel(cards) then (4, 3, 2, 1, 0) else (c.order for c in in_order(cards))

  # ---- Betting ----
  most_bets: 4
  solvent: everyone from dealer.left where chips > 0
  able: contenders where chips > 0
  high_stake: max(p.stake for p in everyone)
  to_call(player): high_stake - stake
  all_in(player): stake + chips
  least_total(player): min(all_in, high_stake + least_raise)
  most_total(player): >
    if limit == fixed_limit then least_total
    else if limit == pot_limit then max(least_total, min(all_in, high_stake + pot + to_call))
    else all_in
  can_be_answered(player): any(p.all_in > high_stake for p in contenders - player)
  is_reopened(player): answered < 0 or high_stake - answered >= least_raise

  put_in(player, amount as number):
    - pay amount from chips to pot
    - stake += amount
    - invested += amount

  post(player, amount as number, what as text):
    - say {player} posts {min(amount, chips)}, {what}.
    - put_in(min(amount, chips))

  sit_in:
    - contenders = solvent
    - post(p, ante, "the ante") for p in contenders if ante > 0
    - p.stake = 0 for p in everyone

  raise_to(player, total as number):
    - if total - high_stake >= least_raise:
        - least_raise = total - high_stake
        - bets += 1
    - put_in(total - stake)
    - waiting = able - player

  # It ends when all have answered the last bet, or all have checked.
  betting_round(least_bet as number, opener as seat):
    before:
      - least_raise = least_bet
      - bets = if high_stake > 0 then 1 else 0
      - p.answered = -1 for p in everyone
      - waiting = able where to_call > 0 or can_be_answered
    turns: around from opener until waiting is empty or count(contenders) == 1
    skip: player not in waiting
    do:
      - waiting -= player
      - speak(player)
      - answered = high_stake
      - if chips == 0: say {player} is all in.
    after:
      - let bettor = highest(everyone by stake)
      - let uncalled = bettor.stake - max(p.stake for p in others(bettor))
      - if uncalled > 0:
          - say {bettor} takes back the {uncalled} that nobody called.
          - put_in(bettor, -uncalled)
      - p.stake = 0 for p in everyone

  speak(player):
    moves:
      fold:
        when: to_call > 0
        refusal: There is no bet to fold to, so you may check for nothing.
        do: contenders -= player
      check:
        when: to_call == 0
        refusal: You cannot check when there is a bet to answer.
      call:
        when: to_call > 0
        refusal: There is no bet to call.
        do: put_in(min(to_call, chips))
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

  # ---- The showdown ----
  show_hand(player):
    - best_five = in_order(highest(fives by class_of(it), tie_break(it)))
    - holding = class_of(best_five)
    - turn hand face up
    - say {player} has {best_five} ({holding}).

  ties(player, rival as seat): >
    holding == rival.holding and tie_break(best_five) == tie_break(rival.best_five)

  # Each pot takes from everyone as much as its poorest contender has put in.
  award_pot:
    - let eligible = contenders where invested > 0
    - let level = min(p.invested for p in eligible)
    - let prize = sum(min(p.invested, level) for p in everyone)
    - p.invested = max(0, p.invested - level) for p in everyone
    - let best = highest(eligible by holding, tie_break(best_five))
    - let takers = eligible where ties(it, best)
    - if count(takers) == 1: say {takers} wins {prize}.
      else: say {takers} share {prize}.
    - pay prize / count(takers) from pot to p.chips for p in takers
    - pay 1 from pot to p.chips for p in first(takers, prize mod count(takers))

  showdown:
    - if count(contenders) == 1:
        - say {contenders} wins {pot}.
        - pay pot from pot to first(contenders).chips
      else:
        - show_hand(p) for p in contenders
        - {while: pot > 0, do: award_pot}

invariants:
  chips add up: sum(p.chips for p in everyone) + pot == stack * players
  nobody is in debt: all(p.chips >= 0 for p in everyone)
  someone stays in: contenders is not empty
