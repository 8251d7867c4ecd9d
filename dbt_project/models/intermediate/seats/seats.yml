version: 2

models:
  - name: local_results
    description: >
      One row per local election, ward and party that stood: its share of those who voted.
      By-elections are left out. Key: election_date, ward_id, party.

  - name: seat_overlaps
    description: >
      One row per seat and each ward with a result, or earlier seat, that covers some of it.
      Key: area_id, seat_id.
    config: {materialized: view}

  - name: area_census
    description: "One row per seat, or ward with a result, and census variable. Key: is_ward, area_id, variable."
    config: {materialized: view}

  - name: by_election_pairs
    description: >
      One row per parliament, seat that had a by-election, and party: its votes at the general
      election and at the seat's last by-election. Key: previous_date, seat_id, party.
    config: {materialized: view}

unit_tests:
  - name: a_seats_last_by_election_is_paired_with_its_general_election
    model: by_election_pairs
    given:
      - input: ref('by_election_results')
        format: csv
        rows: |
          election_date,previous_date,seat_id,party,best_candidate_votes
          2021-05-06,2019-12-12,A,Lab,9
          2023-07-20,2019-12-12,A,Lab,20
          2023-07-20,2019-12-12,A,Oth,30
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,is_notional,seat_id,party,best_candidate_votes
          2019-12-12,false,A,Lab,50
          2019-12-12,false,A,Con,40
          2019-12-12,false,B,Con,70
    expect:
      format: csv
      rows: |
        seat_id,party,previous_votes,votes
        A,Lab,50,20
        A,Con,40,
        A,Oth,,30
