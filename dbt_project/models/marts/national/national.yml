models:
  - name: national_results
    description: >
      One row per country, election and party. An election comes from the best source that has it:
      general/, then history/, then PollBase, then the built-in series. Key: country, election_date,
      party.
    columns:
      - &country
        name: country
        data_type: varchar
        description: "The series, such as UK, US, GB or a ParlGov code."
      - {name: election_date, data_type: date, description: Polling day.}
      - &party
        name: party
        data_type: varchar
        description: >
          The party: its code for the polled country, and otherwise its name in the file.
      - {name: share, data_type: double, description: The share of the vote.}
      - {name: file, data_type: varchar, description: Where it comes from.}
      - {name: is_home, data_type: boolean, description: True for the country of the seats and the party mapping.}
      - name: is_simulated
        data_type: boolean
        description: True for the simulated country of the embedded sample.
      - {name: party_name, data_type: varchar, description: "The party's name in English, where ParlGov gives one."}

  - name: national_polls
    description: >
      One row per country served, poll and party. Key: country, poll_id, party.
    columns:
      - *country
      - name: polled_country
        data_type: varchar
        description: Where it was taken. Polls of Great Britain also serve the UK series.
      - &poll_id
        name: poll_id
        data_type: varchar
        description: "The poll's file, its sheet if any, and its first row."
      - &pollster {name: pollster, data_type: varchar, description: "Who polled, if the file says."}
      - {name: start_date, data_type: date, description: The first day of fieldwork.}
      - &end_date
        name: end_date
        data_type: date
        description: "The last day of fieldwork, which is the poll's date."
      - name: date_precision
        data_type: varchar
        description: "`day`, `approximate`, or `month` where only the month is known."
      - {name: sample_size, data_type: bigint, description: "People asked, if the file says."}
      - *party
      - name: share
        data_type: double
        description: "The share that the poll gave the party, with its predecessors."
      - name: is_forecast
        data_type: boolean
        description: >
          False for a party of the polled country that is in neither its results nor the party
          mapping, and is not new since the last election. It is left among the others.
      - {name: is_current, data_type: boolean, description: It was taken since the country's last election.}
      - &is_retrospective
        name: is_retrospective
        data_type: boolean
        description: Uses a poll average that was computed after the election.

  - name: excluded_polls
    description: >
      One row per poll that was read but not used. Key: poll_id.
    columns:
      - *poll_id
      - *country
      - *pollster
      - *end_date
      - {name: reason, data_type: varchar, description: Why it was left out.}

  - name: stubborn_estimates
    description: >
      One row per country, party and election forecast: the paper's estimates, from earlier results
      only. Key: country, party, election_date.
    columns:
      - *country
      - *party
      - &election_date
        name: election_date
        data_type: date
        description: Polling day of the election forecast. Only earlier data is used.
      - {name: s0, data_type: integer, description: Voters in 100 who never back the party.}
      - {name: s1, data_type: integer, description: Voters in 100 who always do.}
      - name: equilibrium
        data_type: double
        description: The share that the party is drawn towards.
      - name: years_to_equilibrium
        data_type: double
        description: Years until its expected share is within a point of that.

  - name: stubborn_distributions
    description: >
      One row per country, party and possible share at the next election, under the paper's model.
      Key: country, party, share.
    columns:
      - *country
      - *party
      - *election_date
      - name: share
        data_type: double
        description: "A whole per cent of the vote, as a fraction."
      - {name: probability, data_type: double, description: Its probability at that election.}
      - {name: stationary, data_type: double, description: Its probability in the long run.}

  - name: stubborn_posteriors
    description: >
      One row per country, party and election forecast: the forecaster's posterior, from earlier
      results only. Key: country, party, election_date.
    columns:
      - *country
      - *party
      - *election_date
      - name: stubborn
        data_type: double
        description: The share of all voters who are stubborn for the party.
      - {name: stubborn_lower, data_type: double, description: The lower end of its interval.}
      - {name: stubborn_upper, data_type: double, description: The upper end of its interval.}
      - name: clock
        data_type: double
        description: >
          How often a year the other voters reconsider; the paper fixes 1. The same for all a
          country's parties.
      - {name: clock_lower, data_type: double, description: The lower end of its interval.}
      - {name: clock_upper, data_type: double, description: The upper end of its interval.}

  - name: national_forecasts
    description: >
      One row per country, party, election, method and horizon: every past election walk-forward,
      and the next. Key: country, party, election_date, method, days_before.
    columns:
      - *country
      - *party
      - *election_date
      - &method
        name: method
        data_type: varchar
        description: >
          `blend` (results and polls), `fundamentals` (results alone), `stubborn` (the paper's
          model), or a baseline: `last_result`, or `poll_mean` over the latest 14 days of polls.
      - &days_before
        name: days_before
        data_type: integer
        description: >
          Days from the cut-off for polls to polling day; null for a method without polls.
      - &share {name: share, data_type: double, description: The expected share of the vote.}
      - &share_lower
        name: share_lower
        data_type: double
        description: The lower end of its interval.
      - &share_upper
        name: share_upper
        data_type: double
        description: The upper end of its interval.
      - &actual {name: actual, data_type: double, description: The result; null until it is known.}
      - &latest_poll
        name: latest_poll
        data_type: date
        description: The last day of fieldwork of the newest poll used; null without polls.
      - &poll_age_days
        name: poll_age_days
        data_type: integer
        description: Days from that poll to the date forecast.
      - *is_retrospective

  - name: national_forecast_scores
    description: >
      One row per forecast whose result is known. All are out of sample. Key: country, party,
      election_date, method, days_before.
    columns:
      - *country
      - *party
      - *election_date
      - *method
      - *days_before
      - *share
      - *share_lower
      - *share_upper
      - *actual
      - *latest_poll
      - *poll_age_days
      - *is_retrospective
      - name: is_major
        data_type: boolean
        description: One of the two largest parties at the election before.
      - {name: error, data_type: double, description: The absolute error.}
      - name: rounded_error
        data_type: double
        description: "The same against the result rounded to a whole per cent, as the paper scores."
      - name: is_covered
        data_type: boolean
        description: The interval holds the result; null for a baseline.
      - name: interval_score
        data_type: double
        description: The interval's width plus a penalty for a miss. Lower is better.
      - name: running_error
        data_type: double
        description: The mean error of the party's last five forecasts by this method and horizon.

  - name: national_accuracy
    description: >
      One row per country, method and horizon: mean scores for the two largest parties of the
      election before, wherever the paper's model also has a forecast. Key: country, method,
      days_before.
    columns:
      - *country
      - *method
      - *days_before
      - {name: forecasts, data_type: bigint, description: How many forecasts are scored.}
      - {name: first_election, data_type: date, description: The first of them.}
      - {name: last_election, data_type: date, description: The last of them.}
      - {name: error, data_type: double, description: Their mean absolute error.}
      - name: last_result_error
        data_type: double
        description: "That of repeating the last result, on the same forecasts."
      - name: stubborn_error
        data_type: double
        description: "That of the paper's model, on the same forecasts."
      - name: coverage
        data_type: double
        description: How often the interval held the result; null for a baseline.
      - name: interval_score
        data_type: double
        description: The mean interval score. Lower is better.
      - *is_retrospective

  - name: poll_average
    description: >
      One row per country, day on which a poll ended, and party: the plain average of the four weeks'
      polls to that day. Key: country, date, party.
    columns:
      - *country
      - {name: date, data_type: date, description: No later poll counts. The latest date is the polls now.}
      - *party
      - {name: share, data_type: double, description: "The average. The others have what the polls leave."}
      - name: share_lower
        data_type: double
        description: The lower end of an interval for an election that day, given how polls have missed.
      - *share_upper
      - {name: polls, data_type: integer, description: The polls that name the party; null for the others.}

  - name: past_poll_draws
    description: >
      One row per past election of the polled country, draw and party: the poll average's draws as
      they stood on the day before. Key: country, election_date, draw, party.
    columns:
      - *country
      - *election_date
      - &draw {name: draw, data_type: integer, description: "The draw, from 0."}
      - *party
      - &drawn {name: share, data_type: double, description: The share of the vote in this draw.}
      - *latest_poll

  - name: national_outlook
    description: >
      One row per country, date and party, from the last election to the next: the vote if an
      election fell on that date, from the data up to it. Key: country, target, date, party.
    columns:
      - *country
      - name: target
        data_type: varchar
        description: >
          `current` (the day of the latest poll, or the day after the last result), `next_election`,
          and where there are polls `past` (month ends) and `ahead` (quarter ends).
      - name: date
        data_type: date
        description: >
          The date forecast. The next election is the var `next_election` at home, and a usual term
          after the last elsewhere.
      - *party
      - *share
      - *share_lower
      - *share_upper
      - *latest_poll
      - *poll_age_days

  - name: national_draws
    description: >
      One row per country, target, draw and party: joint draws of the vote, which never sum past
      one. There are 2,000, or 500 for a country with neither seats nor polls. Key: country, target, draw, party.
    columns:
      - *country
      - name: target
        data_type: varchar
        description: >
          `current` or `next_election`, as in `national_outlook`; and, with polls since the last
          election, `poll_average`, which is centred on that table's latest figures.
      - {name: date, data_type: date, description: The date forecast.}
      - *draw
      - *party
      - *drawn
      - *latest_poll

  - name: pollster_effects
    description: >
      One row per country, pollster and party, from the latest two years of polls since the last
      election. Key: country, pollster, party.
    columns:
      - *country
      - {name: pollster, data_type: varchar, description: Who polled.}
      - *party
      - name: effect
        data_type: double
        description: "How far the pollster reads above the others, as a share of the vote."
