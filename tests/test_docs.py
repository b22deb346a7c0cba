"""The docs against the product."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.cli.app import rulerun as command_line
from rulerun.diagnostics import limits
from rulerun.lower.builtins import BUILTINS
from rulerun.syntax.schema import schema_text
from rulerun.syntax.terms import VERBS, keywords
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import ROOT, game_of, played, sketch
from support.long import only_long, some_of
from support.surface import schema_keys

PAGES = {path.stem: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def page(name):
    return PAGES[name].read_text("utf-8")


def examples(language, names=PAGES):
    return [
        pytest.param(text, id=f"{name}-{number}")
        for name in names
        for number, text in enumerate(re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL))
    ]


def words_in_code(name):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", page(name)))))


@pytest.mark.parametrize("text", examples("yaml", ["language"]))
def test_a_definition_in_the_reference_plays(text):
    assert played(game_of(sketch(text)), 1).outcome == "finished"


# These pages have tests of their own.
WHOLE_FILES = [name for name in PAGES if name not in ("README", "language", "tutorial", "recipes")]


@pytest.mark.usefixtures("in_empty_folder")
@some_of("text", examples("yaml", WHOLE_FILES), 4)
def test_any_other_definition_passes_its_tests(text):
    ran = command("test", write("game.yaml", text), "--games", 2)
    assert ran.status == 0, ran.out


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize(
    "recipe", page("recipes").split("\n## ")[1:], ids=lambda r: r.split("\n")[0]
)
def test_a_recipe_passes_its_scenario_with_no_warning(recipe):
    blocks = dict(re.findall(r"(?s)```(\w+)\n(.*?)```", recipe))
    if "csv" in blocks:
        write("cards.csv", blocks["csv"])
    ran = command("test", write("game.yaml", blocks["yaml"]), "--games", 20, "--strict")
    assert ran.status == 0, ran.out
    assert "ok: 1 scenario" in ran.out


@pytest.mark.usefixtures("in_empty_folder")
def test_the_readme_s_variant_passes_its_checks():
    variant, _ = re.findall("(?s)```yaml\n(.*?)```", page("README"))
    assert rulerun.check_definition(write("mine.yaml", variant)) == []


@only_long
@pytest.mark.usefixtures("in_empty_folder")
def test_the_readme_s_loop_goes_as_it_says():
    variant, _ = re.findall("(?s)```yaml\n(.*?)```", page("README"))
    (session,) = re.findall("(?s)```console\n(.*?)```", page("README"))
    write("mine.yaml", variant)
    expect_session(session)


@pytest.mark.usefixtures("in_empty_folder")
def test_the_tutorial_goes_as_it_says():
    """YAML is added to the file last named, and `...` in what is printed stands for anything."""
    blocks = re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", page("tutorial"))
    assert {language for _, language, _ in blocks} == {"yaml", "console"}
    for prose, language, text in blocks:
        if language == "yaml":
            path = Path(re.findall(r"`(\w+\.yaml)`", prose)[-1])
            lines = path.read_text("utf-8").splitlines(keepends=True) if path.exists() else []
            write(path, "".join(lines[:-1] if "Change the last" in prose else lines) + text)
        expect_session(text)


@only_long
@pytest.mark.usefixtures("in_empty_folder")
def test_the_way_to_a_pull_request_goes_as_it_says():
    """The first definition is committed, and each `diff` block adds its lines to it."""
    blocks = re.findall(r"(?s)```(\w+)\n(.*?)```", page("changing"))
    path = write("games/house.yaml", blocks[0][1])
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in ("init -q -b main", "add -A", "commit -qm first"):
        subprocess.run([*git, *words.split()], check=True)
    for language, text in blocks:
        if language == "diff":
            write(path, path.read_text("utf-8") + re.sub(r"(?m)^\+", "", text))
        expect_session(text)


def expect_session(text):
    for line, shown in re.findall(r"(?ms)^\$ rulerun (.*?)\n(.*?)(?=^\$|\Z)", text):
        ran = command(*line.split())
        pattern = ".*".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, ran.out + ran.err, re.DOTALL), ran.out + ran.err


# Those of the adapters are run by their own tests, which also check what is printed.
@only_long
@pytest.mark.parametrize("text", examples("python", [n for n in PAGES if n != "adapters"]))
def test_a_python_example_runs(text):
    assert subprocess.run([sys.executable, "-c", text], capture_output=True, check=True).stdout


def test_the_readme_quotes_a_real_definition():
    _, excerpt = re.findall("```yaml\n(.*?)```", page("README"), re.DOTALL)
    assert excerpt in (ROOT / "gamedefs" / "napoleon.yaml").read_text("utf-8")


def test_the_reference_lists_exactly_the_built_ins():
    rows = [line for line in page("builtins").splitlines() if line.startswith("| `")]
    assert sorted(rows) == sorted(f"| `{each.usage}` | {each.doc} |" for each in BUILTINS)


def test_the_reference_has_every_key_and_keyword():
    keys = schema_keys()
    scenario = json.loads(schema_text())["definitions"]
    tests = ("scenario", "check", "invariant", "claim")
    scenario_keys = {key for test in tests for key in scenario[test]["properties"]}
    assert scenario_keys - words_in_code("testing") - words_in_code("language") == set()
    assert (keys | keywords()) - words_in_code("language") - scenario_keys == set()


def first_cells(name, heading):
    """What stands in code in the first column of each table with this first heading."""
    tables = re.findall(rf"(?m)^\| {heading} \|.*\n((?:\|.*\n)+)", page(name))
    cells = [row.split(" | ")[0] for table in tables for row in table.splitlines()]
    return {code for cell in cells for code in re.findall("`([^`]+)`", cell)}


def test_the_reference_has_no_key_that_the_schema_lacks():
    keys = first_cells("language", "Key") | first_cells("testing", "(?:Key|Step)")
    assert len(keys) > 50
    assert {part for key in keys for part in key.split(".")} - schema_keys() == set()


def test_the_reference_has_every_word_that_a_key_takes():
    values = []
    json.loads(schema_text(), object_hook=lambda node: values.extend(node.get("enum", ())) or node)
    assert {str(each).lower() for each in values} - words_in_code("language") == set()


def test_the_reference_and_the_grammar_have_the_same_steps():
    grammar = (ROOT / "grammar" / "expressions.lark").read_text("utf-8")
    actions = re.search(r"(?s)\?action:(.*?)\n\n", grammar)[1]
    verbs = {verb.lower() for verb in re.findall(r"(?m)^ *\|? ([A-Z]+) ", actions)} | {"say"}
    assert {step.split()[0] for step in first_cells("language", "Step")} - {"name"} == verbs
    assert set(VERBS) == verbs


def test_the_architecture_names_only_files_that_exist():
    paths = re.findall(r"`(\w+/[\w./]*)`", page("architecture"))
    homes = ROOT, ROOT / "interpreter" / "rulerun"
    assert paths
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []


def test_every_command_flag_and_public_name_has_its_page():
    commands = command_line.commands.values()
    flags = {flag for each in commands for p in each.params for flag in p.opts if flag[0] == "-"}
    assert (flags | set(command_line.commands)) - words_in_code("commands") == set()
    members = {
        name for kind in (rulerun.Game, rulerun.State) for name in vars(kind) if name[0] != "_"
    }
    assert (members | set(rulerun.__all__)) - words_in_code("python") == set()


def test_every_limit_is_stated(real_effort):
    stated = re.findall(r"[0-9][0-9,]*[0-9]", page("limits"))
    values = {f"{v:,}" for name, v in vars(limits).items() if name.isupper() and abs(v) < 2**62}
    assert set(stated) == values


@pytest.mark.parametrize("name", ["napoleon", "robbery"])
def test_a_game_s_page_lists_its_rulings(name):
    rulings = re.findall("^- (.*)", page(name), re.MULTILINE)
    assert tuple(rulings) == rules_of(game_of(name)).setup.program.rulings


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/(\w+)\.md\)", page("README"))) == set(PAGES) - {"README"}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page(name)):
        path = PAGES[name].parent / target if target else PAGES[name]
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
