"""The report: one offline HTML page, drawn from the published tables."""

from hustings.report.writing import write_report

__all__ = ["write_report"]
