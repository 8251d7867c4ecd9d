seeds:
  - name: party_mapping
    description: >
      The parties, in the order in which they are shown. One row per party. A party is also known
      by its own code and name. Replace this seed to model another country.
    config:
      column_types: {labels: varchar, predecessors: varchar, position: varchar}
    columns:
      - {name: party, description: The code that every table uses.}
      - {name: name, description: The name to show.}
      - name: kind
        config: {meta: {choices: [main, regional, independent, other, non_voter]}}
        description: >
          `main`: an option everywhere. `regional`: an option where it stands.
          `independent`: candidates of no party. `other` and `non_voter`: `Oth` and `DNV`.
      - {name: colour, description: The party's usual colour.}
      - {name: labels, description: "Electoral Commission ids, names and abbreviations, split by |."}
      - name: predecessors
        config: {meta: {optional: true}}
        description: Labels that count as this party in general elections and polls only.
      - name: position
        config: {meta: {optional: true}}
        description: >
          Its family, its bloc, or a number from left to right. Voters are expected to move most
          between parties that are near. See `positions` in docs/models/flows.md.

  - name: polling_days
    description: >
      The day of each UK election, for files that give only a year. It also settles whether
      02/05/2024 has the day or the month first.
    config:
      meta: {british_rows: "kind = 'general'"}
      column_types: {english_wards: integer}
    columns:
      - {name: election_date, description: Polling day.}
      - name: kind
        config: {meta: {choices: [general, local]}}
        description: "`general` or `local`."
      - name: english_wards
        config: {meta: {optional: true}}
        description: >
          How many English wards and divisions voted, as the Commons Library's handbooks list them
          (for 2026, Democracy Club's ballots, less by-elections and cancelled polls).

  - name: council_aliases
    description: >
      Other names for a council. Case, punctuation, "and" and a trailing "Council" or ", City of"
      need no alias.
    config:
      column_types: {alias: varchar, council: varchar}
    columns:
      - {name: alias, description: A name that some source uses.}
      - {name: council, description: The name that the others use.}

  - name: redrawn_councils
    description: >
      When councils' wards were redrawn, so that a ward with no code is not taken for its namesake.
      They are the councils in which most ward codes change, between the Local Elections Archive
      Project's files of 2016 to 2019, the Commons Library's handbooks, the Office for National
      Statistics' lookups and Democracy Club's ballots of 2026.
    config:
      meta: {british_rows: "true"}
      column_types: {council: varchar, first_election: date}
    columns:
      - {name: council, description: Its name.}
      - {name: first_election, description: The first polling day on the new wards.}

  - name: flow_priors
    description: The priors of the baseline and latent models; see `hustings.flows.FlowPrior`.
    config:
      column_types: {setting: varchar, value: double}
    columns:
      - {name: setting, description: "retention, dropout, concentration, noise or hidden_support."}
      - {name: value, description: Its value.}

  - name: flow_surveys
    description: >
      A survey's transition table, as the hierarchical model's prior for a comparison. YouGov's
      published table (as copied in GitHub adamraczkowski/ukgenelec2024) is of those who voted both
      times. Each of its rows is entered as at most 1,000 people, since it is rounded to whole per
      cents and a panel's errors do not shrink with its size.
    config:
      meta: {british_rows: "true"}
      column_types:
        from_date: date
        to_date: date
        origin: varchar
        destination: varchar
        respondents: double
        source: varchar
    columns:
      - {name: from_date, description: The earlier election.}
      - {name: to_date, description: The later election.}
      - {name: origin, description: What they chose then.}
      - {name: destination, description: What they chose later.}
      - {name: respondents, description: How many said so.}
      - name: source
        config: {meta: {optional: true}}
        description: Whose survey it is, and when it was made.
