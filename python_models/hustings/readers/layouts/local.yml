# A layout's own column name always matches. Case, spacing and punctuation never matter.
democracy_club:
  folder: local
  description: a Democracy Club results export
  contest:
    area: [ballot_paper_id]
    within: []
    party: party_name
    candidate: person_name
    votes: votes_cast
  keep:
    ballot_paper_id: local\..+
  columns:
    ballot_paper_id: {required: true}
    post_label: {required: true}
    party_name: {required: true, blank: true}
    votes_cast: {type: count, required: true, blank: true}
    seats_contested: {type: count, required: true}
    party_id:
    person_name:
    organisation_name:
    gss:
    cancelled_poll: {type: flag}
    turnout_percentage: {type: number}
    turnout_reported: {type: count}
    total_electorate: {type: count}
    voting_system: &voting_system
      names: [electoral system]
      choices: [STV, single transferable vote, SNTV, open list, FPTP, first past the post, block vote]

handbook_candidates:
  folder: local
  description: a Commons Library local election handbook
  contest:
    area: [ward_code, ward_name]
    within: [district]
    party: party_name
    candidate: candidate_name
    votes: votes
  needs_year: true
  columns:
    ward_code: &ward_code
      names: [Ward/ED code, ONS ward code]
      required: true
    ward_name: &ward_name
      names: [Ward/ED name, Ward/ County Electoral District name]
      required: true
      blank: true
    district: &district
      names: [Local authority name, Lower tier authority]
      required: true
      blank: true
    party_name: {required: true, blank: true}
    votes: {type: count, names: [Votes cast], required: true, blank: true}
    elected: {type: flag, required: true, blank: true}
    county: {names: [County name, Upper tier authority]}
    candidate_name: {names: [Name]}
    year: {type: count}
    seats: {type: count, names: [Vacancies, Seats contested]}

handbook_wards:
  folder: local
  description: a Commons Library local election handbook
  needs_year: true
  key: [ward_code]
  figures: [seats, electorate, turnout]
  keep:
    ward_code: '[a-z]\d+' # one edition has a row of totals in the middle
  columns:
    ward_code: *ward_code
    ward_name: *ward_name
    district: *district
    seats: {type: count, names: [Vacancies], required: true, blank: true}
    electorate: {type: count, required: true, blank: true}
    turnout:
      type: number
      names: [Turnout (%), Turnout (EC method), Valid vote turnout (HoC method)]
      required: true
      blank: true

leap:
  folder: local
  description: a Local Elections Archive Project export
  needs_year: true
  columns:
    council: {position: 1, required: true}
    council_code: {position: 2, shape: '[a-z]\d{8}'}
    ward_name: {position: 3, required: true}
    ward_code: {position: 4, shape: '[a-z]\d{8}'}
    candidate: {position: 5}
    party: {position: 6}
    votes: {type: count, position: 7, required: true, blank: true, shape: '\d[\d,. e+]*'}
    elected: {type: flag, position: 8, shape: '[01](\.0)?|true|false'}

own_wards:
  folder: local
  description: a table of election_date, council, ward, party and votes
  is_for_own_data: true
  sheet_reader: hustings.readers.wide:read_wide
  last_resort: true
  contest:
    area: [ward, by_election]
    within: [council]
    party: party
    candidate: candidate
    votes: votes
    has_turnout: true
  needs_year: true
  columns:
    election_date: {type: date, names: [date, polling day, polling date]}
    year: {type: count}
    council: {names: [council name, local authority, authority], required: true}
    ward: {names: [ward name, division], required: true}
    party: {names: [party name], required: true, blank: true}
    votes: {type: count, names: [votes cast], required: true, blank: true}
    candidate: {names: [candidate name, name]}
    ward_code: {names: [gss, ons code]}
    seats: {type: count, names: [vacancies, seats contested]}
    turnout: {type: number, names: [turnout %, turnout percent, turnout percentage, turnout pct]}
    electorate: {type: count, names: [total electorate, electors]}
    ballots: {type: count, names: [ballot papers, ballots cast]}
    by_election: {type: flag, names: [is by election]}
    voting_system: *voting_system

handbook_best_candidates:
  folder: local
  description: the ward sheet of the Commons Library's 2023 handbook
  needs_year: true
  others: '(?!(county ?name|type|(grand ?)?total)$).+' # a column per party, with its best candidate
  others_are_votes: true
  columns:
    district_name: {required: true}
    ward_name: {required: true}
    vacs: {type: count, required: true}
    elect: {type: count, required: true, blank: true}
    turnout: {type: number}
