{{- $namespace := include "fixproof.sandboxNamespace" . }}
{{- $worker := printf "%s-worker" (include "fixproof.name" .) }}
{{- if .Values.sandbox.createNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $namespace }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
    pod-security.kubernetes.io/enforce: restricted
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: {{ $namespace }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
# A worker is its cells' canary. Were it shielded by some other policy, a cell with an open network would seem cut off.
# It serves only probes, and meters that need a token.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $worker }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "fixproof.selector" . | nindent 6 }}
      app.kubernetes.io/component: worker
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: 8080
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: cells
  namespace: {{ $namespace }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
spec:
  hard:
    pods: {{ quote .Values.sandbox.quota.pods }}
    requests.cpu: {{ quote .Values.sandbox.quota.cpu }}
    requests.memory: {{ quote .Values.sandbox.quota.memory }}
    services: "0"
    persistentvolumeclaims: "0"
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $worker }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $worker }}
  namespace: {{ $namespace }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, delete, deletecollection]
  # A WebSocket begins as a GET.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
  # To read back the Pod Security level.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [{{ $namespace }}]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $worker }}
  namespace: {{ $namespace }}
  labels: {{- include "fixproof.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $worker }}}
subjects:
  - {kind: ServiceAccount, name: {{ $worker }}, namespace: {{ .Release.Namespace }}}
