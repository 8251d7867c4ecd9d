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
    vote_share: {type: number, required: true}

own_results:
  folder: history
  description: a table of country, election_date, party and vote_share
  keep:
    party: (?!others?$).* # the forecaster takes whatever the parties leave as the rest
  columns:
    country: {names: [country name], required: true}
    election_date: {type: date, names: [date, polling day, polling date], required: true}
    party: {names: [party name], required: true}
    vote_share: {type: number, names: [share, vote share %, share %, vote %, percent], required: true}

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

recent_polls:
  folder: polls
  description: uk_polling_data.json
  file_name: "*.json"
  reader: hustings.readers.recent_polls:read_recent_polls
  columns:
    pollster:
    start_date: {type: date}
    end_date: {type: date}
    sample_size: {type: count}
    party:
    share: {type: number}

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
  description: a table of date, party and share
  columns:
    end_date: &end_date
      type: date
      names: [date, poll date, fieldwork end, end]
      required: true
    party: {names: [party name], required: true}
    share:
      type: number
      names: [vote share, share %, percent, percentage, pct, "%", support, poll support, value]
      required: true
      blank: true
    <<: &poll_details
      start_date: {type: date, names: [fieldwork start, start]}
      pollster: {names: [polling company, polling firm, firm, house]}
      sample_size: {type: count, names: [sample, n]}
      country:
      poll_id: {names: [id]}

own_wide_polls:
  folder: polls
  description: a table of date and a column per party
  # Every other column is a party, bar those that polling tables usually add.
  others: >-
    (?!(client|commissioner|publisher|published|fieldwork|dates( conducted)?|area|mode|method|notes?|remarks?|comments?|source|url|link|year|margin.*|moe|turnout|.*lead|total)$).+
  columns:
    end_date: *end_date
    <<: *poll_details
