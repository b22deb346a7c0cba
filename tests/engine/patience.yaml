# One player, a foundation for each suit, and a count on each card.
rulerun: 1
name: Patience
about: Build each suit up from its ace. A card that you have put back twice is lost.
players: 1

deck: {suits: [clubs, diamonds, hearts, spades]}
ranks: [A, 2..5]

zones:
  stock: {ordered: true}
  reserve: {seen_by: everyone}
  foundation: {per: suit, ordered: true, seen_by: everyone, look: pile}
  lost: {}
variables:
  wear: {per: card, seen_by: everyone}

rules:
  fits(card): order == count(foundation(suit)) + 1
  refill:
    - deal 1 from stock to reserve if stock is not empty

deal:
  from: stock
  after: deal 4 from stock to reserve

phases:
  building:
    turns: around from dealer until reserve is empty
    moves:
      build:
        choose: {card: reserve}
        when: fits(card)
        refusal: The {suit} foundation is not ready for {card}.
        do: [move card to foundation(suit), refill]
      return:
        choose: {card: reserve}
        do:
          - wear += 1
          - if wear == 3: move card to lost
            else: move card under stock
          - refill

win:
  highest: count(foundation)
  bounds: 0..20

scenarios:
  foundations go by suit:
    given:
      reserve: AH 2H AS 3C
    steps:
      - refused: build 2H
        because: hearts foundation is not ready
      - build AH, build 2H, build AS
      - expect: top(foundation(hearts)) == 2H and count(foundation) == 3
