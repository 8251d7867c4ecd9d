"""The hierarchical flow model: a table for every area, pooled towards a national pattern."""

from hustings.flows.hierarchical.fit import fit_hierarchical
from hustings.flows.hierarchical.settings import Settings

__all__ = ["Settings", "fit_hierarchical"]
