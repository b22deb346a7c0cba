"""Against a real Dask scheduler and workers, each in a process of its own on loopback."""

import json
import pickle
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from unittest import mock

import pytest

import rulerun
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import game_of
from support.long import only_long
from support.runs import FAILING, results

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@dataclass
class Running:
    client: object
    address: str
    workers: list


@pytest.fixture
def cluster(tmp_path_factory):
    from distributed import Client

    folder = tmp_path_factory.mktemp("cluster")
    common = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
    with ExitStack() as stack:

        def start(program, *flags):
            line = [sys.executable, "-m", f"distributed.cli.{program}", *common, *flags]
            line.append("--scheduler-file=scheduler.json")
            process = subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("dask_scheduler", "--port=0")
        flags = "--no-nanny", "--nthreads=1", f"--local-directory={folder}"
        workers = [start("dask_worker", *flags) for _ in range(2)]
        while not (folder / "scheduler.json").exists():
            assert scheduler.poll() is None
            time.sleep(0.05)
        client = Client(scheduler_file=folder / "scheduler.json", set_as_default=False)
        stack.enter_context(client).wait_for_workers(2, timeout=120)
        yield Running(client, client.scheduler.address, workers)


@only_long
def test_a_cluster_gives_the_local_results_even_if_a_worker_is_killed(
    cluster, tmp_path, real_effort
):
    """One test, since a cluster takes seconds to start. Its workers run in another folder."""
    write("mine.yaml", "rulerun: 1\nextends: agram\nname: Mine\n")
    flags = "simulate", "mine.yaml", "-n", 3000, "--seed", 8, "--json"
    here = command(*flags, "--csv", "here.csv")
    there = command(*flags, "--csv", "there.csv", "--cluster", cluster.address)
    assert (there.status, there.err) == (0, "")
    assert json.loads(there.out) | {"seconds": 0} == json.loads(here.out) | {"seconds": 0}
    assert (tmp_path / "there.csv").read_text() == (tmp_path / "here.csv").read_text()

    seated = game_of("kuhn"), 30, 8
    there = rulerun.simulate(
        *seated, seats=["easy", lambda view, legal: legal[0]], cluster=cluster.client
    )
    assert results(there) == results(
        rulerun.simulate(*seated, seats=["easy", lambda view, legal: legal[0]])
    )

    flags = "simulate", write("failing.yaml", FAILING), "--seed", 1
    failed = command(*flags, "--cluster", cluster.address)
    assert failed.status == 1
    assert failed == command(*flags)

    game, games, killed_at = rulerun.load("mine.yaml"), 100_000, []

    def kill_a_busy_worker(done):
        if done and not killed_at and all(cluster.client.processing().values()):
            cluster.workers[0].kill()
            killed_at.append(done)

    summary = rulerun.simulate(game, games, 8, cluster=cluster.client, progress=kill_a_busy_worker)
    assert 0 < killed_at[0] < games
    assert len(cluster.client.nthreads()) == 1
    assert results(summary) == results(rulerun.simulate(game, games, 8))


WITHOUT_RULERUN = """
import sys

class Hiding:
    def find_spec(name, *_):
        if name == "rulerun":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Hiding)
"""


@only_long
def test_a_worker_that_cannot_play_says_why(cluster, monkeypatch, real_effort):
    client, game = cluster.client, game_of("kuhn")
    client.run_on_scheduler(eval, f"exec({WITHOUT_RULERUN!r}, {{}})", {})

    def refusal(**settings):
        with pytest.raises(rulerun.ClusterError) as error:
            rulerun.simulate(game, 4, 1, cluster=client, **settings)
        return str(error.value)

    client.run(eval, f"exec({WITHOUT_RULERUN!r}, {{}})", {})
    assert f"a worker needs rulerun {version('rulerun')}, and has none" in refusal()
    client.run(eval, "__import__('sys').meta_path.pop(0) and None", {})

    with monkeypatch.context() as patch:
        patch.setattr("rulerun.simulation.cluster._installed", lambda: "99")
        assert f"a worker needs rulerun 99, and has {version('rulerun')}" in refusal()

    write("only_here.py", "def bot(view, legal):\n    return legal[0]\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert "cannot import a bot" in refusal(seats=[import_module("only_here").bot])

    monkeypatch.setattr("rulerun.simulation.cluster._PYTHON", "cpython 3.99")
    assert "needs cpython 3.99, and a worker has" in refusal(seats=[lambda view, legal: legal[0]])
    there = rulerun.simulate(game, 4, 1, seats=["easy"], cluster=client)
    assert results(there) == results(rulerun.simulate(game, 4, 1, seats=["easy"]))


def test_nothing_of_ours_travels_as_bytecode():
    from distributed import Client

    client = mock.Mock(Client, status="closed")
    client.nthreads.return_value, client.submit.side_effect = {"worker": 1}, OSError
    with pytest.raises(rulerun.ClusterError):
        rulerun.simulate(game_of("kuhn"), 1, seats=["easy"], cluster=client)
    function, errand = client.submit.call_args.args
    assert function is pickle.loads
    assert b"cloudpickle" not in errand and b"CodeType" not in errand
    assert pickle.loads(function(errand)).games == 1


def test_a_scheduler_that_is_not_there_is_a_plain_error(monkeypatch, tmp_path):
    monkeypatch.setattr("rulerun.simulation.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = command("simulate", "kuhn", "--cluster", address, "--csv", write("old.csv", "kept"))
    assert ran.status == 1
    assert ran.err.startswith(f"error: cannot reach a Dask scheduler at {address}")
    assert (tmp_path / "old.csv").read_text() == "kept"


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(rulerun.ClusterError, match=r"rulerun\[cluster\]"):
        rulerun.simulate(game_of("kuhn"), 1, cluster="unused")
