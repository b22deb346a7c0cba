"""How long `rulerun mutate` takes on Napoleon, and what each shipped game's tests catch.

With names or paths as arguments, it scores only those. Times are the CPU time of one job.
"""

import json
import os
import platform
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any

from rulerun.syntax.sources import shipped_base_games

LIMIT = 120
"""The most seconds that Napoleon may take."""


def mutated(game: str, *flags: str) -> tuple[dict[str, Any], float]:
    command = [sys.executable, "-m", "rulerun", "mutate", game, "--json", "--jobs", "1", *flags]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(ran.stdout), seconds


def main() -> int:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    found, napoleon = mutated("napoleon")
    caught = f"{found['caught']} of {found['changed_play']} caught"
    print(f"Napoleon: {caught} in {napoleon:.0f} s, of {LIMIT} allowed\n")
    print("| Game | Tried | Changed play | Caught | Score | Seconds with `--quick` |")
    print("|---|--:|--:|--:|--:|--:|")
    scores = []
    for game in sys.argv[1:] or shipped_base_games():
        found, seconds = mutated(game, "--quick")
        scores.append(found["score"])
        counts = " | ".join(str(found[key]) for key in ("tried", "changed_play", "caught"))
        print(f"| {Path(game).stem} | {counts} | {scores[-1]:.0f}% | {seconds:.0f} |", flush=True)
    print(f"\nMedian score: {median(scores):.0f}%")
    return int(napoleon > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
