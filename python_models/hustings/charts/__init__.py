"""Altair charts of tables shaped like the published ones, for the report and for notebooks.

Each chart reads one DataFrame, and lays it out with Vega-Lite transforms. So the report can draw
it once, with no rows, and fill it with any; and no value from the data ever enters an expression.
"""
