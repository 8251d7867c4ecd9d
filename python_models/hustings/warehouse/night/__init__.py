"""Election night from a warehouse: what `hustings night` shows."""

from hustings.warehouse.night.desk import Desk, Night

__all__ = ["Desk", "Night"]
