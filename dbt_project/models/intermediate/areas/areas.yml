models:
  - name: candidacies
    description: >
      One row per candidate, with a polling day, boundaries, a current seat code and a party.
  - name: seat_contests
    description: "One row per election and seat, for the quality gate. Key: election_date, boundaries, seat_code."
  - name: member_events
    description: >
      One row per election to a seat of the present parliament, and per row of the member_changes
      seed. `seat_id` is null where that names no seat.
  - name: general_notes
    description: What the summary should say of general elections, by-elections and members.
  - name: public_census
    description: "One row per British seat and variable that the public files give. Key: seat_id, variable."
  - name: scottish_estimates
    description: "One row per Scottish seat and variable that has to be filled in. Key: seat_id, variable."
  - name: own_census
    description: "One row per area and variable of a user's own table, matched to seats where it can be."
  - name: census_coverage
    description: "One row per set of boundaries, nation and public variable, for the quality gate."
  - name: archetype_inputs
    description: "One row per area and variable of the census that is described. Key: seat_id, variable."
