models:
  - name: ward_seats
    description: >
      One row per ward or county division, of any year, and seat that it overlaps. Wards of
      different years cover the same ground, so choose an election or `is_current` before adding up.
      Key: ward_id, boundaries, seat_id.
    columns:
      - &ward_id {name: ward_id, description: "As in `wards`, whether or not it has results."}
      - {name: boundaries, description: The year of the first election on the seat's boundaries.}
      - {name: seat_id, description: "As in `seats`; failing that, as the lookup gives it."}
      - {name: share_of_ward, description: The fraction of the ward's people who live in the seat.}
      - {name: share_of_seat, description: Those people as a fraction of all in the seat's current wards.}
      - {name: is_main_seat, description: "True for the seat with most of the ward's people, on each set of boundaries."}
      - {name: is_current, description: Whether the ward is in `current_wards`.}
      - name: basis
        description: >
          `lookup`: a lookup has this ward. `equal parts`: it lists the ward's seats, with nothing
          to weigh them by. `namesake`: it has only another year's ward of that council and name.

  - name: ward_census
    description: "One row per ward or county division, of any year, and census variable. Key: ward_id, variable."
    columns:
      - *ward_id
      - {name: variable, description: "As in `seat_census`, or a column of your own table."}
      - {name: value, description: "A fraction from 0 to 1; for a variable of your own that is not a count, in your own units."}
      - {name: basis, description: "`lookup` or `namesake`, as in `ward_seats`."}
      - {name: is_stand_in, description: True where the variable is estimated from others.}

  - name: current_wards
    description: >
      One row per ward in the latest lookup that covers its ground, whether or not it has results.
      County divisions are left out, so nobody is counted twice. Key: ward_id.
    columns:
      - *ward_id
      - &ward_name {name: ward_name, description: Its name.}
      - &council {name: council, description: "Its council, spelt as in `wards` where it has results; or Unstated."}
      - {name: nation, description: "Its main seat's nation, or Unstated."}
      - {name: region, description: "Its main seat's region, or Unstated."}
      - {name: seat_id, description: "Its main seat, on the latest boundaries."}
      - {name: population, description: "Its residents, where known."}
      - {name: is_population_estimated, description: True where that is an equal part of its seats' people.}
      - {name: year, description: "The lookup's year, where known. The ward may have been redrawn since."}

  - name: unplaced_wards
    description: "One row per election and ward that lacks a seat, a census or both. Key: election_date, ward_id."
    columns:
      - {name: election_date, description: Polling day.}
      - *ward_id
      - *ward_name
      - *council
      - {name: has_seat, description: Whether it is in `ward_seats`.}
      - {name: has_census, description: Whether it is in `ward_census`.}
      - {name: reason, description: Why not.}

  - name: notional_ward_votes
    description: >
      An election's votes on wards that were drawn later, carried across by population. They are
      estimates. One row per election, later ward and party that stood in any part of it.
      Key: election_date, ward_id, party.
    columns:
      - {name: election_date, description: Polling day of the election that is recounted.}
      - {name: ward_id, description: "A ward of a later lookup, nine tenths of whose people were in wards that voted then."}
      - {name: party, description: As in `ward_votes`.}
      - {name: voters, description: Its notional voters.}
      - {name: share, description: Its fraction of those who voted.}
      - {name: turnout, description: "The ward's notional turnout, if each earlier ward has one."}
      - {name: electorate, description: "Its notional electorate, likewise."}
      - {name: is_turnout_estimated, description: True if any earlier ward's is.}
