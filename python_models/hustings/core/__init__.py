"""What every model shares: errors, intervals, diagnostics, sampling and the fit cache."""
