hustings:
  target: local
  outputs:
    local:
      type: duckdb
      # The working database. A build that passes copies the public tables out of it. The plugin
      # moves it to the folder in HUSTINGS_WAREHOUSE, if that is set.
      path: warehouse/build/hustings.duckdb
      # Fits run in parallel inside their models; in dbt's threads they would contend.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        # Trying it is a fifth of the time of writing a table, and names compress as well without it.
        disabled_compression_methods: fsst
      plugins:
        - module: hustings.warehouse.plugin
