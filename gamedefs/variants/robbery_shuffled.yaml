rulerun: 1
extends: robbery
name: Robbery, shuffled pick-ups
about: Robbery in which the cards won are shuffled before they go under the pile.

replace:
  rules.pick_up:
    - shuffle table
    - move table under leader.pile
  rulings.picking up: Cards won are shuffled, and then go under the pile.

# These rest on the order in which cards go under the pile.
remove:
  - scenarios.the highest rank takes the table, and a lower tie is no war
  - scenarios.a war of kings takes ten cards, and the last card of a player with no more stands
