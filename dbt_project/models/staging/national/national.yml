models:
  - name: stg_national_results
    description: >
      One row per file, country, election and party label, with shares as fractions. An election
      with only its year or month runs from `start_date` to `election_date`.
  - name: stg_polls
    description: >
      One row per poll and party label, from every file, with shares as fractions. `poll_id` is the
      file, the sheet if any, and the poll's first row.
