"""The policies that bots train for themselves, which are kept so that each is trained only once.

A key covers all that training depends on, the compiled program included. So the cache saves time
and changes no result, and whatever is wrong with it only costs that time again.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from platformdirs import user_cache_path

from rulerun.backends.locks import ForkSafeLock
from rulerun.backends.native import NativeInstance
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import PolicyError, RecordError, RuleError
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.rules import Rules
from rulerun.learning import training
from rulerun.learning.hook import FOR_LEARNING
from rulerun.learning.policy import Policy, digest_of, options_of, read_policy
from rulerun.learning.recipe import recipe_for
from rulerun.records.saving import make_folder, save_text

_policies: WeakKeyDictionary[Rules, dict[tuple[int, int], Policy]] = WeakKeyDictionary()
_failures: WeakKeyDictionary[Rules, dict[tuple[int, int], Diagnostic]] = WeakKeyDictionary()
"""By effort and seed. A training that has failed would fail again."""
_locks: dict[Path, ForkSafeLock] = {}


@dataclass(frozen=True)
class Schooling:
    """One training of one game."""

    rules: Rules
    effort: int
    seed: int = 0

    def policy(
        self, jobs: int | None = None, progress: Callable[[float], object] = lambda share: None
    ) -> Policy:
        """Raises `RuleError` if a rule fails in training, and `SetupError` past a limit."""
        held, failed = _policies.setdefault(self.rules, {}), _failures.setdefault(self.rules, {})
        if (key := (self.effort, self.seed)) in failed:
            raise RuleError(failed[key])
        if key not in held:
            with _locks.setdefault(self._path(), ForkSafeLock()):
                try:
                    held[key] = self.cached() or self._trained(jobs, progress)
                except RuleError as error:
                    failed[key] = error.diagnostic
                    raise
        return held[key]

    def cached(self) -> Policy | None:
        held = _policies.setdefault(self.rules, {})
        if (key := (self.effort, self.seed)) not in held:
            with suppress(PolicyError):
                policy = read_policy(self._path())
                policy.check_fit(self.rules)
                held[key] = policy
        return held.get(key)

    def _path(self) -> Path:
        rules = self.rules
        training.need_choices(rules)
        machine = rules.own_driver("native", FOR_LEARNING).instance
        assert isinstance(machine, NativeInstance)
        settings = digest_of(rules), options_of(rules), rules.step_limit
        course = recipe_for(self.effort), self.effort, self.seed
        key = repr((machine.program.digest, settings, course))
        name = f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
        return user_cache_path("rulerun", appauthor=False) / "policies" / name

    def _trained(self, jobs: int | None, progress: Callable[[float], object]) -> Policy:
        policy = training.train(self.rules, self.seed, self.effort, jobs, progress)
        with suppress(OSError, RecordError):
            make_folder((path := self._path()).parent)
            save_text(policy.text(), path)
            kept = sorted(path.parent.glob("*.json"), key=lambda each: each.stat().st_mtime)
            for old in kept[: -limits.CACHED_POLICIES]:
                old.unlink()
        return policy
