"""How often `rulerun diff` is right, how often it names the line, and the CPU time that it takes.

Arguments choose edits by game or by a word of the title.
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from textwrap import indent

GAMES = Path(__file__).parents[1] / "gamedefs"


@dataclass(frozen=True)
class Edit:
    """See diffing.toml."""

    game: str
    title: str
    replace: dict[str, str]
    kind: str = ""
    line: str = ""


EDITS = {
    title: [Edit(**each) for each in edits]
    for title, edits in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text("utf-8")
    ).items()
}


@dataclass(frozen=True)
class Result:
    edit: Edit
    is_right: bool
    names_line: bool
    """That line and no other."""
    tells: bool | None
    """Whether the examples that claim to tell the two apart do. None if none claims to."""
    seconds: float


def edited(edit: Edit) -> tuple[str, str]:
    """The old text and the new."""
    old = new = (GAMES / f"{edit.game}.yaml").read_text("utf-8")
    for before, after in edit.replace.items():
        word = re.fullmatch(r"<(\w+)>", before)
        new, count = re.subn(rf"\b{word[1]}\b" if word else re.escape(before), after, new)
        if not count:
            raise ValueError(f"{edit.game} no longer has {before!r}")
    return old, new


def rulerun(folder: Path, *arguments: str) -> tuple[subprocess.CompletedProcess[str], float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "rulerun", *arguments]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return ran, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def passes(folder: Path, text: str, scenario: str) -> bool:
    """With the scenario pasted in, in place of the game's own tests."""
    rules = re.split(r"(?m)^(?:claims|scenarios):", text)[0]
    (folder / "pasted.yaml").write_text(f"{rules}scenarios:\n{indent(scenario, '  ')}", "utf-8")
    return rulerun(folder, "test", "pasted.yaml", "--games", "0")[0].returncode == 0


def measured(edit: Edit, folder: Path) -> Result:
    old, new = edited(edit)
    for name, text in (("old", old), ("new", new)):
        (folder / f"{name}.yaml").write_text(text, "utf-8")
    ran, seconds = rulerun(folder, "diff", "old.yaml", "new.yaml", "--json")
    if not ran.stdout:
        raise RuntimeError(f"{edit.title}: {ran.stderr}")
    found = json.loads(ran.stdout)
    playing = [each for each in found["differences"] if each["kind"] != "wording"]
    kinds, lines = ({each[key] for each in playing} for key in ("kind", "line"))
    is_right = ran.returncode == bool(edit.kind) and (not edit.kind or edit.kind in kinds)
    line = new[: new.index(edit.line)].count("\n") + 1
    shortest = min((e["scenario"] for e in playing if e["scenario_tells"]), key=len, default=None)
    tells = shortest and passes(folder, new, shortest) and not passes(folder, old, shortest)
    result = Result(edit, is_right, lines == {line}, tells, seconds)
    is_good = is_right and (result.names_line or not edit.kind) and tells is not False
    print(
        f"{'ok   ' if is_good else 'WRONG'} {seconds:4.1f} s {found['games']:7,} games  "
        f"{edit.game}: {edit.title}: {', '.join(sorted(kinds)) or 'same'} {sorted(lines) or ''}"
        f"{' (not all compared)' if found['not_compared'] else ''}",
        flush=True,
    )
    return result


def report(title: str, edits: list[Edit]) -> None:
    if not edits:
        return
    with tempfile.TemporaryDirectory() as folder:
        results = [measured(edit, Path(folder)) for edit in edits]
    differing = [each for each in results if each.edit.kind]
    times = [each.seconds for each in results]
    print(f"{title}: right on {sum(each.is_right for each in results)} of {len(results)}")
    print(f"  names the line in {sum(each.names_line for each in differing)} of {len(differing)}")
    print(f"  a pasted scenario tells {sum(bool(each.tells) for each in differing)} of them")
    print(f"  {median(times):.1f} s at the median, and at most {max(times):.1f} s")
    if napoleon := [each.seconds for each in results if each.edit.game == "napoleon"]:
        print(f"  Napoleon takes at most {max(napoleon):.1f} s")


def main(words: list[str]) -> None:
    for title, edits in EDITS.items():
        chosen = [
            e for e in edits if not words or any(w in f"{title} {e.game} {e.title}" for w in words)
        ]
        report(title, chosen)


if __name__ == "__main__":
    main(sys.argv[1:])
