rulerun: 1
name: Envoys
players: 2
deck: {copies: 6}
ranks: [Envoy, Spy]
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  court: {per: player, seen_by: everyone}
variables:
  offered: {per: player, seen_by: everyone}
deal: {from: stock, to: hand, cards: 5}
phases:
  sending:
    repeat: 3
    turns: everyone
    moves:
      send: {when: Envoy in hand, do: move Envoy to court}
      wait: {otherwise: true}
  offering:
    turns: (dealer, dealer.left, dealer) together
    moves:
      offer: {choose: {gift: 1..9}, do: offered = 10 * offered + gift}
win: {highest: 10 * offered + count(hand)}
