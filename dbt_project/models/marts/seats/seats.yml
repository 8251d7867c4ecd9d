version: 2

models:
  - name: seat_baseline
    description: >
      One row per seat and party assumed to stand at the next election, with its last result.
      A seat that is carried over has one row. Key: seat_id, party.
    columns:
      - {name: election_date, description: The general election from which projections start.}
      - &seat_id {name: seat_id, data_type: varchar, description: "The seat, as in seats."}
      - &seat_name {name: seat_name, data_type: varchar, description: Its name.}
      - &nation {name: nation, data_type: varchar, description: Its nation.}
      - &region {name: region, data_type: varchar, description: Its region.}
      - &member_party {name: member_party, data_type: varchar, description: The party of the member who won it last time.}
      - &party
        name: party
        data_type: varchar
        description: The party. Seats that are carried over count under their nation's name, or as Speaker.
      - {name: votes, description: Its votes last time; null if it did not stand.}
      - {name: best_candidate_votes, description: Those of its strongest candidate.}
      - {name: terms_served, description: "1 for a first-term member, 2 for a longer-serving one, else 0; null if the files do not say."}
      - &is_carried_over
        name: is_carried_over
        data_type: boolean
        description: True for the Speaker and Northern Ireland, which keep their last result.

  - name: seat_blocs
    description: "One row per bloc and party, as the projections took them from the party_blocs seed. Key: bloc, party."
    columns:
      - {name: bloc, description: Parties between which voters move most easily.}
      - {name: party, description: One of them.}

  - name: seat_scenarios
    description: "One row per national vote that was projected. Key: scenario."
    columns:
      - &scenario {name: scenario, data_type: varchar, description: "`current_polls` and `adjusted_polls` (without polls, `last_result`), `next_election`, or a name from the scenario seeds."}
      - {name: kind, data_type: varchar, description: "`current`, `estimate`, `last_result`, `next_election` or `stated`."}
      - {name: description, data_type: varchar, description: Where its vote and flows come from.}
      - {name: notes, data_type: varchar, description: "What was assumed: parties left out, who stands."}
      - {name: base_election_date, data_type: date, description: The general election from which it starts.}
      - {name: majority_seats, data_type: integer, description: "The seats that a majority needs, carried seats included."}
      - {name: latest_poll, data_type: date, description: The last day of fieldwork of the newest poll behind its vote; null if that rests on none.}

  - name: seat_projections
    description: >
      One row per scenario, method, seat and party that stands.
      Key: scenario, method, seat_id, party.
    columns:
      - *scenario
      - &method {name: method, data_type: varchar, description: "`flows` (the best in backtests), `uniform_swing` or `proportional_swing`."}
      - *seat_id
      - *seat_name
      - *nation
      - *region
      - *member_party
      - *party
      - {name: previous_share, data_type: double, description: Its share of the seat's vote last time.}
      - {name: share, data_type: double, description: Its projected share.}
      - &lower {name: share_lower, data_type: double, description: The lower end of the interval.}
      - &upper {name: share_upper, data_type: double, description: The upper end of the interval.}
      - {name: win_probability, data_type: double, description: The fraction of simulations in which its candidate wins.}
      - {name: is_favourite, data_type: boolean, description: Whether its candidate leads on the projected shares.}
      - *is_carried_over

  - name: seat_totals
    description: "One row per scenario, method and party. Key: scenario, method, party."
    columns:
      - *scenario
      - *method
      - *party
      - {name: vote_share, data_type: double, description: "Its share of the projected seats' vote, if each casts as many votes as last time."}
      - {name: previous_seats, data_type: integer, description: The seats that it won last time.}
      - {name: seats, data_type: double, description: Its mean seats over the simulations.}
      - {<<: *lower, name: seats_lower, data_type: integer}
      - {<<: *upper, name: seats_upper, data_type: integer}
      - {name: seats_favourite, data_type: integer, description: The seats in which it leads on the projected shares.}
      - {name: majority_probability, data_type: double, description: The chance that it wins more than half of all seats.}
      - *is_carried_over

  - name: seat_total_distribution
    description: >
      One row per scenario, method, party and number of seats that some simulation gave it.
      Key: scenario, method, party, seats.
    columns:
      - *scenario
      - *method
      - *party
      - {name: seats, data_type: integer, description: A number of seats.}
      - {name: probability, data_type: double, description: The fraction of simulations with exactly that many.}

  - name: group_flows
    description: >
      One row per scenario, voter group and cell: the flows behind the `flows` projection, among
      those who voted last time. Groups are scores for places, not counts of people.
      Key: scenario, voter_group, origin, destination.
    columns:
      - *scenario
      - {name: voter_group, data_type: varchar, description: "A group of seat_groups; `All voters` without a census."}
      - {name: origin, data_type: varchar, description: The party voted for last time.}
      - {name: destination, data_type: varchar, description: The party voted for in the scenario.}
      - {name: share, data_type: double, description: "The fraction of the group's origin voters, after adjusting to the target."}
      - {name: voters, data_type: double, description: The same in votes.}
      - name: basis
        data_type: varchar
        description: >
          `estimated`: the group differs from others as earlier general elections suggest.
          `assumed`: the row starts from the scenario_flows seed. `common`: no group differs.

unit_tests:
  - name: parties_stand_by_their_kind_and_the_speaker_is_carried_over
    model: seat_baseline
    given:
      - input: ref('parties')
        format: csv
        rows: |
          party,kind
          Lab,main
          Ref,main
          SNP,regional
          Oth,other
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,boundaries,seat_id,nation,party,votes,best_candidate_votes,is_speaker_seat,sitting_member_id
          2019-12-12,2010,old,England,Lab,9,9,false,
          2024-07-04,2024,E1,England,Lab,50,50,false,
          2024-07-04,2024,E1,England,Oth,60,40,false,
          2024-07-04,2024,E2,England,Oth,70,60,true,7
          2024-07-04,2024,S1,Scotland,SNP,30,30,false,8
          2024-07-04,2024,S2,Scotland,Lab,20,20,false,
          2024-07-04,2024,N1,Northern Ireland,Oth,80,45,false,
    expect:
      format: csv
      rows: |
        seat_id,party,votes,terms_served,is_carried_over
        E1,Lab,50,1,false
        E1,Ref,,0,false
        E1,Oth,60,0,false
        E2,Speaker,70,,true
        S1,Lab,,0,false
        S1,Ref,,0,false
        S1,SNP,30,2,false
        S2,Lab,20,1,false
        S2,Ref,,0,false
        S2,SNP,,0,false
        N1,Northern Ireland,80,,true
