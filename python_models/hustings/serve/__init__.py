"""The report on a loopback port, with two live views: a what-if, and election night."""

from hustings.serve.night import Follower
from hustings.serve.server import listen

__all__ = ["Follower", "listen"]
