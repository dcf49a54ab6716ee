# Only incoming traffic is limited: where the stores, the LLM, the encoder and the webhook receiver are is yours to say.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: inner-services
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/part-of: heartkeep }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: gateway }
        # Label Prometheus's namespace so. /metrics shares the port, where calls still need the service secret.
        - namespaceSelector:
            matchLabels: { heartkeep/scrapes: "true" }
      ports: [{ port: 8080 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: gateway }
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 8080 }]
