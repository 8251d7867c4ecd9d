version: 2

models:
  - name: seat_pairs
    description: >
      One row per general election, seat and party that stood in it or the one before, on the same
      boundaries. Seats that are carried over are left out. Key: election_date, seat_id, party.

  - name: local_swings
    description: >
      One row per comparison, ward and party: its shares of those who voted.
      Key: from_date, to_date, ward_id, party.
    config:
      materialized: view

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

  - name: non_voters_are_left_out_of_local_swings
    model: local_swings
    given:
      - input: ref('parties')
        rows: [{party: Lab, kind: main}, {party: Oth, kind: other}, {party: DNV, kind: non_voter}]
      - input: ref('ward_pairs')
        rows:
          - {option: Lab, from_share: 0.375, to_share: 0.125}
          - {option: Oth, from_share: 0.125, to_share: 0.125}
          - {option: DNV, from_share: 0.5, to_share: 0.75}
    expect:
      rows:
        - {party: Lab, from_share: 0.75, to_share: 0.5}
        - {party: Oth, from_share: 0.25, to_share: 0.5}
