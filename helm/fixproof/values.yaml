image:
  # Holds fixproof/service and the cells' fixproof/* images. With none, they must be on the nodes, and are never pulled.
  registry: ""
  tag: latest
  pullSecrets: []

database:
  # An external PostgreSQL, 15 or later. No credentials here.
  url: postgres://postgresql:5432/fixproof
  # Secrets with the keys `username` and `password`. Only the migration job gets the owner's.
  secret: fixproof-database
  ownerSecret: fixproof-database-owner

# A Secret with the key `master-key`, and any of `old-master-keys`, `operator-token`, `metrics-token` and
# `oidc-client-secret`.
secret: fixproof

# Where browsers reach the service. The Ingress's host if empty.
publicUrl: ""

# More settings for web and workers alike, as a container's `env`.
env: []

web:
  replicas: 2
  env: []
  resources:
    requests: {cpu: 250m, memory: 768Mi}
    limits: {memory: 1Gi}
  # Room for the archives that are being uploaded.
  tmpSize: 8Gi
  nodeSelector: {}
  tolerations: []
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 10
    cpuPercent: 200

worker:
  replicas: 2
  # Proofs that each runs at once.
  proofs: 8
  warmCells: 8
  env: []
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1536Mi}
  tmpSize: 8Gi
  installCacheMb: 4096
  nodeSelector: {}
  tolerations: []
  autoscaling:
    # Needs an adapter that serves fixproof_queue_age_seconds as an external metric.
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    queueAgeSeconds: 10

sandbox:
  # RELEASE-sandbox if empty. It must hold nothing else.
  namespace: ""
  createNamespace: true
  # Such as gvisor or kata.
  runtimeClass: ""
  nodeSelector: {}
  # The part of its processor limit that a cell's container asks the scheduler for.
  cpuShare: 0.25
  startTimeout: 5m
  deadline: 3h
  quota:
    pods: 400
    cpu: "300"
    memory: 400Gi

ingress:
  enabled: false
  className: ""
  host: fixproof.example.com
  tlsSecret: ""
  annotations: {}

serviceMonitor:
  # Needs the Prometheus Operator, and `metrics-token` in the Secret.
  enabled: false
  labels: {}
