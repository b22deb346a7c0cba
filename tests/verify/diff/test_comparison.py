import re

import pytest

from rulerun.syntax.sources import shipped_games
from rulerun.verify.diff.comparison import compare
from rulerun.verify.diff.search import Budget
from rulerun.verify.diff.shuffles import Order, Shuffles
from rulerun.verify.diff.sides import Side
from support.diffing import GAME, TINY, compared, edited, in_play, line_of, passes_when_pasted
from support.games import copy_card_list
from support.long import only_long, some_of

SCORING = "      - best.owner.points += best.worth\n"
DRAWING = "          - deal 1 from stock to hand\n"

# Each is the old text, the new, the kind, and the new text on the line to blame.
DIFFERING = {
    "turn": ("everyone from dealer\n", "everyone from dealer.right\n", "turn", "dealer.right"),
    "a move gained": ("card.rank != 7", "true", "moves", "when: true"),
    "a move lost": ("card.rank != 7", "card.rank < 6", "moves", "rank < 6"),
    "a move renamed": ("      keep:", "      stay:", "moves", "stay:"),
    "scores": ("prize * pips", "prize * pips + 1", "result", "pips + 1"),
    "winners alone": ("highest: points", "lowest: points", "result", "lowest:"),
    "only with an option": ("+= 3 if bonus", "+= 4 if bonus", "result", "+= 4"),
    "only at a value in the line": (
        "* pips",
        "* pips + (if prize == 7 then 1 else 0)",
        "result",
        "== 7",
    ),
    "only with three players": ("* pips", "* pips + players - 2", "result", "players - 2"),
    "a step removed": (SCORING, "", "result", "+= 3 if bonus"),
    "an open zone": ("seen_by: owner", "seen_by: everyone", "sight", "  hand:"),
    "an open variable": (
        "swaps: {per: player",
        "swaps: {seen_by: owner, per: player",
        "sight",
        "  swaps:",
    ),
    "a secret move": ("      keep:", "      keep: {secret: true}", "sight", "secret"),
    "a card named": (
        "when: card.rank != 7",
        "when: card.rank != 7\n        public: card",
        "sight",
        "public",
    ),
    "a card shown": (DRAWING, DRAWING + "          - show hand\n", "sight", "show hand"),
    "a card face up": ("card to spent", "card to spent face up", "sight", "face up"),
    "a card said": (DRAWING, DRAWING + "          - say Out goes {card}.\n", "sight", "Out goes"),
    "a player count": ("players: 2..3", "players: 2..4", "settings", "2..4"),
    "a default": ("default: 1,", "default: 2,", "settings", "default: 2"),
    "an option's range": ("max: 9", "max: 10", "settings", "max: 10"),
    "an option": ("deck:", "  fast: {default: false}\ndeck:", "settings", "fast:"),
    "the pack": ("[2..7]", "[2..8]", "settings", "[2..8]"),
}


@some_of("case", DIFFERING, 4)
def test_a_difference_has_its_kind_its_line_and_a_scenario_that_tells(case, tmp_path):
    before, after, kind, fragment = DIFFERING[case]
    new = edited(GAME, (before, after))
    found = compared(tmp_path, GAME, new)
    assert not found.is_same
    assert (kind, line_of(new, fragment)) in in_play(found)
    assert {line for _, line in in_play(found)} == {line_of(new, fragment)}
    example = next(each.example for each in found.differences if each.kind == kind)
    # A scenario cannot ask what was said.
    assert example.tells == (case != "a card said")
    assert passes_when_pasted(tmp_path, new, example.text)
    assert passes_when_pasted(tmp_path, GAME, example.text) != example.tells


ZONES = "  stock: {ordered: true}\n", "  spent: {}\n"
ALIKE = {
    "nothing": [],
    "names": [("points", "score"), ("spent", "gone"), ("worth", "value"), ("rounds", "play_out")],
    "declarations reordered": [(ZONES[0], ""), (ZONES[1], ZONES[1] + ZONES[0])],
    "moves reordered": [("      keep:\n", ""), ("  rounds:", "      keep:\n  rounds:")],
    "suits reordered": [("[clubs, hearts]", "[hearts, clubs]")],
    "a sum in two steps": [
        (SCORING, SCORING.replace("\n", " + 1\n") + "      - best.owner.points -= 1\n")
    ],
    "a rule drawn out": [
        ("card.rank != 7", "card.is_low"),
        ("rules:", "rules:\n  is_low(card): rank < 7"),
    ],
    "cards face up in place of an open zone": [
        ("true, seen_by: everyone", "true"),
        ("card to table", "card to table face up"),
    ],
    "a second shuffle": [("deal: {", "deal: {before: shuffle stock, ")],
    "a card shown to its holder": [(DRAWING, DRAWING + "          - show hand to player\n")],
    "a public card said": [
        ("to spent\nwin", "to spent\n      - say {count(spent)} are gone.\nwin")
    ],
}


@some_of("case", ALIKE, 3)
def test_what_changes_no_play_is_no_difference(case, tmp_path):
    found = compared(tmp_path, GAME, edited(GAME, *ALIKE[case]))
    assert in_play(found) == set()
    assert found.uncompared == []
    assert found.games > 20


def test_wording_is_reported_at_its_lines_and_play_is_the_same(tmp_path):
    new = edited(GAME, ("wins.", "takes it."), ("Sevens stay.", "No."))
    found = compared(tmp_path, GAME, new)
    assert found.is_same
    lines = [line_of(new, text) for text in ("about", "refusal", "say")]
    assert [(each.kind, each.span.line) for each in found.differences] == [
        ("wording", n) for n in lines
    ]


def test_of_several_changed_lines_only_the_one_that_matters_is_blamed(tmp_path):
    edits = [*ALIKE["a rule drawn out"], *ALIKE["moves reordered"], *ALIKE["names"]]
    new = edited(GAME, ("+= 3 if", "+= 2 if"), ("prize * pips", "pips * prize"), *edits)
    found = compared(tmp_path, GAME, new)
    assert {line for _, line in in_play(found)} == {line_of(new, "+= 2 if")}
    assert found.renames["points"] == "score"


def test_a_slip_in_a_rule_that_was_drawn_out_is_blamed_in_the_rule(tmp_path):
    new = edited(GAME, *ALIKE["a rule drawn out"], ("rank < 7", "rank < 6"))
    assert in_play(compared(tmp_path, GAME, new)) == {("moves", line_of(new, "rank < 6"))}


@only_long
def test_a_folded_expression_is_blamed_on_the_line_that_matters(tmp_path):
    old = edited(GAME, ("prize * pips", ">\n    prize * pips\n    + 2"))
    new = edited(old, ("prize * pips", "pips * prize"), ("+ 2", "+ 3"))
    assert {line for _, line in in_play(compared(tmp_path, old, new))} == {line_of(new, "+ 3")}


def test_a_change_that_ends_every_comparison_hides_no_later_one(tmp_path):
    new = edited(GAME, ("from dealer.left", "from dealer"), ("+= 3 if", "+= 2 if"))
    lines = {line for _, line in in_play(compared(tmp_path, GAME, new))}
    assert lines == {line_of(new, "from dealer"), line_of(new, "+= 2 if")}


@only_long
def test_the_settings_that_both_have_are_still_compared(tmp_path):
    new = edited(GAME, ("2..3", "3..4"), ("default: 1,", "default: 2,"), ("+= 3 if", "+= 2 if"))
    found = in_play(compared(tmp_path, GAME, new))
    assert {kind for kind, line in found if line != line_of(new, "+= 2 if")} == {"settings"}
    assert ("result", line_of(new, "+= 2 if")) in found


def test_steps_that_make_up_for_each_other_and_say_less_are_only_wording(tmp_path):
    loop = "      - repeat: best.worth\n        do: [say One more., best.owner.points += 1]\n"
    old = edited(GAME, (SCORING, loop))
    found = compared(tmp_path, old, edited(GAME, *ALIKE["a sum in two steps"]), TINY)
    assert {each.kind for each in found.differences} == {"wording"}


def test_bounds_are_blamed_only_if_the_new_game_breaks_them(tmp_path):
    old = GAME + "  bounds: 0..40 * prize\n"
    wider = edited(
        old, ("prize * pips", "100 * prize * pips"), ("40 *", "4000 *"), *ALIKE["moves reordered"]
    )
    assert {line for _, line in in_play(compared(tmp_path, old, wider))} == {
        line_of(wider, "100 *")
    }
    narrow = edited(old, ("40 *", "4 *"), *ALIKE["moves reordered"])
    assert in_play(compared(tmp_path, old, narrow)) == {("result", line_of(narrow, "bounds"))}


def test_a_rule_that_fails_on_one_side_is_a_difference_either_way(tmp_path):
    failing = edited(GAME, ("prize * pips", "prize * pips + 0 * (1 / (pips - 7))"))
    for old, new, passes in ((GAME, failing, False), (failing, GAME, True)):
        (found,) = compared(tmp_path, old, new).differences
        assert (found.kind, found.span.line) == ("result", line_of(new, "worth(card)"))
        assert "a rule fail" in found.message
        assert (
            passes_when_pasted(tmp_path, new, found.example.text) == found.example.tells == passes
        )


@only_long
def test_a_game_that_no_longer_ends_is_a_difference(tmp_path):
    new = edited(
        GAME, ("win:", "  stuck: {while: true, do: swaps = 0 for player in everyone}\nwin:")
    )
    found = compared(tmp_path, GAME, new)
    assert in_play(found) == {("result", line_of(new, "stuck"))}
    assert "never ends" in found.differences[0].message


RARE = edited(
    GAME,
    (SCORING, SCORING + "      - if best.owner.swaps > 50:\n          - best.owner.points += 7\n"),
)


@pytest.mark.parametrize(
    ("before", "after", "fragment"),
    [
        ("+= 7", "+= 8", "+= 8"),
        ("> 50", "> 51", "> 51"),
        ("      - if best.owner.swaps > 50:\n          - best.owner.points += 7\n", "", "+= 3 if"),
        ("rules:", "rules:\n  unused: 3", "unused"),
    ],
)
def test_a_change_that_no_game_reaches_is_not_compared(before, after, fragment, tmp_path):
    new = edited(RARE, (before, after))
    found = compared(tmp_path, RARE, new, TINY)
    assert found.is_same
    assert [each.span.line for each in found.uncompared] == [line_of(new, fragment)]


def test_steps_after_an_end_that_is_always_taken_are_not_compared(tmp_path):
    old = edited(GAME, (SCORING, "      - end deal if count(table) > 0\n" + SCORING))
    new = edited(old, ("+= best.worth", "+= 1"))
    found = compared(tmp_path, old, new, TINY)
    assert [each.span.line for each in found.uncompared] == [line_of(new, "points += 1")]


@only_long
@pytest.mark.parametrize("holder", ["old", "new"])
def test_a_scenario_of_either_side_leads_to_a_rare_line(holder, tmp_path):
    scenario = "scenarios:\n  many swaps:\n    steps:\n      - do: seat(0).swaps = 60\n"
    texts = {"old": RARE, "new": edited(RARE, ("+= 7", "+= 8"))}
    texts[holder] += scenario
    found = compared(tmp_path, *texts.values())
    assert ("result", line_of(texts["new"], "+= 8")) in in_play(found)
    example = found.differences[0].example.text
    assert [passes_when_pasted(tmp_path, text, example) for text in texts.values()] == [False, True]


@only_long
def test_a_rare_sight_that_changes_no_ending_is_found(tmp_path):
    showing = (
        "          - show hand if card == 2C and 7C in hand and 7H in hand and player == dealer\n"
    )
    new = edited(GAME, (DRAWING, DRAWING + showing))
    budget = Budget(native=1_000_000, stepped=100, settings=1, stepped_settings=1)
    assert in_play(compared(tmp_path, GAME, new, budget)) == {("sight", line_of(new, "show hand"))}


@only_long
def test_a_game_with_no_decisions(tmp_path):
    old = "rulerun: 1\nextends: robbery\nreplace:\n  players: 2\n"
    new = old + "  tables.worth.A: 2\n"
    found = compared(tmp_path, old, new, TINY)
    assert ("result", 5) in in_play(found)
    example = found.differences[0].example.text
    assert [passes_when_pasted(tmp_path, text, example) for text in (old, new)] == [False, True]


def test_what_a_variant_removes_is_blamed_where_it_says_so(tmp_path):
    new = "rulerun: 1\nextends: old.yaml\nremove:\n  - about\n  - phases.swapping.moves.keep\n"
    found = compared(tmp_path, GAME, new)
    places = [(each.kind, each.span.source.name, each.span.line) for each in found.differences]
    name = str(tmp_path / "new.yaml")
    assert places == [("moves", name, 5), ("wording", name, 4)]


def test_the_example_is_the_shortest(tmp_path):
    found = compared(tmp_path, GAME, edited(GAME, ("highest(table", "lowest(table")))
    examples = {each.kind: each.example.text for each in found.differences}
    assert "players: 2" in examples["result"]
    assert [len(re.findall(r"keep|swap|play ", examples[k])) for k in ("sight", "result")] == [4, 6]


@only_long
def test_two_runs_agree(tmp_path):
    new = edited(GAME, ("+= 3 if", "+= 2 if"))
    assert compared(tmp_path, GAME, new) == compared(tmp_path, GAME, new)


def test_cards_in_common_keep_their_order_when_packs_differ():
    shuffles = Shuffles(1)
    shuffles.leave(0, Order("stock", tuple("dacba")))
    order = shuffles.take(1, "stock", list("aabcxy"))
    assert sorted(order) == list("aabcxy")
    assert [card for card in order if card in "abc"] == list("acba")
    assert shuffles.take(1, "stock", list("aabcxy")) is None


@some_of("name", sorted(shipped_games()), 100)
def test_a_shipped_game_with_its_own_variables_and_zones_renamed_is_the_same(name, tmp_path):
    old = Side.read(shipped_games()[name])
    source, program = old.definition.source, old.definition.program
    others = " ".join(text for _, text in old.definition.bundle.texts[1:])
    typed = {word for ask in program.asks for move in ask.moves for word in move.name.split()}
    text = re.split(r"(?m)^(?:invariants|claims|scenarios):", source.text)[0]
    for each in (*program.zones, *program.variables):
        is_own = each.span.source == source and each.span.text == each.name
        if is_own and each.name not in typed and not re.search(rf"\b{each.name}\b", others):
            text = re.sub(rf"(?<!look: )\b{each.name}\b", f"my_{each.name}", text)
    (tmp_path / "new.yaml").write_text(text, "utf-8")
    copy_card_list(shipped_games()[name], tmp_path)
    found = compare(old, Side.read(tmp_path / "new.yaml"), TINY)
    assert in_play(found) == set()
    assert found.stepped > 0
