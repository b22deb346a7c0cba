rulerun: 1
extends: robbery
name: Robbery, shuffled pick-ups
about: Robbery in which the cards won are shuffled before they go under the pile.

replace:
  rules.pick_up:
    - shuffle table
    - move table under leader.pile
  rulings.picking up: Cards won are shuffled, and then go under the pile.
