unit_tests:
  - name: candidacies_get_a_day_boundaries_code_and_party
    description: >
      A revised code applies to the new boundaries only, and a notional result is on the next set.
      A year with two elections gives no day.
    model: candidacies
    given:
      - input: ref('stg_candidacies')
        format: csv
        rows: |
          file_year,election_date,boundaries,is_notional,seat_code,party_label,electorate
          2019,,,false,S6,UKIP,
          2019,,,true,S6,Commons Speaker,900
          2019,,,false,S7,Independent,
          1999,2001-06-07,,false,S6,Loony,
          ,2028-05-04,2027,false,S6,Labour,
          1974,,1974,false,S6,Labour,
      - input: ref('polling_days')
        rows:
          - {election_date: 2019-05-02, kind: local}
          - {election_date: 2019-12-12, kind: general}
          - {election_date: 1974-02-28, kind: general}
          - {election_date: 1974-10-10, kind: general}
      - {input: ref('stg_folder'), rows: [{is_british: true}]}
      - input: ref('boundary_sets')
        rows: [{boundaries: 2010}, {boundaries: 2024}]
      - input: ref('stg_electorates')
        rows: [{file_year: 2019, seat_code: S6, electorate: 700}]
      - input: ref('stg_revised_codes')
        rows: [{boundaries: 2024, withdrawn_code: S6, seat_code: S107}]
      - input: ref('party_labels')
        rows:
          - {party_id: "", party_label: UKIP, party: Ref, kind: main}
          - {party_id: "", party_label: Labour, party: Lab, kind: main}
          - {party_id: "", party_label: Independent, party: Ind, kind: independent}
    expect:
      format: csv
      rows: |
        election_date,boundaries,seat_code,party,candidate_party,is_speaker,electorate
        2019-12-12,2010,S6,Ref,Ref,false,700
        2019-12-12,2024,S107,Oth,Spk,true,900
        2019-12-12,2010,S7,Oth,Ind,false,
        2001-06-07,2001,S6,Oth,Loony,false,
        2028-05-04,2027,S6,Lab,Lab,false,
        ,1974,S6,Lab,Lab,false,

  - name: elsewhere_the_seats_show_when_the_boundaries_change
    description: A file may lack a seat. Codes that are used again for other names are new seats.
    model: candidacies
    given:
      - input: ref('stg_candidacies')
        format: csv
        rows: |
          file_year,election_date,seat_code,seat_name
          2008,,1,North
          ,2011-05-02,1,NORTH
          ,2011-05-02,2,South
          ,2015-10-19,1,East
          ,2015-10-19,2,West
      - {input: ref('stg_folder'), rows: [{is_british: false}]}
      - {input: ref('polling_days'), rows: []}
      - {input: ref('boundary_sets'), rows: []}
      - {input: ref('stg_electorates'), rows: []}
      - {input: ref('stg_revised_codes'), rows: []}
      - {input: ref('party_labels'), rows: []}
    expect:
      format: csv
      rows: |
        election_date,boundaries,seat_code
        2008-12-31,2008,1
        2011-05-02,2008,1
        2011-05-02,2008,2
        2015-10-19,2015,1
        2015-10-19,2015,2

  - name: seat_contests_show_what_the_gate_must_catch
    model: seat_contests
    given:
      - input: ref('candidacies')
        format: csv
        rows: |
          file,boundaries,is_notional,seat_code,party,party_label,votes,valid_votes,electorate
          a,2024,false,Sound,Oth,Ind,10,50,100
          a,2024,false,Sound,Oth,Ind,10,50,100
          a,2024,false,Sound,Ref,RUK,25,50,100
          a,2024,false,Sound,Ref,UKIP,5,50,100
          a,2024,false,Twice,Lab,Lab,60,60,100
          b,2024,false,Twice,Lab,Lab,60,60,100
          n,2024,true,Stray,Lab,Lab,20,,100
          n,2030,true,Unfought,Lab,Lab,20,,100
    expect:
      format: csv
      rows: |
        seat_code,files,most_of_one_party,votes_unaccounted,turnout,is_known_seat
        Sound,a,1,0,0.5,true
        Twice,a and b,2,60,1.2,true
        Stray,n,1,,0.2,false
        Unfought,n,1,,0.2,true

  - name: public_census_follows_the_recipe
    description: >
      A sum with a missing part gives way to the Scottish table, whose seats have only names and
      whose counts are divided by their total.
    model: public_census
    given:
      - input: ref('stg_census_cells')
        format: csv
        rows: |
          source,boundaries,seat_code,seat_name,source_column,fraction,counted,is_total
          census_2021,2024,E1,,council,0.25,,
          census_2021,2024,E1,,other,0.5,,
          census_2021,2024,S1,,council,0.25,,
          census_2021,2024,S1,,other,,,
          census_2021,2024,N1,,council,0.25,,
          census_2021,2024,N1,,other,0.25,,
          scotland_tenure,2024,,Ayr & Troon,All,,800,true
          scotland_tenure,2024,,Ayr & Troon,Social,,100,false
      - input: ref('census_recipe')
        rows:
          - {variable: SocialRent, source: census_2021, source_column: council, weight: 1}
          - {variable: SocialRent, source: census_2021, source_column: other, weight: 0.5}
          - {variable: SocialRent, source: scotland_tenure, source_column: Social, weight: 1}
      - input: ref('seats')
        format: csv
        rows: |
          seat_id,boundaries,seat_code,seat_name
          E1,2024,E1,Hull
          N1,2024,N1,Foyle
          S1,2024,S1,Ayr and Troon
          S1-2010,2010,S1,Ayr and Troon
    expect:
      rows:
        - {seat_id: E1, variable: SocialRent, value: 0.5}
        - {seat_id: S1, variable: SocialRent, value: 0.125}

  - name: scottish_estimates_carry_the_old_census_forward
    description: >
      England went from 0.25 to 0.375, a rise by half. The Scottish seat is three parts 0.125 and
      one part 0.625, which is 0.25 too.
    model: scottish_estimates
    given:
      - input: ref('public_census')
        format: csv
        rows: |
          seat_id,boundaries,seat_code,variable,value
          E0,2010,E0,Routine,0.25
          S1,2010,S1,Routine,0.125
          S2,2010,S2,Routine,0.625
          E9,2024,E9,Routine,0.375
          E9,2024,E9,Superwealthy,0.5
          E9,2024,E9,Degrees,0.5
      - input: ref('stg_boundary_overlaps')
        format: csv
        rows: |
          old_boundaries,old_code,new_boundaries,new_code,share_of_new_seat
          2010,E0,2024,E9,1
          2010,S1,2024,S1,0.75
          2010,S2,2024,S1,0.25
      - input: ref('stg_revised_codes')
        rows: [{withdrawn_code: S1, seat_code: S9}]
      - input: ref('seats')
        rows:
          - {seat_id: E9, boundaries: 2024, seat_code: E9}
          - {seat_id: W9, boundaries: 2024, seat_code: W9}
          - {seat_id: S9, boundaries: 2024, seat_code: S9}
      - input: ref('census_variables')
        rows:
          - {variable: Routine, in_scotland: carried}
          - {variable: Superwealthy, in_scotland: zero}
          - {variable: Degrees}
    expect:
      rows:
        - {seat_id: S9, variable: Routine, estimate: 0.375, basis: estimated}
        - {seat_id: S9, variable: Superwealthy, estimate: 0, basis: assumed}

  - name: own_census_finds_its_seats_and_units
    description: >
      The first file names more old seats than new, and is in per cent. The second is in fractions,
      and its areas are not seats. A name that two seats share names neither.
    model: own_census
    given:
      - input: ref('stg_own_census')
        format: csv
        rows: |
          file,area,variable,value
          a,S1,white british (%),50
          a,S1,Income,31000
          a,ynys mon,WhiteBritish,0.78125
          a,Newport,Income,29000
          b,Block 7,WhiteBritish,0.5
          b,Block 7,Age,41
      - input: ref('seats')
        format: csv
        rows: |
          seat_id,boundaries,seat_code,seat_name
          S1,2024,S1,Ayr
          S1-2010,2010,S1,Ayr
          W1,2010,W1,Ynys Môn
          W2,2010,W2,Newport
          E2,2010,E2,Newport
      - input: ref('boundary_sets')
        rows: [{boundaries: 2010}, {boundaries: 2024}]
      - input: ref('census_variables')
        rows: [{variable: WhiteBritish}]
    expect:
      format: csv
      rows: |
        seat_id,boundaries,variable,value
        S1-2010,2010,WhiteBritish,0.5
        S1-2010,2010,Income,31000
        W1,2010,WhiteBritish,0.0078125
        Newport,2010,Income,29000
        Block 7,2024,WhiteBritish,0.5
        Block 7,2024,Age,41

  - name: census_coverage_tells_a_lost_seat_from_an_absent_file
    model: census_coverage
    given:
      - input: ref('seats')
        format: csv
        rows: |
          seat_id,boundaries,seat_code,seat_name
          E1,2024,E1,Found
          E2,2024,E2,Lost
          S1,2024,S1,Awaited
      - input: ref('seat_census')
        rows:
          - {seat_id: E1, boundaries: 2024, variable: Rural, value: 0.5, basis: counted}
          - {seat_id: E1, boundaries: 2024, variable: Mine, value: 0.5, basis: own}
    expect:
      rows:
        - {code_prefix: E, is_all_or_none: false, first_seat_without: Lost}
        - {code_prefix: S, is_all_or_none: true, first_seat_without: Awaited}

  - name: archetypes_describe_a_users_own_areas_before_the_latest_seats
    model: archetype_inputs
    given:
      - input: ref('seat_census')
        rows:
          - {seat_id: new, boundaries: 2024, variable: Rural, basis: counted}
          - {seat_id: mine, boundaries: 2010, variable: Rural, basis: own}
          - {seat_id: mine, boundaries: 2010, variable: Income, basis: own}
      - input: ref('census_variables')
        rows: [{variable: Rural, in_archetypes: false}]
    expect:
      rows:
        - {seat_id: mine, variable: Rural, in_archetypes: false}
        - {seat_id: mine, variable: Income, in_archetypes: true}

  - name: a_stated_change_finds_its_seat_and_party
    model: member_events
    given:
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,is_notional,seat_id,seat_code,seat_name,party,best_candidate_votes
          2019-12-12,false,Old,Old,Old,Con,9
          2024-07-04,false,A,A,Hull and Hessle,Lab,9
          2024-07-04,false,A,A,Hull and Hessle,Con,8
          2024-07-04,false,B,B,Twin,Con,9
          2024-07-04,false,C,C,Twin,Con,9
      - input: ref('by_election_results')
        format: csv
        rows: |
          previous_date,seat_id,party,is_winner
          2019-12-12,A,LD,true
          2024-07-04,B,Grn,true
          2024-07-04,B,Con,false
      - input: ref('member_changes')
        rows: [{seat: hull & hessle, party: Tories}, {seat: C, party: New}, {seat: Twin}]
      - input: ref('party_labels')
        rows: [{party_id: "", party_label: Tories, party: Con, kind: main}]
    expect:
      format: csv
      rows: |
        seat_id,basis,pooled_party
        A,general_election,Lab
        B,general_election,Con
        C,general_election,Con
        B,by_election,Grn
        A,stated,Con
        C,stated,Oth
        ,stated,

  - name: areas_on_no_known_boundaries_are_still_described
    model: archetype_inputs
    given:
      - input: ref('seat_census')
        rows: [{seat_id: Mine, basis: own}, {seat_id: Public, boundaries: 2024, basis: counted}]
      - {input: ref('census_variables'), rows: []}
    expect:
      rows: [{seat_id: Mine}]
