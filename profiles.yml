hustings:
  target: local
  outputs:
    local:
      type: duckdb
      # The working database. A build that passes copies the public tables out of it.
      path: "{{ env_var('HUSTINGS_WAREHOUSE', '') or 'warehouse' }}/build/hustings.duckdb"
      # Fits run in parallel inside their models; in dbt's threads they would contend.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
      plugins:
        - module: hustings.warehouse.plugin
