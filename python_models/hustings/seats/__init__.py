"""From a national vote to seats, in any first-past-the-post system."""

from hustings.seats.evidence import Evidence
from hustings.seats.learning import learn_swing
from hustings.seats.model import SwingModel
from hustings.seats.parliament import Parliament
from hustings.seats.projection import project_seats
from hustings.seats.result import SeatProjection

__all__ = ["Evidence", "Parliament", "SeatProjection", "SwingModel", "learn_swing", "project_seats"]
