apiVersion: apps/v1
kind: Deployment
metadata:
  name: perception
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: perception }
  template:
    metadata:
      labels: { app.kubernetes.io/name: perception }
    spec:
      containers:
        - name: heartkeep
          image: heartkeep-perception
          args: [python, -m, heartkeep_perception]
          envFrom:
            - configMapRef: { name: heartkeep }
            - secretRef: { name: heartkeep-llm, optional: true }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 500m, memory: 640Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: perception
spec:
  selector: { app.kubernetes.io/name: perception }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: perception
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: perception }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
