"""What every model shares: errors, intervals, diagnostics, sampling and the fit cache."""

from hustings.core.home import ensure_caches

ensure_caches()
