# e2e/promtool test rules deploy/monitoring/alerts-test.yaml
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'freshet_table_lag_seconds{namespace="shop",table="late"}', values: 0+60x20}
      - {series: 'freshet_table_freshness_seconds{namespace="shop",table="late"}', values: 90x20}
      - {series: 'freshet_table_suspended{namespace="shop",table="late"}', values: 0x20}
      - {series: 'freshet_table_lag_seconds{namespace="shop",table="paused"}', values: 0+60x20}
      - {series: 'freshet_table_freshness_seconds{namespace="shop",table="paused"}', values: 90x20}
      - {series: 'freshet_table_suspended{namespace="shop",table="paused"}', values: 1x20}
      - {series: 'freshet_table_refresh_failures{namespace="shop",table="late"}', values: 0+1x20}
      - {series: 'freshet_resource_condition{namespace="shop",kind="SyncJob",name="s",condition="Stalled"}', values: 1x20}
      - {series: 'freshet_resource_condition{namespace="shop",kind="SyncJob",name="t",condition="Ready"}', values: 1x20}
      - {series: 'freshet_warehouse_up{namespace="shop",warehouse="main"}', values: 1 1 0x18}
      - {series: 'freshet_operator_leader{instance="a"}', values: 1x9 0x10}
    alert_rule_test:
      - {eval_time: 6m, alertname: FreshetTableLate}
      - eval_time: 7m
        alertname: FreshetTableLate
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, table: late}
            exp_annotations: {summary: late in shop misses its freshness}
      - {eval_time: 2m, alertname: FreshetRefreshFailing}
      - eval_time: 3m
        alertname: FreshetRefreshFailing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, table: late}
            exp_annotations: {summary: Refreshes of late in shop keep failing}
      - eval_time: 10m
        alertname: FreshetResourceStalled
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, kind: SyncJob, name: s, condition: Stalled}
            exp_annotations: {summary: SyncJob s in shop needs a person}
      - eval_time: 7m
        alertname: FreshetWarehouseDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, warehouse: main}
            exp_annotations: {summary: Warehouse main in shop does not answer}
      - {eval_time: 9m, alertname: FreshetOperatorDown}
      - eval_time: 16m
        alertname: FreshetOperatorDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No Freshet operator is leading, so no refresh Job starts"}
