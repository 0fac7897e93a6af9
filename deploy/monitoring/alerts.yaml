# Prometheus rules. Scrape the operator with honor_labels, so that namespace is the resource's.
groups:
  - name: freshet
    rules:
      - alert: FreshetTableLate
        expr: freshet_table_lag_seconds > freshet_table_freshness_seconds unless freshet_table_suspended == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.table }} in {{ $labels.namespace }} misses its freshness"
      - alert: FreshetRefreshFailing
        expr: freshet_table_refresh_failures >= 3
        labels: {severity: warning}
        annotations:
          summary: "Refreshes of {{ $labels.table }} in {{ $labels.namespace }} keep failing"
      - alert: FreshetResourceStalled
        expr: freshet_resource_condition{condition="Stalled"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.name }} in {{ $labels.namespace }} needs a person"
      - alert: FreshetWarehouseDown
        expr: freshet_warehouse_up == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Warehouse {{ $labels.warehouse }} in {{ $labels.namespace }} does not answer"
      - alert: FreshetOperatorDown
        expr: absent(freshet_operator_leader == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Freshet operator is leading, so no refresh Job starts
