rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand, and the card points are not shown in play:
    steps:
      - sees: hand
        hidden: stock, points, dealer_passed
      - seat: 0
        hidden: seat(1).hand
