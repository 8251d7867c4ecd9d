models:
  - name: series_results
    description: >
      One row per country, election and party, from the best source for that election. `party_key`
      is what polls are matched on. Key: country, election_date, party.
  - name: screened_polls
    description: "One row per poll, with its answers and any reason to leave it out. Key: poll_id."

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
          source,file,country,election_date,party_label,share
          pollbase,p.xlsx,GB,2024-07-04,Labour,0.35
          pollbase,p.xlsx,GB,2019-12-12,Reform UK,0.125
          pollbase,p.xlsx,GB,2019-12-12,UKIP,0.125
          built_in,seed,UK,2019-12-12,Labour,0.32
          built_in,seed,UK,2024-07-04,Labour,0.33
          own,mine.csv,uk,2024-07-04,Lab,0.34
          own,mine.csv,NZ,2023-10-14,Lab,0.27
      - input: ref('party_labels')
        rows:
          - {party_id: "", party_label: Lab, party: Lab, is_predecessor: false}
          - {party_id: "", party_label: Labour, party: Lab, is_predecessor: false}
          - {party_id: "", party_label: Reform UK, party: Ref, is_predecessor: false}
          - {party_id: "", party_label: UKIP, party: Ref, is_predecessor: true}
    expect:
      format: csv
      rows: |
        country,election_date,party,party_key,share
        GB,2024-07-04,Lab,Lab,0.4
        GB,2024-07-04,Con,con,0.6
        GB,2019-12-12,Ref,Ref,0.25
        UK,2019-12-12,Labour,Lab,0.32
        UK,2024-07-04,Labour,Lab,0.34
        NZ,2023-10-14,Lab,lab,0.27

  - name: a_poll_is_left_out_only_with_a_reason
    model: screened_polls
    given:
      - input: ref('series_results')
        rows: [{country: UK}]
      - input: ref('stg_polls')
        format: csv
        rows: |
          poll_id,source,file,country,pollster,end_date,party_label,share
          old,pollbase,p.xlsx,GB,A,2024-06-01,Lab,0.4
          overlap,pollbase,p.xlsx,GB,A Ltd,2024-08-01,Lab,0.4
          recent,recent,r.json,GB,A,2024-08-01,Lab,0.4
          copy,recent,r.json,GB,B,2024-09-01,Lab,0.4
          mine,own,mine.csv,GB,b,2024-09-01,Lab,0.4
          mine,own,mine.csv,GB,b,2024-09-01,Don't know,0.9
          double,own,mine.csv,GB,C,2024-09-01,Lab,1
          double,own,mine.csv,GB,C,2024-09-01,Con,1
          abroad,own,mine.csv,FR,D,2024-09-01,PS,0.2
          empty,own,mine.csv,GB,E,2024-09-01,Others,0.2
    expect:
      rows:
        - {poll_id: old, reason: null}
        - {poll_id: overlap, reason: The file of recent polls covers its date.}
        - {poll_id: recent, reason: null}
        - {poll_id: copy, reason: mine.csv has the same poll.}
        - {poll_id: mine, reason: null}
        - {poll_id: double, reason: Its shares sum to 200%.}
        - {poll_id: abroad, reason: There are no results for the country "FR".}
        - {poll_id: empty, reason: It names no party.}
