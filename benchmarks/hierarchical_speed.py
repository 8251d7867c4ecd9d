"""CPU time against the release and against pyei, then on large simulated problems.

HUSTINGS_PEER_PYTHON names a Python that has pyei. Without it, uv installs pyei for this run.
"""

import os
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks._flow_calls import seconds_each
from benchmarks._hierarchical_data import District, error_index, split_ticket_districts
from benchmarks._memory import peak_gigabytes
from benchmarks._released import RELEASE, as_released
from hustings import fit_flows
from hustings.flows.hierarchical.simulate import simulate_areas

DISTRICT = ("NZ_2008", "Hutt South")
SIZES = {2_000: "under 30 s", 100_000: "under 300 s and 4 GB", 500_000: "linear growth"}


def timed_fit(
    before: pd.DataFrame, after: pd.DataFrame, groups: pd.Series | None = None
) -> tuple[pd.DataFrame, float]:
    started = time.process_time()
    matrix = fit_flows(before, after, groups=groups).matrix
    return matrix, time.process_time() - started


def run_pyei(district: District) -> tuple[float, float]:
    """Its error index and CPU seconds, without its imports."""
    throwaway = [sys.executable, "-m", "uv", "run", "--no-project", "--isolated"]
    throwaway += ["--with", "pyei==1.1.4", "python"]
    python = os.environ.get("HUSTINGS_PEER_PYTHON")
    script = Path(__file__).with_name("_hierarchical_pyei.py")
    with tempfile.TemporaryDirectory() as scratch:
        given, found = Path(scratch, "district.npz"), Path(scratch, "result.npz")
        np.savez(given, before=district.before, after=district.after)
        subprocess.run([*([python] if python else throwaway), script, given, found], check=True)
        with np.load(found) as result:
            return error_index(result["table"], district.truth.to_numpy()), float(result["seconds"])


def against_release(districts: Sequence[District]) -> None:
    wide = simulate_areas(500, string.ascii_letters[:26] + "0123", voters=5000, area_effect=0.1)
    for name, problems, target in (("A district", districts[::6], 2), ("30 options", [wide], 4)):
        jobs = [{"before": problem.before, "after": problem.after} for problem in problems]
        now, released = seconds_each(jobs, 3), as_released(seconds_each, jobs, 3)
        print(
            f"{name}: {now:.4f} CPU s, against {released:.4f} in {RELEASE}: "
            f"{released / now:.1f} times as fast (target: {target})"
        )


def main() -> None:
    districts = split_ticket_districts()
    against_release(districts)
    district = next(one for one in districts if (one.election, one.name) == DISTRICT)
    matrix, seconds = timed_fit(district.before, district.after)
    error = error_index(matrix["voters"].to_numpy(), district.truth.to_numpy().ravel())
    peer_error, peer_seconds = run_pyei(district)
    print(f"{district.name}, {len(district.before)} polling places, with intervals:")
    print(f"  Hustings {seconds:.3f} CPU s, error index {error:.1f}")
    print(f"  pyei {peer_seconds:.1f} CPU s, error index {peer_error:.1f}")
    print(f"  {peer_seconds / seconds:,.0f} times faster (target: 100; aim: 1,000)")

    for areas, target in SIZES.items():
        simulated = simulate_areas(areas, "ABCDEFG", voters=5000, area_effect=0.2, group_effect=0.2)
        _, seconds = timed_fit(simulated.before, simulated.after, simulated.groups)
        peak = peak_gigabytes()
        print(
            f"{areas:,} simulated areas, 7 options: {seconds:.1f} CPU s, {peak:.1f} GB ({target})"
        )


if __name__ == "__main__":
    main()
