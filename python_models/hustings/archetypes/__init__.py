"""Areas as mixtures of a few kinds of population, found from the census alone."""

from hustings.archetypes.fit import fit_archetypes
from hustings.archetypes.result import ArchetypeFit
from hustings.archetypes.scores import score_summaries
from hustings.archetypes.similarity import similar_areas
from hustings.archetypes.simulate import simulate_mixtures

__all__ = [
    "ArchetypeFit",
    "fit_archetypes",
    "score_summaries",
    "similar_areas",
    "simulate_mixtures",
]
