rulerun: 1
name: Robbery
family: No choices
about:
  - (summary): >
      Război, the Romanian game of war: the highest card robs the table, and nobody makes a choice.
  - (battles): >
      The pack is divided equally into face-down piles. In each battle everyone turns up their top
      card, starting with the leader.
    describes: [deal.cards, options.leftovers.default, phases.battle.turn up]
  - (taking): >
      The highest rank takes every card on the table, puts them under their pile, and leads next.
      Suits don't matter.
    describes: [rules.strength, rules.best_rank, rules.strongest, phases.battle.take]
  - (wars): >
      A tie starts a war: each lays as many cards as the tied rank is worth, and their last cards
      are compared. Another tie means another war. A player who is short lays what they have.
    describes: [rules.war_length, phases.battle.phases.war.while, phases.battle.phases.war.compare]
  - (worth): Numbers are worth their number, and J, Q and K are worth 10.
    describes: [tables.worth, rules.war_length]
  - (winning): Whoever collects every card in play wins.
    describes: [win, phases.battle.until]
rulings:
  - (players): At most 26 can play. The dealer is drawn by lot, and the dealer's left leads first.
    describes: [players, variables.leader, match]
  - (dealing): >
      Cards are dealt one at a time, starting at the dealer's left. Each lands on top of its pile.
  - (leftovers): >
      Where the pack doesn't divide, the lowest cards come out first, in the order 2C 2D 2H 2S 3C.
    describes: [ranks, deck, deal.leftovers, options.leftovers.default]
  - (picking up): >
      Cards won go under the pile in the order they were laid, so the first laid comes up first.
    describes: rules.pick_up
  - (ties): Only a tie for the highest rank counts, and only the tied players fight.
    describes: [rules.strongest, rules.best_rank, phases.battle.compare]
  - (war cards): Each lays all their war cards, face up, before the next does.
    describes: [rules.lay, rules.lay_war_cards, phases.battle.phases.war.fight, zones.table]
  - (ace): An ace is worth 11.
    describes: [options.ace_value.default, tables.worth.A, rules.war_length]
  - (nothing left): For a player with nothing left to lay, the card they laid last stands.
    describes: [rules.last_card, phases.battle.phases.war.compare]
  - (all spent): >
      If none of the tied players has a card left, the first of them takes the table without a war.
    describes: [phases.battle.phases.war.while, phases.battle.take]
  - (out): A player with no cards when a battle is over is out.
    describes: rules.has_cards
  - (endless): A position that repeats ends the game as endless.

players: 2..26

options:
  ace_value: {default: 11, min: 1, max: 14, about: How many cards a war of aces takes.}
  leftovers:
    default: remove
    values: [remove, deal]
    about: With deal, all the cards are dealt even if some piles are then one longer.

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]

tables:
  worth: {J: 10, Q: 10, K: 10, A: ace_value, else: pips}

zones:
  stock: {ordered: true, seen_by: nobody}
  spares: {seen_by: everyone, about: Any cards that were left out to make the piles equal.}
  pile: {per: player, ordered: true, seen_by: nobody, about: Your cards. You play from the top.}
  table: {ordered: true, seen_by: everyone, about: The cards laid in this battle.}

variables:
  leader: {start: dealer.left}
  battles: {type: tally, seen_by: everyone}
  wars: {type: tally, seen_by: everyone}

rules:
  has_cards(player): pile is not empty
  last_card(player): last(table where owner == player)
  strength(card): rank
  best_rank(seats): max(p.last_card.strength for p in seats)
  strongest(seats): seats where last_card.strength == best_rank(seats)
  war_length(card): worth
  lay(player, amount as number):
    - (deal): deal amount from pile to table
  lay_war_cards(player, length as number):
    - lay(min(length, count(pile)))
  pick_up: [move table under leader.pile]
  say_who_is_out:
    for: p in everyone where it != leader and not has_cards
    do:
      - if any(c.owner == p for c in table): say {p} is out.

newer: [strength, strongest, war_length, lay, lay_war_cards, say_who_is_out]

deal:
  before:
    - (leftovers):
        - let odd = count(pack) mod players
        - move first(sorted(pack by rank), odd) to spares if leftovers == remove
  from: stock
  to: pile
  cards: all

phases:
  battle:
    until: count(everyone where has_cards) == 1
    may_repeat: true
    before:
      - battles += 1
      - (fighters): let fighters = everyone from leader where has_cards
      - (turn up): lay(p, 1) for p in fighters
      - (compare): fighters = strongest(fighters)
    phases:
      war:
        while: count(fighters) > 1 and any(p.has_cards for p in fighters)
        do:
          - wars += 1
          - (length): let length = first(fighters).last_card.war_length
          - (announce): say War! {fighters} tie, and lay up to {length} each.
          - (fight): lay_war_cards(p, length) for p in fighters
          - (compare): fighters = strongest(fighters)
    after:
      - (take): leader = first(fighters)
      - (announce): say {leader} takes {count(table)} cards with {leader.last_card}.
      - (farewell): say_who_is_out
      - pause
      - (pick up): pick_up

win:
  highest: count(pile)
  bounds: 0..count(pack)

invariants:
  every card is in play or spare: >
    sum(count(p.pile) for p in everyone) + count(table) + count(spares) == count(pack)
  with no tie, the highest card takes the table:
    holds: >
      table is empty or count(table where owner == leader) > 1 or not leader.has_cards
      or all(c.strength <= leader.last_card.strength for c in table)
    may_vary: true

claims:
  a game has a few wars: {mean: wars, between: 5..40, may_vary: true}
  seat 0 has no edge:
    share: seat(0) in winners
    if: seat(0) in winners or seat(1) in winners
    between: 42..58
    may_vary: true
  a war can be won with a last card:
    sometimes: count(table) > players and leader.pile is empty
    may_vary: true

# The last seat deals. Each pile is given from its top card down.
scenarios:
  with no card left among the tied, the first of them takes the table:
    options: {ace_value: 11}
    given:
      pile:
        - AC 2C 2D 3C 3D 4C 4D 5C 5D 6C 6D KC 7C 7D 8C 8D 9C 9D 10C 10D JC QC JD QD KD AD
        - AH 2H 2S 3H 3S 4H 4S 5H 5S 6H 6S KH 7H 7S 8H 8S 9H 9S 10H 10S JH QH JS QS KS AS
    steps:
      - expect: battles == 1 and wars == 3
      - scores: [52, 0]
