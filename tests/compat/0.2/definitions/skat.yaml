rulerun: 1
name: Skat
family: Point tricks
about: |
  Bid to play alone against two, for most of the 120 card points, or to lose every trick.

  Each gets ten cards, and two lie face down as the skat. An ace counts 11, a ten 10, a king 4, a
  queen 3 and a jack 2. The jacks are the highest trumps: clubs, spades, hearts, diamonds. Other
  cards rank A, 10, K, Q, 9, 8, 7.

  From the dealer's left sit forehand, middlehand and rearhand. Middlehand bids game values, from 18
  up, and forehand holds each, until one of them passes. Rearhand then bids to the other in the same
  way. Whoever is left is the declarer, and may pick up the skat and put two cards away, or leave
  it and play a hand game. Either way the skat counts for the declarer.

  The declarer names a suit as trumps; or grand, with only the jacks; or null, with no trumps and
  cards ranking A, K, Q, J, 10, 9, 8, 7. Forehand leads. You must follow suit if you can, and a jack
  belongs to trumps except in null. The highest trump, or else the highest card of the suit led,
  takes the trick and leads to the next.

  A suit game or grand is won with 61 points. A side with 30 or fewer is schneider, and one with no
  trick is schwarz. In a hand game the declarer may announce schneider; or schwarz as well; or
  ouvert, which is both, with the cards face up. What is announced must be made.

  A game's value is its base (diamonds 9, hearts 10, spades 11, clubs 12, grand 24) times its level.
  The level counts the matadors: the unbroken run of top trumps that the declarer's hand and the
  skat are with, or without. It is one more for the game, and for each of hand, schneider, schneider
  announced, schwarz, schwarz announced and ouvert.

  Null is won by taking no trick. It is worth 23, or 35 from the hand, 46 ouvert and 59 for both.

  A declarer who wins scores the value, and one who loses pays twice the value. A game that turns
  out to be worth less than the bid is lost, at the lowest multiple of its base that meets the bid.
rulings:
  - This follows the International Skat Order, with French suits. Cards are dealt singly.
  - The first dealer is drawn by lot, and the deal passes to the left.
  - At a table of four, the dealer sits the deal out.
  - A match goes twice round the table. A tournament series is 36 deals, or 48 for four.
  - A bid is the next game value, but a player may also jump to any higher one.
  - If the other two pass, forehand may bid 18 or pass.
  - A deal that all three pass is thrown in, and counts as a deal.
  - Null cannot be declared if it is worth less than the bid.
  - Schneider and schwarz raise the level whichever side suffers them, and whenever announced.
  - Nobody may claim or give up, but null ends as soon as the declarer takes a trick.
  - Kontra and re are said before the first lead. They double the score, but not the value that must
    meet the bid, nor the Seeger-Fabian points.
  - (ramsch): >
      Ramsch is played like grand, each for themselves, and the last trick takes the skat. Whoever
      has most card points loses that many, or twice as many if somebody took no trick. Players who
      tie all lose. Taking every trick scores 120 instead.
    describes: phases.scoring_ramsch

players: 3..4
use: [tricks]

options:
  seeger_fabian:
    default: false
    about: >
      Tournament scoring. A game won earns 50 more. A game lost costs 50 more, and earns each other
      player 40, or 30 at a table of four.
  kontra: {default: false, about: "A defender may double the score, and the declarer double again."}
  ramsch: {default: false, about: "If all pass, the deal is played to avoid card points."}

# The jacks are listed apart, so that they lie together in a hand.
deck:
  suits: [diamonds, hearts, spades, clubs]
  extra:
    jacks: {suits: [diamonds, hearts, spades, clubs], ranks: [J]}
ranks: [7, 8, 9, Q, K, 10, A]

tables:
  worth: {A: 11, 10: 10, K: 4, Q: 3, J: 2, else: 0}
  usual_order: {JC: 11, JS: 10, JH: 9, JD: 8, else: order}
  null_order: {A: 14, K: 13, Q: 12, J: 11, else: pips}

zones:
  stock: {ordered: true, seen_by: nobody}
  skat: {seen_by: nobody}
  hand: {per: player, seen_by: owner}

variables:
  score: {per: player, seen_by: everyone}
  bid: {lasts: deal, seen_by: everyone, labels: {0: "-"}}
  declarer: {type: seat, lasts: deal, seen_by: everyone}
  game: {values: [suit, grand, "null", ramsch], lasts: deal, seen_by: everyone}
  extras:
    type: words
    values: [hand, schneider, schwarz, ouvert]
    lasts: deal
    seen_by: everyone
  stakes:
    start: 1
    lasts: deal
    seen_by: everyone
    shown_if: kontra
    labels: {1: "-", 2: kontra, 4: re}
  listener: {start: dealer.left, lasts: deal}
  # The declarer's ten cards and the skat, for counting matadors.
  holding: {type: cards, lasts: deal}

# In grand and ramsch the jacks are a suit of their own, which like the trump is none.
replace:
  rules.suit_of: if rank == J and game != null then trump else suit
  rules.strength: if game == null then null_order else usual_order
  rules.play_trick.turns: active from leader
  rules.play_trick.moves.play.if_able:
    follow trumps:
      when: trick is not empty and led == trump and suit_of == trump
      refusal: You must play a trump. The jacks are trumps.
    follow suit:
      when: trick is not empty and suit_of == led
      refusal: You must follow {led}. Except in null, a jack belongs to trumps.

rules:
  forehand: dealer.left
  middlehand: forehand.left
  rearhand: middlehand.left
  active: (forehand, middlehand, rearhand)
  defenders: active - declarer

  # Every value that some game can have. Those of grand are multiples of 12 too.
  is_game_value(value as number): >
    any(value mod base == 0 and value / base in 2..18 for base in 9..12)
    or value mod 24 == 0 or value in (23, 35, 46, 59)
  next_value: first(max(18, bid + 1)..288 where is_game_value(it))

  # One bids and the other holds. Whoever does not pass is left as the listener.
  bidding_by(speaker as seat):
    while: true
    do:
      - turns: speaker
        moves:
          pass: {weight: 10, do: end bidding_by}
          bid:
            weight: 10
            choose:
              value: next_value..min(next_value, 264)
            refusal: A bid is the next game value. For a higher one, jump to it.
            do: bid = value
          jump to:
            choose: {value: next_value + 1..264 where is_game_value(it)}
            refusal: You must name a value that some game can have, above {next_value}.
            do: bid = value
      - turns: listener
        moves:
          pass: [listener = speaker, end bidding_by]
          hold:

  # What a game is worth.
  null_value(is_open as truth): >
    if hand in extras then (if is_open then 59 else 35) else if is_open then 46 else 23
  base_value: >
    if game == grand then 24 else if trump == clubs then 12 else if trump == spades then 11
    else if trump == hearts then 10 else 9
  trumps: pack where suit_of == trump
  is_with: JC in holding
  breaks_in_the_run: trumps where (it in holding) != is_with
  matadors: count(trumps where all(strength > other.strength for other in breaks_in_the_run))

  points_in(cards): sum(c.worth for c in cards)
  card_points: points_in(declarer.won + skat)
  is_schneider: card_points >= 90 or card_points <= 30 or schneider in extras
  is_schwarz: declarer.tricks in (0, 10) or schwarz in extras
  level: >
    matadors + 1 + count(extras) + (if is_schneider then 1 else 0) + (if is_schwarz then 1 else 0)
  game_value: base_value * level
  overbid_value: (bid + base_value - 1) / base_value * base_value
  is_made: >
    if schwarz in extras then declarer.tricks == 10
    else card_points >= (if schneider in extras then 90 else 61)

  # An overbid of 264 in diamonds or hearts counts as 270.
  most_at_stake: 2 * 270 * (if kontra then 4 else 1) + 50

  win_game(value as number):
    - say {declarer} wins the game, and scores {value * stakes}.
    - declarer.score += value * stakes
    - if seeger_fabian:
        - say {declarer} scores 50 more for a game won.
        - declarer.score += 50

  lose_game(value as number):
    - say {declarer} loses the game, which costs double, {2 * value * stakes}.
    - declarer.score -= 2 * value * stakes
    - if seeger_fabian:
        - let reward = if players == 3 then 40 else 30
        - say {declarer} loses 50 more, and the others score {reward} each.
        - declarer.score -= 50
        - p.score += reward for p in others(declarer)

match:
  deals: 2 * players

deal:
  from: stock
  after:
    - repeat: 10
      do: deal 1 from stock to p.hand for p in active
    - deal 2 from stock to skat

phases:
  bidding:
    - bidding_by(middlehand)
    - bidding_by(rearhand)
    - if: bid == 0
      turns: forehand
      moves:
        pass:
        bid: {choose: {value: 18..18}, do: bid = value}
    - if bid > 0:
        - declarer = listener
        - say {declarer} is the declarer, at {bid}.
        - holding = declarer.hand + skat
      else if ramsch:
        - say All pass, so it is ramsch. Jacks are trumps, and the most card points lose.
        - game = ramsch
      else:
        - say All pass, so the deal is thrown in.
        - end deal

  the_skat:
    if: declarer != none
    turns: declarer
    moves:
      pick up: move skat to hand
      hand game: extras += hand

  putting_away:
    if: skat is empty
    turns: declarer
    moves:
      discard:
        choose: {cards: 2 of hand}
        do: move cards to skat

  declaring:
    if: declarer != none
    turns: declarer
    moves:
      declare:
        weight: 4
        choose: {chosen: suits}
        do: [game = suit, trump = chosen]
      grand: game = grand
      "null":
        when: null_value(false) >= bid
        refusal: This null is worth {null_value(false)}, which is less than the bid.
        do: game = null
      null ouvert:
        when: null_value(true) >= bid
        refusal: This null ouvert is worth {null_value(true)}, which is less than the bid.
        do: [game = null, extras += ouvert]

  announcing:
    if: hand in extras and game != null
    turns: declarer
    moves:
      no announcement: {weight: 20}
      announce:
        choose: {aim: schneider..ouvert}
        do: extras += schneider..aim

  laying_open:
    if: ouvert in extras
    do: turn declarer.hand face up

  doubling:
    if: kontra and declarer != none
    do:
      - turns: defenders
        skip: stakes > 1
        moves:
          pass:
          kontra: stakes = 2
      - if: stakes == 2
        turns: declarer
        moves:
          pass:
          re: stakes = 4

  tricks:
    until: forehand.hand is empty or game == null and declarer.tricks > 0
    do: play_trick

  scoring_null:
    if: game == null
    do:
      - let value = null_value(ouvert in extras)
      - say This null is worth {value}.
      - if declarer.tricks == 0: win_game(value)
        else: lose_game(value)

  scoring:
    if: game in (suit, grand)
    do:
      - say {declarer} has {card_points} card points, counting {skat} in the skat.
      - if is_with: say With {matadors}, and 1 for the game, the level is {matadors + 1}.
        else: say Without {matadors}, and 1 for the game, the level is {matadors + 1}.
      - if extras is not empty: say Add {count(extras)} for what was declared ({extras}).
      - if is_schwarz: say Add 2 for schneider and schwarz.
        else if is_schneider: say Add 1 for schneider.
      - say The game is worth {level} times {base_value}, which is {game_value}.
      - (overbid) if game_value < bid:
          - say That is less than the bid of {bid}, so it counts as {overbid_value}.
          - lose_game(overbid_value)
        (won) else if is_made: win_game(game_value)
        (lost) else: lose_game(game_value)

  scoring_ramsch:
    if: game == ramsch
    do:
      - say {leader} takes the skat, {skat}, with the last trick.
      - move skat to leader.won
      - let most = max(points_in(p.won) for p in active)
      - let loss = if any(p.tricks == 0 for p in active) then 2 * most else most
      - if leader.tricks == 10:
          - say {leader} takes every trick, and scores 120.
          - leader.score += 120
        else:
          - for: loser in active where points_in(won) == most
            do:
              - say {loser} has the most card points, {most}, and loses {loss}.
              - loser.score -= loss

win:
  highest: score
  bounds: -most_at_stake * deals..most_at_stake * deals

invariants:
  only three are dealt in: all(p in active or p.hand is empty for p in everyone)
  the pack holds 120 card points: points_in(pack) == 120
  null is never overbid: game != null or null_value(ouvert in extras) >= bid

claims:
  a declarer can win: {sometimes: any(p.score > 0 for p in everyone), options: {deals: 1}}

# The last seat deals, so seat 0 is forehand.
scenarios:
  middlehand bids to forehand, and then rearhand to whoever is left:
    steps:
      - to_move: 1
      - allowed: pass, bid 18, jump to 20, jump to 23, jump to 27, jump to 216, jump to 264
      - refused: bid 20, jump to 19, jump to 21, jump to 228
      - bid 18
      - to_move: 0
      - hold
      - refused: bid 18, bid 22, jump to 20
      - bid 20, pass
      - to_move: 2
      - bid 22
      - to_move: 1
      - hold, pass
      - expect: declarer == seat(1) and bid == 22

  a jack is a trump, and does not follow its printed suit:
    given: &mixed
      hand:
        - JS JH AH 10H KH QH 9H AC 10C 7S
        - JC 8H 7C 8C 9C AS 10S KS 7D 8D
        - JD 7H 8S 9S QS 9D QD KD 10D AD
      skat: QC KC
    steps:
      - pass, pass, bid 18, hand game, declare hearts, no announcement, play AC
      - legal: play 7C, play 8C, play 9C
      - play 7C, play JD
      - to_move: 2
      - play 7H
      - refused: play 10C
        because: must play a trump
      - play AH, play JC
      - to_move: 1

  in null a jack is a plain card, and one trick loses:
    options: {deals: 1}
    given: *mixed
    steps:
      - pass, pass, bid 18, pick up, discard AC 10C, null, play JH
      - legal: play 8H
      - play 8H, play 7H
      - scores: [-46, 0, 0]

  null cannot be played for less than the bid:
    steps:
      - jump to 36, pass, pass, hand game
      - refused: "null"
        because: worth 35
      - allowed: null ouvert

  grand ouvert with four is the highest game:
    options: {deals: 1}
    given: &unbeatable
      hand:
        - JC JS JH JD AC 10C KC QC 9C 8C
        - 7S 8S 9S QS KS 10S AS 7H 8H 9H
        - QH KH 10H AH 9D QD KD 10D AD 7C
      skat: 7D 8D
    steps:
      - jump to 264, hold, pass, pass, hand game, grand, announce ouvert
      - sees: seat(0).hand
      - play JC, play 7S, play 7C
      - first_legal: all
      - scores: [264, 0, 0]

  # Without two the hand would be worth 4 times 10, but the skat leaves it with one.
  a jack in the skat can make a hand game overbid:
    options: {deals: 1}
    given:
      hand:
        - JH JD AH 10H KH QH 9H 7S 8S 9S
        - JS 8H 7C 8C 9C AS 10S KS 7D 8D
        - 7H AC 10C KC QS 9D QD KD 10D AD
      skat: JC QC
    steps:
      - jump to 36, hold, pass, pass, hand game, declare hearts, no announcement
      - expect: is_with and matadors == 1
      - first_legal: all
      - scores: [-80, 0, 0]
