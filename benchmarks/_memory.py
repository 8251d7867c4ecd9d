"""How much memory a benchmark took."""

import resource
import sys


def peak_gigabytes() -> float:
    """Of this process so far."""
    unit = 1 if sys.platform == "darwin" else 1024  # bytes on macOS, and KiB on Linux
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
