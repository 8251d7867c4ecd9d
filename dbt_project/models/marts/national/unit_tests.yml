unit_tests:
  - name: a_forecast_is_scored_by_its_error_and_its_interval
    description: >
      The major parties are the two largest last time. At 50%, a result outside the interval costs
      four times its distance.
    model: national_forecast_scores
    overrides:
      vars: {interval: 0.5}
    given:
      - input: ref('national_forecasts')
        format: csv
        rows: |
          country,election_date,party,method,share,share_lower,share_upper,actual
          X,2020-05-01,A,last_result,0.5,,,0.25
          X,2020-05-01,B,last_result,0.25,,,
          X,2020-05-01,C,last_result,0.125,,,0.5
          X,2020-05-01,A,blend,0.5,0.375,0.625,0.25
          X,2020-05-01,C,blend,0.375,0.25,0.5,0.5
    expect:
      format: csv
      rows: |
        party,method,is_major,error,is_covered,interval_score
        A,last_result,true,0.25,,
        C,last_result,false,0.375,,
        A,blend,true,0.25,false,0.75
        C,blend,false,0.125,true,0.25

  - name: methods_are_compared_on_the_forecasts_that_the_paper_makes
    model: national_accuracy
    given:
      - input: ref('national_forecast_scores')
        format: csv
        rows: |
          country,election_date,party,method,is_major,error
          X,2016-05-01,A,last_result,true,1
          X,2020-05-01,A,last_result,true,0.25
          X,2020-05-01,A,stubborn,true,0.125
          X,2020-05-01,C,stubborn,false,1
    expect:
      format: csv
      rows: |
        method,forecasts,error,last_result_error,stubborn_error
        last_result,1,0.25,0.25,0.125
        stubborn,1,0.125,0.25,0.125

  - name: kept_polls_serve_both_countries_under_their_own_party_names
    description: Pollsters spelt alike are one. A party among the others is not forecast.
    model: national_polls
    given:
      - input: ref('screened_polls')
        format: csv
        rows: |
          poll_id,country,pollster,reason
          a,GB,OnePoll,
          b,GB,Onepoll,
          c,GB,Other,A reason.
      - input: ref('poll_answers')
        format: csv
        rows: |
          poll_id,party_label,is_known,is_other
          a,Lab,true,false
          b,SDP,false,true
          b,New,false,false
          c,Lab,true,false
      - input: ref('home_country')
        rows: [{country: GB, wider_country: UK}]
      - input: ref('stg_folder')
        rows: [{is_simulated: false}]
      - input: ref('series_results')
        rows: [{country: UK, party_key: Lab, party: Labour}]
    expect:
      format: csv
      rows: |
        poll_id,country,pollster,party,is_forecast
        a,GB,OnePoll,Lab,true
        a,UK,OnePoll,Labour,true
        b,GB,OnePoll,SDP,false
        b,GB,OnePoll,New,true
