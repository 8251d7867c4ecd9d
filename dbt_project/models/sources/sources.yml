models:
  - name: raw_files
    description: >
      Every file of the data folder, typed but not shaped. One row per part: a part for each layout
      in `hustings/readers/layouts`, and `sources`, `skipped_rows` and `notes`.
