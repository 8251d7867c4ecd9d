# In a column's name, yy stands for any two digits: WDyyCD is WD18CD or WD24CD.

# A user's lookup, census or both, and the Office for National Statistics' lookups to wards.
by_small_area:
  folder: small_areas
  description: a table of small_area with its ward, seat, population or census
  is_for_own_data: true
  gives_way: true
  sheet_reader: &reader hustings.readers.small_areas:read_areas
  key: [small_area, variable]
  figures: [value]
  columns:
    small_area:
      type: code
      names:
        [small area code, small area id, OAyyCD, LSOAyyCD, LSOAyy, OA, LSOA code, LSOA, data zone,
         geography code, area code, area id, tract, precinct, polling district, block, area]
      required: true
    ward: {names: [ward name, ward yyyy, WDyyNM, CEDyyNM, division name, division], blank: true}
    <<: &about_an_area
      ward_code: {type: code, names: [ward id, WDyyCD, CEDyyCD, division code, gss]}
      council: {names: [council name, local authority, authority, municipality, LADyyNM, CTYyyNM]}
      seat:
        names:
          [seat id, seat code, PCONyyCD, constituency code, constituency id, seat yyyy, seat name,
           constituency, constituency name, PCONyyNM]
      year: {type: count}
      boundaries: {type: count}
      population: {type: count, names: [people, residents, pop, total population, electorate]}
      share: {type: number, names: [share of ward, share of area, share %, weight, fraction]}
      row_id: {type: code, names: [ObjectId, FID, id, index, "Unnamed: 0"]} # a number, but no variable
      variable: {is_made: true}
      value: {type: number, is_made: true}
      is_fraction: {type: flag, is_made: true}

# The same with no small areas, such as that office's list of each seat's wards.
by_ward:
  folder: small_areas
  description: a table of ward with its seat, population or census
  gives_way: true
  sheet_reader: *reader
  key: [ward_code, council, ward, variable]
  figures: [value]
  columns:
    # Where a file has only codes, they serve as names.
    ward:
      names: [ward name, WDyyNM, division name, division, ward code, ward id, WDyyCD, CEDyyCD, gss]
      required: true
    <<: *about_an_area

ward_divisions:
  folder: small_areas
  description: a lookup from wards to county divisions
  sheet_reader: hustings.readers.small_areas:read_lookup
  columns:
    ward_code: {type: code, names: [WDyyCD], required: true}
    division_code: {type: code, names: [CEDyyCD], required: true}
    division: {names: [CEDyyNM], required: true}
    county: {names: [CTYyyNM], required: true}
    year: {type: count}

lsoa_changes:
  folder: small_areas
  description: the lookup from 2011's small areas to 2021's
  key: [LSOA21CD]
  figures: [LSOA11CD]
  is_large: true
  columns:
    LSOA11CD: &code {type: code, required: true}
    LSOA21CD: *code
    CHGIND: *code

output_areas:
  folder: small_areas
  description: the lookup from output areas to small areas
  key: [OA]
  figures: [geography_code]
  is_large: true
  columns:
    OA: *code
    geography_code: *code

lsoa_seats_2010:
  folder: small_areas
  description: mySociety's lookup to the seats of 2010
  key: [lsoa11]
  figures: [pcon]
  is_large: true
  columns:
    lsoa11: *code
    pcon: *code
    pcds: {type: count, required: true, blank: true}

lsoa_seats_2024:
  folder: small_areas
  description: mySociety's overlaps with the seats of 2024
  key: [small_area, short_code]
  figures: [overlap_pop]
  is_large: true
  columns:
    small_area: {<<: *code, names: [LSOA11]}
    short_code: {<<: *code, names: [PARL25]}
    overlap_pop: &count {type: count, required: true}
    overlap_area: {type: number, required: true}

seat_short_codes:
  folder: small_areas
  description: the official code of each of mySociety's seats
  key: [short_code]
  figures: [seat]
  columns:
    short_code: {<<: *code, names: [UKPARL.2025]}
    seat: {<<: *code, names: [PCON24CD]}

# The 2021 census of England and Wales. The seed small_area_recipe says what each column counts.
oa_religion:
  folder: small_areas
  description: the census's table of religion (TS030)
  key: [area]
  figures: [ts0300001]
  is_large: true
  columns:
    area: &output_area {<<: *code, names: [OA]}
    ts0300001: *count
    ts0300002: *count
    ts0300003: *count
    ts0300004: *count
    ts0300005: *count
    ts0300006: *count
    ts0300007: *count
    ts0300008: *count

oa_tenure:
  folder: small_areas
  description: the census's table of tenure (TS054)
  key: [area]
  figures: [ts0540001]
  is_large: true
  columns:
    area: *output_area
    ts0540001: *count
    ts0540002: *count
    ts0540005: *count
    ts0540007: *count
    ts0540010: *count
    ts0540013: *count

oa_occupations:
  folder: small_areas
  description: the census's table of socio-economic class (TS062)
  key: [area]
  figures: [ts0620001]
  is_large: true
  columns:
    area: *output_area
    ts0620001: *count
    ts0620002: *count
    ts0620003: *count
    ts0620004: *count
    ts0620005: *count
    ts0620006: *count
    ts0620007: *count
    ts0620008: *count
    ts0620010: *count

oa_qualifications:
  folder: small_areas
  description: the census's table of qualifications (TS067)
  key: [area]
  figures: [ts0670001]
  is_large: true
  columns:
    area: *output_area
    ts0670001: *count
    ts0670002: *count
    ts0670007: *count

oa_columns:
  folder: small_areas
  description: the key to the columns of the census's tables
  columns:
    source_column: {names: [new_names], required: true}
    meaning: {names: [Variable_Name], required: true, blank: true}

lsoa_ethnicity:
  folder: small_areas
  description: the census's table of ethnic groups (TS021), from Nomis
  key: [area]
  figures: [residents]
  keep:
    area: '[a-z]\d{8}\b.*' # followed by its name
  columns:
    area: {<<: *code, names: [2021 super output area - lower layer]}
    residents: {<<: *count, names: ["Total: All usual residents"]}
    asian: {<<: *count, names: ["Asian, Asian British or Asian Welsh"]}
    black: {<<: *count, names: ["Black, Black British, Black Welsh, Caribbean or African"]}
    mixed: {<<: *count, names: [Mixed or Multiple ethnic groups]}
    white: *count
    other: {<<: *count, names: [Other ethnic group]}

lsoa_ages:
  folder: small_areas
  description: a summary of the census by small area
  key: [area]
  figures: [census_population]
  is_large: true
  columns:
    area: {<<: *code, names: [LSOA21CD]}
    census_population: *count
    census_under5_pct: &per_cent {type: number, required: true}
    census_under16_pct: *per_cent
    census_over65_pct: *per_cent
