rulerun: 1
name: Quayside
family: Modern
about: |
  Build a harbour business, card by card, from six Herrings and two Net Lofts.

  On your turn, play cards from your hand for their coins and effects, and spend the coins in the
  market. What you buy joins your discards. Then discard the rest and draw four, shuffling your
  discards when your deck runs out. When the Customs Houses or the rounds run out, most fame wins.
players: 2..4
options: {rounds: {default: 20, min: 1, try: [3], about: The most turns that each player gets.}}
cards: quayside.csv
zones:
  box: {ordered: true}
  market: {seen_by: everyone}
  scrapyard: {seen_by: everyone}
  deck: {per: player, ordered: true}
  hand: {per: player, seen_by: owner}
  in_play: {per: player, seen_by: everyone}
  quay: {per: player, seen_by: everyone}
  discards: {per: player, seen_by: everyone}
variables: {coins: {lasts: turn, seen_by: everyone}}
rules:
  draw(player, amount as number):
    repeat: amount
    do:
      - if deck is empty and discards is not empty: [move discards to deck, shuffle deck]
      - deal 1 from deck to hand if deck is not empty
effects:
  any card: [coins += value, draw(draws)]
  Ship-Breaker:
    moves: {scrap: {choose: {junk: hand}, do: move junk to scrapyard}, keep: }
  Press Gang:
    turns: others(player) where count(hand) >= 4
    moves: {discard: {choose: {lost: hand}, do: move lost to discards}}
  Pilot's Mate:
    if: any(crew in c.kinds and c != card for c in in_play)
    moves: {order: {choose: {mate: in_play where crew in kinds and it != card}, do: resolve(mate)}}
  Lighthouse: move card to quay
  Lighthouse in quay at turn start: coins += 1
  Old Wreck enters scrapyard: coins += 3
deal:
  from: box
  before:
    for: player in everyone
    do: [move 6 Herring from box to discards, move 2 Net_Loft from box to discards]
  after: [move box to market, "draw(p, 4) for p in everyone"]
phases:
  trading:
    repeat: rounds
    turns: everyone from dealer.left
    do:
      while: true
      moves:
        play:
          choose: {card: hand}
          do: [move card to in_play, resolve(card)]
        buy:
          choose: {card: market}
          when: cost <= coins
          refusal: "{card} costs {cost}, and you have {coins}."
          do: [coins -= cost, move card to discards, end game if Customs_House not in market]
        finish: [move in_play + hand to discards, draw(4), end turn]
win:
  highest: sum(c.fame for c in deck + hand + in_play + quay + discards)
invariants:
  nobody is in debt: coins >= 0
claims:
  a hand can pay for a Lighthouse: {sometimes: coins >= Lighthouse.cost}
