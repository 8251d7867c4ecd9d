models:
  - name: series_results
    description: >
      One row per country, election and party, from the best source for that election. `party_key`
      is what polls are matched on. Key: country, election_date, party.
  - name: screen_polls
    description: Every file's polls, matched to parties and screened. One row per part.
    config:
      materialized: table
      post_hook: "{{ raise_step_problem() }}"
      meta:
        parts: [answers, notes, polls]
        home: "{{ var('polled_country') }}"
        wider: "{{ var('wider_country') }}"
  - name: screened_polls
    description: "One row per poll, with any reason to leave it out. Key: poll_id."
    columns:
      - {name: poll_id, data_type: varchar}
      - {name: source, data_type: varchar}
      - {name: country, data_type: varchar}
      - {name: pollster, data_type: varchar}
      - {name: start_date, data_type: date}
      - {name: end_date, data_type: date}
      - {name: date_precision, data_type: varchar}
      - {name: sample_size, data_type: bigint}
      - {name: reason, data_type: varchar}
  - name: poll_answers
    description: >
      One row per poll and party. The label of a party that `is_known` is its `party_key`.
      Key: poll_id, party_label.
    columns:
      - {name: poll_id, data_type: varchar}
      - {name: party_label, data_type: varchar}
      - {name: is_known, data_type: boolean}
      - {name: is_other, data_type: boolean, description: It counts among the others.}
      - {name: share, data_type: double}

unit_tests:
  - name: an_election_comes_from_its_best_source
    model: series_results
    given:
      - input: ref('seat_results')
        format: csv
        rows: |
          election_date,is_notional,nation,party,votes
          2024-07-04,false,England,Lab,30
          2024-07-04,false,Wales,Lab,10
          2024-07-04,false,England,Con,60
          2024-07-04,false,Northern Ireland,Oth,50
          2019-12-12,true,England,Con,99
      - input: ref('stg_national_results')
        format: csv
        rows: |
          source,file,country,start_date,election_date,party_id,party_label,share
          pollbase,p.xlsx,GB,2024-07-04,2024-07-04,,Labour,0.35
          pollbase,p.xlsx,GB,2019-12-12,2019-12-12,,Reform UK,0.125
          pollbase,p.xlsx,GB,2019-12-12,2019-12-12,,UKIP,0.125
          built_in,seed,UK,2019-12-12,2019-12-12,,Labour,0.32
          built_in,seed,UK,2024-07-04,2024-07-04,,Labour,0.33
          own,years.csv,uk,2024-01-01,2024-12-31,,Lab,0.34
          own,mine.csv,NZ,2023-10-14,2023-10-14,,Lab,0.25
          own,other.csv,NZ,2023-10-14,2023-10-14,,LAB,0.5
          parlgov,v.csv,ITA,2022-09-25,2022-09-25,1,PD,0.25
          parlgov,v.csv,ITA,2022-09-25,2022-09-25,2,PD,0.125
      - input: ref('series_labels')
        rows:
          - {party_id: "", party_label: Lab, party: Lab, is_predecessor: false}
          - {party_id: "", party_label: Labour, party: Lab, is_predecessor: false}
          - {party_id: "", party_label: Reform UK, party: Ref, is_predecessor: false}
          - {party_id: "", party_label: UKIP, party: Ref, is_predecessor: true}
    expect:
      format: csv
      rows: |
        country,election_date,party,party_key,share,disagreement
        GB,2024-07-04,Lab,Lab,0.4,0
        GB,2024-07-04,Con,con,0.6,0
        GB,2019-12-12,Ref,Ref,0.25,0
        UK,2019-12-12,Labour,Lab,0.32,0
        UK,2024-07-04,Labour,Lab,0.34,0
        NZ,2023-10-14,LAB,lab,0.5,0.25
        ITA,2022-09-25,PD (1),pd (1),0.25,0
        ITA,2022-09-25,PD (2),pd (2),0.125,0
