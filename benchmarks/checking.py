"""How long `rulerun check` takes, how that and opening a record grow, and what a refusal costs.

Times are CPU time, and the things compared take turns, so that a busy machine slows both alike.
"""

import json
import os
import platform
import re
import resource
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import rulerun

NAPOLEON = Path(__file__).parents[1] / "gamedefs" / "napoleon.yaml"
TESTS = Path(__file__).parents[1] / "tests"
RUNS = 9
TIMES = 10
COPIES = 12
"""Not every section can be repeated, so it takes more than ten copies to be ten times the size."""
DEALS = 100

# A process starts with its parent's peak of memory, so the parent must be a small one.
_MEASURER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""

Timer = Callable[[], float]


def process(*arguments: str) -> Timer:
    # An installed package has its bytecode, so the first run is let to write it.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def seconds() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(arguments, check=True, capture_output=True, env=environment)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return seconds


def call(function: Callable[[Path], object], path: Path) -> Timer:
    def seconds() -> float:
        start = time.process_time()
        function(path)
        return time.process_time() - start

    return seconds


def compare(what: str, timer: Timer, against: str, baseline: Timer) -> None:
    _, *runs = [(timer(), baseline()) for _ in range(1 + RUNS)]
    first, second = (median(each) for each in zip(*runs, strict=True))
    ratio = median(one / other for one, other in runs)
    print(f"| {what} | {first:.3f} | {against} | {second:.3f} | {ratio:.2f} |", flush=True)


def larger_definition(path: Path) -> Path:
    """Napoleon with its prose, rules, phases, invariants and scenarios written out many times."""
    sections = re.split(r"(?m)^(?=\w+:)", NAPOLEON.read_text("utf-8"))
    names = "may_equal|may_bid|height|sets_trump|contract|payment|limit|bidding"
    text = ""
    for section in sections:
        heading, _, body = section.partition("\n")
        text += section
        for copy in range(1, COPIES):
            if heading in ("rules:", "phases:", "invariants:", "scenarios:"):
                renamed = re.sub(rf"\b({names})\b(?!:)", rf"\g<1>{copy}", body)
                text += re.sub(r"(?m)^(  \w[^:(]*):", rf"\g<1>{copy}:", renamed)
            elif heading in ("about:", "rulings:"):
                text += re.sub(r"(?m)^(  - \([^)]*)", rf"\g<1>{copy}", body)
    path.write_text(text, "utf-8")
    return path


def check_soundly(path: Path) -> None:
    if errors := [each for each in rulerun.check_definition(path) if each.severity == "error"]:
        raise rulerun.DefinitionError(*errors)


def record(path: Path, deals: int) -> Path:
    state = rulerun.load(NAPOLEON, options={"deals": deals}).start(0)
    while not state.is_over:
        moves = state.legal_moves()
        # The lowest bid, so that every deal is played out and the treasure never doubles.
        state.apply(next((move for move in moves if str(move) == "bid 1"), moves[0]))
    rulerun.save_record(state, path)
    return path


def refusal(command: Path, game: Path) -> tuple[float, float]:
    """The seconds and the most megabytes that it takes to refuse a definition."""
    measured = subprocess.check_output([sys.executable, "-c", _MEASURER, command, "check", game])
    assert b"[limit]" in measured, game
    seconds, kilobytes = map(float, measured.split()[-2:])
    return seconds, kilobytes / 1024


def refusals(command: Path, folder: Path) -> None:
    """Of the definitions that the tests hold against the limits."""
    sys.path.append(str(TESTS))
    costs = {}
    for name, (_, files) in runpy.run_module("support.oversized")["OVERSIZED"].items():
        texts = {folder / path: text for path, text in files().items()}
        for path, text in texts.items():
            path.write_text(text, "utf-8")
        costs[name] = refusal(command, next(iter(texts)))
    slowest, largest = (max(costs, key=lambda name: costs[name][at]) for at in (0, 1))
    print(f"\nOf {len(costs)} definitions past a limit, the slowest to refuse ({slowest}) takes")
    print(f"{costs[slowest][0]:.2f} s, and the largest ({largest}) {costs[largest][1]:.0f} MB.")


def main() -> None:
    print(f"Python {platform.python_version()}\n")
    print("| What | Seconds | Against | Seconds | Ratio |\n|---|---|---|---|---|")
    command, imports = Path(sys.executable).with_name("rulerun"), "import yaml, lark, jsonschema"
    compare(
        "`rulerun check gamedefs/napoleon.yaml`",
        process(str(command), "check", str(NAPOLEON)),
        f'`python -c "{imports}"`',
        process(sys.executable, "-c", imports),
    )
    with tempfile.TemporaryDirectory() as folder:
        large = larger_definition(Path(folder, "large.yaml"))
        compare(
            f"Checking a definition of {large.stat().st_size:,} bytes",
            call(check_soundly, large),
            f"Napoleon's {NAPOLEON.stat().st_size:,}",
            call(check_soundly, NAPOLEON),
        )
        short, long = (record(Path(folder, f"{n}.json"), n) for n in (DEALS, DEALS * TIMES))
        moves = [len(json.loads(each.read_bytes())["moves"]) for each in (long, short)]
        compare(
            f"Opening a record of {moves[0]:,} moves",
            call(rulerun.load_record, long),
            f"One of {moves[1]:,}",
            call(rulerun.load_record, short),
        )
        refusals(command, Path(folder))


if __name__ == "__main__":
    main()
