models:
  - name: place_flows
    description: >
      The hierarchical model's flows in each kind of place. Within a `place_kind` the voters add up
      to `flow_matrix`. Key: from_date, to_date, place_kind, place, origin, destination.
    columns:
      - {name: from_date, data_type: date, description: The earlier election.}
      - {name: to_date, data_type: date, description: The later election.}
      - {name: place_kind, data_type: varchar, description: "`archetype`, `voter group`, `region`, or a census variable of the var `place_variables`."}
      - name: place
        data_type: varchar
        description: >
          Which one. For a variable, the `lowest third`, `middle third` or `highest third` of the areas
          compared. `Unknown` holds the areas that cannot be told.
      - {name: origin, data_type: varchar, description: The option chosen earlier.}
      - {name: destination, data_type: varchar, description: The option chosen later.}
      - {name: share, data_type: double, description: The fraction of the origin's voters there who chose the destination.}
      - &share_lower {name: share_lower, data_type: double, description: The lower end of its interval.}
      - &share_upper {name: share_upper, data_type: double, description: The upper end.}
      - {name: voters, data_type: double, description: "How many people, on the later roll."}
      - {name: areas, data_type: double, description: "The wards or seats in the place. Each is shared among archetypes and groups by its weights, so these describe places, not people."}
      - {name: difference, data_type: double, description: The share less that in the kind's other places together; null if there are none.}
      - {name: difference_lower, data_type: double, description: "The lower end of its interval, which is narrower than two shares' would suggest: they err together."}
      - {name: difference_upper, data_type: double, description: The upper end.}
      - {name: is_distinct, data_type: boolean, description: "The difference is over a point, and its 99% interval leaves out zero. Never true of `Unknown`."}

  - name: ward_archetypes
    description: >
      Each ward that has a census, of any year, as a mixture of the seats' `simplex` archetypes.
      What its census lacks comes from its seats. Key: ward_id, archetype.
    columns:
      - &ward_id {name: ward_id, data_type: varchar, description: "As in `wards` or `current_wards`."}
      - {name: archetype, data_type: integer, description: As in `archetypes`.}
      - {name: weight, data_type: double, description: The archetype's part of the ward. A ward's weights sum to one.}
      - {name: is_dominant, data_type: boolean, description: True for the ward's largest weight.}

  - name: ward_groups
    description: >
      As `seat_groups`, for each ward that has a census. What that lacks comes from its seats.
      Key: ward_id, voter_group.
    columns:
      - *ward_id
      - {name: voter_group, description: As in `seat_groups`.}
      - {name: share, description: "The group's score as a fraction of all seven: a propensity, not a headcount."}

  - name: national_equivalent_vote
    description: >
      What one day's local elections imply for the whole country, had every ward voted. One row per
      election and party. Key: election_date, party.
    columns:
      - {name: election_date, data_type: date, description: Polling day.}
      - &party {name: party, data_type: varchar, description: "The party; Oth pools the rest, independents included."}
      - {name: share, data_type: double, description: Its fraction of the vote. An election's shares sum to one.}
      - *share_lower
      - *share_upper
      - {name: share_where_voted, data_type: double, description: Its plain mean share in the wards used.}
      - {name: contested, data_type: double, description: "The fraction of them in which it stood. From a half, a party is taken to stand everywhere."}
      - {name: wards, data_type: integer, description: "The wards used: those in the files that can be placed, without by-elections."}
      - {name: councils, data_type: integer, description: How many councils those are in.}
      - {name: nations, data_type: varchar, description: The nations that they are in. The others are inferred.}

  - name: ward_estimates
    description: >
      Each of `current_wards`, if it voted today. The main parties stand everywhere, and Oth where it
      stood last time. Key: ward_id, party.
    columns:
      - *ward_id
      - *party
      - {name: share, data_type: double, description: Its fraction of the vote. A ward's shares sum to one.}
      - *share_lower
      - *share_upper
      - {name: win_probability, data_type: double, description: "That it has most votes; under STV, most first preferences."}
      - name: basis
        data_type: varchar
        description: >
          When the ward's ground last voted, in the files: at the `latest election`, at an `earlier
          election`, or `no local result`, which leaves its seats, census and council.
      - {name: last_voted, data_type: date, description: That day.}
      - {name: as_of, data_type: date, description: "The date of the polls that it follows; with none since the latest local elections, their date."}
