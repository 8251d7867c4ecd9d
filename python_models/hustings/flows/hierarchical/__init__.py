"""The hierarchical flow model: a table for every area, pooled towards a national pattern."""

from hustings.flows.hierarchical.fit import fit_hierarchical

__all__ = ["fit_hierarchical"]
