unit_tests:
  - name: only_a_party_of_today_is_an_option
    model: ward_party_labels
    given:
      - input: ref('party_labels')
        format: csv
        rows: |
          party_id,party_label,party,kind,is_predecessor
          PP53,Llafur,Lab,main,false
          none,UKIP,Ref,main,true
          none,PC,PC,regional,false
      - input: ref('ward_candidates')
        rows:
          - {party_id: PP53, party_label: Llafur}
          - {party_id: none, party_label: UKIP}
          - {party_id: none, party_label: PC}
          - {party_id: none, party_label: Free and Independent}
    expect:
      format: csv
      rows: |
        party_label,party,option
        Llafur,Lab,Lab
        UKIP,ukip,Oth
        PC,PC,PC
        Free and Independent,freeindependent,Oth

  - name: a_slate_is_divided_but_rivals_are_not
    model: contest_parties
    given:
      - {input: ref('contest_systems'), rows: [{contest_id: 6, is_added: true}]}
      - input: ref('contest_candidates')
        format: csv
        rows: |
          contest_id,party,candidate,votes,seats
          1,Lab,A,600,3
          1,Lab,B,400,3
          2,Ind,C,100,1
          2,Ind,D,50,1
          3,Con,E,70,2
          3,Con,E,70,2
          4,Con,F,70,2
          4,Con,F,60,2
          5,Con,,70,2
          5,Con,,70,2
          6,SNP,G,1300,3
          6,SNP,H,800,3
    expect:
      format: csv
      rows: |
        contest_id,voters,has_duplicate
        1,500,false
        2,150,false
        3,70,true
        4,65,false
        5,70,false
        6,2100,false

  - name: turnout_is_a_fraction_and_is_never_guessed
    model: contests
    given:
      - input: ref('contest_candidates')
        format: csv
        rows: |
          contest_id,file,source,poll_date,votes,seats,turnout,electorate,ballots,is_cancelled
          1,percent,own,2024-05-02,30,1,40,,,false
          1,percent,own,2024-05-02,10,1,40,,,false
          2,fraction,handbook,2024-05-02,30,1,0.4,,,false
          2,fraction,handbook,2024-05-02,10,1,0.4,,,false
          3,roll,own,2024-05-02,30,,,200,,false
          3,roll,own,2024-05-02,10,,,200,,false
          4,roll,own,2024-05-02,30,2,,200,,false
          4,roll,own,2024-05-02,20,2,,200,,false
          4,roll,own,2024-05-02,10,2,,200,,false
          5,roll,own,2024-05-02,30,,,200,50,false
          5,roll,own,2024-05-02,20,,,200,50,false
          6,percent,own,2024-05-02,30,1,40,,,false
          7,percent,own,2024-05-02,30,1,40,,,true
          8,percent,own,2024-05-02,30,1,40,,,false
          8,percent,own,2024-05-02,-1,1,40,,,false
          9,percent,own,2024-05-02,30,1,40,,,false
          9,percent,own,2024-05-02,,1,50,,,false
      - input: ref('contest_parties')
        format: csv
        rows: |
          contest_id,candidates,party_kind
          1,1,main
          2,1,main
          3,2,independent
          4,1,main
          5,2,main
          6,1,main
          7,1,main
          8,1,main
          9,1,main
    expect:
      rows:
        - {contest_id: 1, turnout: 0.4, gap: null, fault: null}
        - {contest_id: 2, turnout: 0.4, gap: null, fault: null}
        - {contest_id: 3, turnout: 0.2, gap: null, fault: null}
        - {contest_id: 4, turnout: null, gap: null, fault: null}
        - contest_id: 5
          turnout: 0.25
          gap: null
          fault: a party has several candidates, but seats is not given. Add it
        - {contest_id: 6, turnout: 0.4, gap: uncontested, fault: null}
        - {contest_id: 7, turnout: 0.4, gap: cancelled, fault: null}
        - {contest_id: 8, turnout: 0.4, gap: null, fault: a candidate has negative votes. Correct them}
        - contest_id: 9
          turnout: 0.5
          gap: votes missing for a candidate
          fault: its rows disagree on seats, turnout, electorate or ballots. Give one figure

  - name: a_ward_is_known_by_its_code_else_by_its_name
    model: contest_wards
    given:
      - {input: ref('council_aliases'), rows: []}
      - {input: ref('redrawn_councils'), rows: []}
      - {input: ref('stg_ward_names'), rows: []}
      - input: ref('contests')
        format: csv
        rows: |
          contest_id,file,source,poll_date,council_key,ward_key,ward_code,votes,most_votes
          1,a,handbook,2021-05-06,adur,marine,OLD,10,6
          2,b,handbook,2024-05-02,adur,marine,NEW,20,11
          3,c,democracy_club,2024-05-02,adur,marineward,,20,11
          4,d,democracy_club,2026-05-07,adur,marine,,30,16
          5,d,democracy_club,2026-05-07,adur,manor,,30,16
          6,a,handbook,2021-05-06,adur,east,TWICE,40,21
          7,a,handbook,2021-05-06,adur,west,TWICE,50,26
          8,e,own,2021-05-06,adur,manor,E58000001,60,31
          9,d,democracy_club,2026-05-07,adur,east,,70,36
    expect:
      format: csv
      rows: |
        contest_id,ward_id,has_code,is_code_shared
        1,OLD,true,false
        2,NEW,true,false
        3,NEW,true,false
        4,NEW,false,false
        5,adur.manor,false,false
        6,TWICE,true,true
        7,TWICE,true,true
        8,E58000001,true,false
        9,adur.east,false,false

  - name: a_postponed_poll_belongs_to_its_election
    model: contest_wards
    given:
      - {input: ref('council_aliases'), rows: []}
      - {input: ref('redrawn_councils'), rows: []}
      - {input: ref('stg_ward_names'), rows: []}
      - input: ref('contests')
        format: csv
        rows: |
          poll_date,council_key,ward_key
          2024-05-02,a,0
          2024-05-02,a,1
          2024-05-02,a,2
          2024-05-02,a,3
          2024-05-02,a,4
          2024-05-02,a,5
          2024-05-02,a,6
          2024-05-02,a,7
          2024-05-02,a,8
          2024-05-02,a,9
          2024-06-20,a,late
          2024-11-07,a,later
    expect:
      format: csv
      rows: |
        ward_key,election_date
        0,2024-05-02
        1,2024-05-02
        2,2024-05-02
        3,2024-05-02
        4,2024-05-02
        5,2024-05-02
        6,2024-05-02
        7,2024-05-02
        8,2024-05-02
        9,2024-05-02
        late,2024-05-02
        later,2024-11-07

  - name: a_turnout_must_allow_its_votes
    model: ward_readings
    given:
      - input: ref('contest_wards')
        format: csv
        rows: |
          ward_id,file,source,seats,votes,most_votes,turnout,electorate
          a,hb,handbook,1,400,300,0.251,1000
          a,dc,democracy_club,1,400,300,0.4,
          b,hb,handbook,2,500,150,0.251,1000
          c,dc,democracy_club,1,400,300,0.25,1000
          d,own,own,1,400,300,3.88,
          e,own,own,1,404,300,0.4,1000
          f,own,own,1,40,30,0.4,1000
    expect:
      rows:
        - ward_id: f
          preference: 1
          is_electorate_doubtful: false
          turnout_fault: "turnout is too high for its votes: 40.0% and 40. Check it and the electorate"
        - {ward_id: e, preference: 1, is_electorate_doubtful: false, turnout_fault: null}
        - ward_id: a
          preference: 1
          is_electorate_doubtful: false
          turnout_fault: "turnout is too low for its votes: 25.1% and 400. Check it and the electorate"
        - {ward_id: a, preference: 2, is_electorate_doubtful: false, turnout_fault: null}
        - {ward_id: b, preference: 1, is_electorate_doubtful: false, turnout_fault: null}
        - {ward_id: c, preference: 1, is_electorate_doubtful: true, turnout_fault: null}
        - ward_id: d
          preference: 1
          is_electorate_doubtful: false
          turnout_fault: "turnout is impossible: 388%. Give it as a percentage, from 1 to 100"

  - name: the_first_sound_source_gives_the_turnout
    model: wards
    given:
      - {input: ref('source_disagreements'), rows: []}
      - input: ref('ward_readings')
        format: csv
        rows: |
          ward_id,council_key,council,file,preference,voters,turnout,electorate,turnout_fault,is_code_shared
          a,x,X,hb,1,400,0.25,1000,too low: why,false
          a,x,X,dc,2,400,0.5,,,false
          b,x,X,hb,1,400,0.25,1000,too low: why,false
          c,x,X,hb,1,400,0.5,1000,,false
          c,x,X,dc,2,400,0.6,,,false
          d,x,X,hb,1,400,,1000,,false
          e,x,X,hb,1,400,0.5,1000,,true
    expect:
      format: csv
      rows: |
        ward_id,file,turnout_file,turnout,electorate,is_electorate_derived,problem
        a,hb,dc,0.5,800,true,
        b,hb,,,,true,too low
        c,hb,hb,0.5,1000,false,
        d,hb,,,1000,false,no turnout
        e,hb,hb,0.5,1000,false,its code is printed on two wards

  - name: non_voters_are_the_rest_of_the_electorate
    model: ward_shares
    given:
      - input: ref('wards')
        rows:
          - {election_date: 2024-05-02, ward_id: a, turnout: 0.5}
          - {election_date: 2024-05-02, ward_id: b, problem: any}
      - input: ref('ward_votes')
        rows:
          - {election_date: 2024-05-02, ward_id: a, party: Lab, share: 0.75}
          - {election_date: 2024-05-02, ward_id: a, party: Oth, share: 0.25}
      - input: ref('parties')
        format: csv
        rows: |
          party,kind
          Lab,main
          Ref,main
          SNP,regional
          Oth,other
          DNV,non_voter
    expect:
      format: csv
      rows: |
        option,share,stood
        Lab,0.375,true
        Ref,0,false
        Oth,0.125,true
        DNV,0.5,true

  - name: every_ward_left_out_has_its_reason
    model: candidate_pairs
    overrides:
      vars: {comparisons: [], max_years_apart: 5, max_electorate_change: 0.2}
    given:
      - {input: ref('notional_ward_votes'), rows: []}
      - input: ref('wards')
        format: csv
        rows: |
          election_date,ward_id,name_key,has_code,is_by_election,electorate,is_electorate_derived,problem
          2015-05-07,kept,a,true,false,100,false,
          2021-05-06,kept,a,true,false,100,false,
          2026-05-07,kept,a,true,false,150,false,
          2021-05-06,jumped,b,true,false,100,false,
          2026-05-07,jumped,b,false,false,150,false,
          2021-05-06,old,c,true,false,100,false,
          2026-05-07,new,c,true,false,100,false,
          2021-05-06,by,d,true,true,100,false,
          2026-05-07,by,d,true,false,100,false,
          2021-05-06,blank,e,true,false,100,false,
          2026-05-07,blank,e,true,false,100,false,no turnout
          2021-05-06,once,f,true,false,100,false,
          2021-05-06,rough,g,false,false,100,true,
          2026-05-07,rough,g,false,false,150,false,
    expect:
      rows:
        - {ward_id: rough, reason: null}
        - {ward_id: kept, reason: null}
        - {ward_id: jumped, reason: "matched by name only, and its electorate jumped"}
        - {ward_id: old, reason: "its code changed, so its boundaries may have"}
        - {ward_id: new, reason: "its code changed, so its boundaries may have"}
        - {ward_id: by, reason: by-election on 2021-05-06}
        - {ward_id: blank, reason: no turnout on 2026-05-07}
        - {ward_id: once, reason: no result on 2026-05-07}

  - name: failing_enough_wards_the_largest_pair_is_compared
    model: comparisons
    overrides:
      vars: {comparisons: [], comparison_wards: 5, min_wards: 2}
    given:
      - {input: ref('general_pairs'), rows: []}
      - {input: ref('polling_days'), rows: []}
      - input: ref('candidate_pairs')
        format: csv
        rows: |
          from_date,to_date,reason
          2021-05-06,2022-05-05,
          2021-05-06,2022-05-05,
          2022-05-05,2024-05-02,
          2022-05-05,2024-05-02,no turnout
          2022-05-05,2024-05-02,no turnout
      - input: ref('wards')
        rows: [{election_date: 2021-05-06}, {election_date: 2022-05-05}, {election_date: 2024-05-02}]
    expect:
      rows: [{from_date: 2021-05-06, wards: 2, is_latest: true}]

  - name: a_handbook_s_sheets_join_and_a_year_gives_the_day
    model: ward_candidates
    given:
      - input: ref('polling_days')
        rows: [{election_date: 2024-05-02, kind: local}, {election_date: 2024-07-04, kind: general}]
      - input: ref('stg_handbook_wards')
        rows: [{election_year: 2024, ward_code: E05, file_row: 1, seats: 2, turnout: 40}]
      - input: ref('stg_handbook_candidates')
        format: csv
        rows: |
          file,election_year,county,district,ward_code,is_elected
          ward,2024,Kent,Dover,E05,true
          division,2024,Kent,Dover,E58,true
      - input: ref('stg_own_wards')
        format: csv
        rows: |
          file,poll_date,election_year,council
          undated,,2024,Adur
          dated,2022-05-05,2024,Adur
          dated,,2024,Adur
      - input: ref('stg_democracy_club')
        rows: []
      - input: ref('stg_best_candidates')
        rows: [{file: sheet, election_year: 2024, council: Adur, seats: 3, turnout: 30}]
      - input: ref('stg_leap')
        rows:
          - {file: leap, election_year: 2024, council: Adur, is_elected: true}
          - {file: leap, election_year: 2024, council: Adur, is_elected: true}
    expect:
      format: csv
      rows: |
        file,poll_date,council_spelling,seats,turnout
        ward,2024-05-02,Dover,2,40
        division,2024-05-02,Kent,1,
        undated,2024-05-02,Adur,,
        dated,2022-05-05,Adur,,
        dated,,Adur,,
        sheet,2024-05-02,Adur,3,30
        leap,2024-05-02,Adur,2,
        leap,2024-05-02,Adur,2,

  - name: spellings_of_one_ward_are_one_contest
    model: contest_candidates
    given:
      - input: ref('council_aliases')
        rows: [{alias: Hull, council: Kingston upon Hull}]
      - input: ref('ward_party_labels')
        rows: [{party_id: none, party_label: Lab}]
      - input: ref('ward_candidates')
        format: csv
        rows: |
          file,poll_date,council_spelling,ward_spelling,ward_code,party_id,party_label
          a,2024-05-02,"Kingston upon Hull, City of",St. Mary's & Château,E05,none,Lab
          a,2024-05-02,hull,st-marys-and-chateau,,none,Lab
          a,2024-05-02,Adur Council,1-11,,none,Lab
          a,2024-05-02,Adur,11-1,,none,Lab
    expect:
      format: csv
      rows: |
        council_key,ward_key,ward_code
        kingstonuponhull,stmaryschateau,E05
        kingstonuponhull,stmaryschateau,E05
        adur,1_11,
        adur,11_1,

  - name: a_file_s_faults_are_counted
    model: ward_files
    given:
      - input: ref('contests')
        rows: [{file: a}, {file: a}]
      - input: ref('ward_faults')
        rows: [{file: a}]
      - input: ref('stg_handbook_wards')
        rows: [{file: whole, election_year: 2021}, {file: no candidates, election_year: 2027}]
      - input: ref('stg_handbook_candidates')
        rows: [{election_year: 2021}]
    expect:
      rows: [{file: a, faulty_share: 0.5}, {file: no candidates, faulty_share: 1}]

  - name: sources_disagree_by_more_than_rounding
    model: source_disagreements
    given:
      - input: ref('ward_readings')
        format: csv
        rows: |
          election_date,ward_id,contest_id,source,preference,votes,turnout,gap
          2024-05-02,a,1,own,1,100,0.318,
          2024-05-02,a,2,handbook,2,101,0.32,
          2024-05-02,b,3,own,1,100,0.318,
          2024-05-02,b,4,own,2,100,0.54,
          2024-05-02,swapped,5,own,1,100,0.5,
          2024-05-02,swapped,6,own,2,100,0.5,
          2024-05-02,unfinished,7,own,1,0,0.5,no votes recorded
          2024-05-02,unfinished,8,own,2,100,0.5,
      - input: ref('contest_parties')
        format: csv
        rows: |
          contest_id,option,votes
          5,Lab,100
          6,Con,100
    expect:
      format: csv
      rows: |
        ward_id,measure,is_settled
        a,votes,true
        b,turnout,false
        swapped,Lab votes,false
        swapped,Con votes,false
        unfinished,votes,true

  - name: a_freak_is_judged_against_the_typical_ward
    model: candidate_pairs
    overrides:
      vars: {comparisons: [], max_years_apart: 5, max_electorate_change: 0.2}
    given:
      - {input: ref('notional_ward_votes'), rows: []}
      - input: ref('wards')
        format: csv
        rows: |
          election_date,ward_id,has_code,is_by_election,voters,electorate
          2021-05-06,usual,true,false,100,1000
          2022-05-05,usual,true,false,400,1000
          2021-05-06,slip,true,false,100,1000
          2022-05-05,slip,true,false,40,1000
          2021-05-06,code,true,false,100,1000
          2022-05-05,code,true,false,400,9999
    expect:
      rows:
        - {ward_id: usual, reason: null}
        - {ward_id: slip, reason: "a freak: its votes changed 0.4-fold and its electorate 1.0-fold"}
        - {ward_id: code, reason: "a freak: its votes changed 4.0-fold and its electorate 10.0-fold"}

  - name: turnout_change_is_split_by_the_new_party_s_vote
    model: turnout_changes
    overrides:
      vars: {new_party: Ref}
    given:
      - input: ref('parties')
        rows: [{party: Ref, kind: main}, {party: DNV, kind: non_voter}]
      - input: ref('ward_pairs')
        format: csv
        rows: |
          ward_id,option,from_stood,from_share,to_share
          a,Ref,false,0,0.25
          a,DNV,true,0.75,0.5
          b,Ref,true,0.125,0.125
          b,DNV,true,0.5,0.625
          c,Ref,false,0,0
          c,DNV,true,0.5,0.5
    expect:
      rows:
        - {stood_before: false, quartile: 2, turnout_change: 0.25}
        - {stood_before: true, quartile: 1, turnout_change: -0.125}

  - name: a_main_poll_comes_before_a_by_election_and_a_rerun_before_a_cancelled_poll
    model: ward_readings
    given:
      - input: ref('contest_wards')
        format: csv
        rows: |
          ward_id,file_row,is_by_election,gap
          a,1,true,
          a,2,false,
          b,3,false,cancelled
          b,4,false,
    expect:
      rows: [{file_row: 2}, {file_row: 4}]

  - name: faulty_votes_and_a_doubtful_electorate_are_passed_over
    model: wards
    given:
      - {input: ref('source_disagreements'), rows: []}
      - input: ref('ward_readings')
        format: csv
        rows: |
          ward_id,council_key,file,preference,voters,turnout,electorate,is_electorate_doubtful,fault
          a,x,own,1,-1,0.5,,false,negative
          a,x,dc,2,400,0.5,100,true,
    expect:
      rows: [{file: dc, electorate: 800, problem: null}]

  - name: every_pair_with_enough_wards_is_compared
    model: comparisons
    overrides:
      vars: {comparisons: [], comparison_wards: 1, min_wards: 1}
    given: &two_pairs
      - {input: ref('general_pairs'), rows: []}
      - {input: ref('polling_days'), rows: []}
      - input: ref('candidate_pairs')
        rows:
          - {from_date: 2021-05-06, to_date: 2022-05-05}
          - {from_date: 2022-05-05, to_date: 2024-05-02}
      - input: ref('wards')
        rows: [{election_date: 2021-05-06}, {election_date: 2022-05-05}, {election_date: 2024-05-02}]
    expect:
      rows: [{to_date: 2022-05-05, is_latest: false}, {to_date: 2024-05-02, is_latest: true}]

  - name: no_pair_below_the_minimum_is_compared
    model: comparisons
    overrides:
      vars: {comparisons: [], comparison_wards: 5, min_wards: 2}
    given: *two_pairs
    expect:
      rows: []

  - name: a_named_pair_is_compared_however_far_apart
    model: candidate_pairs
    overrides:
      vars: {comparisons: [[2015, "2026-05-07"]], max_electorate_change: 0.2}
    given:
      - {input: ref('notional_ward_votes'), rows: []}
      - input: ref('wards')
        format: csv
        rows: |
          election_date,ward_id,is_by_election
          2015-05-07,a,false
          2024-05-02,a,false
          2026-05-07,a,false
    expect:
      rows: [{from_date: 2015-05-07, to_date: 2026-05-07}]

  - name: a_named_pair_that_does_not_exist_fails_the_gate
    model: comparison_totals
    overrides:
      vars: {comparisons: [[2024, 2026], [1999, 2026]], min_wards: 1}
    given:
      - {input: ref('comparisons'), rows: []}
      - input: ref('ward_pairs')
        rows: [{from_date: 2024-05-02, to_date: 2026-05-07, ward_id: a}]
    expect:
      rows:
        - {has_enough_wards: true, label: "2024-05-02 to 2026-05-07 has 1 comparable wards, and min_wards is 1"}
        - {has_enough_wards: true, label: "2024 to 2026 has 1 comparable wards, and min_wards is 1"}
        - {has_enough_wards: false, label: "1999 to 2026 has 0 comparable wards, and min_wards is 1"}

  - name: small_parties_are_pooled_with_or_without_a_turnout
    model: ward_votes
    given:
      - input: ref('wards')
        rows:
          - {ward_id: a, contest_id: 1, voters: 400, problem: no turnout}
          - {ward_id: b, contest_id: 1, voters: 400, problem: two files disagree}
      - input: ref('contest_parties')
        rows:
          - {contest_id: 1, option: Lab, voters: 300}
          - {contest_id: 1, option: Oth, voters: 60}
          - {contest_id: 1, option: Oth, voters: 40}
    expect:
      rows: [{ward_id: a, party: Lab, share: 0.75}, {ward_id: a, party: Oth, share: 0.25}]

  - name: a_column_a_code_or_the_ballots_tell_the_voting_system
    model: contest_systems
    given:
      - input: ref('contest_candidates')
        format: csv
        rows: |
          contest_id,council_key,ward_code,voting_system,seats,votes,ballots,party_kind
          1,stated,,open list,3,900,,main
          2,stated,,,3,900,,main
          3,denied,S13000001,block vote,3,900,900,main
          4,scottish,S13000002,,3,900,,main
          5,one vote,,,3,900,910,main
          6,one vote,,,3,900,,main
          7,three votes,,,3,2500,910,main
          8,a slip,,,2,900,900,main
          9,a slip,,,1,900,900,main
          10,unequal,,,3,900,,main
          10,unequal,,,3,300,,main
          11,alike,,,3,900,,main
          11,alike,,,3,800,,main
          12,short slates,,,3,900,,main
          12,short slates,,,3,800,,main
          13,short slates,,,3,900,,main
          14,short slates,,,3,900,,main
          15,short slates,,,3,900,,main
          16,short slates,,,3,900,,main
          17,full slate,,,2,900,,main
          17,full slate,,,2,300,,main
          18,a list,,,2,900,,main
          18,a list,,,2,30,,main
    expect:
      format: csv
      rows: |
        contest_id,is_added,is_system_doubtful
        1,true,false
        2,true,false
        3,false,false
        4,true,false
        5,true,false
        6,true,false
        7,false,false
        8,false,false
        9,false,false
        10,false,true
        11,false,false
        12,true,false
        13,true,false
        14,true,false
        15,true,false
        16,true,false
        17,false,false
        18,false,true

  - name: a_redrawn_ward_is_not_its_namesake
    model: contest_wards
    given:
      - {input: ref('council_aliases'), rows: [{alias: Hull, council: Kingston}]}
      - {input: ref('redrawn_councils'), rows: [{council: Hull, first_election: 2023-05-04}]}
      - input: ref('stg_ward_names')
        rows:
          - {year: 2024, council: Hull, ward_name: The Docks, ward_code: LISTED}
          - {year: 2018, council: Hull, ward_name: Fort, ward_code: GONE}
      - input: ref('contests')
        format: csv
        rows: |
          contest_id,file,source,poll_date,council_key,ward_key,ward_code,is_by_election
          1,a,handbook,2022-05-05,kingston,park,OLD,false
          2,b,own,2023-05-04,kingston,park,,false
          3,c,handbook,2026-05-07,kingston,park,NEW,false
          4,d,own,2022-05-05,kingston,quay,,false
          5,b,own,2023-05-04,kingston,quay,,false
          6,a,handbook,2022-05-05,essex,maldon,E58,false
          7,e,democracy_club,2026-05-07,essex,maldon,,false
          8,e,democracy_club,2026-05-07,adur,marine,E05,false
          9,f,democracy_club,2027-05-06,essex,maldon,,false
          10,f,democracy_club,2027-05-06,adur,marine,E05,false
          11,b,own,2023-05-04,kingston,thedocks,,false
          12,b,own,2023-05-04,kingston,fort,,false
    expect:
      format: csv
      rows: |
        contest_id,ward_id
        1,OLD
        2,NEW
        3,NEW
        4,kingston.quay
        5,kingston.quay.2023
        6,E58
        7,essex.maldon.2026
        8,E05
        9,essex.maldon.2026
        10,E05
        11,LISTED
        12,kingston.fort

  - name: a_ward_without_turnout_borrows_the_nearest_published_electorate
    model: wards
    overrides:
      vars: {borrow_electorates: true, max_years_apart: 5}
    given:
      - {input: ref('source_disagreements'), rows: []}
      - input: ref('ward_readings')
        format: csv
        rows: |
          election_date,ward_id,council_key,preference,voters,turnout,electorate
          2016-05-05,a,x,1,400,,
          2022-05-05,a,x,1,400,0.5,800
          2023-05-04,a,x,1,400,0.4,1000
          2024-05-02,a,x,1,400,0.8,
          2026-05-07,a,x,1,250,,
          2026-05-07,its own,x,1,250,,500
          2026-05-07,too many,x,1,600,,500
    expect:
      format: csv
      rows: |
        election_date,turnout,is_turnout_estimated,electorate_borrowed_from,problem
        2016-05-05,,false,,no turnout
        2022-05-05,0.5,false,,
        2023-05-04,0.4,false,,
        2024-05-02,0.8,false,,
        2026-05-07,0.25,true,2023-05-04,
        2026-05-07,0.5,true,,
        2026-05-07,,false,,no turnout

  - name: a_new_ward_pairs_with_its_notional_result
    model: candidate_pairs
    overrides:
      vars: {comparisons: [], max_years_apart: 5, max_electorate_change: 0.2}
    given:
      - input: ref('notional_ward_votes')
        rows:
          - {election_date: 2022-05-05, ward_id: new, turnout: 0.5, electorate: 100}
          - {election_date: 2022-05-05, ward_id: did not vote later, turnout: 0.5, electorate: 100}
      - input: ref('wards')
        format: csv
        rows: |
          election_date,ward_id,name_key,has_code,is_by_election,electorate
          2022-05-05,old,a,true,false,100
          2026-05-07,new,a,false,false,150
    expect:
      rows:
        - {ward_id: new, is_notional: true, reason: null}
        - {ward_id: old, is_notional: false, reason: "its code changed, so its boundaries may have"}

  - name: the_comparisons_are_few_and_led_by_one_that_is_recent_and_large
    model: comparisons
    overrides:
      vars: {comparisons: [], comparison_wards: 1, min_wards: 1}
    given:
      - input: ref('candidate_pairs')
        format: sql
        rows: |
          select make_date(a, 5, 1) as from_date, make_date(b, 5, 1) as to_date, 'Adur' as council,
            'E05000001' as ward_id, null as reason, 1 as from_electorate, 1 as to_electorate,
            false as is_among_voters, false as is_turnout_estimated, false as is_notional,
            false as has_best_candidates_only
          from (values
            (2025, 2026, 1), (2024, 2026, 3), (2023, 2026, 4), (2022, 2026, 6), (2021, 2025, 2),
            (2021, 2024, 5), (2023, 2024, 6), (2019, 2023, 30)
          ) as pairs (a, b, wards), range(wards)
      - input: ref('wards')
        format: sql
        rows: select make_date(range::integer, 5, 1) as election_date from range(2019, 2027)
      - input: ref('general_pairs')
        rows:
          - {from_date: 2024-07-04, to_date: 2029-05-03, seat_id: a}
          - {from_date: 2021-05-01, to_date: 2025-05-01, seat_id: on the days of a local pair}
      - input: ref('polling_days')
        rows: [{election_date: 2026-05-01, kind: local, english_wards: 12}]
    expect:
      format: csv
      rows: |
        from_date,to_date,kind,is_latest,wards_that_voted
        2024-05-01,2026-05-01,local,true,12
        2022-05-01,2026-05-01,local,false,12
        2021-05-01,2025-05-01,local,false,
        2021-05-01,2024-05-01,local,false,
        2024-07-04,2029-05-03,general,false,

  - name: non_voters_need_an_electorate_in_every_seat
    model: general_pairs
    given:
      - {input: ref('parties'), rows: [{party: DNV, kind: non_voter}]}
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,seat_id,electorate
          2017-06-08,a,
          2019-12-12,a,100
          2024-07-04,a,110
      - input: ref('seat_pairs')
        format: csv
        rows: |
          previous_date,election_date,seat_id,party,previous_votes,votes
          2017-06-08,2019-12-12,a,Lab,50,60
          2019-12-12,2024-07-04,a,Lab,60,40
          2019-12-12,2024-07-04,a,Ref,,20
    expect:
      format: csv
      rows: |
        to_date,option,from_voters,to_voters
        2019-12-12,Lab,50,60
        2024-07-04,Lab,60,40
        2024-07-04,Ref,,20
        2024-07-04,DNV,40,50
