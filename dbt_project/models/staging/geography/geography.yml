models:
  - name: stg_area_tables
    description: >
      One row per row of a table by small area or by ward, and one more for each `variable` in it.
      `area` is null in a table by ward.
  - name: stg_ward_divisions
    description: One row per ward and county division that overlap.
  - name: stg_ward_names
    description: One row per year, name and code that a lookup gives a ward or county division.
