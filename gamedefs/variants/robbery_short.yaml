rulerun: 1
extends: robbery
name: Robbery with 36 cards
about: Robbery with no cards below 6, in which wars are fought face down.

replace:
  ranks: [6..10, J, Q, K, A]
  zones.table.seen_by: nobody
  rulings.leftovers: >
    Where the pack doesn't divide, the lowest cards come out first, in the order 6C 6D 6H 6S 7C.
  rulings.war cards: >
    Each lays all their war cards face down and turns up the last, before the next does. The others
    are never shown.
  zones.table.about: The cards laid in this battle. Only those that are compared lie face up.
add:
  rules.lay.turn up after deal: turn last_card face up

remove:
  - scenarios
  - claims.a game has a few wars

# The last seat deals. Each pile is given from its top card down.
scenarios:
  a war of sixes takes six cards each, and the last ones decide it:
    given:
      pile:
        - 6C 7C 7D 8C 8D 9C AC 9D 10C 10D JC JD QC QD KC AD AH AS
        - 6H 7H 7S 8H 8S 9H KH 6D 6S 9S 10H 10S JH JS QH QS KD KS
    steps:
      - expect: wars == 1 and battles == 12
      - scores: [36, 0]
