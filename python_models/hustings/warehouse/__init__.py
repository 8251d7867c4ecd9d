"""The warehouse's plumbing: running dbt, its Python steps, the quality gate and publishing."""
