rulerun: 1
library: Tricks
about: >
  Trick play. A game sets any trump, and the first leader if that is not the dealer's left. Then
  it runs play_trick; or, if it has duties of its own, has each player move a card to the trick
  and runs take_trick. Where cards change suit or rank with the trump, it replaces suit_of and
  strength.

needs:
  zones:
    hand: {per: player, seen_by: owner}

zones:
  trick: {ordered: true, seen_by: everyone}
  won: {per: player}

variables:
  leader: {start: dealer.left, lasts: deal}
  trump: {type: suit, lasts: deal, seen_by: everyone}
  tricks: {per: player, lasts: deal, seen_by: everyone}

rules:
  suit_of(card): suit
  strength(card): order
  led: if trick is empty then none else first(trick).suit_of
  tricks_of(side as seats): sum(p.tricks for p in side)

  # The highest trump, or else the highest card of the suit led.
  winning_card: highest(trick by suit_of == trump, suit_of == led, strength)

  # A trick in which the only duty is to follow suit.
  play_trick:
    turns: everyone from leader
    moves:
      play:
        choose: {card: hand}
        if_able:
          follow suit:
            when: trick is not empty and suit_of == led
            refusal: You must follow {led}.
        do: move card to trick
    after: take_trick

  set_trumps(suit):
    - trump = suit
    - say Trumps are {trump}.

  # Deals out the whole pack. The last card is the dealer's, and is turned up for trumps.
  deal_for_trumps(source as zone):
    - deal count(source) / players - 1 from source to each hand
    - deal 1 from source to p.hand for p in others(dealer)
    - trump = top(source).suit
    - say {dealer} turns up {top(source)}, so trumps are {trump}.
    - deal 1 from source to dealer.hand face up

  take_trick:
    - (next leader): leader = winning_card.owner
    - (count): leader.tricks += 1
    - (announce): say {leader} takes the trick with {winning_card}.
    - pause
    - (gather): move trick to leader.won
