seeds:
  - name: small_area_recipe
    description: >
      One row per column of the public census by small area that goes into a ward's variable, which
      is the weighted sum of its columns, each over its total.
    config:
      column_types: {weight: double}
    columns:
      - {name: variable, description: The variable that it builds.}
      - {name: source_column, description: The column.}
      - {name: meaning, description: "Words from its description, which the census's key must bear out."}
      - {name: total_column, description: The people or households of which it is a part.}
      - name: weight
        description: >
          Ages 15 to 17 are taken as three tenths of ages 5 to 14. Ages 18 to 24 follow a line
          in full-time students, fitted to the 575 seats of England and Wales.
      - {name: is_stand_in, description: True where the sum only approximates the variable.}
