models:
  - name: home_country
    description: >
      One row: the country of the seats and the party mapping, any series that its polls also
      serve, and the day of its next election if that is known.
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
  - name: poll_replays
    description: >
      One row per country, horizon, past election and party: what the polls had led one to expect,
      and the miss. It is all that today's forecast needs of old polls. See hustings.national.blend.
    columns:
      - {name: country, data_type: varchar}
      - {name: horizon, data_type: integer}
      - {name: party, data_type: varchar}
      - {name: year, data_type: double}
      - {name: mean, data_type: double}
      - {name: variance, data_type: double}
      - {name: move, data_type: double}
      - {name: total, data_type: double}
      - {name: recovery, data_type: double}
      - {name: missed, data_type: double}
      - {name: is_final, data_type: boolean}
      - {name: miss_scale, data_type: double, description: The size of the plain average's misses.}

unit_tests:
  - name: another_country_is_named_by_a_series_with_its_parties_and_days
    model: home_country
    given:
      - {input: ref('stg_folder'), rows: [{is_british: false}]}
      - {input: ref('seat_results'), rows: [{election_date: 2011-05-02, nation: Unstated}]}
      - {input: ref('stg_polls'), rows: [{country: France}]}
      - {input: ref('series_labels'), rows: [{party_label: Liberal, party: Lib}]}
      - input: ref('stg_national_results')
        format: csv
        rows: |
          source,country,election_date,party_label,share
          own,Canada,2011-05-02,Liberal,0.3
          own,Australia,2010-08-21,Liberal,0.4
          own,Elsewhere,2011-05-02,Red,0.9
    expect:
      rows: [{country: Canada, wider_country: null, next_election: null}]

  - name: or_else_by_its_polls
    model: home_country
    given:
      - {input: ref('stg_folder'), rows: [{is_british: false}]}
      - {input: ref('seat_results'), rows: []}
      - {input: ref('stg_polls'), rows: [{country: Canada}, {country: US}]}
      - {input: ref('series_labels'), rows: []}
      - {input: ref('stg_national_results'), rows: [{source: built_in, country: US}]}
    expect:
      rows: [{country: Canada}]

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
      - input: ref('home_country')
        rows: [{country: GB, wider_country: UK}]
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
