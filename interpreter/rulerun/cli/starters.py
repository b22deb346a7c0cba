"""The files that `rulerun new` writes."""

import json
import os
import re
import textwrap
from importlib.resources import files
from pathlib import Path

from rulerun.api.game import load, rules_of
from rulerun.diagnostics.phrases import one_line
from rulerun.diagnostics.report import Report
from rulerun.syntax.document import assemble
from rulerun.syntax.nodes import as_mapping
from rulerun.syntax.paths import short_name
from rulerun.syntax.prose import PLACEHOLDER
from rulerun.syntax.sources import Finder, locate, shipped_games


def _scalar(text: str) -> str:
    return (
        text if re.fullmatch(r"([\w.][\w ./-]*)?\w", text) else json.dumps(text, ensure_ascii=False)
    )


def _title(path: Path) -> str:
    words = " ".join(re.split(r"[\s_-]+", path.stem)).strip()
    return _scalar(words[:1].upper() + words[1:])


def game_text(path: Path) -> str:
    text = files("rulerun.cli").joinpath("starter.yaml").read_text("utf-8")
    return text.replace("name: NAME", f"name: {_title(path)}")


def variant_text(path: Path, base: str) -> str:
    rules, source = rules_of(load(base)), locate(base)
    if source != shipped_games().get(base):
        base = Path(os.path.relpath(source, path.parent)).as_posix()
    document = assemble(Finder(source), Report())
    root = document.root
    defaults = {key.text: as_mapping(node).text("default") for key, node in root.mapping("options")}
    replacements = [f"options.{k}.default: {_scalar(one_line(v))}" for k, v in defaults.items()]
    replacements = replacements or [f"players: {rules.setup.players}"]
    phases = list(root.mapping("phases").pairs)
    sections = ("phases", "rules", "tables")
    paths = [f"{part}.{short_name(key)}" for part in sections for key in root.mapping(part).pairs]
    paths += document.named
    # A path is never broken at a space in it.
    listing = ", ".join(path.replace(" ", "\0") for path in paths)
    wrapped = textwrap.wrap(listing, 100, initial_indent="#   ", subsequent_indent="#   ")
    lines = [
        "# A variant changes only what it names. Take the # off a line below, and try it:",
        "#   rulerun FILE         plays it",
        "#   rulerun test FILE    checks it, runs its scenarios, and plays it at random",
        "rulerun: 1",
        f"extends: {_scalar(base)}",
        f"name: {_title(path)}",
        f"about: {PLACEHOLDER}",
        "",
        "# A path is the keys that lead to something in the game, joined by dots. These are some,",
        f"# and each has parts of its own. The game itself is {source.name}.",
        *(line.replace("\0", " ") for line in wrapped),
        "",
        "# New values for what is there.",
        "replace:",
        *(f"  # {line}" for line in replacements),
        "",
        '# New things. End a path in "before NAME" or "after NAME" to place it.',
        "add:",
        f"  # phases.greeting before {phases[0]}:",
        "  #   do: say Good luck, everyone.",
        "",
        "# What to do without. The game's scenarios still run, so remove any that should now fail.",
        "remove:",
        "  # - scenarios" if "scenarios" in root else f"  # - phases.{phases[-1]}",
    ]
    return "\n".join(lines) + "\n"
