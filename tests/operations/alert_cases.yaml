# For `promtool test rules`. One sample a minute; `a` and `b` are two memory replicas.
rule_files: [../../deploy/prometheus/alerts.yaml]
tests:
  - name: a crisis alerts once, from five minutes until it is acknowledged, and a concern never does
    interval: 1m
    input_series:
      - { series: 'heartkeep_webhook_lag_seconds{lane="risk"}', values: 0x20 }
      - { series: 'heartkeep_reviews_open{level="crisis",instance="a"}', values: 1x10 0x9 }
      - { series: 'heartkeep_reviews_open{level="crisis",instance="b"}', values: 1x10 0x9 }
      - { series: 'heartkeep_review_oldest_open_seconds{level="crisis",instance="a"}', values: 0+60x10 0x9 }
      - { series: 'heartkeep_review_oldest_open_seconds{level="crisis",instance="b"}', values: 0+60x10 0x9 }
      - { series: 'heartkeep_reviews_open{level="concern",instance="a"}', values: 1x20 }
      - { series: 'heartkeep_review_oldest_open_seconds{level="concern",instance="a"}', values: 9000+60x20 }
    promql_expr_test:
      - { expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 5m }
      - { expr: *firing, eval_time: 6m, exp_samples: [{ labels: '{alertname="HeartkeepCrisisUnacknowledged"}', value: 1 }] }
      - { expr: *firing, eval_time: 12m }

  - name: a late risk event alerts long before any other
    interval: 1m
    input_series:
      - { series: 'heartkeep_webhook_lag_seconds{lane="risk"}', values: 0+60x10 0x30 }
      - { series: 'heartkeep_webhook_lag_seconds{lane="other"}', values: 0+60x35 0x5 }
    promql_expr_test:
      - { expr: *firing, eval_time: 2m }
      - { expr: *firing, eval_time: 3m, exp_samples: [{ labels: '{alertname="HeartkeepRiskWebhooksLate"}', value: 1 }] }
      - { expr: *firing, eval_time: 30m }
      - { expr: *firing, eval_time: 31m, exp_samples: [{ labels: '{alertname="HeartkeepWebhooksLate"}', value: 1 }] }
      - { expr: *firing, eval_time: 37m }

  - name: a backlog alerts when it is stuck, and not while an import is being worked off
    interval: 1m
    input_series:
      - { series: 'heartkeep_webhook_lag_seconds{lane="risk"}', values: 0x150 }
      - { series: heartkeep_extraction_backlog, values: 0x19 5000-50x60 2000x69 }
    promql_expr_test:
      - { expr: *firing, eval_time: 55m }
      - { expr: *firing, eval_time: 120m }
      - { expr: *firing, eval_time: 130m, exp_samples: [{ labels: '{alertname="HeartkeepExtractionBacklog"}', value: 1 }] }

  - name: memory's absence alerts
    interval: 1m
    input_series:
      - { series: 'heartkeep_webhook_lag_seconds{lane="risk"}', values: 0x4 stale }
    promql_expr_test:
      - { expr: *firing, eval_time: 6m }
      - { expr: *firing, eval_time: 7m, exp_samples: [{ labels: '{alertname="HeartkeepMemoryNotScraped"}', value: 1 }] }
