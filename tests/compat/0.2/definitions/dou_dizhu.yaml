rulerun: 1
name: Dou Dizhu
family: Shedding
about: |
  Fight the landlord: one player races the other two to be rid of their cards.

  Cards rank from the three up to the ace, then the two, the black joker (BJ) and the red (RJ).
  Suits don't matter, so this pack has none. Each player gets 17 cards, and bids 1, 2 or 3 or
  passes. The highest bidder is the landlord, takes the three cards left over, and leads.

  A play is one card, a pair or a trio; a chain of five or more cards, three or more pairs, or two
  or more trios, in sequence and no higher than the ace; a trio or a chain of trios that carries one
  card, or else one pair, for each trio; or four of a kind that carries two cards or two pairs. Just
  name the cards: "play 3 3 3 4". Each player in turn passes, or plays a higher combination of the
  same kind and length. A bomb, which is four of a kind alone, beats all of these and any lower
  bomb. The rocket, both jokers, beats everything. After two passes, whoever played last leads
  again.

  If the landlord goes out first, each of the two peasants pays the stake. If either of them does,
  the landlord pays both. The stake is the bid, doubled for each bomb or rocket that is played.
rulings:
  - The dealer's left bids first. A player who has passed may bid later.
  - Bidding ends at 3, or when two players in a row pass a bid. If all pass, the deal is void.
  - Everyone sees the three cards that the landlord takes.
  - What is carried has no effect on rank, and may not be of the rank of what carries it.
  - Single cards that are carried may include pairs, but not three of a kind or both jokers.
  - Pairs that are carried are of different ranks. Four of a kind that carries cards is no bomb.
  - You may pass even if you could play, and play again later, but the leader must play.

players: 3

options:
  spring:
    default: true
    about: The stake doubles if the peasants never play, or the landlord plays only once.
  fours_carry: {default: true, about: Four of a kind may carry two cards or two pairs.}

deck:
  copies: 4
  extra:
    jokers: {ranks: [BJ, RJ], copies: 1}
ranks: [3..10, J, Q, K, A, 2]

zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: everyone, about: The play to beat.}
  played: {seen_by: everyone, look: pile}

variables:
  points: {per: player, seen_by: everyone}
  stake: {lasts: deal, seen_by: everyone}
  landlord: {type: seat, lasts: deal, seen_by: everyone}
  leader: {type: seat, lasts: deal, about: Who played last.}
  plays: {per: player, lasts: deal}
  passes: {lasts: deal, about: Passes in a row in the bidding.}

rules:
  peasants: others(landlord)
  someone_is_out: any(p.hand is empty for p in everyone)
  is_spring: landlord.plays == 1 or all(p.plays == 0 for p in peasants)

  # The combinations.
  of_rank(cards, rank): cards where it.rank == rank
  of_a_kind(cards, size as number): >
    (first(of_rank(cards, r), size) for r in ranks if count(of_rank(cards, r)) >= size)
  chains(cards, size as number, least as number): >
    runs(of_a_kind(cards where rank <= A, size) by order) where count(it) >= least * size
  trios(cards): of_a_kind(cards, 3) + chains(cards, 3, 2)
  jokers(cards): cards where rank >= BJ
  loads(cards, body as cards, amount as number): >
    (subsets(cards where it not in body, amount) where most_alike(it) < 3 and count(jokers(it)) < 2)
    + subsets(of_a_kind(cards where it not in body, 2), amount)
  combinations(cards): >
    sets(cards by rank) + subsets(jokers(cards), 2)
    + chains(cards, 1, 5) + chains(cards, 2, 3) + chains(cards, 3, 2)
    + (body + load for body in trios(cards) for load in loads(cards, body, count(body) / 3))
    + (four + load for four in of_a_kind(cards, 4) if fours_carry for load in loads(cards, four, 2))

  # What beats what. The body of a combination is all but what it carries.
  most_alike(cards): max(count(of_rank(cards, c.rank)) for c in cards)
  body_of(cards): cards where count(of_rank(cards, rank)) == most_alike(cards)
  kind(cards): (most_alike(cards), count(body_of(cards)))
  height(cards): max(c.rank for c in body_of(cards))
  is_rocket(cards): count(jokers(cards)) == 2
  is_bomb(cards): count(cards) == 4 and most_alike(cards) == 4
  force(cards): if is_rocket(cards) then 2 else if is_bomb(cards) then 1 else 0
  beats(cards): >
    force(cards) > force(pile) or
    count(cards) == count(pile) and kind(cards) == kind(pile) and height(cards) > height(pile)

match:
  deals: 6

deal: {from: stock, to: hand, cards: 17}

phases:
  bidding:
    turns: around from dealer.left until stake == 3 or passes == (if stake == 0 then 3 else 2)
    moves:
      bid:
        choose: {number: 1..3}
        when: number > stake
        refusal: You must bid more than {stake}.
        do: [stake = number, landlord = player, passes = 0]
      pass: passes += 1
    after:
      - if stake == 0: [say Nobody bids., end deal]
      - say {landlord} is the landlord, for a stake of {stake}.
      - show stock
      - move stock to landlord.hand

  play:
    turns: around from landlord until someone_is_out
    do: move pile to played if leader == player
    moves:
      play:
        choose: {cards: combinations(hand)}
        refusal: Those cards make no combination.
        require:
          higher:
            when: pile is empty or beats(cards)
            refusal: To beat {pile}, play higher cards of the same kind and length, or a bomb.
        do:
          - move pile to played
          - move cards to pile
          - leader = player
          - plays += 1
          - if force(cards) > 0:
              - stake = stake * 2
              - say That doubles the stake, to {stake}.
      pass:
        when: pile is not empty
        refusal: The leader must play.

  scoring:
    - if spring and is_spring:
        - stake = stake * 2
        - say It is a spring, which doubles the stake.
    - if leader == landlord:
        - say The landlord wins {stake} from each peasant.
        - pay stake from p.points to landlord.points for p in peasants
      else:
        - say The peasants win {stake} each.
        - pay stake from landlord.points to p.points for p in peasants

win:
  highest: points

invariants:
  nothing is won but what is lost: sum(p.points for p in everyone) == 0
  a chain stops at the ace:
    move: play
    holds: count(body_of(cards)) == most_alike(cards) or is_rocket(cards) or height(cards) <= A

claims:
  the rocket is played: {sometimes: is_rocket(pile)}
  a chain of trios carries cards: {sometimes: count(pile) == 8 and most_alike(pile) == 3}
  no seat has an edge: {share: seat(0) in winners, between: 28..42}

# The last seat deals, so seat 0 bids first. The top of the stock goes to the landlord.
scenarios:
  a player who has passed may bid again:
    steps:
      - pass, bid 1
      - refused: bid 1
        because: more than 1
      - pass, bid 2, pass, pass
      - expect: landlord == seat(0) and stake == 2 and count(seat(0).hand) == 20
      - refused: pass
        because: leader must play

  a deal that nobody bids for is void:
    options: {deals: 1}
    steps:
      - pass, pass, pass
      - scores: [0, 0, 0]
      - outcome: finished

  the combinations:
    given:
      hand: [3 3 3 4 4 4 5 5 6 7 K K K K A 2 2, "-", "-"]
      stock: Q BJ RJ
    steps:
      - bid 3
      - allowed: play 3 4 5 6 7, play 3 3 4 4 5 5, play 3 3 3 4 4 4, play BJ RJ, play K K K K
      - allowed: play 3 3 3 RJ, play 3 3 3 2 2, play 3 3 3 4 4 4 5 5, play 3 3 3 4 4 4 5 5 2 2
      - allowed: play 6 7 K K K K, play 5 5 K K K K 2 2
      - refused: play 3 4 5 6, play 3 3 4 4, play 3 3 3 5 6, play 3 3 3 K K K, play 3 3 3 BJ RJ
        because: no combination
      - refused: play 3 3 3 4 4 4 BJ RJ, play 3 3 3 4 4 4 K K K K, play Q K A 2 BJ
        because: no combination

  only the body counts, and bombs and the rocket double the stake:
    given:
      hand: [5 5 5 A BJ RJ, 4 4 4 6 6 6 3 3 2, 7 7 7 7 8 8 8 8]
    steps:
      - bid 3, play 5 5 5 A
      - refused: play 4 4 4 2, play 6 6 6, play 3 3 6 6 6
        because: To beat
      - play 3 6 6 6, play 7 7 7 7, play BJ RJ, pass
      - legal: pass
      - expect: stake == 12

  a landlord who goes out unanswered wins a spring:
    options: {deals: 1}
    given:
      hand: [3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 9, "-", "-"]
      stock: 10 J Q
    steps:
      - bid 3, play 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 9 10 J Q
      - scores: [12, -6, -6]

  both peasants win when one goes out:
    options: {deals: 1, spring: false}
    given:
      hand: [3, 4 4 4 5 5 5 6 6 6 7 7 7 8 9 10 J 2, "-"]
    steps:
      - bid 1, pass, pass, play 3, play 2, pass, pass, play 4 4 4 5 5 5 6 6 6 7 7 7 8 9 10 J
      - scores: [-2, 1, 1]

  each player sees their own hand, and no other:
    steps:
      - seat: 0
        sees: hand
        hidden: seat(1).hand, stock
