players: 4
teams: 2
zones:
  stock: {ordered: true}
  row: {per: [team, suit], seen_by: team}
deal:
  from: stock
  after: deal 1 from stock to row(seat(1), s) for s in suits
win: {highest: count(row(spades))}
scenarios:
  a team has a row for each suit:
    given: {row: ["-", 2C 3D 4H 5S]}
    steps:
      - expect: 4H in seat(3).row(hearts) and seat(0).row is empty
      - {seat: 0, sees: team(1).row(hearts)}
      - {seat: 2, hidden: team(1).row(hearts)}
      - scores: [0, 1, 0, 1]
rulerun: 1
name: Test
deck: {suits: [clubs, diamonds, hearts, spades]}
ranks: [2..10, J, Q, K, A]
phases:
  main: {do: pause}
