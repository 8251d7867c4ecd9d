"""The national vote: the stubborn voter model, and a forecaster that builds on it."""

from hustings.national.forecast import ShareForecast, forecast_shares
from hustings.national.stubborn import StubbornFit, fit_stubborn

__all__ = ["ShareForecast", "StubbornFit", "fit_stubborn", "forecast_shares"]
