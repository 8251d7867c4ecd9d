import numpy as np

from hustings.core.convergence import judge_draws


def test_each_convergence_check_can_fail():
    draws = np.random.default_rng(0).normal(size=(4, 1000, 2))
    assert judge_draws("nuts", draws)["passed"].item()
    assert "r-hat" in judge_draws("nuts", draws + np.arange(4)[:, None, None])["reason"].item()
    assert "ESS" in judge_draws("nuts", draws[:, :50])["reason"].item()
    assert "diverged" in judge_draws("nuts", draws, divergences=1)["reason"].item()
