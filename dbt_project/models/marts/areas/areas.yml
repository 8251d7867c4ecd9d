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
      - &party {name: party, description: "The party, with its predecessors; Oth pools the rest."}
      - &votes {name: votes, description: The votes of all its candidates.}
      - &share {name: share, description: Its fraction of the seat's valid votes.}
      - &electorate {name: electorate, description: "The seat's registered voters, where a file gives them."}
      - {name: is_speaker_seat, description: "Whether the Speaker stood here, whom the main parties do not oppose."}
      - &best_candidate_votes {name: best_candidate_votes, description: "The votes of its strongest candidate. The seat's highest is the winner's."}
      - &best_candidate_party {name: best_candidate_party, description: "That candidate's own party, such as Ind, DUP or Spk within Oth."}
      - &best_candidate_name {name: best_candidate_name, description: "That candidate's name, where a file gives it."}
      - {name: sitting_member_id, description: "Parliament's id for its candidate who was a sitting member, if any."}

  - name: by_election_results
    description: "One row per by-election and party that stood. Key: election_date, seat_code, party."
    columns:
      - {name: election_date, description: Polling day.}
      - {name: previous_date, description: The last general election before it in general/.}
      - {name: seat_id, description: "Its seat at that election, found by code or name; null if none is."}
      - *seat_code
      - *seat_name
      - *party
      - *votes
      - *share
      - {name: previous_share, description: Its share at that general election; null if it did not stand.}
      - *electorate
      - *best_candidate_votes
      - *best_candidate_party
      - *best_candidate_name
      - {name: is_winner, description: Whether that candidate won.}
      - {name: file, description: Where it comes from.}

  - name: seat_members
    description: >
      One row per seat of the latest general election: who holds it now, after by-elections and the
      seed member_changes. Key: seat_id.
    columns:
      - *seat_id
      - *seat_name
      - {name: member_name, description: "The member, where a file names the candidates."}
      - {name: party, description: "The member's own party: a code of `parties`, or one within Oth, such as Ind, DUP or Spk."}
      - {name: pooled_party, description: "The same as `seat_results` has it, with the rest as Oth."}
      - {name: since, description: The day of the election or change that gave that party the seat. A stated change may have none.}
      - {name: basis, description: "Which that was: `general_election`, `by_election` or `stated`."}
      - {name: elected_on, description: The day of the seat's latest election.}
      - {name: elected_for, description: The own party of the candidate who won it.}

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
