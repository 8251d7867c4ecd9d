version: 2

seeds:
  - name: party_blocs
    description: >
      One row per bloc and party: parties between which voters move most easily, and which may
      squeeze each other. A party may be in several blocs, or none. Key: bloc, party.
    config:
      meta: {british_rows: "true"}
      column_types: {bloc: varchar, party: varchar}

  - name: scenario_votes
    description: >
      One row per scenario and party: a national vote to project, in per cent. The rows that come
      with the project are illustrations, not forecasts. Key: scenario, party.
    config:
      meta: {british_rows: "true"}
      column_types: {scenario: varchar, party: varchar, percent: double}

  - name: scenario_flows
    description: >
      One row per scenario, voter group and cell: the fraction of the group's `origin` voters that
      you suppose go to `destination`. A scenario with no rows in scenario_votes takes the current
      polls. The rows that come with the project are illustrations, not estimates.
      Key: scenario, voter_group, origin, destination.
    config:
      meta: {british_rows: "true"}
      column_types: {scenario: varchar, voter_group: varchar, origin: varchar, destination: varchar, share: double}
