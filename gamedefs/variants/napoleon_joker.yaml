rulerun: 1
extends: napoleon
name: Napoleon with a joker
about: Napoleon with a joker in the pack, as the highest trump.
rulings:
  - (joker): >
      The joker is a trump in every way: it must follow a trump lead, and calls for trumps when led.
      It cannot be led to the first trick, where the lead names trumps.
    describes: [rules.suit_of, phases.tricks.moves.play.require]

replace:
  rules.suit_of: if card == Joker then trump else suit
add:
  deck.extra.jokers: {ranks: [Joker]}
  phases.tricks.moves.play.require.joker: {when: suit_of != none, refusal: A joker names no trump.}

# In each of these the last seat deals.
scenarios:
  the joker must follow a trump lead, and beats the ace:
    players: 2
    given:
      hand: [AH 7S 8S 9S 10S, Joker 7D JC QC KC]
    steps:
      - pass, bid 1, pass, keep, play AH
      - legal: play Joker
      - play Joker
      - expect: seat(1).tricks == 1

  the joker cannot name trumps, but calls for them later:
    players: 2
    given:
      hand: [AH Joker 8S 9S 10S, 6H 7H JC QC KS]
    steps:
      - pass, bid 1, pass, keep
      - legal: play AH, play 8S, play 9S, play 10S
      - play AH, play 6H, play Joker
      - legal: play 7H
