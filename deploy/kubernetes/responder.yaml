apiVersion: apps/v1
kind: Deployment
metadata:
  name: responder
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: responder }
  template:
    metadata:
      labels: { app.kubernetes.io/name: responder }
    spec:
      containers:
        - name: heartkeep
          image: heartkeep-responder
          args: [python, -m, heartkeep_responder]
          envFrom:
            - configMapRef: { name: heartkeep }
            - secretRef: { name: heartkeep-llm, optional: true }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 768Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: responder
spec:
  selector: { app.kubernetes.io/name: responder }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: responder
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: responder }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
