models:
  - name: seats
    description: "One row per seat on each set of boundaries. Key: seat_id."
    columns:
      - &seat_id
        name: seat_id
        description: >
          The seat's code; where later boundaries reuse the code, followed by a hyphen and the
          boundaries' year.
      - &boundaries {name: boundaries, description: The year of the first election on the seat's boundaries.}
      - &seat_code {name: seat_code, description: "The official code, with any revision applied."}
      - &seat_name {name: seat_name, description: The seat's name at its latest election.}
      - &nation {name: nation, description: "Its nation, or Unstated."}
      - &region {name: region, description: "Its region, or else its nation."}

  - name: seat_results
    description: >
      One row per general election, seat and party that stood, Northern Ireland included.
      Key: election_date, seat_id, party.
    columns:
      - {name: election_date, description: Polling day. A notional result has that of the election it recounts.}
      - *boundaries
      - {name: is_notional, description: True for an estimate of an election on later boundaries.}
      - *seat_id
      - *seat_code
      - *seat_name
      - *nation
      - *region
      - {name: party, description: "The party, with its predecessors; Oth pools the rest."}
      - {name: votes, description: The votes of all its candidates.}
      - {name: share, description: Its fraction of the seat's valid votes.}
      - {name: electorate, description: "The seat's registered voters, where a file gives them."}
      - {name: is_speaker_seat, description: "Whether the Speaker stood here, whom the main parties do not oppose."}
      - {name: best_candidate_votes, description: "The votes of its strongest candidate. The seat's highest is the winner's."}
      - {name: best_candidate_party, description: "That candidate's own party, such as Ind, DUP or Spk within Oth."}
      - {name: sitting_member_id, description: "Parliament's id for its candidate who was a sitting member, if any."}

  - name: seat_census
    description: "One row per seat and census variable. Key: seat_id, variable."
    columns:
      - *seat_id
      - *boundaries
      - {name: variable, description: "A variable of the census_variables seed, or a column of your own table."}
      - {name: value, description: "A fraction from 0 to 1; for a variable of your own, in your own units."}
      - name: basis
        description: >
          `counted`: from a public file. `estimated`: a Scottish figure carried forward from 2011.
          `assumed`: taken to be zero. `own`: from your own table.
      - {name: is_stand_in, description: True where the variable only approximates the one that it is named for.}

  - name: seat_groups
    description: "One row per seat and voter group. A seat's shares sum to one. Key: seat_id, voter_group."
    columns:
      - *seat_id
      - *boundaries
      - {name: voter_group, description: "Muslim, Left, Progressives, Liberals, Blue, Reform or Average."}
      - {name: share, description: "The group's score as a fraction of all seven: a propensity, not a headcount."}

  - name: seat_hexes
    description: "One row per seat on a hexagon map. Key: seat_id."
    columns:
      - *seat_id
      - *boundaries
      - {name: q, description: The column in the HexJSON file.}
      - {name: r, description: The row in the HexJSON file.}
      - {name: x, description: "The centre, eastwards. Neighbours are 1 apart."}
      - {name: "y", description: "The centre, northwards."}
