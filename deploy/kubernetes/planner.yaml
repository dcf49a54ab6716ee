apiVersion: apps/v1
kind: Deployment
metadata:
  name: planner
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: planner }
  template:
    metadata:
      labels: { app.kubernetes.io/name: planner }
    spec:
      containers:
        - name: heartkeep
          image: heartkeep-planner
          args: [python, -m, heartkeep_planner]
          envFrom:
            - configMapRef: { name: heartkeep }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 100m, memory: 96Mi }
            limits: { memory: 256Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: planner
spec:
  selector: { app.kubernetes.io/name: planner }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: planner
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: planner }
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
