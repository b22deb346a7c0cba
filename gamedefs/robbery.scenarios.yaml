rulerun: 1
may_vary: true

# The last seat deals. Each pile is given from its top card down, and is checked when all is over.
scenarios:
  the highest rank takes the table, and a lower tie is no war:
    players: 3
    options: {leftovers: remove}
    given:
      pile:
        - 3C
        - 3D
        - 10S JC JD JH JS QC QD QH QS KC KD KH KS AC AD AH AS
    steps:
      - expect: battles == 17 and wars == 0
      - expect: count(spares) == 1 and 2C in spares # The lowest card was left out.
      - expect: top(seat(2).pile) == 3C # The dealer's left led it, and what is won goes under.
      - winners: 2

  nobody sees a pile, not even its owner:
    steps:
      - {sees: "table, spares", hidden: "pile, stock, leader"}

  a war of jacks takes ten cards, and so does a war of queens after it:
    given:
      pile:
        - JC 2C 2D 2H 2S 3C 3D 3H 3S 4C QC 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 6S 7C 7D 7H 7S
        - JD 8C 8D 8H 8S 9C 9D 9H 9S JH QD JS QH QS 10C 10D 10H 10S KC KD KH KS AC AD AH AS
    steps:
      - expect: wars == 2 and battles == 6 # Five cards each are left after the wars.
      - scores: [0, 52]

  a war of kings takes ten cards, and the last card of a player with no more stands:
    given:
      pile:
        - KC 2D 2H 2S 3C 3D AC 3H 3S 4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 6S 7C 7D 7H 7S 8C
        - KD 2C 8H 8S 9C 9D 9H 9S 10C 10D 10H 10S JC JD JH JS QC QD QH QS KH KS AD AH AS 8D
    steps:
      # In the war of eights, only seat 1 can lay. Its eighth card is AC, won in the first war.
      - expect: wars == 2 and battles == 16
      - scores: [0, 52]
