rulerun: 1
may_vary: true

scenarios:
  nobody sees a pile, or the card left over, and the most cards wins:
    players: 3
    given:
      pile: [3C, 3D, 10S JC JD JH JS QC QD QH QS KC KD KH KS AC AD AH AS]
    steps:
      - hidden: pile, stock, table
      - winners: 2
