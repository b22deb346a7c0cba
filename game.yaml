players: 2
deck: {suits: [clubs, hearts], copies: 1}
ranks: [2..9]
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  row: {per: player, ordered: true}
  table: {ordered: true, seen_by: everyone}
variables:
  dents: {per: card, seen_by: everyone}
  tags: {per: card, type: words, values: [hot, wet], seen_by: everyone}
  tax: {per: [player, suit], seen_by: owner}
phases:
  main:
    repeat: 8
    turns: everyone from dealer.left
    moves:
      dent: {choose: {card: hand}, do: [dents += 1, tax(suit) += 1]}
      hide: {choose: {card: hand}, do: move card to row}
      play: {choose: {card: hand}, when: "count(left.hand where dents > 0) == 0", do: move card to table}
      heat: {choose: {card: blind row}, when: row is not empty, do: tags = hot}
      lift: {choose: {card: blind row}, when: row is not empty, do: move card to hand}
      bury: [move row to stock, shuffle stock, deal 1 from stock to hand if stock is not empty]
rulerun: 1
name: Test
deal: {from: stock, to: hand, cards: 3}
win: {highest: count(hand)}
