version: 2

models:
  - name: seat_pairs
    description: >
      One row per general election, seat and party that stood in it or the one before, on the same
      boundaries. Seats that are carried over are left out. Key: election_date, seat_id, party.
    columns:
      - &election_date {name: election_date, data_type: date, description: The day of the election.}
      - {name: previous_date, data_type: date, description: "The day of the one before, whose result may be notional."}
      - &seat_id {name: seat_id, data_type: varchar, description: "The seat, as in seats."}
      - {name: nation, data_type: varchar, description: Its nation.}
      - {name: region, data_type: varchar, description: Its region.}
      - {name: declared_at, data_type: timestamp, description: "When its result was declared, if a file with a row per seat says."}
      - &party {name: party, data_type: varchar, description: The party.}
      - {name: previous_votes, data_type: bigint, description: Its votes before; null if it did not stand.}
      - {name: previous_best_votes, data_type: bigint, description: Those of its best candidate.}
      - {name: votes, data_type: bigint, description: Its votes this time; null if it did not stand.}
      - {name: best_votes, data_type: bigint, description: Those of its best candidate.}
      - {name: terms_served, data_type: integer, description: "1 for a member seeking a second term, 2 for a later one, otherwise 0; null if the files name no members."}

  - name: past_seat_models
    description: >
      seat_model as it would have been on the day before each past election.
      Key: election_date, part, subject, term, party, voter_group.
    columns:
      - *election_date
      - {name: part, data_type: varchar, description: &model As in seat_model.}
      - {name: subject, data_type: varchar, description: *model}
      - {name: term, data_type: varchar, description: *model}
      - {name: party, data_type: varchar, description: *model}
      - {name: voter_group, data_type: varchar, description: *model}
      - {name: value, data_type: double, description: *model}

  - name: past_seat_signals
    description: >
      seat_signals as they were on the day before each past election.
      Key: election_date, seat_id, party, signal.
    columns:
      - *election_date
      - *seat_id
      - *party
      - {name: signal, data_type: varchar, description: &signals As in seat_signals.}
      - {name: value, data_type: double, description: *signals}
      - {name: ward_volatility, data_type: double, description: *signals}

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
      - {input: ref('stg_electorates'), rows: []}
    expect:
      format: csv
      rows: |
        seat_id,party,previous_votes,votes,terms_served
        A,Con,50,35,2
        A,Grn,5,,0
        A,Ref,,15,0
        B,Con,40,25,1
