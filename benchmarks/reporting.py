"""How long a default report on two variants of Napoleon takes, with an empty cache.

python benchmarks/reporting.py
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory


def main() -> None:
    with TemporaryDirectory() as folder:
        report = ["report", "napoleon", "napoleon_free_trumps", "--seed", "1", "--out"]
        command = [sys.executable, "-m", "rulerun", *report, str(Path(folder, "report.html"))]
        started = time.perf_counter()
        subprocess.run(command, env=os.environ | {"XDG_CACHE_HOME": folder}, check=True)
        print(f"The report took {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
