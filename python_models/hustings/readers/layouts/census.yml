own_census:
  folder: census
  description: a table with a column `area` or `seat_id` and a column per variable
  is_for_own_data: true
  key: [boundaries, area, variable]
  figures: [value]
  others: .+
  columns:
    area:
      names: [seat_id, seat_code, ONS ID, area_id, area_code, seat, constituency, riding, seat_name, area_name, code, name]
      required: true
    area_name: {names: [seat_name, Constituency name, seat, constituency, name]}
    boundaries: {type: number}
    nation: {names: [country, Country name]}
    region: {names: [Region name]}

# Both summaries also hold election results. Only the census columns are taken.
census_2011:
  folder: census
  description: the British Election Study's 2011 census summary
  key: [seat_code, variable]
  figures: [value]
  others: c11.+
  columns:
    seat_code: &seat_code {names: [ONSConstID], required: true}
    seat_name: &seat_name {names: [Constituency name], required: true}
    c11Population: &marker {required: true, blank: true}
    c11Households: *marker

census_2021:
  folder: census
  description: the 2021 census summary
  key: [seat_code, variable]
  figures: [value]
  others: c21.+
  columns:
    seat_code: *seat_code
    seat_name: *seat_name
    c21Population: *marker
    c21Households: *marker

sexual_orientation:
  folder: census
  description: the census's sexual orientation by seat
  key: [seat_code, variable]
  figures: [value]
  others: Gay or Lesbian|Bisexual|All other sexual orientations
  columns:
    seat_code: *seat_code
    Straight or Heterosexual: *marker
    Not answered: *marker

scotland_qualifications:
  folder: census
  description: the Commons Library's qualifications workbook
  key: [seat_code, qualification]
  figures: [fraction]
  columns:
    seat_code: *seat_code
    qualification: {names: [Groups], required: true}
    fraction: {type: number, names: [Con_pc], required: true}
    Series_order: *marker # only the Scottish sheet has it

scotland_tenure:
  folder: census
  description: Scotland's census table of tenure (UV404)
  key: [seat_name, tenure]
  figures: [households]
  keep:
    counting: Households
  columns:
    counting: {required: true}
    seat_name: {names: [United Kingdom Parliamentary Constituency 2024], required: true}
    tenure: {names: [Household Tenure], required: true}
    households: {type: count, names: [Count], required: true}

rural_2010:
  folder: census
  description: mySociety's urban and rural classification
  key: [seat_code]
  figures: [rural, highly_rural]
  columns:
    seat_code: {names: [gss-code], required: true}
    rural: &fraction {type: number, required: true}
    highly_rural: *fraction

rural_2024:
  folder: census
  description: mySociety's urban and rural classification
  key: [seat_name]
  figures: [rural, highly_rural]
  columns:
    parl25: *marker
    seat_name: *seat_name
    rural: *fraction
    highly_rural: *fraction

house_sales:
  folder: census
  description: house sales by price
  key: [seat_code, price_band, year]
  figures: [sales]
  known_by: [Total, 1.5M_UP]
  reader: hustings.readers.house_sales:read_house_sales
  columns:
    seat_code:
    price_band:
    year: {type: number}
    sales: {type: count}
