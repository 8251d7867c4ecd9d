models:
  - name: stg_national_results
    description: One row per file, country, election and party label, with shares as fractions.
  - name: stg_polls
    description: >
      One row per poll and party label, from every file, with shares as fractions. `poll_id` is the
      file, the sheet if any, and the poll's first row.
