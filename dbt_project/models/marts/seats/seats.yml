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
      - &member_party {name: member_party, data_type: varchar, description: "The party for which its member now sits, as in seat_members."}
      - &party
        name: party
        data_type: varchar
        description: The party. A seat that is carried over counts under its member's own party, or as Speaker.
      - {name: votes, description: Its votes last time; null if it did not stand.}
      - {name: best_candidate_votes, description: Those of its strongest candidate.}
      - {name: terms_served, description: "1 for a first-term member, 2 for a longer-serving one, else 0; null if the files do not say."}
      - &is_carried_over
        name: is_carried_over
        data_type: boolean
        description: True for the Speaker and Northern Ireland, which keep their members.
      - {name: is_non_voting, description: "Whether the party is in the non_voting_parties seed, and so outside a working majority."}

  - name: seat_blocs
    description: "One row per bloc and party, as the projections took them from the party_blocs seed. Key: bloc, party."
    columns:
      - {name: bloc, description: Parties between which voters move most easily.}
      - {name: party, description: One of them.}

  - name: seat_scenarios
    description: "One row per scenario that was projected. Key: scenario."
    columns:
      - &scenario {name: scenario, data_type: varchar, description: "`current_polls` and `adjusted_polls` (without polls, `last_result`), `next_election`, or a name from the scenario seeds."}
      - {name: kind, data_type: varchar, description: "`current`, `estimate`, `last_result`, `next_election` or `stated`."}
      - {name: description, data_type: varchar, description: "Where its vote comes from, and what else it supposes."}
      - {name: notes, data_type: varchar, description: "What was assumed: parties left out, who stands."}
      - {name: base_election_date, data_type: date, description: The general election from which it starts.}
      - {name: majority_seats, data_type: integer, description: "The seats that a majority needs, carried seats included."}
      - {name: working_majority_seats, data_type: integer, description: The same among the members who vote.}
      - {name: latest_poll, data_type: date, description: The last day of fieldwork of the newest poll behind its vote; null if that rests on none.}

  - name: seat_projections
    description: >
      One row per scenario, method, seat and party that stands. One that stands down for a pact has no share.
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
      - {name: seats_now, data_type: integer, description: "Those that it holds now, after by-elections and stated changes."}
      - {name: seats, data_type: double, description: Its mean seats over the simulations.}
      - {<<: *lower, name: seats_lower, data_type: integer}
      - {<<: *upper, name: seats_upper, data_type: integer}
      - {name: seats_favourite, data_type: integer, description: The seats in which it leads on the projected shares.}
      - {name: majority_probability, data_type: double, description: The chance that it wins more than half of all seats.}
      - {name: working_majority_probability, data_type: double, description: The chance that it has more than half of the members who vote.}
      - {name: largest_probability, data_type: double, description: The chance that it has most seats. A tie is shared.}
      - {<<: *is_carried_over, description: True for a party that has only seats which are carried over.}

  - name: seat_draws
    description: >
      One row per scenario, simulation and party, by the `flows` method. Each simulation adds up to
      the whole house, so any coalition's chance is a count of them. Key: scenario, draw, party.
    columns:
      - *scenario
      - {name: draw, data_type: integer, description: The simulation.}
      - *party
      - {name: seats, data_type: integer, description: Its seats in that simulation.}

  - name: seat_reasons
    description: >
      One row per scenario, projected seat, party and reason, by the `flows` method. A party's rows
      add up to its `share` less its `previous_share`. Key: scenario, seat_id, party, reason.
    columns:
      - *scenario
      - *seat_id
      - *party
      - name: reason
        data_type: varchar
        description: >
          In the order in which they are added: `national_swing`, `kind_of_place`, `local_results`,
          `tactics` and `incumbency`; then, where the scenario has them, `stated_flows`,
          `stated_pact` and `stated_tactics`.
      - {name: change, data_type: double, description: "What it adds to the party's share, as a fraction of the seat's vote."}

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
      those who voted last time and before any stated tactics. Groups are scores for places, not counts of people.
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
          `estimated`: the group differs from others as wards and earlier general elections suggest.
          `assumed`: the row starts from the scenario_flows seed. `common`: no group differs.

unit_tests:
  - name: parties_stand_by_their_kind_members_are_todays_and_some_seats_are_carried_over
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
      - input: ref('non_voting_parties')
        format: csv
        rows: |
          party
          Speaker
          Sinn Fein
      - input: ref('seat_members')
        format: csv
        rows: |
          seat_id,party,pooled_party,elected_on
          E3,Ref,Ref,2025-05-01
          E4,Ref,Ref,2024-07-04
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,boundaries,seat_id,nation,party,votes,best_candidate_votes,best_candidate_party,is_speaker_seat,sitting_member_id
          2019-12-12,2010,old,England,Lab,9,9,Lab,false,
          2024-07-04,2024,E1,England,Lab,50,50,Lab,false,
          2024-07-04,2024,E1,England,Oth,60,40,Ind,false,
          2024-07-04,2024,E2,England,Oth,70,60,Spk,true,7
          2024-07-04,2024,E3,England,Lab,40,40,Lab,false,5
          2024-07-04,2024,E4,England,Lab,40,40,Lab,false,6
          2024-07-04,2024,S1,Scotland,SNP,30,30,SNP,false,8
          2024-07-04,2024,S2,Scotland,Lab,20,20,Lab,false,
          2024-07-04,2024,N1,Northern Ireland,Oth,80,45,Sinn Féin,false,
    expect:
      format: csv
      rows: |
        seat_id,party,votes,terms_served,is_carried_over,is_non_voting
        E1,Lab,50,1,false,false
        E1,Ref,,0,false,false
        E1,Oth,60,0,false,false
        E2,Speaker,70,,true,true
        E3,Lab,40,0,false,false
        E3,Ref,,1,false,false
        E4,Lab,40,0,false,false
        E4,Ref,,2,false,false
        S1,Lab,,0,false,false
        S1,Ref,,0,false,false
        S1,SNP,30,2,false,false
        S2,Lab,20,1,false,false
        S2,Ref,,0,false,false
        S2,SNP,,0,false,false
        N1,Sinn Féin,80,,true,true
