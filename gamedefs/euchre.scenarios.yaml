rulerun: 1
may_vary: true

scenarios:
  each player sees their own hand and the card turned up:
    steps:
      - sees: hand, upcard
        hidden: stock
      - seat: 0
        hidden: seat(1).hand
