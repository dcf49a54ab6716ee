# See "Kubernetes" in docs/operations.md. Postgres, Redis and Qdrant are yours, named in the Secret `heartkeep`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: heartkeep

labels:
  - pairs: { app.kubernetes.io/part-of: heartkeep }
    includeSelectors: true

resources:
  - gateway.yaml
  - perception.yaml
  - memory.yaml
  - planner.yaml
  - responder.yaml
  - migrate.yaml
  - network-policy.yaml

patches:
  - path: every-pod.yaml
    target: { kind: Deployment|Job }
  - path: every-service.yaml
    target: { kind: Deployment }

# Any setting in .env.example that is not a secret. A change rolls the pods.
configMapGenerator:
  - name: heartkeep
    literals:
      - HEARTKEEP_HOST=0.0.0.0
      - HEARTKEEP_PORT=8080
      - HEARTKEEP_DATA_DIR=/var/lib/heartkeep
      - HEARTKEEP_LOG_FORMAT=json
      - HEARTKEEP_PERCEPTION_URL=http://perception:8080
      - HEARTKEEP_MEMORY_URL=http://memory:8080
      - HEARTKEEP_PLANNER_URL=http://planner:8080
      - HEARTKEEP_RESPONDER_URL=http://responder:8080

# No image is published. Build them from deploy/Dockerfile, and give each a `newName` in your registry.
images:
  - { name: heartkeep-gateway, newTag: 0.2.0 }
  - { name: heartkeep-perception, newTag: 0.2.0 }
  - { name: heartkeep-memory, newTag: 0.2.0 }
  - { name: heartkeep-planner, newTag: 0.2.0 }
  - { name: heartkeep-responder, newTag: 0.2.0 }
