rulerun: 1
extends: napoleon
name: Napoleon with misère
about: Napoleon with one more bid, misère, which undertakes to win no trick at all.

replace:
  rules.height: if level == misere then 7 else 2 * level # Between 3 and 4.
  rules.contract: if standing_bid == misere then 0 else min(standing_bid, hand_size)
  rules.sets_trump: trump == none and standing_bid != misere
  rules.bid_made: if contract == 0 then declarer.tricks == 0 else declarer.tricks >= contract
  rules.payment: stake * (if standing_bid == misere then 3 else contract)
  about.bidding: >
    Starting with the dealer, each player may pass or make a bid. From low to high the bids are 1, 2
    and 3 tricks, misère, 4 and 5 tricks, and Napoleon: all five, played for the treasure. Only the
    dealer may then beat the winning bid.
  about.trumps: >
    The declarer leads, and the suit of that first card is trump. A misère has no trumps.
  about.settlement: >
    A declarer who makes the bid collects a stake for each trick bid from every other player; extra
    tricks earn nothing. A misère is made by taking no trick, and is worth three stakes. A declarer
    who fails pays them.

add:
  rules.misere: 7
  variables.bid.labels.7: misère
  phases.bidding.moves.misere after bid: {when: may_bid(misere), do: make_bid(misere)}
  phases.bidding.moves.misere.about: Undertake to win no trick, with no trumps.
  variables.miseres: {type: tally, by: [made, failed]}
  phases.counting: miseres(if bid_made then made else failed) += 1 if standing_bid == misere

remove:
  - scenarios.each bid must be higher, and only the dealer bids twice

# In each of these the last seat deals.
scenarios:
  misère ranks between 3 and 4:
    players: 3
    steps:
      - bid 3
      - legal: pass, misere, bid 4, bid 5, napoleon
      - misere
      - legal: pass, bid 4, bid 5, napoleon
      - bid 4
      - legal: pass, bid 5, napoleon

  a misère has no trumps, and wins three stakes:
    players: 2
    options: {deals: 1, stake: 5, ante: dealer}
    given:
      hand: [AH AC KC QC JC, 6H 7H 8H 9H 6S]
    steps:
      - misere, pass, keep, play 6H, play AH, play AC
      - allowed: play 6S
      - first_legal: all
      - scores: [-15, 10]

  one trick loses a misère:
    players: 2
    options: {deals: 1, stake: 5, ante: dealer}
    given:
      hand: [6H AC KC QC JC, 7H 6C 7C 8C 9C]
    steps:
      - misere, pass, keep, play 7H
      - first_legal: all
      - scores: [15, -20]
