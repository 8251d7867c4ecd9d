models:
  - name: lookup_rows
    description: >
      `stg_area_tables` and the county divisions, with each ward's id. `part` is the row's fraction
      of its small area or, in a table by ward, of its ward. An unknown `year` is 9999.
  - name: small_areas
    description: >
      One row per `area` that a lookup names and `small_area` that it has a `share` of. They are the
      same but for 2011's areas that changed and output areas. Key: area, small_area.
  - name: small_area_census
    description: "One row per small area and column of the public census. Key: small_area, source_column."
  - name: own_area_census
    description: One row per figure of a user's own census by small area or ward, in its latest year.
  - name: ward_areas
    description: >
      One row per ward or county division and small area that it has a `share` of, by the latest
      lookup. `weight` is its people there, or the share if unknown. Key: ward_id, small_area.
  - name: lookup_wards
    description: "One row per ward or county division that a lookup names. Key: ward_id."
  - name: lookup_seats
    description: One row per small area or ward, and seat that a file puts a `part` of it in. `weight` is its people there, where known.
  - name: ward_placings
    description: "One row per ward that can be placed, with the lookups' ward that it is `placed_as`. Key: ward_id."
  - name: geography_notes
    description: What the summary should say of the lookups.
