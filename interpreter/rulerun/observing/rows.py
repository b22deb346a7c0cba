"""Many games in one machine's memory, with an array for each thing that is known of them."""

from dataclasses import replace

from rulerun.backends.native import NativeInstance
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError, SetupError
from rulerun.engine.rules import Rules
from rulerun.ir.arithmetic import signed
from rulerun.observing.hook import FOR_OBSERVING


class Rows:
    def __init__(self, rules: Rules, size: int, seed: int, floats: int) -> None:
        """`floats` is the size of an observation. Raises `SetupError` past the limit on memory."""
        self._rules, self._size, self._seed = rules, size, seed
        record = 8 * rules.machine(FOR_OBSERVING).layout.scratch["packed"].size
        widths = {"before": record, "after": record, "observations": 4 * floats}
        widths |= {"masks": len(rules.actions.names), "rewards": 4 * rules.setup.players}
        widths |= dict.fromkeys(("actions", "to_move", "numbers", "statuses"), 8)
        if size > (most := limits.BATCH_BYTES // sum(widths.values())):
            message = f"a batch takes at most {limits.BATCH_BYTES:,} bytes, "
            raise SetupError(f"{message}which is {most:,} games of {rules.setup.program.name}")
        words = {name: -(-width * size // 8) for name, width in widths.items()}
        self._driver = driver = rules.new_driver("native", FOR_OBSERVING, sum(words.values()))
        assert isinstance(driver.instance, NativeInstance)
        self.arrays: dict[str, memoryview] = {}
        """The bytes of each, by its name in `routines.memory.Rows`."""
        start = 0
        for name, count in words.items():
            self.arrays[name] = driver.instance.spare[start:].cast("B")[: widths[name] * size]
            driver.put(f"rows.{name}", [driver.instance.spare_at + start])
            start += count
        driver.put("rows.size", [size])
        driver.put("rows.seed", [signed(seed)])
        self._run("start_all")

    def step(self) -> int | None:
        """Takes `actions`, or else gives the row of one that is illegal. Raises `RuleError`.

        Unless it gives None, nothing has changed.
        """
        try:
            refused = self._run("step_all")
        except (RuleError, SetupError):
            self._driver.call("show_all")
            raise
        if refused is not None:
            self._driver.call("show_all")
        return refused

    def _run(self, routine: str) -> int | None:
        driver = self._driver
        try:
            verdict = driver.call(routine)
        except RuleError as error:
            (row,), (number,) = driver.take("walk.row", 1), driver.take("table.number", 1)
            where = f"in row {row}, which plays game {number} of seed {self._seed}"
            found = error.diagnostic
            raise RuleError(replace(found, message=f"{found.message} ({where})")) from None
        if verdict < 0:
            name = self._rules.setup.program.name
            raise SetupError(
                f"{limits.REDEALS:,} games of {name} in a row ended before any decision"
            )
        if verdict == 0:
            return driver.take("walk.row", 1)[0]
        before, after = driver.take("rows.before", 2)
        driver.put("rows.before", [after, before])
        return None
