version: 2

models:
  - name: seat_pairs
    description: >
      One row per general election, seat and party that stood in it or the one before, on the same
      boundaries. Seats that are carried over are left out. Key: election_date, seat_id, party.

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

  - name: past_seat_models
    description: >
      seat_model as it would have been on the day before each past election.
      Key: election_date, part, subject, term, party, voter_group.
    columns:
      - &election_date {name: election_date, data_type: date}
      - {name: part, data_type: varchar}
      - {name: subject, data_type: varchar}
      - {name: term, data_type: varchar}
      - &party {name: party, data_type: varchar}
      - {name: voter_group, data_type: varchar}
      - &value {name: value, data_type: double}

  - name: past_seat_signals
    description: "The same for seat_signals. Key: election_date, seat_id, party, signal."
    columns:
      - *election_date
      - {name: seat_id, data_type: varchar}
      - *party
      - {name: signal, data_type: varchar}
      - *value
      - {name: ward_volatility, data_type: double}

unit_tests:
  - name: an_election_on_new_boundaries_is_paired_with_the_notional_result
    model: seat_pairs
    given:
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,boundaries,is_notional,seat_id,nation,party,votes,is_speaker_seat,sitting_member_id
          2019-12-12,2010,false,old,England,Con,99,false,1
          2019-12-12,2024,true,A,England,Con,50,false,
          2019-12-12,2024,true,A,England,Grn,5,false,
          2019-12-12,2024,true,B,England,Con,40,false,
          2019-12-12,2024,true,chair,England,Lab,30,false,
          2019-12-12,2024,true,N,Northern Ireland,Oth,20,false,
          2024-07-04,2024,false,A,England,Con,35,false,1
          2024-07-04,2024,false,A,England,Ref,15,false,
          2024-07-04,2024,false,B,England,Con,25,false,2
          2024-07-04,2024,false,chair,England,Oth,30,true,3
          2024-07-04,2024,false,N,Northern Ireland,Oth,20,false,
    expect:
      format: csv
      rows: |
        seat_id,party,previous_votes,votes,terms_served
        A,Con,50,35,2
        A,Grn,5,,0
        A,Ref,,15,0
        B,Con,40,25,1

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
