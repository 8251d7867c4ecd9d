seat_candidates:
  folder: general
  description: general election results with a row per candidate
  is_for_own_data: true
  sheet_reader: hustings.readers.wide:read_wide
  last_resort: true
  contest:
    area: [seat_code, boundaries]
    within: [nation, region]
    party: party_label
    candidate: candidate
    votes: votes
  needs_year: true
  key: [boundaries, seat_code]
  figures: [party_label, votes]
  columns:
    # Where a file has only codes, or only names, they serve as both.
    seat_code: &seat_code
      names: [ONS ID, ONS ID2, seat_id, constituency_id, electoral district number, seat_name,
        Constituency name, constituency, seat, riding, electoral district name, electoral district,
        district]
      required: true
    seat_name: &seat_name
      names: [Constituency name, constituency, seat, riding, electoral district name,
        electoral district, district, seat_code, ONS ID, seat_id, constituency_id]
      required: true
    party_label: &party {names: [Party abbreviation, party, Party name, political affiliation], required: true, blank: true}
    votes: &votes {type: count, names: [votes cast], required: true}
    candidate: &candidate {names: [candidate name, Candidate surname, surname, last name]}
    first_name: &first_name {names: [Candidate first name, forename, given name]}
    election_date: {type: date, names: [date, polling day, polling date]}
    year: {type: count}
    boundaries: {type: number}
    nation: {names: [Country name, country]}
    region: {names: [Region name, province, state]}
    electorate: {type: count}
    is_sitting: {type: flag, names: [Sitting MP]}
    member_id: {type: count, names: [Member MNIS ID]}

seat_electorates:
  folder: general
  description: general election results with a row per seat
  stands_in_for: seat_candidates
  needs_year: true
  key: [seat_code]
  figures: [electorate, valid_votes]
  columns:
    seat_code: *seat_code
    electorate: {type: count, required: true}
    valid_votes: {type: count, required: true}
    election_date: {type: date}
    declaration_time:

by_election_candidates:
  folder: by_elections
  description: by-election results with a row per candidate
  is_for_own_data: true
  sheet_reader: hustings.readers.wide:read_wide
  last_resort: true
  contest: {area: [seat_code], within: [], party: party_label, candidate: candidate, votes: votes}
  key: [election_date, seat_code]
  figures: [party_label, votes]
  columns:
    seat_code: *seat_code
    seat_name: *seat_name
    # A file is named for its parliament, so no year in its name can stand in for the day.
    election_date: &day
      {type: date, names: [By-election date, date, polling day, polling date], required: true}
    party_label: *party
    votes: *votes
    candidate: *candidate
    first_name: *first_name
    electorate: {type: count}

by_election_seats:
  folder: by_elections
  description: by-election results with a row per seat
  stands_in_for: by_election_candidates
  key: [election_date, seat_code]
  figures: [electorate, valid_votes]
  columns:
    seat_code: *seat_code
    seat_name: *seat_name
    election_date: *day
    electorate: {type: count, required: true}
    valid_votes: {type: count, required: true}

# Files without a header are known by the shape of their cells.
notional_results:
  folder: general
  description: notional results
  needs_year: true
  key: [seat_code]
  figures: [party_code, votes]
  keep:
    party_code: (?!TOTOTHV|MAXOTHV).+ # the sum and the largest of the other candidates' rows
  columns:
    seat_name: {position: 1, required: true}
    seat_code: {position: 3, required: true, shape: &code '[a-z]\S*\d'}
    region: {position: 5}
    nation: {position: 6}
    electorate: {position: 9, type: count, shape: &maybe '[\d.,\s]*'}
    valid_votes: {position: 10, type: count, shape: *maybe}
    party_code: {position: 12, required: true, shape: '\D.*'}
    votes: {position: 13, type: count, required: true, shape: &number '[\d.,][\d.,\s''e%-]*'}
    party_label: {position: 14}

boundary_overlaps:
  folder: general
  description: overlaps of old and new seats
  key: [new_code]
  figures: [old_code, share_of_new_seat]
  columns:
    old_code: {position: 2, required: true, shape: *code}
    new_code: {position: 4, required: true, shape: *code}
    share_of_old_seat: {position: 10, type: number, shape: *number}
    share_of_new_seat: {position: 11, type: number, required: true, shape: *number} # by population

revised_seat_codes:
  folder: general
  description: revised seat codes
  key: [withdrawn_code]
  figures: [seat_code]
  columns:
    # Westminster's codes only, or any lookup from one kind of area to another would pass.
    withdrawn_code: {position: 1, required: true, shape: &seat '(E14|W07|S14|N05|N06)\d{6}'}
    seat_code: {position: 3, required: true, shape: *seat}
