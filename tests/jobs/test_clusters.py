"""Executors, and real Dask clusters on loopback."""

import json
import multiprocessing
import os
import signal
import socket
import sys
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest

import dovetile as dt
from dovetile import jobs
from dovetile.jobs.clusters import connecting as clusters
from dovetile.jobs.clusters import worker
from tests.jobs.problems import NONOMINOES, PENTOMINOES, bedlam, boxed, macmahon, queens, started, triple


class Flaky(ThreadPoolExecutor):
    """Does every order, but loses some answers, and forgets the job now and then."""

    def __init__(self, loses):
        super().__init__(3)
        self.loses, self.numbers, self.lost = loses, count(), 0

    def submit(self, work, version, key, *order):
        number = next(self.numbers)
        if number % 7 == 6:
            worker.forget(key)
        future = super().submit(work, version, key, *order)
        if self.loses(number):
            self.lost += 1
            future = Future()
            future.set_exception(ConnectionError("the line went dead"))
        return future


def test_lost_answers_are_asked_for_again(restless):
    with Flaky(lambda number: number in (0, 2, 9)) as executor:
        assert triple(jobs.count(boxed("soma", "3x3x3"), cluster=executor)) == (11520, 480, 240)
    assert executor.lost == 3


def test_a_cluster_that_always_fails_is_reported(file):
    with Flaky(lambda _: True) as executor, pytest.raises(dt.DovetileError, match="the line went dead"):
        jobs.count(queens(8), cluster=executor, checkpoint=file)
    assert jobs.count(queens(8), checkpoint=file) == 92


def test_every_kind_goes_to_other_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert jobs.count(boxed("pentominoes", "10x6"), cluster=executor).up_to_symmetry == 2339
        assert jobs.count(queens(11), cluster=executor) == 2680
        assert jobs.count(macmahon(), cluster=executor).total == 106624
        assert jobs.census(9, cluster=executor).classes == NONOMINOES
    with pytest.raises(dt.DovetileError, match="takes no more work"):
        jobs.count(queens(8), cluster=executor)


def test_what_is_no_cluster():
    with pytest.raises(dt.InputError, match="an address, a Dask Client or an Executor"):
        jobs.count(queens(4), cluster=2)


def test_a_worker_checks_the_version_of_each_order():
    with pytest.raises(dt.DovetileError, match=r"is refused: .* this run has 0\.0\.1"):
        worker.work("0.0.1")


def test_without_dask(dovetile, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install 'dovetile[cluster]'" in dovetile("count", *PENTOMINOES, "--cluster", "local").err


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        cluster = clusters.local_cluster(2, stack)
        yield stack.enter_context(distributed.Client(cluster, set_as_default=False))


def test_a_local_cluster_listens_on_loopback_alone(client):
    import psutil

    owners = {os.getpid(), *client.run(os.getpid).values()}
    sockets = [each for pid in owners for each in psutil.Process(pid).net_connections("inet")]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert not client.cluster.scheduler.http_application.applications


def test_an_address_on_the_command_line(dovetile, client, file):
    found = dovetile(
        "count", *PENTOMINOES, "--cluster", client.scheduler.address, "--checkpoint", file, "--json"
    )
    assert (found.json["total"], found.err) == ("9356", "")
    assert not jobs.status(file).partial


def test_a_worker_on_another_version_is_refused(client):
    address = min(client.nthreads())
    client.run(
        exec, "from dovetile.jobs.clusters import worker; worker.__version__ = '0.0.1'", {}, workers=[address]
    )
    try:
        with pytest.raises(dt.DovetileError, match=f"{address} is refused: it has Dovetile version 0.0.1"):
            jobs.count(queens(8), cluster=client)
    finally:
        client.run(
            exec, f"from dovetile.jobs.clusters import worker; worker.__version__ = {dt.__version__!r}", {}
        )


def test_the_count_is_exact_after_a_worker_is_killed(client):
    pids, killed = client.run(os.getpid), []

    def kill_a_busy_worker(progress):
        busy = [address for address, orders in client.processing().items() if orders]
        if progress.fraction > 0 and busy and not killed:
            os.kill(pids[busy[0]], getattr(signal, "SIGKILL", signal.SIGTERM))
            killed.append(busy[0])

    assert triple(jobs.count(bedlam(), cluster=client, progress=kill_a_busy_worker)) == (460464, 19186, 19186)
    assert killed and killed[0] not in client.nthreads()


def test_a_lost_connection_is_reported_and_the_checkpoint_kept(client, file):
    with type(client)(client.scheduler.address, set_as_default=False) as own:

        def hang_up(progress):
            if file.exists() and progress.nodes:
                own.close()

        with pytest.raises(dt.DovetileError, match=r"lost the connection|takes no more work"):
            jobs.census(19, cluster=own, checkpoint=file, progress=hang_up)
    assert sum(jobs.status(file).counts.values()) > 0


def test_an_unreachable_scheduler(dovetile, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(clusters, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as held:  # bound, so that no one else has the port, but never listening
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        outcome = dovetile("count", *PENTOMINOES, "--cluster", address)
    assert outcome.code == 2
    assert outcome.err.startswith(f"dovetile: cannot reach a Dask scheduler at {address}")
    assert outcome.err.count("\n") == 1


def test_local_starts_a_cluster_and_says_nothing_of_it():
    pytest.importorskip("distributed")
    out, err = started("census", "--cells", 9, "--cluster", "local", "--threads", 1, "--json").communicate()
    assert (json.loads(out)["classes"], err) == (NONOMINOES, "")
