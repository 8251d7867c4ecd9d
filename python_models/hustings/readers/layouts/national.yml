parlgov:
  folder: history
  description: ParlGov's view_election
  keep:
    election_type: parliament
    vote_share: '.*\d.*'
    party_name_short: (?!(none|no-seat|one-seat)$).+ # these pool candidates of many parties
  columns:
    country_name_short: {required: true}
    election_type: {required: true}
    election_date: {type: date, required: true}
    party_id: {type: count, required: true}
    party_name_short: {required: true}
    party_name_english: {}
    vote_share: {type: number, required: true}

own_results:
  folder: history
  description: a table of national results
  sheet_reader: hustings.readers.own_series:read_own_results
  last_resort: true
  key: [country, end_date, party]
  figures: [share]
  columns: &series
    country:
    start_date: {type: date}
    end_date: {type: date}
    party:
    share: {type: number} # a fraction

pollbase:
  folder: polls
  description: Mark Pack's PollBase workbook
  file_name: "*pollbase*.xls*"
  known_by: [Year, Month, Fieldwork, Published, Polling, Con, Lab]
  reader: hustings.readers.pollbase:read_pollbase
  columns:
    is_result: {type: flag}
    pollster:
    start_date: {type: date}
    end_date: {type: date}
    date_precision:
    party:
    share: {type: number}

json_polls:
  folder: polls
  description: polls in JSON
  file_name: "*.json"
  reader: hustings.readers.json_polls:read_json_polls
  columns: &polls
    <<: *series
    date_precision:
    area:
    pollster:
    sample_size: {type: count}
    fault:
    is_recent: {type: flag} # from uk_polling_data.json

us_poll_averages:
  folder: polls
  description: FiveThirtyEight's national averages
  keep:
    state: National
    poll_date: '.*\d.*'
  columns:
    state: {required: true}
    poll_date: {type: date, required: true}
    party: {required: true}
    poll_support: {type: number, required: true}
    days_left: {type: number, required: true, blank: true}

own_polls:
  folder: polls
  description: a table of polls
  sheet_reader: hustings.readers.own_series:read_own_polls
  last_resort: true
  columns: *polls
