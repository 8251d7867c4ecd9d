models:
  - name: ward_profiles
    description: >
      A ward's census beside its seats', which also fills its gaps. `ward_census` has the variable if
      `is_counted`, and the ward if `has_census`. Key: ward_id, variable.
  - name: country_wards
    description: "Every ward that is current or has a result, if its council can be placed. Key: ward_id."
  - name: ward_ground
    description: "The `part` of a ward's people who are in each small area. Key: ward_id, small_area."
    config: {materialized: view}
  - name: ward_standings
    description: "Each current ward at the latest local elections, before any poll. Key: ward_id, party."
    columns:
      - {name: ward_id, data_type: varchar}
      - {name: party, data_type: varchar}
      - {name: election_date, data_type: date}
      - {name: share, data_type: double}
      - {name: spread, data_type: double, description: The standard deviation of its angle.}
      - {name: last_voted, data_type: date}
  - name: main_party_polls
    description: "The poll average that wards follow. Key: date, party."
    config: {materialized: view}
  - name: compared_census
    description: "The census of the wards and seats that flows are fitted to. Key: kind, area, variable."
  - name: compared_places
    description: "The `part` of each of those that is in each place. Key: kind, area, place_kind, place."
