"""The real data that tests and benchmarks read. It is not part of the project."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHARED = Path(os.environ.get("HUSTINGS_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"

needs_real_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="needs the real data in ../shared/data (or HUSTINGS_SHARED)"
)
