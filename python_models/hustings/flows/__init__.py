"""Voter flows: who switched to whom, from area totals alone."""
