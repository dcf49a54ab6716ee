# Memory also migrates as it starts, under the same lock, so the two may run in either order.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  backoffLimit: 6
  # A Job cannot be changed, so it must be gone before the next version is applied.
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels: { app.kubernetes.io/name: migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: heartkeep
          image: heartkeep-memory
          args: [python, -m, heartkeep_memory, migrate]
          envFrom:
            - configMapRef: { name: heartkeep }
          env:
            - name: HEARTKEEP_DATABASE_URL
              valueFrom: { secretKeyRef: { name: heartkeep, key: HEARTKEEP_DATABASE_URL } }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
