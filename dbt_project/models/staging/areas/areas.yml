models:
  - name: stg_candidacies
    description: One row per candidate in a general election, a notional result or a by-election.
  - name: stg_electorates
    description: One row per election and seat, from the files with a row per seat.
  - name: stg_revised_codes
    description: >
      One row per seat code that was replaced after the 2024 boundaries were drawn. The withdrawn
      codes remain right for the 2010 boundaries.
  - name: stg_boundary_overlaps
    description: One row per old seat and new seat that share ground.
  - name: stg_census_cells
    description: >
      One row per figure of a public census file: a `fraction`, or a number `counted` towards a
      total. A file gives a seat's code, its name, or both.
  - name: stg_own_census
    description: One row per area and variable of a user's own table.
