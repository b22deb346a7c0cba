rulerun: 1
may_vary: true

scenarios:
  nobody sees a pile, not even its owner:
    steps:
      - sees: table
        hidden: pile, stock, leader, owed, left_in
