# Add this file to `rule_files` in prometheus.yml. See "Alerts" in docs/operations.md.
# Every memory replica reports the whole database, hence each `max`.
groups:
  - name: heartkeep
    rules:
      - alert: HeartkeepCrisisUnacknowledged
        expr: max(heartkeep_review_oldest_open_seconds{level="crisis"}) > 5 * 60 and max(heartkeep_reviews_open{level="crisis"}) > 0
        labels: { severity: critical }
        annotations:
          summary: A crisis has waited over five minutes for someone to acknowledge it.
          description: Open the operator's page and take the first review.

      - alert: HeartkeepRiskWebhooksLate
        expr: max(heartkeep_webhook_lag_seconds{lane="risk"}) > 2 * 60
        labels: { severity: critical }
        annotations:
          summary: The webhook receiver has not accepted a risk event for over two minutes.
          description: Memory's log gives the cause. Until it is mended, watch the operator's page.

      - alert: HeartkeepWebhooksLate
        expr: max(heartkeep_webhook_lag_seconds{lane="other"}) > 30 * 60
        labels: { severity: warning }
        annotations:
          summary: The webhook receiver has not accepted an event for over half an hour.
          description: Memory's log gives the cause. The events are kept until it does.

      - alert: HeartkeepExtractionBacklog
        # A large import is not a fault while it shrinks.
        expr: max(heartkeep_extraction_backlog) > 200 unless max(heartkeep_extraction_backlog) < max(heartkeep_extraction_backlog offset 15m)
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Over 200 messages await the model, and their number has not fallen for half an hour.
          description: Run heartkeep doctor, and check the provider's limits.

      # Without it, the rules above would be silent just when no crisis can reach anyone.
      - alert: HeartkeepMemoryNotScraped
        expr: absent(heartkeep_webhook_lag_seconds)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No memory replica has been scraped for two minutes.
          description: While memory is down, no review opens and no webhook is sent.
