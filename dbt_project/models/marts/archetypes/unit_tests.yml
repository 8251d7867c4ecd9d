unit_tests:
  - name: seat_swings_count_an_absent_party_as_no_votes
    description: The third seat has no earlier result, and the fourth no census. Each nation has its own swing.
    model: seat_swings
    given:
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,seat_id,nation,party,share
          2017-06-08,A,Wales,LD,1
          2019-12-12,A,Wales,Lab,1
          2024-07-04,A,Wales,Lab,0.75
          2024-07-04,A,Wales,Ref,0.25
          2019-12-12,B,Wales,Lab,1
          2024-07-04,B,Wales,Lab,1
          2024-07-04,C,Wales,Lab,1
          2024-07-04,D,Wales,Lab,1
          2019-12-12,E,England,Lab,1
          2024-07-04,E,England,Ref,1
      - input: ref('archetype_inputs')
        rows: [{seat_id: A}, {seat_id: B}, {seat_id: C}, {seat_id: E}]
    expect:
      format: csv
      rows: |
        seat_id,party,share,swing,departure
        A,Lab,0.75,-0.25,-0.125
        A,Ref,0.25,0.25,0.125
        B,Lab,1,0,0.125
        B,Ref,0,0,-0.125
        C,Lab,1,,
        C,Ref,0,,
        E,Lab,0,-1,0
        E,Ref,1,1,0

  - name: a_voter_who_departs_from_the_swing_counts_once
    model: seat_distinctiveness
    given:
      - input: ref('archetype_inputs')
        format: csv
        rows: |
          seat_id,variable,value
          A,Rural,0.25
          B,Rural,0.75
          A,Constant,1
          B,Constant,1
      - input: ref('seat_swings')
        rows: [{seat_id: A, departure: 0.125}, {seat_id: A, departure: -0.125}]
    expect:
      rows:
        - {seat_id: A, distinctiveness: 1, swing_departure: 0.125}
        - {seat_id: B, distinctiveness: 1, swing_departure: null}
