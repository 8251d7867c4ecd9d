# Before any model runs, hustings.warehouse.loading fills these from the data folder. Each table
# is a layout of hustings/readers/layouts, which declares its columns.
sources:
  - name: local
    description: Ward results.
    schema: raw_local
    tables:
      - {name: democracy_club, description: "A Democracy Club results export."}
      - {name: handbook_candidates, description: "A Commons Library local election handbook."}
      - {name: handbook_wards, description: "A Commons Library local election handbook."}
      - {name: handbook_best_candidates, description: "The ward sheet of the 2023 handbook."}
      - {name: leap, description: "A Local Elections Archive Project export."}
      - {name: own_wards, description: "A table of election_date, council, ward, party and votes."}
      - &files {name: files, description: "Each file, and what it was read as or why it was not."}
      - &skipped_rows {name: skipped_rows, description: "Each row that is not data, and why."}
      - &notes {name: notes, description: What the summary should say of these files.}

  - name: general
    description: General elections' results by seat.
    schema: raw_general
    tables:
      - {name: seat_candidates, description: "General election results with a row per candidate."}
      - {name: seat_electorates, description: "General election results with a row per seat."}
      - {name: notional_results, description: "Notional results."}
      - {name: boundary_overlaps, description: "Overlaps of old and new seats."}
      - {name: revised_seat_codes, description: "Revised seat codes."}
      - *files
      - *skipped_rows
      - *notes

  - name: by_elections
    description: By-elections to the seats of general/.
    schema: raw_by_elections
    tables:
      - {name: by_election_candidates, description: "By-election results with a row per candidate."}
      - {name: by_election_seats, description: "By-election results with a row per seat."}
      - *files
      - *skipped_rows
      - *notes

  - name: census
    description: What is known of each area.
    schema: raw_census
    tables:
      - {name: own_census, description: "A table with a column `area` or `seat_id` and a column per variable."}
      - {name: census_2011, description: "The British Election Study's 2011 census summary."}
      - {name: census_2021, description: "The 2021 census summary."}
      - {name: sexual_orientation, description: "The census's sexual orientation by seat."}
      - {name: scotland_qualifications, description: "The Commons Library's qualifications workbook."}
      - {name: scotland_tenure, description: "Scotland's census table of tenure (UV404)."}
      - {name: rural_2010, description: "MySociety's urban and rural classification."}
      - {name: rural_2024, description: "MySociety's urban and rural classification."}
      - {name: house_sales, description: "House sales by price."}
      - *files
      - *skipped_rows
      - *notes

  - name: polls
    description: Opinion polls.
    schema: raw_polls
    tables:
      - {name: pollbase, description: "Mark Pack's PollBase workbook."}
      - {name: json_polls, description: "Polls in JSON."}
      - {name: us_poll_averages, description: "FiveThirtyEight's national averages."}
      - {name: own_polls, description: "A table of polls."}
      - *files
      - *skipped_rows
      - *notes

  - name: history
    description: Past national results.
    schema: raw_history
    tables:
      - {name: parlgov, description: "ParlGov's view_election."}
      - {name: own_results, description: "A table of national results."}
      - *files
      - *skipped_rows
      - *notes

  - name: maps
    description: Hex maps.
    schema: raw_maps
    tables:
      - {name: hexes, description: "A HexJSON map."}
      - *files
      - *skipped_rows
      - *notes

  - name: small_areas
    description: Lookups from small areas to wards and seats, and their census.
    schema: raw_small_areas
    tables:
      - {name: by_small_area, description: "A table of small_area with its ward, seat, population or census."}
      - {name: by_ward, description: "A table of ward with its seat, population or census."}
      - {name: ward_divisions, description: "A lookup from wards to county divisions."}
      - {name: lsoa_changes, description: "The lookup from 2011's small areas to 2021's."}
      - {name: output_areas, description: "The lookup from output areas to small areas."}
      - {name: lsoa_seats_2010, description: "MySociety's lookup to the seats of 2010."}
      - {name: lsoa_seats_2024, description: "MySociety's overlaps with the seats of 2024."}
      - {name: seat_short_codes, description: "The official code of each of mySociety's seats."}
      - {name: oa_religion, description: "The census's table of religion (TS030)."}
      - {name: oa_tenure, description: "The census's table of tenure (TS054)."}
      - {name: oa_occupations, description: "The census's table of socio-economic class (TS062)."}
      - {name: oa_qualifications, description: "The census's table of qualifications (TS067)."}
      - {name: oa_columns, description: "The key to the columns of the census's tables."}
      - {name: lsoa_ethnicity, description: "The census's table of ethnic groups (TS021), from Nomis."}
      - {name: lsoa_ages, description: "A summary of the census by small area."}
      - *files
      - *skipped_rows
      - *notes

  - name: data_folder
    description: "The rest of the data folder: the user's seeds, and whatever is not read."
    schema: raw_data_folder
    tables:
      - *files
      - *skipped_rows
      - *notes

  - name: build
    description: What a build knows of itself.
    schema: raw_build
    tables:
      - {name: homeland, description: "One row: whether the party mapping is Britain's."}
      - {name: origin, description: "One row: whether it is the sample."}
      - {name: previous_files, description: "The rows of each file at the last published build."}
