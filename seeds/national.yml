seeds:
  - name: national_series
    description: >
      Real national results: UK general elections from 1922 and US presidential elections from
      1912. One row per country, election and party. From the House of Commons Library (Open
      Parliament Licence v3.0) and, for the US to 2016, Wikipedia (CC BY-SA), as compiled by
      Vendeville, Guedj and Zhou (2021); US 2020 and 2024 are Federal Election Commission totals.
    config:
      column_types: {election_date: date, vote_share: double}
    columns:
      - {name: country, description: UK or US.}
      - {name: election_date, description: Polling day.}
      - {name: party, description: Liberal Democrat includes the Liberals and the Alliance.}
      - {name: vote_share, description: Per cent of the whole popular vote.}
