seat_candidates:
  folder: general
  description: general election results with a row per candidate
  columns:
    # Where a file has only codes, or only names, they serve as both.
    seat_code: &seat_code
      names: [ONS ID, seat_id, constituency_id, seat_name, Constituency name, constituency, seat]
      required: true
    seat_name:
      names: [Constituency name, constituency, seat, seat_code, ONS ID, seat_id, constituency_id]
      required: true
    party_label: {names: [Party abbreviation, party, Party name], required: true}
    votes: {type: count, required: true}
    election_date: {type: date}
    boundaries: {type: number}
    nation: {names: [Country name, country]}
    region: {names: [Region name]}
    electorate: {type: count}
    is_sitting: {type: flag, names: [Sitting MP]}
    member_id: {type: count, names: [Member MNIS ID]}

seat_electorates:
  folder: general
  description: general election results with a row per seat
  columns:
    seat_code: *seat_code
    electorate: {type: count, required: true}
    valid_votes: {type: count, required: true}
    election_date: {type: date}

# Files without a header are known by their names. The globs' endings fit .csv, .xls and .xlsx.
notional_results:
  folder: general
  description: notional results (notional_YEAR.csv)
  file_name: notional*.[cx][sl][vs]*
  keep:
    party_code: (?!TOTOTHV|MAXOTHV).+ # the sum and the largest of the other candidates' rows
  columns:
    seat_name: {position: 1, required: true}
    seat_code: {position: 3, required: true}
    region: {position: 5}
    nation: {position: 6}
    electorate: {position: 9, type: count}
    valid_votes: {position: 10, type: count}
    party_code: {position: 12, required: true}
    votes: {position: 13, type: count, required: true}
    party_label: {position: 14}

boundary_overlaps:
  folder: general
  description: overlaps of old and new seats (boundary_overlaps_2010_2024.csv)
  file_name: "*overlaps*.[cx][sl][vs]*"
  columns:
    old_code: {position: 2, required: true}
    new_code: {position: 4, required: true}
    share_of_new_seat: {position: 11, type: number, required: true} # by population

revised_seat_codes:
  folder: general
  description: revised seat codes (revised_scottish_codes.csv)
  file_name: revised*.[cx][sl][vs]*
  columns:
    withdrawn_code: {position: 1, required: true}
    seat_code: {position: 3, required: true}
