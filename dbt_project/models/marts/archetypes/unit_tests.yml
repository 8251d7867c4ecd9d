unit_tests:
  - name: seat_swings_count_an_absent_party_as_no_votes
    description: The third seat has no earlier result, and the fourth no census.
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
      - input: ref('archetype_inputs')
        rows: [{seat_id: A}, {seat_id: B}, {seat_id: C}]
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
