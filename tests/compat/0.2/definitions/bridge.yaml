rulerun: 1
name: Bridge
family: Tricks
about: |
  Bid with your partner for a contract, and then take the tricks that you promised.

  North and South play East and West, with thirteen cards each. From the dealer round, each player
  passes, bids, doubles or redoubles. A bid offers to take six tricks and so many more, with a suit
  as trumps or with none: 4H is ten tricks in hearts. It must name more tricks than the last, or as
  many in a higher strain: clubs, diamonds, hearts, spades, no trumps. You may double the other
  side's bid, or redouble their double, and a new bid cancels both. Three passes end the auction.

  The last bid is the contract. Of the side that made it, whoever first named its strain is the
  declarer. The declarer's left leads. Then the declarer's partner, the dummy, lays their cards
  face up, and the declarer plays both hands. You must follow suit; if you cannot, play anything.
  The highest trump, or else the highest card of the suit led, takes the trick and leads next.

  A contract that is made scores for each trick bid: 20 in clubs or diamonds, 30 in hearts or
  spades, and 30 in no trumps with 10 more for the first. Doubling doubles that, and redoubling
  doubles it again. If it comes to 100 it is a game, which earns 300 more, or 500 if the side is
  vulnerable. Anything less earns 50. A small slam (a bid of six) earns another 500, or 750
  vulnerable, and a grand slam (seven) 1,000 or 1,500. An overtrick scores 20 or 30 likewise, or if
  doubled 100, or 200 vulnerable. Making a doubled contract earns 50.

  If the contract fails, the defenders score 50 for each trick short, or 100 if the declarer is
  vulnerable. Doubled, they score 100 for the first, 200 for the second and third, and 300 for the
  rest; or vulnerable, 200 for the first and 300 for the rest. Redoubling doubles every score that
  comes from a double.

  A match is four deals, as in Chicago. Nobody is vulnerable in the first, the dealer's side is in
  the second and third, and both are in the fourth. Your result is your points less theirs.
rulings:
  - Seat 0 is North. The first dealer is drawn by lot, and the deal passes to the left.
  - Each deal is scored by itself, as in duplicate. Part scores carry over only in a rubber.
  - A deal that all four pass scores nothing, and counts as a deal.
  - Every trick is played out. There are no claims, alerts or agreed bidding systems.
  - The dummy makes no move after the auction, and does not see the declarer's cards.
  - (rubber): >
      In a rubber, points for tricks bid add up from deal to deal until a side has 100. That is a
      game: the side is now vulnerable, and both start again from 0. Two games win the rubber, for
      700, or 500 if the other side has one. These take the place of the 50, 300 and 500 above.
    describes: [rules.rubber_bonus, rules.towards_the_rubber]
  - (honours): >
      In a rubber, one hand with four of the five top trumps scores 100. With all five, or with all
      four aces in no trumps, it scores 150. Either side may hold them.
    describes: rules.honours_in
  - A rubber that runs out of deals pays 300 for a game won, and 100 for a part score.

players: 4
teams: 2
use: [tricks]

options:
  vulnerable:
    default: neither
    values: [neither, ns, ew, both]
    about: Who is vulnerable in the first deal. In a rubber they start with a game.
  rotate:
    default: true
    about: Whether vulnerability changes from deal to deal as in Chicago, or stays as it began.
  rubber: {default: false, about: "Rubber scoring, with honours, until a side has won two games."}

deck:
  suits: [clubs, diamonds, hearts, spades]
ranks: [2..10, J, Q, K, A]

zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}

variables:
  sits:
    per: player
    lasts: deal
    seen_by: everyone
    labels: {0: North, 1: East, 2: South, 3: West}
  points: {per: team, seen_by: everyone}
  games: {per: team, seen_by: everyone, shown_if: rubber}
  part_score: {per: team, seen_by: everyone, shown_if: rubber}
  vulnerability: {values: [neither, ns, ew, both], start: vulnerable, seen_by: everyone}

  # The last bid, by its place among the 35.
  contract:
    lasts: deal
    seen_by: everyone
    labels: {
      0: "-",
      1: 1C, 2: 1D, 3: 1H, 4: 1S, 5: 1NT, 6: 2C, 7: 2D, 8: 2H, 9: 2S, 10: 2NT,
      11: 3C, 12: 3D, 13: 3H, 14: 3S, 15: 3NT, 16: 4C, 17: 4D, 18: 4H, 19: 4S, 20: 4NT,
      21: 5C, 22: 5D, 23: 5H, 24: 5S, 25: 5NT, 26: 6C, 27: 6D, 28: 6H, 29: 6S, 30: 6NT,
      31: 7C, 32: 7D, 33: 7H, 34: 7S, 35: 7NT}
  stakes: {start: 1, lasts: deal, seen_by: everyone, labels: {1: "-", 2: doubled, 4: redoubled}}
  declarer: {type: seat, lasts: deal, seen_by: everyone}
  passes: {lasts: deal}
  named_first: {per: player, type: suits, lasts: deal}
  honours: {per: team, lasts: deal}

rules:
  partner(player): left.left
  opponents(team): first(teams - team)
  dummy: declarer.partner
  declarers: declarer.team
  defenders: declarers.opponents

  # Vulnerability.
  side_name(team): if team == seat(0).team then ns else ew
  is_vulnerable(team): vulnerability in (both, team.side_name)
  at_risk: declarers.is_vulnerable
  chicago_rotation: >
    if deal_number mod 4 == 1 then vulnerable
    else if deal_number mod 4 == 0 then both else dealer.team.side_name

  # The auction. A strain of none is no trumps.
  place_of(strain as suit): >
    if strain == clubs then 1 else if strain == diamonds then 2
    else if strain == hearts then 3 else if strain == spades then 4 else 5
  height(level as number, strain as suit): 5 * (level - 1) + place_of(strain)
  level_bid: (contract + 4) / 5

  # The play.
  plays_for(player): if player == dummy then declarer else player
  is_opening_lead: count(trick) == 1 and tricks_of(everyone) == 0
  play_a_card(player, holder as seat):
    moves:
      play:
        choose: {card: holder.hand}
        when: holder == player or card not in hand
        refusal: It is the dummy's turn, so play one of those cards.
        if_able:
          follow suit:
            when: trick is not empty and suit_of == led
            refusal: You must follow {led}.
        do: move card to trick

  # The scoring table.
  taken: tricks_of(declarers.members)
  overtricks: taken - 6 - level_bid
  undertricks: -overtricks
  trick_value: if trump in (clubs, diamonds) then 20 else 30
  contract_points: stakes * (level_bid * trick_value + (if trump == none then 10 else 0))
  overtrick_value: if stakes == 1 then trick_value else stakes * (if at_risk then 100 else 50)
  insult: 25 * stakes
  part_score_bonus: 50
  game_bonus: if at_risk then 500 else 300
  small_slam_bonus: if at_risk then 750 else 500
  grand_slam_bonus: if at_risk then 1500 else 1000
  rubber_bonus: if defenders.games == 0 then 700 else 500
  undertrick_value(nth as number): >
    if stakes == 1 then (if at_risk then 100 else 50) else stakes / 2 * doubled_undertrick(nth)
  doubled_undertrick(nth as number): >
    if at_risk then (if nth == 1 then 200 else 300)
    else if nth == 1 then 100 else if nth <= 3 then 200 else 300
  top_trumps(player): count(hand where suit == trump and rank >= 10)
  honours_in(player): >
    if top_trumps == 5 or trump == none and count(hand where rank == A) == 4 then 150
    else if top_trumps == 4 then 100 else 0

  award(side as team, amount as number, reason as text):
    - say {side.members} score {amount} for {reason}.
    - side.points += amount

  towards_the_rubber:
    - declarers.part_score += contract_points
    - if declarers.part_score >= 100:
        - say {declarers.members} win a game.
        - declarers.games += 1
        - vulnerability = if defenders.is_vulnerable then both else declarers.side_name
        - side.part_score = 0 for side in teams
        - award(declarers, rubber_bonus, "the rubber") if rubber_is_won
  most_points: 7600 * deals + (if rubber then 150 * deals + 400 else 0)
  rubber_is_won: any(side.games == 2 for side in teams)

match:
  deals: if rubber then 40 else 4
  until: rubber_is_won

deal:
  before:
    - seat(n).sits = n for n in 0..3
    - if rubber: side.games = 1 for side in teams if side.is_vulnerable
      else if rotate: vulnerability = chicago_rotation
  from: stock
  to: hand
  cards: 13

phases:
  auction:
    turns: around from dealer until passes == (if contract == 0 then 4 else 3)
    moves:
      pass: {weight: 5, do: passes += 1}
      double:
        require:
          their bid:
            when: declarer != none and team == defenders
            refusal: You may only double a bid by the other side.
          once: {when: stakes == 1, refusal: The bid is doubled already.}
        do: [stakes = 2, passes = 0]
      redouble:
        when: stakes == 2 and team == declarers
        refusal: You may only redouble the other side's double.
        do: [stakes = 4, passes = 0]
      bid:
        choose: {level: 1..7, strain: suits or NT}
        short: true
        when: height(level, strain) > contract
        refusal: A bid must name more tricks than the last, or as many in a higher strain.
        do:
          - contract = height(level, strain)
          - trump = strain
          - declarer = if strain in partner.named_first then partner else player
          - declarer.named_first += strain if strain not in declarer.named_first
          - stakes = 1
          - passes = 0

  play:
    if: contract > 0
    before:
      - say {declarer} is the declarer, and needs {6 + level_bid} tricks.
      - leader = declarer.left
      - p.team.honours += p.honours_in for p in everyone if rubber
    phases:
      tricks:
        repeat: 13
        do:
          - for: holder in everyone from leader
            do:
              - if holder == dummy: say {declarer} plays from the dummy.
              - play_a_card(holder.plays_for, holder)
              - turn dummy.hand face up if is_opening_lead
          - take_trick

  scoring:
    - (passed out) if contract == 0:
        - say All four pass, and nobody scores.
      (made) else if overtricks >= 0:
        - say The declarer takes {taken} tricks, and makes the contract.
        - award(declarers, contract_points, "the tricks bid")
        - award(declarers, overtricks * overtrick_value, "overtricks") if overtricks > 0
        - award(declarers, insult, "making it in spite of the double") if stakes > 1
        - award(declarers, small_slam_bonus, "a small slam") if level_bid == 6
        - award(declarers, grand_slam_bonus, "a grand slam") if level_bid == 7
        - if rubber: towards_the_rubber
          else if contract_points >= 100: award(declarers, game_bonus, "a game")
          else: award(declarers, part_score_bonus, "a part score")
      (defeated) else:
        - say The declarer takes {taken} of the {6 + level_bid} tricks, and is {undertricks} down.
        - award(defenders, sum(undertrick_value(n) for n in 1..undertricks), "undertricks")
    - (honours): award(side, side.honours, "honours") for side in teams if side.honours > 0

  unfinished_rubber:
    if: rubber and deal_number == deals and not rubber_is_won
    for: side in teams
    do:
      - award(side, 300, "a game in an unfinished rubber") if side.games == 1
      - award(side, 100, "a part score in an unfinished rubber") if side.part_score > 0

win:
  highest: team.points - team.opponents.points
  bounds: -most_points..most_points

invariants:
  the dummy makes no move after the auction: {move: play, holds: player != dummy}
  what one side wins, the other loses: >
    sum(p.team.points - p.team.opponents.points for p in everyone) == 0
  a game is never left unclaimed: all(side.part_score < 100 for side in teams)

claims:
  a contract can be redoubled: {sometimes: stakes == 4 and tricks_of(everyone) == 13}
  neither side has an edge:
    mean: seat(0).team.points - seat(1).team.points
    options: {deals: 1}
    between: -100..100

# North has all the spades, East the hearts, South the diamonds and West the clubs.
scenarios:
  a bid must be higher, and only the other side's is doubled:
    dealer: 0
    steps:
      - refused: double, redouble
      - bid 1H
      - allowed: bid 1S, bid 1NT, bid 2C, double
      - refused: bid 1C, bid 1D, bid 1H
        because: higher strain
      - pass
      - refused: double, redouble
      - pass, double
      - allowed: redouble
      - pass
      - refused: double, redouble
      - pass, redouble
      - refused: double, redouble
      - bid 2C
      - expect: stakes == 1

  whoever first named the strain declares, and plays the dummy once the lead is made:
    dealer: 0
    given: &a_suit_each
      hand:
        - 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS
        - 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH
        - 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD
        - 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC
    steps:
      - bid 1D, pass, bid 2D, pass, pass, pass
      - to_move: 1
      - seat: [0, 1, 3]
        hidden: seat(2).hand
      - play AH
      - sees: seat(2).hand
      - seat: [1, 2, 3]
        hidden: seat(0).hand
      - to_move: 0
      - refused: play 2S
        because: the dummy's turn
      - play 2D, play 2C, play 2S
      - expect: leader == seat(2)
      - to_move: 0

  four spades with three overtricks scores 510:
    dealer: 0
    options: {deals: 1}
    given: *a_suit_each
    steps:
      - bid 4S, pass, pass, pass
      - first_legal: all
      - scores: [510, -510, 510, -510]

  the worst result is thirteen down, redoubled and vulnerable:
    dealer: 0
    options: {deals: 1, vulnerable: ns}
    given: *a_suit_each
    steps:
      - bid 7NT, double, redouble, pass, pass, pass
      - first_legal: all
      - scores: [-7600, 7600, -7600, 7600]

  vulnerability goes round as in Chicago, and four passes score nothing:
    dealer: 0
    steps:
      - expect: vulnerability == neither
      - pass, pass, pass, pass
      - expect: vulnerability == ew
      - pass, pass, pass, pass
      - expect: vulnerability == ns
      - pass, pass, pass, pass
      - expect: vulnerability == both
      - pass, pass, pass, pass
      - scores: [0, 0, 0, 0]

  two part scores make a game, and two games the rubber:
    dealer: 0
    options: {rubber: true}
    given: [*a_suit_each, *a_suit_each, *a_suit_each]
    steps:
      - bid 2S, pass, pass, pass
      - first_legal: 52
      - expect: seat(0).team.part_score == 60 and vulnerability == neither
      - pass, bid 2D, pass, pass, pass
      - first_legal: 52
      - expect: seat(0).team.part_score == 0 and vulnerability == ns
      - bid 5D, pass, pass, pass
      - first_legal: 52
      # 210, 140 and 140 for tricks, 150 for honours three times, and 700.
      - scores: [1640, -1640, 1640, -1640]
