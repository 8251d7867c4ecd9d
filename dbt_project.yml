name: hustings
version: 0.1.0
profile: hustings

model-paths: [dbt_project/models]
macro-paths: [dbt_project/macros]
test-paths: [dbt_project/tests]
seed-paths: [seeds]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

vars:
  # The width of every published interval.
  interval: 0.8
  seed: 0
  # Pairs of elections to compare, as dates or years: [[2022, 2026]]. Empty: choose by the rule.
  comparisons: []
  max_years_apart: 5
  comparison_wards: 100
  # A flow matrix has 42 free cells and a ward gives 6 numbers; fewer wards say almost nothing.
  min_wards: 20
  # A roll moves a few per cent a year; more than this suggests new boundaries under an old name.
  max_electorate_change: 0.2
  # Give a ward that has no turnout one, from its voters and the nearest electorate.
  borrow_electorates: true
  flow_models: [baseline, latent, hierarchical]
  # The census variables whose thirds are places in place_flows.
  place_variables: [Degrees, Muslim, Routine, Age65plus]
  new_party: Ref
  draws: 1000
  folds: 10
  # The country of general/ and of polls that name none, and a series that its polls also serve.
  # GB and UK hold only for a party mapping with Britain's parties.
  polled_country: GB
  wider_country: UK
  # Null: 2029-05-03 in Britain, and elsewhere a usual term after the last.
  next_election: null
  # How many days before each past election its backtests stop reading polls.
  poll_horizons: [1, 30, 180, 365]
  # How many archetypes. Null: the elbow.
  archetypes: null
  # Nations whose seats are carried over, not projected.
  carried_nations: [Northern Ireland]

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

seeds:
  +schema: seeds
  +full_refresh: true
  +post-hook: "{{ override_seed() }}"

models:
  hustings:
    +materialized: replaced_table
    staging:
      +schema: staging
      +materialized: view
    intermediate:
      +schema: intermediate
    quality:
      +materialized: table
      +post-hook: ["{{ raise_step_problem() }}", "{{ raise_failed_checks() }}"]
      +schema: quality
      +meta: {parts: [checks]}
    fits:
      +materialized: table
      +schema: fits
      +post-hook: "{{ raise_step_problem() }}"
