"""`cards`, in YAML and from a CSV file, and all that must carry them."""

import json
import pickle
import subprocess
from pathlib import Path

import pytest

import rulerun
from rulerun.api.records import load_record, save_record
from rulerun.verify.changed import affected_by
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import decks_of, names, played
from support.long import only_long

pytestmark = pytest.mark.usefixtures("in_empty_folder")

GAME = """\
rulerun: 1
name: Market
players: 2
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  stall: {per: player, seen_by: everyone}
deal: {from: stock, to: hand, cards: 2}
phases:
  main:
    turns: everyone
    moves:
      play: {choose: {card: hand}, do: move card to stall}
win: {highest: sum(c.unit_cost for c in stall if c.rare or guard in c.kinds)}
cards: cards.csv
"""
CSV = """\
name,copies,unit_cost,kinds,rare,text
Penny,3,0,money,,One coin.
Night Watch,2,3,"guard, hireling",false,"Draw a card, and say ""Halt""."
"Bo, the King's 2nd-Best",,7,hireling,true,
"""
BO = "Bo, the King's 2nd-Best"
PENNY = "Penny", "One coin.", {"unit_cost": 0, "kinds": ("money",)}
WATCH = {"unit_cost": 3, "kinds": ("guard", "hireling"), "rare": False}
PACK = [
    *[PENNY] * 3,
    *[("Night Watch", 'Draw a card, and say "Halt".', WATCH)] * 2,
    (BO, "", {"unit_cost": 7, "kinds": ("hireling",), "rare": True}),
]


def market(csv=CSV, more=""):
    write("cards.csv", csv.encode() if isinstance(csv, str) else csv)
    return write("game.yaml", GAME + more)


def pack_of(path):
    return [(card.name, card.text, card.properties) for card in rulerun.load(path).pack]


def parted_by(separator):
    return CSV.replace(", ", "\0").replace(",", separator).replace("\0", ", ")


SAVED = {
    "plain": CSV,
    "a byte order mark and CRLF": "\ufeff" + CSV.replace("\n", "\r\n"),
    "UTF-16 with tabs": parted_by("\t").encode("utf-16"),
    "semicolons": parted_by(";").replace('"guard, hireling"', "guard, hireling"),
    "a stated separator": "sep=;\n" + parted_by(";"),
    "a title and blank rows": 'My "cards", by name\n,,,\n\n' + CSV.replace("\nN", "\n\n,,,,,\nN"),
    "headings for people": CSV.replace("name,copies,unit_cost", " NAME , Copies,Unit Cost "),
    "empty columns": "".join(f",{line},,\n" for line in CSV.splitlines()),
    "a line break": CSV.replace("card, and", "card,\nand"),
    "decimals and capitals": CSV.replace(",3,", ",3.0,").replace("true", "TRUE"),
    "a column of notes": CSV.replace("text", "text,# notes").replace("coin.", "coin.,2.5 %"),
    "dashes for blanks": CSV.replace("money,,", "money,-,"),
    "dashes in lists": CSV.replace("guard, hireling", "guard - hireling"),
    "no last line end": CSV.removesuffix(",\n"),
}


@pytest.mark.parametrize("csv", SAVED.values(), ids=SAVED)
def test_however_it_is_saved_it_is_the_same_pack(csv):
    assert pack_of(market(csv)) == PACK


def test_yaml_gives_the_same_pack():
    cards = f"""
  Penny: {{copies: 3, unit cost: 0, kinds: money, rare: , text: One coin.}}
  Night Watch:
    copies: 2
    unit_cost: 3
    kinds: [guard, hireling]
    rare: no
    text: Draw a card, and say "Halt".
  {BO}: {{unit_cost: 7, kinds: [hireling], rare: yes}}"""
    assert pack_of(write("game.yaml", GAME.replace(" cards.csv", cards))) == PACK


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "words"),
    [
        (",,7,", ",,7x,", 4, 28, "write a whole number"),
        (",,7,", ',,"1,000",', 4, 28, "write a whole number"),
        (",,7,", ",,7.000,", 4, 28, "write a whole number"),
        (",,7,", ",,#REF!,", 4, 28, "formula"),
        (",3,0,", ",3,1E+06,", 2, 9, "write a whole number"),
        ("Penny,3", "Penny,n/a", 2, 7, "no number of copies"),
        ("Penny,3", "Penny,-3", 2, 7, "copies must be from 0"),
        ("One coin.", "One, two.", 2, 23, "only 6 headings"),
        ("One coin.", '"One coin.', 2, 1, "quotation mark"),
        ("One coin.", "One\x1b[2J", 2, 18, "control character"),
        ("rare,text", "rare,", 2, 18, "no heading"),
        ("rare,text", "rare,Rare", 1, 34, "two columns"),
        ("name,", "card,", 1, 1, 'one of them "name"'),
        ("Penny", "", 2, 1, 'nothing under "name"'),
        ("Night Watch", "Penny", 3, 1, "on line 2 too"),
        ("true,\n", "true,\nTotal,6,10,,,\n", 5, 1, "totals"),
        ("true,\n", "true,\n\nPrinted in May,,,,,\n", 6, 1, "looks like a note"),
        ("text\n", "text\nTREASURES,,,,,\n", 2, 1, "looks like a note"),
        ("name,copies", "name,# Copies", 1, 6, 'head this "copies"'),
        ("One coin.\n", '"One coin.\nAxe,1,2,tool,,Cuts."\n', 2, 18, "rows below"),
        ("true,\n", "true,\nName,Copies\n", 5, 1, "second row of headings"),
    ],
)
def test_a_mistake_is_reported_at_its_cell(old, new, line, column, words):
    first = rulerun.check_definition(market(CSV.replace(old, new)))[0]
    assert (first.file, first.line, first.column) == ("cards.csv", line, column)
    assert words in first.message


def test_one_odd_cell_does_not_join_the_other_cards_lists():
    pack = rulerun.load(market(CSV.replace("money", "money."))).pack
    assert pack[3].properties["kinds"] == ("guard", "hireling")


def test_a_last_row_that_adds_up_the_others_is_doubted_whatever_it_is_called():
    csv = CSV.replace('Best",,', 'Best",1,') + "Summe,6,10,,,\n"
    assert [(d.line, d.code) for d in rulerun.check_definition(market(csv))] == [
        (5, "doubtful-cell")
    ]
    assert rulerun.check_definition(market(csv.replace("6,10", "6,9"))) == []


def test_one_effect_may_be_for_several_cards():
    game = rulerun.load(market(more="effects:\n  Penny, guard enters stall: say {card}"))
    state = game.start(0, dealer=1, decks=[f"Penny Night Watch {BO} Penny Penny Night Watch"])
    state.apply("Penny")
    state.apply("Night Watch")
    said = [each["text"] for each in state.view(0)["history"] if each["event"] == "say"]
    assert said == ["Penny", "Night Watch"]


def test_a_column_of_exponents_is_not_taken_for_words():
    csv = CSV.replace(",0,", ",0E+00,").replace(",2,3,", ",2,3E+00,").replace(",7,", ",7E+00,")
    assert [each.line for each in rulerun.check_definition(market(csv))] == [2, 3, 4]


def test_a_key_names_a_card_whichever_apostrophe_the_spreadsheet_gave_it():
    more = f'tables:\n  luck: {{"{BO}": 1, else: 0}}\neffects:\n  {BO} enters stall: say {{luck}}'
    game = rulerun.load(market(CSV.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}"), more))
    state = game.start(0, dealer=1, decks=[f"{BO} Penny Penny Penny Night Watch Night Watch"])
    state.apply(BO)
    assert state.view(0)["history"][-1] == {"event": "say", "text": "1"}


def test_rules_read_properties_and_a_name_is_typed_in_any_way():
    game = rulerun.load(market())
    deck = f"night watch {BO} PENNY, Penny Night_Watch Penny"
    state = game.start(0, dealer=1, decks=[deck])
    assert names(state.legal_moves()) == ["play Penny", "play Night Watch"]
    state.apply("play NIGHT watch")
    state.apply("bo the kings 2nd best")
    assert (state.scores, str(state.moves[1])) == ([3, 7], f"play {BO}")


def test_a_scenario_names_cards_of_several_words():
    scenario = f"""\
scenarios:
  commas part moves, but not a name:
    given:
      hand:
        - {BO} Penny
        - Night Watch, Penny
    steps:
      - seat: 0
        sees: {BO}
        hidden: Night Watch
      - play {BO}, night watch
      - expect: Bo_the_Kings_2nd_Best in seat(0).stall
      - scores: [7, 3]
"""
    ran = command("test", market(more=scenario), "--games", 0)
    assert ran.status == 0, ran.out


def test_listed_cards_follow_a_deck_whose_cards_have_no_properties():
    more = (
        "deck: {suits: [clubs]}\nranks: [2..3]\ntables: {luck: {Night Watch: 5, else: unit_cost}}\n"
    )
    more += "variables: {all_luck: {start: sum(c.luck for c in pack)}}\n"
    game = rulerun.load(market(more=more))
    assert names(game.pack)[:3] == ["2C", "3C", "Penny"]
    assert game.start(0).value("all_luck") == 17


def test_records_and_pickles_carry_the_file():
    state = played(rulerun.load(market()), 1)
    save_record(state, "game.json")
    pickled = pickle.dumps(state)
    Path("cards.csv").unlink()
    for again in (load_record("game.json").state, pickle.loads(pickled)):
        assert (again.moves, again.scores) == (state.moves, state.scores)
        assert decks_of(again) == decks_of(state)
        assert again.rewound(0).cards("hand", 0)[0].properties["kinds"]


def test_a_card_from_before_it_had_text_still_loads():
    card = rulerun.Card("QS", "Q", "spades", "Q♠", "black")
    del vars(card)["text"], vars(card)["properties"]
    again = pickle.loads(pickle.dumps(card))
    assert (again, again.text, again.properties) == (card, "", {})


def test_a_variant_changes_cards_by_path_and_adds_a_file_of_its_own():
    market()
    write("more/extra.csv", "name,unit_cost\nOwl,4\n")
    variant = """
        extends: ../game.yaml
        remove: [cards.Penny]
        replace: {cards.Night Watch.unit_cost: 1}
        add: {cards: extra.csv, cards.Night Watch.wings: 0, cards.Bat: {wings: 2}}
    """
    pack = {name: given for name, _, given in pack_of(write("more/variant.yaml", variant))}
    assert list(pack) == ["Night Watch", BO, "Owl", "Bat"]
    assert pack["Night Watch"] == WATCH | {"unit_cost": 1, "wings": 0}
    assert (pack["Owl"], pack["Bat"]) == ({"unit_cost": 4}, {"wings": 2})


def test_diff_and_the_hooks_see_a_change_to_the_file_alone():
    market()
    who = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    for arguments in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Start"]):
        subprocess.run(["git", *arguments], check=True)
    market(SAVED["semicolons"])
    assert command("diff", "--against", "HEAD", "game.yaml").status == 0
    market(CSV.replace(",,7,", ",,8,"))
    ran = command("diff", "--against", "HEAD", "game.yaml")
    assert (ran.status, "cards.csv:4" in ran.out) == (1, True)
    write("other.csv", CSV)
    assert affected_by(["cards.csv"], Path()) == [Path("game.yaml")]
    assert affected_by(["other.csv"], Path()) == []


@only_long
def test_mutate_changes_the_numbers_in_the_file():
    survivors = json.loads(command("mutate", market(), "--json", "--jobs", 1).out)["survivors"]
    assert ("cards.csv", 4, '"unit_cost: 7" becomes "unit_cost: 8"') in [
        (each["file"], each["line"], each["change"]) for each in survivors
    ]


def test_the_rule_book_lists_the_cards():
    said = " ".join(command("rules", market()).out.split())
    assert "Night Watch: 2 copies; unit cost 3; kinds guard, hireling; rare no. Draw a card" in said
