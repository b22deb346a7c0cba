rulerun: 1
name: Napoleon
family: Tricks
about:
  - (summary): Bid for tricks with five cards, and call Napoleon to play for the treasure.
    describes: [deal.cards, rules.hand_size, phases.bidding.moves.napoleon]
  - (deal): >
      Before each deal the dealer pays a stake into the treasure, and everyone gets five cards.
    describes: [deal, rules.hand_size, options.ante.default]
  - (bidding): >
      Starting with the dealer, each player may pass, bid 1 to 5 tricks, or call Napoleon: all five,
      played for the treasure. Only the dealer may then beat the winning bid.
    describes: [phases.bidding, phases.overcall, rules.height, rules.contract, rules.hand_size]
  - (buying): >
      The highest bidder is the declarer, and may discard a card to take the top one of the stock.
    describes: phases.buying
  - (trumps): The declarer leads, and the suit of that first card is trump.
    describes: [phases.tricks.moves.play.trumps, rules.sets_trump, phases.buying.first lead]
  - (duties): You must follow suit; if you cannot, you must trump; with neither, play anything.
    describes: [phases.tricks.moves.play.if_able, phases.tricks.moves.play.choose]
  - (tricks): >
      The highest trump, or else the highest card of the suit led, takes the trick and leads to the
      next.
    describes: [rules.winning_card, rules.strength, rules.take_trick, phases.tricks.after]
  - (settlement): >
      A declarer who makes the bid collects a stake for each trick bid from every other player;
      extra tricks earn nothing. One who falls short pays them.
    describes: [rules.bid_made, rules.payment, phases.settlement.collect, phases.settlement.forfeit]
  - (treasure): >
      A Napoleon settles as a bid of five, and also takes the whole treasure if made, or doubles it
      if not.
    describes: [phases.settlement.prize, phases.settlement.fine, rules.for_treasure, rules.hand_size]
  - (winning): The most money wins.
    describes: win
rulings:
  - (dealer): The first dealer is drawn by lot, and the deal passes to the left.
    describes: [match.first_dealer, match.next_dealer]
  - (dealing): >
      Cards are dealt one at a time, starting at the dealer's left. A shuffle includes the cut.
  - (money): Money starts at 0 and may go below it. The dealer pays one stake before each deal.
    describes: [variables.money, deal.ante, options.ante.default]
  - (one round): >
      There is one round of bids, each above the last. Everyone is asked, even if only to pass.
    describes:
      [phases.bidding.turns, phases.bidding.skip, rules.may_bid, options.dealer_overcall.default]
  - (overcall): >
      If another player holds the bid, the dealer is asked once more. That ends the bidding.
    describes: [phases.overcall, options.dealer_overcall.default]
  - (all pass): >
      If all pass, the deal is thrown in. It counts as a deal, and the payment stays in the
      treasure.
    describes: phases.thrown_in
  - (buying): Neither the discard nor the card bought is shown.
    describes: [phases.buying.moves.discard, zones.discards, zones.stock]
  - (beating): Nobody has to beat a card.
    describes: phases.tricks.moves.play.if_able
  - (falling short): A declarer who falls short pays each player what the bid would have earned.
    describes: [rules.penalty, phases.settlement.forfeit]
  - (ties): Ties share the win, and what is left in the treasure stays there.
    describes: win

players: 2..6
default_players: 4
use: [auction, tricks]

options:
  stake: {default: 5, min: 1, try: [1, 100], about: "The ante, and the worth of each trick bid."}
  ante: {default: dealer, values: [dealer, all], about: Who pays a stake before each deal.}
  dealer_overcall:
    default: higher
    values: [higher, equal]
    about: With equal, the dealer may also take over by repeating the standing bid.

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [6, 7, 8, 9, 10, J, Q, K, A]

zones:
  stock: {ordered: true, seen_by: nobody, about: The rest of the pack.}
  hand: {per: player, seen_by: owner, about: The cards that you have yet to play.}
  discards: {seen_by: nobody, about: The card that the declarer has given up.}

variables:
  money: {per: player, seen_by: everyone}
  treasure: {seen_by: everyone}
  bid: {per: player, lasts: deal, seen_by: everyone, labels: {0: "-", 6: Napoleon}}

rules:
  hand_size: 5
  # Bids rank 1 to 5, and Napoleon stands one above them.
  napoleon: 6
  height(level as number): level
  may_equal(player): player == dealer and dealer_overcall == equal
  may_bid(player, level as number): >
    height(level) > height(standing_bid) or (level == standing_bid and may_equal)
  contract: if standing_bid == napoleon then hand_size else standing_bid
  sets_trump(card): trump == none
  bid_made: declarer.tricks >= contract
  payment: contract * stake
  penalty: payment
  for_treasure: standing_bid == napoleon
  # Nobody can win or lose more, even if the treasure doubles in every deal.
  limit: stake * players * (6 * deals + power(2, deals + 1))

newer: [hand_size, height, sets_trump, bid_made, penalty, for_treasure]

replace:
  rules.standing_bid: highest(everyone by height(bid)).bid

match: {deals: players}

deal:
  before:
    - (ante): pay stake from p.money to treasure for p in everyone if p == dealer or ante == all
  from: stock
  to: hand
  cards: hand_size

phases:
  bidding:
    turns: everyone from dealer
    moves:
      pass:
        about: Make no bid. You still play the tricks.
      bid:
        about: Undertake to win so many tricks.
        choose: {number: 1..5}
        when: may_bid(number)
        refusal: A bid must be higher than the standing one.
        do: make_bid(number)
      napoleon:
        about: Undertake to win every trick, and play for the treasure.
        when: may_bid(napoleon)
        refusal: Napoleon has already been called.
        do: make_bid(napoleon)

  thrown_in:
    if: declarer == none
    do:
      - say Everyone passed, so the deal is thrown in.
      - end deal

  overcall:
    if: declarer != dealer
    turns: dealer
    moves: same as bidding

  buying:
    before:
      - (announce):
          - say {declarer} is the declarer, and must take {contract} of the {hand_size} tricks.
      - (first lead): leader = declarer
    turns: declarer
    moves:
      keep:
        about: Play with the cards that you were dealt.
      discard:
        about: Give up a card, to buy another.
        choose: {card: hand}
        do:
          - (give up): move card to discards
          - (draw): deal 1 from stock to hand

  tricks:
    repeat: hand_size
    turns: everyone from leader
    moves:
      play:
        choose: {card: hand}
        if_able: # The first duty that some card meets applies.
          follow suit:
            when: trick is not empty and suit_of == led
            refusal: You must follow {led}.
          trump:
            when: trick is not empty and suit_of == trump
            refusal: With no {led}, you must play a trump ({trump}).
        do:
          - (lay): move card to trick
          - (trumps) if sets_trump:
              - trump = card.suit_of
              - say Trumps are {trump}.
    after: take_trick

  settlement:
    - (made) if bid_made:
        - (collect):
            - say {declarer} makes the bid, and collects {payment} from each player.
            - pay payment from p.money to declarer.money for p in others(declarer)
        - (prize) if for_treasure:
            - say {declarer} also takes the treasure of {treasure}.
            - pay treasure from treasure to declarer.money
      (failed) else:
        - (forfeit):
            - say {declarer} falls short, and pays {penalty} to each player.
            - pay penalty from declarer.money to p.money for p in others(declarer)
        - (fine) if for_treasure:
            - say {declarer} also pays in {treasure}, doubling the treasure.
            - pay treasure from declarer.money to treasure

win:
  highest: money
  bounds: -limit..limit

invariants:
  money adds up: sum(p.money for p in everyone) + treasure == 0
  the treasure is never in debt: treasure >= 0
  whoever could follow suit did:
    move: play
    holds: trick is empty or suit_of == led or (hand where suit_of == led) is empty
    may_vary: true
  whoever could not follow, trumped if they could:
    move: play
    holds: trick is empty or suit_of in (led, trump) or (hand where suit_of == trump) is empty
    may_vary: true
  only the dealer bids twice:
    move: [bid, napoleon]
    holds: bid == 0 or player == dealer
    may_vary: true

claims:
  a Napoleon can be made: {sometimes: for_treasure and declarer.tricks == hand_size, may_vary: true}
  seat 0 has no edge:
    share: seat(0).money > seat(1).money
    if: seat(0).money != seat(1).money
    between: 43..57
    may_vary: true
  a Napoleon called at random is seldom made:
    share: bid_made
    per: deal
    if: for_treasure
    between: ..25
    may_vary: true

# In each of these the last seat deals.
scenarios:
  each bid must be higher, and only the dealer bids twice:
    players: 3
    steps:
      - bid 2
      - legal: pass, bid 3, bid 4, bid 5, napoleon
      - bid 3, pass
      - to_move: 2
      - refused: bid 3
      - bid 4, keep
      - expect: declarer == dealer and contract == 4

  the dealer may take over with an equal bid, by house rule:
    players: 2
    options: {dealer_overcall: equal}
    steps:
      - pass, napoleon
      - legal: pass, napoleon

  a deal that all pass is thrown in:
    players: 2
    options: {deals: 2, stake: 5, ante: dealer}
    steps:
      - pass, pass
      - expect: deal_number == 2 and treasure == 10

  a player who cannot follow must trump:
    players: 2
    given:
      hand: [AH 7S 8S 9S 10S, 6H 7H JC QC KC]
    steps:
      - pass, bid 1, pass, keep, play AH
      - refused: play JC
        because: follow hearts
      - play 6H, play 7S
      - legal: play 7H

  a Napoleon that is made takes the treasure:
    players: 2
    options: {deals: 1, stake: 5, ante: dealer}
    given:
      hand: [6D 7D 8D 9D 10D, AS KS QS JS 6C]
      stock: 10S
    steps:
      - napoleon, pass, discard 6C
      - first_legal: all
      - scores: [-25, 25]
      - expect: treasure == 0
