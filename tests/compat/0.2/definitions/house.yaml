rulerun: 1
extends: napoleon
name: House Napoleon
about: Napoleon in which a declarer who falls short pays double, and a made bid earns one more.
replace:
  rules.penalty: 2 * payment
  phases.settlement.made.if: bid_made or declarer.tricks == 5
  rulings.falling short: A declarer who falls short pays each player double.
add:
  phases.settlement.tip after collect: pay 1 from treasure to declarer.money if treasure > 0
  variables.tips: {type: tally, by: [made, failed]}
  phases.counting: tips(if bid_made then made else failed) += 1
remove:
  - scenarios
  - win.bounds
claims:
  a bid can fail: {sometimes: declarer != none and not bid_made}
