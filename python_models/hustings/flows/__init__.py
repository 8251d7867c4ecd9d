"""Voter flows: who switched to whom, from area totals alone."""

from hustings.flows.estimate import fit_flows, fit_predictor
from hustings.flows.prior import FlowPrior
from hustings.flows.registry import MODELS
from hustings.flows.result import FlowFit

__all__ = ["MODELS", "FlowFit", "FlowPrior", "fit_flows", "fit_predictor"]
