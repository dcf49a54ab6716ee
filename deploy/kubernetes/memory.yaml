apiVersion: apps/v1
kind: Deployment
metadata:
  name: memory
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: memory }
  template:
    metadata:
      labels: { app.kubernetes.io/name: memory }
    spec:
      containers:
        - name: heartkeep
          image: heartkeep-memory
          args: [python, -m, heartkeep_memory]
          envFrom:
            - configMapRef: { name: heartkeep }
            - secretRef: { name: heartkeep-llm, optional: true }
          env:
            - name: HEARTKEEP_DATABASE_URL
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_DATABASE_URL } }
            - name: HEARTKEEP_REDIS_URL
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_REDIS_URL } }
            - name: HEARTKEEP_QDRANT_URL
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_QDRANT_URL } }
            - name: HEARTKEEP_QDRANT_API_KEY
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_QDRANT_API_KEY, optional: true } }
            - name: HEARTKEEP_WEBHOOK_URL
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_WEBHOOK_URL, optional: true } }
            - name: HEARTKEEP_WEBHOOK_SECRET
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_WEBHOOK_SECRET, optional: true } }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 500m, memory: 640Mi }
            limits: { memory: 1536Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: memory
spec:
  selector: { app.kubernetes.io/name: memory }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: memory
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: memory }
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
