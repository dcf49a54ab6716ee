apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gateway }
    spec:
      containers:
        - name: heartkeep
          image: heartkeep-gateway
          args: [python, -m, heartkeep_gateway]
          envFrom:
            - configMapRef: { name: heartkeep }
          env:
            - name: HEARTKEEP_API_KEY
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_API_KEY } }
            - name: HEARTKEEP_API_KEY_PREVIOUS
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_API_KEY_PREVIOUS, optional: true } }
            - name: HEARTKEEP_REDIS_URL
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_REDIS_URL } }
          # Not /readyz, which fails with any other service: a gateway on its own can still answer a crisis.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app.kubernetes.io/name: gateway }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: gateway }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
