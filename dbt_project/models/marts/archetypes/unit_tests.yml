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

  - name: a_place_is_named_by_its_strongest_fair_words_unless_a_seed_names_it
    description: >
      The first has two words of one topic, and too few Jews to be named after them. The second has a
      variable with no words, the third and fourth no traits, and the fifth a name of the user's.
    model: plain_names
    given:
      - input: ref('census_words')
        format: csv
        rows: |
          variable,people,topic,high,low,least
          Routine,workers,class,working-class,,
          Managers,managers,class,professional,humble,
          Degrees,graduates,education,graduate,non-graduate,
          Jewish,Jews,religion,Jewish,,0.25
      - {input: ref('place_names'), rows: [{kind: archetype, code: 5, name: The shires}]}
      - {input: ref('seat_groups'), rows: []}
      - {input: ref('seats'), rows: [{seat_id: A, seat_name: Aby}]}
      - input: ref('archetype_inputs')
        format: sql
        rows: |
          select seat_id, variable, if(variable = 'Jewish', value / 10, value) as value
          from (values ('A', 0.2), ('B', 0.3), ('C', 0.4)) as seats(seat_id, value),
              unnest(['Routine', 'Managers', 'Degrees', 'Jewish', 'rain']) as variables(variable)
      - input: ref('archetype_weights')
        format: sql
        rows: |
          select 'simplex' as method, archetype, seat_id, weight
          from range(1, 6) as kinds(archetype), (values ('A', 0.1), ('B', 0.3)) as seats(seat_id, weight)
      - input: ref('archetype_profiles')
        format: csv
        rows: |
          method,archetype,variable,value
          simplex,1,Jewish,0.1
          simplex,1,Routine,0.6
          simplex,1,Managers,0.05
          simplex,1,Degrees,0.1
          simplex,2,rain,0.5
          simplex,3,Degrees,0.31
          simplex,5,Degrees,0.6
    expect:
      format: csv
      rows: |
        code,name,description,examples
        1,"Working-class, non-graduate areas","workers, 60% (average 30%); graduates, 10% (average 30%)",B; Aby
        2,High-rain areas,"rain, 50% (average 30%)",B; Aby
        3,Typical areas (3),,B; Aby
        4,Typical areas (4),,B; Aby
        5,The shires,"graduates, 60% (average 30%)",B; Aby
        Routine,Workers,,
        Managers,Managers,,
        Degrees,Graduates,,
        Jewish,Jews,,
        rain,Rain,,
