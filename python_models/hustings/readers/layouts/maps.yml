hexes:
  folder: maps
  description: a HexJSON map
  file_name: "*json"
  reader: hustings.readers.hexjson:read_hexjson
  columns:
    code:
    grid:
    q: {type: number}
    r: {type: number}
