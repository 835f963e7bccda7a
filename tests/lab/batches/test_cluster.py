import json
import socket
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import psutil
import pytest

import rogueboard as rb
from rogueboard.lab.execution.dask_cluster import DaskExecutor
from rogueboard.scenarios.batch.runner import play_batch
from tests.audit.helpers import AMBUSH, BASE
from tests.lab.helpers import EVEN_ODDS, KINDS, LEVEL, batch_in, deterministic_results, on_progress
from tests.lab.loopback import loopback_cluster

pytestmark = pytest.mark.slow

GAMES = 4000


@pytest.fixture(scope="module")
def cluster():
    with loopback_cluster(2) as started:
        yield started


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    rb.simulate(LEVEL, GAMES, 1, EVEN_ODDS, workers=1, out=(folder := tmp_path_factory.mktemp("whole")))
    return batch_in(folder)


def worker_processes(cluster):
    return [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]


def test_the_cluster_of_these_tests_keeps_to_loopback(cluster):
    sockets = [each for process in (psutil.Process(), *worker_processes(cluster)) for each in process.net_connections()]
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


def test_a_cluster_writes_what_one_thread_does_and_prints_one_object(cluster, whole, program, tmp_path):
    options = "--games", GAMES, "--seed", 1, "--set", "max_turns=4", "--out", "out", "--json"
    printed = json.loads(program("simulate", LEVEL, *options, "--cluster", cluster.scheduler_address).stdout)
    assert (printed["workers"], deterministic_results(printed)) == (2, whole[0])
    assert batch_in(tmp_path / "out") == whole


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_scenario_gives_the_same_figures_on_a_cluster(name, cluster):
    settings, key, values = KINDS[name]
    options = {"change": {key: values[0]}, "games": 2, "seed": 1, "settings": settings}
    assert deterministic_results(
        rb.compare(name, **options, cluster=cluster.scheduler_address)
    ) == deterministic_results(rb.compare(name, **options))


def test_an_audit_is_the_same_on_a_cluster(cluster):
    options = {"only": "forced-loss", "examples": 1}
    there = rb.audit(BASE, 40, 1, AMBUSH, **options, cluster=cluster.scheduler_address)
    assert there.findings == rb.audit(BASE, 40, 1, AMBUSH, **options).findings != []


def test_a_rating_is_the_same_on_a_cluster(cluster):
    there = rb.rate(LEVEL, 4, 1, EVEN_ODDS, cluster=cluster.scheduler_address)
    assert deterministic_results(there) == deterministic_results(rb.rate(LEVEL, 4, 1, EVEN_ODDS))


def test_workers_are_sent_the_bosses_memory_and_need_no_file(cluster, tmp_path):
    (path := tmp_path / "entity.json").write_text('{"dodge_left_count": 200}')
    options = {"games": 4, "seed": 1, "bot": "left-roller"}
    blank, here = (rb.simulate("souls/watcher", **options, settings=s) for s in ({}, {"souls.memory": str(path)}))
    options |= {"cluster": cluster.scheduler_address, "progress": on_progress(path.unlink, 0)}
    assert (
        rb.simulate("souls/watcher", **options, settings={"souls.memory": str(path)}).digest
        == here.digest
        != blank.digest
    )


def test_a_function_takes_its_seat_on_the_workers(cluster):
    options = {"settings": EVEN_ODDS, "bot": lambda game: game.legal_actions()[-1]}
    there = rb.simulate(LEVEL, 5, 1, **options, cluster=cluster.scheduler_address)
    assert there.digest == rb.simulate(LEVEL, 5, 1, **options).digest
    with pytest.raises(rb.IllegalAction, match="in game 0"):
        rb.simulate(LEVEL, 1, bot=lambda game: "a1a8", cluster=cluster.scheduler_address)


def test_a_bot_that_raises_is_not_asked_again(cluster, tmp_path):
    def broken(game):
        with (tmp_path / "calls").open("a") as calls:
            calls.write("x")
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        rb.simulate(LEVEL, 1, bot=broken, cluster=cluster.scheduler_address)
    assert (tmp_path / "calls").read_text() == "x"


def test_a_function_is_not_unpickled_by_another_python(cluster, monkeypatch, tmp_path):
    class Bot:
        def __call__(self, game):
            return game.legal_actions()[0]

        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    monkeypatch.setattr("rogueboard.lab.execution.dask_cluster.python_version", lambda: "CPython 2.7")
    with pytest.raises(rb.ClusterError, match=r"a worker runs CPython 3\.\d+, and this is CPython 2\.7"):
        rb.simulate(LEVEL, 1, bot=Bot(), cluster=cluster.scheduler_address)
    assert not (tmp_path / "unpickled").exists()
    assert rb.simulate(LEVEL, 1, cluster=cluster.scheduler_address).games == 1


def test_a_bot_that_cannot_be_sent_is_refused(cluster):
    lock = threading.Lock()
    with pytest.raises(rb.ClusterError, match=r"bot cannot be sent.*lock"):
        rb.simulate(LEVEL, 1, bot=lambda game: lock and "e2e4", cluster=cluster.scheduler_address)


@pytest.mark.parametrize("late", [False, True], ids=["at the start", "joining later"])
def test_a_worker_of_another_version_is_refused(late, cluster, cli, monkeypatch, tmp_path):
    monkeypatch.setattr("rogueboard.lab.execution.dask_cluster.source_version", lambda: "0.0.1")
    if late:
        monkeypatch.setattr("rogueboard.lab.execution.dask_cluster.DaskCluster._check_workers", lambda *_: None)
    complaint = cli(f"simulate {LEVEL} --games 9 --cluster {cluster.scheduler_address} --out out", 2).stderr
    assert f"has {rb.__version__} (" in complaint and "this is version 0.0.1; install the same" in complaint
    assert not list(tmp_path.glob("out/*"))


def test_a_worker_that_is_killed_midway_changes_nothing(cluster, whole, tmp_path, monkeypatch):
    monkeypatch.setattr("rogueboard.scenarios.batch.runner.LARGEST_CHUNK", 200)
    victim, killed = worker_processes(cluster)[0], []
    kill = on_progress(lambda: killed.append(victim.kill()), 500)
    rb.simulate(LEVEL, GAMES, 1, EVEN_ODDS, cluster=cluster.scheduler_address, out=tmp_path, progress=kill)
    assert killed and batch_in(tmp_path) == whole


def test_a_lost_scheduler_is_reported_and_its_work_can_be_resumed_on_threads(whole, tmp_path, monkeypatch):
    monkeypatch.setattr("rogueboard.scenarios.batch.runner.LARGEST_CHUNK", 200)
    with loopback_cluster(1) as doomed, pytest.raises(rb.ClusterError, match=r"scheduler has gone.*--resume"):
        rb.simulate(
            LEVEL,
            GAMES,
            1,
            EVEN_ODDS,
            cluster=doomed.scheduler_address,
            out=tmp_path,
            progress=on_progress(doomed.close, 500),
        )
    rb.simulate(LEVEL, GAMES, settings=EVEN_ODDS, out=tmp_path, resume=True)
    assert batch_in(tmp_path) == whole


def test_a_scheduler_without_workers_is_refused(cli, monkeypatch):
    monkeypatch.setattr("rogueboard.lab.execution.dask_cluster.WORKER_SECONDS", 0.3)
    with loopback_cluster(0) as empty:
        assert "has no workers; start some" in cli(f"simulate {LEVEL} --cluster {empty.scheduler_address}", 2).stderr


def test_an_address_where_nothing_listens_is_refused(cli, monkeypatch):
    monkeypatch.setattr("rogueboard.lab.execution.dask_cluster.SCHEDULER_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        assert "no scheduler answers" in cli(f"simulate {LEVEL} --cluster 127.0.0.1:{ours.getsockname()[1]}", 2).stderr


@pytest.mark.parametrize("address", ["", "8786", "localhost"])
def test_half_an_address_never_reaches_dask(address, cli, monkeypatch):
    monkeypatch.setattr("distributed.Client", lambda *_, **__: pytest.fail("Dask was asked"))
    assert "like tcp://127.0.0.1:8786" in cli(f"simulate {LEVEL} --cluster '{address}'", 2).stderr


def test_a_future_that_a_lost_scheduler_never_settles_is_not_waited_for():
    pool = SimpleNamespace(submit=lambda *_: Future())
    client = SimpleNamespace(status="closed", get_executor=lambda pure: pool, nthreads=lambda: {"worker": 1})
    executor = DaskExecutor(client, [SimpleNamespace(describe=dict, python_bot=None)])
    with pytest.raises(rb.ClusterError, match="scheduler has gone"):
        list(play_batch(executor, 1, range(10), threading.Event()))
