"""The baseline and latent models against plain PyMC: the same answers, and how much faster.

usage: python -m benchmarks.flows_linear [baseline] [latent]
"""

import re
import subprocess
import sys
import tempfile
import time

import arviz

import hustings
from hustings.flows import FlowFit
from hustings.flows.simulate import simulate_linear
from tests.commands import environment
from tests.flows.reference import OPTIONS, SHARES, largest_gap, reference_wards
from tests.shared_data import SHARED

TARGETS = {"baseline": (0.01, 100), "latent": (0.015, 20)}
# With PyMC's own sampler the plain latent model takes over half an hour; nutpie is its faster one.
PLAIN_SAMPLERS = {"baseline": "pymc", "latent": "nutpie"}


def timed(*arguments: object) -> tuple[FlowFit, float]:
    start = time.process_time()
    return hustings.fit_flows(*arguments), time.process_time() - start


def plain_speed(model: str) -> float:
    command = [sys.executable, SHARED / "bench" / "plain_flows.py", SHARES, model]
    command += ["--sampler", PLAIN_SAMPLERS[model]]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(re.findall(r"([\d.]+) ESS/s", output)[0])


def cold_seconds(model: str) -> float:
    """A first fit in a new process, with nothing compiled."""
    script = (
        "import time, hustings; from tests.flows.reference import reference_wards;"
        f"hustings.fit_flows(*reference_wards(), '{model}'); print(time.process_time())"
    )
    with tempfile.TemporaryDirectory() as empty:
        cold = environment(PYTENSOR_FLAGS=f"base_compiledir={empty}", XDG_CACHE_HOME=empty)
        return float(subprocess.check_output([sys.executable, "-c", script], env=cold))


def main() -> None:
    before, after = reference_wards()
    many = simulate_linear(100_000, OPTIONS, seed=0, noise=0.03)
    timed(before, after, "baseline")
    growth = timed(many.before, many.after, "baseline")[1] / timed(before, after, "baseline")[1]
    print(f"baseline on 100,000 simulated wards: {growth:.2f}x its time on 257 (target 3x)")
    for model in sys.argv[1:] or TARGETS:
        tolerance, ratio = TARGETS[model]
        timed(before, after, model)
        # Ours is timed over the whole call, diagnostics included; the plain one over its sampling.
        fit, seconds = timed(before, after, model)
        speed = float(arviz.ess(fit.idata, var_names=["flows"])["flows"].min()) / seconds
        plain = plain_speed(model)
        print(
            f"{model}: largest gap {largest_gap(fit.matrix, model):.4f} (target {tolerance}); "
            f"{speed:.0f} ESS per CPU s against {plain:.1f}, {speed / plain:.0f}x "
            f"(target {ratio}x); warm {seconds:.1f} s, cold {cold_seconds(model):.0f} s"
        )


if __name__ == "__main__":
    main()
