"""Runs one Great Expectations suite. It needs nothing of dbt, so another process can do it."""

import os
from typing import Any

import pandas as pd


def validate(name: str, table: pd.DataFrame, suite: dict[str, Any]) -> list[tuple[Any, ...]]:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx  # seconds to import, and an unchanged build never needs it
    from great_expectations.data_context.types import base
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    config = base.DataContextConfig(
        store_backend_defaults=base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=base.ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(config, mode="ephemeral")
    source = context.data_sources.add_pandas(name).add_dataframe_asset(name)
    batch = source.add_batch_definition_whole_dataframe(name).get_batch({"dataframe": table})
    # One at a time, because loading a whole suite silently drops a misspelt expectation.
    expectations = [ExpectationConfiguration(**e).to_domain_obj() for e in suite["expectations"]]
    results: Any = batch.validate(gx.ExpectationSuite(name, expectations=expectations)).results
    labels = suite.get("meta", {}).get("label_columns", [])
    return [
        (
            name,
            result.expectation_config.type,
            result.expectation_config.description,
            _status(result),
            len(table),
            None if result.success else _failure(result, table[labels]),
        )
        for result in results
    ]


def _status(result: Any) -> str:
    """What may be right, such as a file that was trimmed on purpose, only warns."""
    if result.success:
        return "passed"
    return "warned" if result.expectation_config.severity == "warning" else "failed"


def _failure(result: Any, labels: pd.DataFrame) -> str:
    found = result.result
    if "unexpected_count" not in found:
        return f"Found {found.get('observed_value', result.exception_info)}."
    examples = [str(value) for value in found["partial_unexpected_list"][:3]]
    if not labels.columns.empty:
        rows = labels.loc[found["partial_unexpected_index_list"][:3]]
        examples = [", ".join(map(str, row)) for row in rows.itertuples(index=False)]
    return f"{found['unexpected_count']} fail, such as: {'; '.join(examples)}"
