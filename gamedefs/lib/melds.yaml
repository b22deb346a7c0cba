rulerun: 1
library: Melds
about: >
  Sets and runs, for rummy games. A game has a player choose from melds_in(hand) and calls lay_down,
  or choose a card and a slot of meld that it fits, and moves it there. Runs follow the order of the
  ranks, and no card is wild. A game that counts what is left over replaces meld_worth.
newer: [meld_worth, best_melds, unmelded, lay_best_melds]

zones:
  meld: {slots: count(pack) / 3, seen_by: everyone}

rules:
  # Three or more of one rank, or of one suit in sequence.
  melds_in(cards): sets(cards by rank) + runs(cards by order, suit) where count(it) >= 3
  is_meld(cards): any(count(group) == count(cards) for group in melds_in(cards))

  # A meld lies in pack order, so a run goes from its lowest card to its highest.
  holds_set(pile as zone): first(pile).rank == last(pile).rank
  extends_run(card, pile as zone): >
    suit == first(pile).suit and (order == first(pile).order - 1 or order == last(pile).order + 1)
  fits(card, pile as zone): if holds_set(pile) then rank == first(pile).rank else extends_run(pile)

  lay_down(cards): [move cards to first(slots(meld) where it is empty)]

  # The melds that share no card and are worth most, and the cards that they leave over.
  meld_worth(cards): count(cards)
  best_melds(cards): arrangement(melds_in(cards) by meld_worth(it))
  unmelded(cards): remaining(cards, (c for group in best_melds(cards) for c in group))
  lay_best_melds(pile as zone):
    while: best_melds(pile) is not empty
    do: lay_down(highest(best_melds(pile) by count(it)))

invariants:
  every meld is a set or a run: all(is_meld(pile) for pile in slots(meld) if pile is not empty)
