unit_tests:
  - name: seats_keep_a_reused_code_apart
    model: seats
    given:
      - input: ref('candidacies')
        format: csv
        rows: |
          election_date,boundaries,is_notional,seat_code,seat_name,nation,region
          2019-12-12,2010,false,S1,Ayr,Scotland,
          2019-12-12,2024,true,S1,AYR,Scotland,SC
          2024-07-04,2024,false,S1,Ayr,Scotland,West
      - input: ref('stg_census_cells')
        rows: [{boundaries: 2010, seat_code: E1, seat_name: Hull}]
    expect:
      format: csv
      rows: |
        seat_id,seat_name,nation,region
        S1-2010,Ayr,Scotland,Scotland
        S1,Ayr,Scotland,West
        E1,Hull,Unstated,Unstated

  - name: seat_results_pool_others_but_keep_their_best
    model: seat_results
    given:
      - input: ref('candidacies')
        format: csv
        rows: |
          boundaries,seat_code,party,candidate_party,is_speaker,votes,sitting_member_id
          2024,E1,Lab,Lab,false,30,
          2024,E1,Oth,Spk,true,28,
          2024,E1,Oth,Ind,false,22,467
      - input: ref('seats')
        rows: [{seat_id: E1, boundaries: 2024, seat_code: E1}]
    expect:
      format: csv
      rows: |
        party,votes,share,best_candidate_votes,best_candidate_party,is_speaker_seat,sitting_member_id
        Lab,30,0.375,30,Lab,true,
        Oth,50,0.625,28,Spk,true,467

  - name: seat_census_prefers_a_users_own_table
    model: seat_census
    given:
      - input: ref('public_census')
        rows:
          - {seat_id: Old, boundaries: 2010, variable: PublicSector, value: 0.25}
          - {seat_id: New, boundaries: 2024, variable: PublicSector, value: 0.25}
      - input: ref('scottish_estimates')
        rows: [{seat_id: Ayr, boundaries: 2010, variable: Routine, estimate: 0.5, basis: estimated}]
      - input: ref('own_census')
        rows: [{seat_id: New, boundaries: 2024, variable: Income, value: 31000}]
      - input: ref('census_variables')
        rows: [{variable: PublicSector, is_stand_in: true}]
    expect:
      format: csv
      rows: |
        seat_id,variable,value,basis,is_stand_in
        Old,PublicSector,0.25,counted,true
        Ayr,Routine,0.5,estimated,false
        New,Income,31000,own,false

  - name: seat_groups_multiply_factors_and_leave_the_rest_average
    description: >
      Liberals are 0.4 x (0.6 / 0.8) x (1 - 0.25), and Progressives 0.4 x (0.2 / 0.8). The optional
      Superwealthy is absent.
    model: seat_groups
    given:
      - input: ref('seat_census')
        format: csv
        rows: |
          seat_id,variable,value
          A,ManagerialProfessional,0.4
          A,PrivateRent,0.2
          A,OwnerOccupation,0.6
          A,PublicSector,0.25
          A,Rural,0.5
      - input: ref('voter_group_terms')
        format: csv
        rows: |
          voter_group,coefficient,factors,is_optional
          Liberals,1,ManagerialProfessional*Owning*PrivateSector,false
          Progressives,1,ManagerialProfessional * Renting,false
          Blue,0.2,Rural,true
          Blue,1,Superwealthy,true
    expect:
      rows:
        - {voter_group: Liberals, share: 0.225}
        - {voter_group: Progressives, share: 0.1}
        - {voter_group: Blue, share: 0.1}
        - {voter_group: Average, share: 0.575}

  - name: seat_groups_rescale_overlaps_and_skip_incomplete_seats
    model: seat_groups
    given:
      - input: ref('seat_census')
        rows:
          - {seat_id: Overfull, variable: Muslim, value: 0.9}
          - {seat_id: Overfull, variable: Age18to24, value: 0.3}
          - {seat_id: Incomplete, variable: Muslim, value: 0.1}
      - input: ref('voter_group_terms')
        rows:
          - {voter_group: Muslim, coefficient: 1, factors: Muslim, is_optional: false}
          - {voter_group: Left, coefficient: 1, factors: Age18to24, is_optional: false}
    expect:
      rows:
        - {seat_id: Overfull, voter_group: Muslim, share: 0.75}
        - {seat_id: Overfull, voter_group: Left, share: 0.25}
        - {seat_id: Overfull, voter_group: Average, share: 0}

  - name: a_by_election_is_on_the_seats_of_its_parliament
    description: Though new boundaries come in that year. A seat is found by its code or its name.
    model: by_election_results
    given:
      - input: ref('candidacies')
        format: csv
        rows: |
          is_by_election,election_date,seat_code,seat_name,party,votes
          true,2024-02-15,S1,Hull,Oth,30
          true,2024-02-15,S1,Hull,Oth,30
          true,2024-02-15,S1,Hull,Lab,40
          true,2025-05-01,HULL,HULL,Lab,10
          true,2025-05-01,Nowhere,Nowhere,Lab,10
          true,2001-05-01,S1,Hull,Lab,10
          false,2024-07-04,S1,Hull,Lab,10
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,is_notional,seat_id,seat_code,seat_name,party,share
          2019-12-12,false,S1-2010,S1,Hull,Lab,0.5
          2019-12-12,true,S1,S1,Hull,Lab,0.75
          2024-07-04,false,S1,S1,Hull,Lab,0.25
      - {input: ref('seats'), rows: []}
    expect:
      format: csv
      rows: |
        election_date,seat_id,party,share,previous_share,is_winner
        2024-02-15,S1-2010,Oth,0.6,,false
        2024-02-15,S1-2010,Lab,0.4,0.5,true
        2025-05-01,S1,Lab,1,0.25,true
        2025-05-01,,Lab,1,,true
        2001-05-01,,Lab,1,,true

  - name: the_latest_election_or_change_gives_the_member
    model: seat_members
    given:
      - input: ref('member_events')
        format: csv
        rows: |
          seat_id,basis,since,member_name,party
          Won,general_election,2024-07-04,First,Lab
          Won,stated,2025-01-01,,Ind
          Won,by_election,2026-02-26,Second,Grn
          Left,general_election,2024-07-04,Third,Con
          Left,stated,2026-01-01,,Ref
          Left,stated,2025-01-01,,Ind
          Renamed,by_election,2026-02-26,Fourth,LD
          Renamed,stated,,Fifth,
    expect:
      format: csv
      rows: |
        seat_id,member_name,party,since,basis,elected_for
        Won,Second,Grn,2026-02-26,by_election,Grn
        Left,Third,Ref,2026-01-01,stated,Con
        Renamed,Fifth,LD,2026-02-26,by_election,LD
