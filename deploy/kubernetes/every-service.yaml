# A patch for the five services.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "8080" }
    spec:
      # The pause below, then HEARTKEEP_LLM_REPLY_SECONDS and five more for the turns in hand.
      terminationGracePeriodSeconds: 45
      containers:
        - name: heartkeep
          ports: [{ name: http, containerPort: 8080 }]
          env:
            - name: HEARTKEEP_SERVICE_SECRET
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_SERVICE_SECRET } }
          # Five minutes, because a new pod may download the encoder.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          # New connections keep arriving until every node has heard that the pod is leaving.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
