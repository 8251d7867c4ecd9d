"""The area predictor: later shares for areas not yet seen, from those that have been."""

from hustings.predictor.areas import Areas, Prediction
from hustings.predictor.model import Predictor

__all__ = ["Areas", "Prediction", "Predictor"]
