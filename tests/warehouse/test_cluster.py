import pandas as pd
import pytest

import hustings
from hustings.core.cache import run_all
from hustings.flows.simulate import simulate_linear
from hustings.warehouse.workers import chosen_backend


def test_a_dask_cluster_gives_the_same_results(monkeypatch):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    simulations = [simulate_linear(30, ["A", "B", "DNV"], seed) for seed in range(2)]
    jobs = [(simulation.before, simulation.after) for simulation in simulations]
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        monkeypatch.setenv("HUSTINGS_DASK_SCHEDULER", cluster.scheduler_address)
        with chosen_backend():
            remote = run_all(hustings.fit_flows, jobs)
        assert cluster.scheduler.n_tasks > 0
    for fit, job in zip(remote, jobs, strict=True):
        pd.testing.assert_frame_equal(fit.matrix, hustings.fit_flows(*job).matrix)
