version: 2

seeds:
  - name: party_blocs
    description: >
      One row per bloc and party: parties between which voters move most easily, and which may
      squeeze each other. A party may be in several blocs, or none. That RB, which is new in the
      polls, is on the right is an assumption. Key: bloc, party.
    config:
      meta: {british_rows: "true"}
      column_types: {bloc: varchar, party: varchar}

  - name: scenario_votes
    description: >
      One row per scenario, place and party: a vote to project, in per cent. The rows that come
      with the project are illustrations, not forecasts. Key: scenario, place, party.
    config:
      meta: {british_rows: "true"}
      column_types: {scenario: varchar, party: varchar, percent: double, place: varchar}
    columns:
      - name: place
        config: {meta: {optional: true}}
        description: "A nation or region. Blank: the whole country."

  - name: scenario_flows
    description: >
      One row per scenario, voter group and cell: the fraction of the group's `origin` voters that
      you suppose go to `destination`. A scenario with no rows in scenario_votes takes the current
      polls. The rows that come with the project are illustrations, not estimates.
      Key: scenario, voter_group, origin, destination.
    config:
      meta: {british_rows: "true"}
      column_types: {scenario: varchar, voter_group: varchar, origin: varchar, destination: varchar, share: double}
    columns:
      - name: voter_group
        config: {meta: {optional: true}}
        description: "A group of seat_groups. Blank: all voters."

  - name: scenario_tactics
    description: >
      One row per scenario and pact, or party that is voted against. A scenario with no national
      vote in scenario_votes takes the current polls. Key: scenario, kind, parties.
    config:
      column_types: {scenario: varchar, kind: varchar, parties: varchar, share: double}
    columns:
      - name: kind
        config: {meta: {choices: [against, pact]}}
        description: "`against` or `pact`."
      - {name: parties, description: "The party that is voted against, or the partners, as in A+B."}
      - name: share
        config: {meta: {optional: true}}
        description: The fraction of voters who move. A pact's may be blank, for two thirds.

  - name: non_voting_parties
    description: >
      One row per party whose members do not vote, which a working majority leaves out. Key: party.
    config:
      meta: {british_rows: "party != 'Speaker'"}
      column_types: {party: varchar, reason: varchar}
    columns:
      - {name: party, description: "As in seat_totals, in any case and with or without accents."}
      - name: reason
        config: {meta: {optional: true}}
        description: Why not.
