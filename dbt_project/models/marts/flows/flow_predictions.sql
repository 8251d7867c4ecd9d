-- Millions of rows, so copied only once, when it is published.
{{ config(materialized='view') }}

{{ declared_part('fit_flows', 'predictions') }}
