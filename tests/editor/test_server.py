"""`rulerun lsp`, over its real protocol."""

import re
import sys
import unicodedata
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

import rulerun
from rulerun.editor.highlighting import LEGEND
from support.editing import Editor
from support.games import edited, sketch

pytestmark = pytest.mark.asyncio(loop_scope="module")

GAME = sketch("""
    options:
      stake: {default: 2, about: What a *bid* costs.}
    variables:
      chips: {per: player, start: 9, seen_by: everyone, about: What each has left.}
      pot: {seen_by: everyone}
    rules:
      # An ace counts high.
      worth(card): order + 1
      rich(player): chips > stake
      collect(player):
        - (all): pay pot from pot to chips
    phases:
      main:
        turns: everyone
        moves:
          play:
            choose: {card: hand}
            when: chips > 0 and card.worth > 0
            refusal: You have {chips}.
            do:
              - move card to table
              - pay stake from chips to pot
              - collect if rich
    scenarios:
      a bid is paid:
        options: {stake: 1}
        given: {hand: [2C 3C 4C, 2D 3D 4D]}
        steps:
          - play 2C
          - expect: seat(0).chips == 9
    """)
VARIANT = """rulerun: 1
extends: game.yaml
name: Mine
replace:
  rules.worth(card): order + stake
  rules.collect.all: pay pot from pot to chips
"""


def game(old, new):
    assert old in GAME
    return GAME.replace(old, new, 1)


@pytest_lsp.fixture(
    scope="module",
    loop_scope="module",
    config=ClientServerConfig(server_command=[sys.executable, "-m", "rulerun", "lsp", "--stdio"]),
)
async def client(lsp_client: LanguageClient):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
    await lsp_client.initialize_session(
        types.InitializeParams(client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tmp_path):
    editor = Editor(client, tmp_path)
    yield editor
    for uri in list(editor.texts):
        editor.close(uri)


@pytest.mark.parametrize(
    "text",
    [
        game("chips > 0", "chps > 0"),
        game("- move card", "- mvoe card"),
        game("  pot: {", "  unused: {}\n  pot: {"),
        game("turns: everyone", "turns everyone"),
        edited("napoleon", "to: hand", "to: hnad"),
    ],
    ids=["a name", "a verb", "a warning", "the YAML", "napoleon"],
)
async def test_unsaved_text_gets_the_findings_of_check(editor, text):
    editor.type("game.yaml", text)
    found = [
        (e.range.start.line + 1, e.code, e.message) for e in await editor.findings("game.yaml")
    ]
    editor.save("saved.yaml", text)
    assert found == [
        (e.line, e.code, e.message) for e in rulerun.check_definition(editor.folder / "saved.yaml")
    ]
    assert found
    editor.type("game.yaml", GAME)
    assert await editor.findings("game.yaml") == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("chips > 0", "chps > 0"),
        ("- move card", "- mvoe card"),
        ("turns: every", "trns: every"),
        ("seen_by: everyone, about", "seen_by: evryone, about"),
        ("{chips}.", "{chisp}."),
        ("0 and card", "0 && card"),
        ("chips == 9", "chips = 9"),
        ("move card to table", "move card into table"),
        ("- play 2C", "- paly 2C"),
        ("  pot: {", "  pott: {"),
    ],
)
async def test_a_suggestion_is_a_quick_fix(editor, right, wrong):
    document = editor.type("game.yaml", game(right, wrong))["text_document"]
    finding = next(e for e in await editor.findings("game.yaml") if e.severity == 1)
    asked = types.CodeActionParams(document, finding.range, types.CodeActionContext([finding]))
    (fix,) = await editor.client.text_document_code_action_async(asked)
    assert editor.edited(fix.edit) == {"game.yaml": GAME}


@pytest.mark.parametrize(
    "saved_as",
    [str, lambda t: t.replace("\n", "\r\n"), lambda t: "\ufeff" + unicodedata.normalize("NFD", t)],
    ids=["plain", "crlf", "loose accents"],
)
async def test_positions_are_right_after_cyrillic_and_suit_symbols(editor, saved_as):
    text = game("You have {chips}.", "Вы знаете, что́ й 🂡 ♠ é {chps} {A♠} {po|t}")
    at = editor.type("game.yaml", saved_as(text))
    (finding,) = await editor.findings("game.yaml")
    assert editor.covered(editor.uri("game.yaml"), finding.range) == "chps"
    hover = await editor.client.text_document_hover_async(types.HoverParams(**at))
    assert editor.covered(editor.uri("game.yaml"), hover.range) == "pot"


@pytest.mark.parametrize(
    ("old", "new", "wanted", "unwanted"),
    [
        ("chips > 0 and card.worth > 0", "ch|", "chips card count stake worth", "collect ranks:"),
        ("chips > 0 and card.worth > 0", "count(hand wh|", "where and", "chips"),
        ("chips > 0 and card.worth > 0", "any(|c.rank == A for c in hand)", "c card", ""),
        ("card.worth", "card.|", "worth suit rank owner", "chips hand stake"),
        ("card.worth", "player.le|", "left chips hand rich", "worth suit"),
        ("card.worth > 0", "card.suit == |", "hearts spades", "AS chips table"),
        ("card.worth > 0", "card == |", "AS 10H", "hearts stake"),
        ("card to table", "card to |", "table stock hand dealer", "chips stake count AS"),
        ("- move card to table", "- move |", "card hand", "collect"),
        ("- move card to table", "- co|", "collect move pot if", "worth stake"),
        ("- move card to table", "- end |", "turn main deal", "chips"),
        ("- move card to table", "- if ri|", "rich", "collect"),
        ("You have {chips}.", "You have {ch|", "chips", ""),
        ("{card: hand}", "{card: ha|", "hand table", "collect"),
        ("pot: {seen_by: everyone}", "pot: {seen_by: everyone, |}", "per start", "seen_by turns"),
        ("pot: {seen_by: everyone}", "pot: {seen_by: |", "everyone owner", "chips"),
        ("    turns: everyone\n", "    turns: everyone\n    un|\n", "until skip", "turns moves"),
        ("options:", "ma|\noptions:", "match teams", "options phases"),
        ("options:", "use: [tr|]\noptions:", "tricks auction", "hearts"),
        ("- play 2C", "- play |", "2C AS", "chips"),
        ("{hand: [2C 3C 4C, 2D 3D 4D]}", "{|}", "hand table", "chips"),
        ("turns: everyone", "turns: ar|", "around everyone", "collect"),
        ("worth(card)", "worth(level as |)", "number suit", "chips"),
        ("- play 2C", "- pl|", "play expect", ""),
        ("{stake: 1}", "{|}", "stake", "chips"),
        ("[2C 3C 4C,", "[2C 3C |,", "4C AS", "chips"),
    ],
)
async def test_completion_offers_what_may_stand_there(editor, old, new, wanted, unwanted):
    offered = (await editor.completions("game.yaml", game(old, new))).keys()
    assert set(wanted.split()) - offered == set() == set(unwanted.split()) & offered


async def test_completion_gets_past_other_broken_lines_and_puts_what_fits_first(editor):
    text = game("pay stake from", "pay s| from").replace("rules:", "oops\nrules:")
    offered = await editor.completions(
        "game.yaml", text.replace("turns: everyone", "turns: evryone")
    )
    assert offered["stake"].sort_text < offered["rich"].sort_text
    assert editor.covered(editor.uri("game.yaml"), offered["stake"].text_edit.range) == "s"
    assert offered["stake"].documentation == "What a *bid* costs."


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("replace:\n  |", "rules phases ranks"),
        ("replace:\n  rules.pe|", "penalty payment take_trick"),
        ("replace:\n  phases.settlement.|: pause", "collect forfeit made"),
        ("remove:\n  - phases.bidding.moves.|", "pass bid napoleon"),
        ("add:\n  phases.bidding.moves.misere after |", "pass bid"),
        ("add:\n  phases.|", "bidding tricks"),
        ("replace:\n  rules.penalty: 2 * pay|", "payment stake"),
        ("replace:\n  zones.hand: {per: player, |}", "seen_by ordered"),
        ("replace:\n  zones.hand.seen_by: |", "everyone others"),
    ],
)
async def test_a_variant_s_paths_are_completed(editor, lines, wanted):
    text = f"rulerun: 1\nextends: napoleon\nname: Mine\n{lines}\n"
    assert set(wanted.split()) - (await editor.completions("mine.yaml", text)).keys() == set()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("when: chips", "when: ch|ips", ["variable: a number, per player", "What each has left."]),
        ("card.worth", "card.wo|rth", ["rule(card: a card): a number", "An ace counts high."]),
        ("move card", "move ca|rd", ["card — a card"]),
        ("pay stake", "pay stake|", ["option: a number", "What a *bid* costs."]),
        ("order + 1", "or|der + 1", ["order(card): "]),
        ("    turns:", "    tu|rns:", ["seats"]),
        ("when: chips > 0 and", "when: [\n        when: ch|ips > 0 and", ["What each has left."]),
    ],
)
async def test_hover_gives_the_type_and_the_about(editor, old, new, words):
    at = editor.type("game.yaml", game(old, new))
    shown = (await editor.client.text_document_hover_async(types.HoverParams(**at))).contents
    assert shown.kind == "plaintext" and [w for w in words if w not in shown.value] == []


@pytest.mark.parametrize(
    ("line", "file", "word"),
    [
        ("rules.penalty: 2 * pay|ment", "napoleon.yaml", "payment"),
        ("rules.sets_trump: suit == hea|rts", "napoleon.yaml", "hearts"),
        ("rules.pen|alty: 2", "napoleon.yaml", "penalty"),
        ("rules.penalty: count(tr|ick)", "tricks.yaml", "trick"),
        ("phases.settlement.for|feit: pause", "napoleon.yaml", "forfeit"),
    ],
)
async def test_a_definition_is_found_in_a_parent_or_a_library(editor, line, file, word):
    at = editor.type("mine.yaml", f"rulerun: 1\nextends: napoleon\nreplace:\n  {line}\n")
    (found,) = await editor.client.text_document_definition_async(types.DefinitionParams(**at))
    assert (Path(found.uri).name, editor.covered(found.uri, found.range)) == (file, word)


async def test_the_game_that_a_variant_extends_can_be_gone_to(editor):
    at = editor.type("mine.yaml", "rulerun: 1\nextends: napo|leon\n")
    (found,) = await editor.client.text_document_definition_async(types.DefinitionParams(**at))
    assert Path(found.uri).name == "napoleon.yaml"


async def renamed(editor, at, name):
    asked = types.RenameParams(**at, new_name=name)
    return editor.edited(await editor.client.text_document_rename_async(asked))


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("when: chips", "when: ch|ips", "chips"),
        ("  stake:", "  st|ake:", "stake"),
        ("card.worth", "card.w|orth", "worth"),
        ("- collect if", "- coll|ect if", "collect"),
        ("{card: hand}", "{card: ha|nd}", "hand"),
        ("  play:", "  pl|ay:", "play"),
        ("(all)", "(a|ll)", "all"),
    ],
)
async def test_a_rename_reaches_scenarios_and_variants_that_are_not_open(editor, old, new, name):
    editor.save("game.yaml", GAME)
    editor.save("mine.yaml", VARIANT)
    editor.save("unrelated.yaml", GAME)
    texts = {"game.yaml": GAME, "mine.yaml": VARIANT}
    expected = {file: re.sub(rf"\b{name}\b", "фишки", text) for file, text in texts.items()}
    at = editor.type("game.yaml", game(old, new))
    assert texts | await renamed(editor, at, "фишки") == expected
    asked = types.ReferenceParams(types.ReferenceContext(True), **at)
    found = await editor.client.text_document_references_async(asked)
    assert len(found) == "".join(expected.values()).count("фишки")


async def test_a_rename_goes_through_what_a_library_needs_to_its_other_games(editor):
    library = "rulerun: 1\nlibrary: Own\nneeds: {rules: {prize: 1}}\nrules: {doubled: 2 * prize}\n"
    text = sketch("use: [own.yaml]\nrules: {prize: 3}\nwin: {highest: doubled}")
    texts = {"own.yaml": library, "one.yaml": text, "two.yaml": text}
    for name, each in texts.items():
        editor.save(name, each)
    at = editor.type("one.yaml", text.replace("prize", "pri|ze"))
    assert await renamed(editor, at, "pot") == {
        n: t.replace("prize", "pot") for n, t in texts.items()
    }


@pytest.mark.parametrize("cards", ["{Ox: {copies: 9, cost: 1}, Yak: {cost: 2}}", "herd.csv"])
async def test_a_property_is_renamed_on_every_card_and_in_its_column_s_heading(editor, cards):
    text = sketch(f"cards: {cards}\nwin: {{highest: sum(c.cost for c in hand)}}")
    variant = "rulerun: 1\nextends: game.yaml\nadd: {cards.Elk: {cost: 3}}\n"
    texts = {"game.yaml": text, "mine.yaml": variant}
    if cards == "herd.csv":
        texts[cards] = "\ufeffName,Copies,Cost\r\nOx,9,1\r\nYak,1,2\r\n"
    for name, each in texts.items():
        editor.save(name, each)
    at = editor.type("game.yaml", text.replace("c.cost", "c.co|st"))
    expected = {n: re.sub("[Cc]ost", "price", t).removeprefix("\ufeff") for n, t in texts.items()}
    assert await renamed(editor, at, "price") == expected


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        (game("when: chips", "when: ch|ips"), "pot", "means something already"),
        (game("when: chips", "when: ch|ips"), "count", "means something already"),
        (game("when: chips", "when: ch|ips"), "two words", "cannot be a name"),
        (game("when: chips", "when: ch|ips"), "where", "word of the language"),
        (game("move card", "move ca|rd"), "chosen", "must keep its name"),
        (game("order +", "or|der +"), "height", "word of the language"),
        (game("pay stake", "pay st|ake").replace("if rich", "if rch"), "ante", "mend this first"),
        ("rulerun: 1\nextends: napoleon\nreplace: {rules.penalty: st|ake}", "x", "rulerun's own"),
    ],
    ids=lambda value: value[-16:],
)
async def test_a_rename_that_would_break_something_is_refused(editor, text, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        await renamed(editor, editor.type("game.yaml", text), name)


async def test_editing_a_parent_rechecks_its_open_variants_and_closing_it_goes_back(editor):
    editor.save("game.yaml", GAME)
    editor.type("mine.yaml", VARIANT)
    assert await editor.findings("mine.yaml") == []
    editor.type("game.yaml", GAME.replace("worth", "value"))
    (finding,) = await editor.findings("mine.yaml", until=len)
    assert finding.code == "unknown-path" and await editor.findings("game.yaml") == []
    editor.close(editor.uri("game.yaml"))
    await editor.findings("mine.yaml", until=lambda found: not found)
    editor.save("game.yaml", game("chips > 0", "chps > 0"))
    saved = types.FileEvent(editor.uri("game.yaml"), types.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([saved]))
    (finding,) = await editor.findings("mine.yaml", until=len)
    assert editor.covered(editor.uri("mine.yaml"), finding.range) == "game.yaml"


async def test_a_file_of_scenarios_is_checked_with_its_game(editor):
    editor.save("game.yaml", GAME)
    editor.type("game.scenarios.yaml", "rulerun: 1\nscenarios: {b: {steps: [{expect: pott == 0}]}}")
    (finding,) = await editor.findings("game.scenarios.yaml")
    assert 'did you mean "pot"' in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "on: push\njobs:\n  a: {steps: [{run: rulerun che|ck}]}\n",
        "extends: default\nrules: {|",
        "|",
    ],
)
async def test_yaml_that_is_no_definition_is_left_alone(editor, text):
    assert await editor.completions("other.yaml", text) == {}
    editor.type("game.yaml", GAME)
    await editor.findings("game.yaml")
    assert editor.uri("other.yaml") not in editor.client.diagnostics


async def test_the_outline_has_sections_names_and_moves_even_past_a_broken_line(editor):
    document = editor.type("game.yaml", game("rules:", "oops\nrules:"))["text_document"]
    asked = types.DocumentSymbolParams(document)
    sections = {e.name: e for e in await editor.client.text_document_document_symbol_async(asked)}
    assert [each.name for each in sections["variables"].children] == ["chips", "pot"]
    ((move,),) = (phase.children for phase in sections["phases"].children)
    assert move.name == "play" and editor.covered(document.uri, move.range).endswith("if rich")


async def test_words_inside_expressions_are_highlighted(editor):
    document = editor.type("game.yaml", GAME)["text_document"]
    asked = types.SemanticTokensParams(document)
    data = (await editor.client.text_document_semantic_tokens_full_async(asked)).data
    lines, line, column, kinds = GAME.splitlines(), 0, 0, {}
    for down, across, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, across + (0 if down else column)
        kinds[lines[line][column : column + length]] = LEGEND.token_types[kind]
    wanted = {"move": "keyword", "table": "type", "pot": "variable", ">": "operator"}
    wanted |= {"rich": "function", "order": "macro", "0": "number", "stake": "property"}
    assert kinds | wanted == kinds and "You" not in kinds
