{{- define "fixproof.name" -}}
{{ .Release.Name | trunc 50 | trimSuffix "-" }}
{{- end }}

{{- define "fixproof.sandboxNamespace" -}}
{{- $name := .Values.sandbox.namespace | default (printf "%s-sandbox" (include "fixproof.name" .)) }}
{{- if eq $name .Release.Namespace }}
{{- fail "sandbox.namespace must not be the release's own: nothing in it has a network, and workers may enter its Pods." }}
{{- end }}
{{- $name }}
{{- end }}

{{- define "fixproof.selector" -}}
app.kubernetes.io/name: fixproof
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "fixproof.labels" -}}
{{ include "fixproof.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* What every Pod of the service has. */}}
{{- define "fixproof.pod" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "fixproof.container" -}}
{{- with .Values.image -}}
image: {{ printf "%s/fixproof/service:%s" (trimSuffix "/" .registry) .tag | trimPrefix "/" | quote }}
imagePullPolicy: {{ empty .registry | ternary "Never" (eq .tag "latest" | ternary "Always" "IfNotPresent") }}
{{- end }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes a list: the variable, the Secret, its key, and whether it may be missing. */}}
{{- define "fixproof.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: {name: {{ index . 1 | quote }}, key: {{ index . 2 }}, optional: {{ index . 3 }}}
{{- end }}

{{- define "fixproof.databaseEnv" -}}
- {name: FIXPROOF_DATABASE_URL, value: {{ quote .Values.database.url }}}
{{ include "fixproof.fromSecret" (list "FIXPROOF_DATABASE_USER" .Values.database.secret "username" false) }}
{{ include "fixproof.fromSecret" (list "FIXPROOF_DATABASE_PASSWORD" .Values.database.secret "password" false) }}
{{- end }}

{{- define "fixproof.serviceEnv" -}}
{{ include "fixproof.databaseEnv" . }}
{{ include "fixproof.fromSecret" (list "FIXPROOF_MASTER_KEY" .Values.secret "master-key" false) }}
{{ include "fixproof.fromSecret" (list "FIXPROOF_OLD_MASTER_KEYS" .Values.secret "old-master-keys" true) }}
{{ include "fixproof.fromSecret" (list "FIXPROOF_METRICS_TOKEN" .Values.secret "metrics-token" true) }}
{{- if .Values.publicUrl }}
- {name: FIXPROOF_PUBLIC_URL, value: {{ quote .Values.publicUrl }}}
{{- else if .Values.ingress.enabled }}
- {name: FIXPROOF_PUBLIC_URL, value: "http{{ if .Values.ingress.tlsSecret }}s{{ end }}://{{ .Values.ingress.host }}"}
{{- end }}
{{- end }}

{{- define "fixproof.webEnv" -}}
{{ include "fixproof.fromSecret" (list "FIXPROOF_OPERATOR_TOKEN" .Values.secret "operator-token" true) }}
{{ include "fixproof.fromSecret" (list "FIXPROOF_OIDC_CLIENT_SECRET" .Values.secret "oidc-client-secret" true) }}
{{- end }}

{{- define "fixproof.workerEnv" -}}
{{- $nodes := list }}
{{- range $name, $value := .Values.sandbox.nodeSelector }}
{{- $nodes = append $nodes (printf "%s=%s" $name $value) }}
{{- end -}}
- name: POD_ADDRESS
  valueFrom:
    fieldRef: {fieldPath: status.podIP}
- {name: FIXPROOF_SANDBOX, value: kubernetes}
- {name: FIXPROOF_WORKERS, value: "{{ int .Values.worker.proofs }}"}
- {name: FIXPROOF_WARM_CELLS, value: "{{ int .Values.worker.warmCells }}"}
- {name: FIXPROOF_INSTALL_CACHE, value: /var/cache/fixproof/installs}
- {name: FIXPROOF_INSTALL_CACHE_MB, value: "{{ int .Values.worker.installCacheMb }}"}
- {name: FIXPROOF_KUBERNETES_NAMESPACE, value: {{ include "fixproof.sandboxNamespace" . | quote }}}
- {name: FIXPROOF_KUBERNETES_CANARY, value: "$(POD_ADDRESS):8080"}
- {name: FIXPROOF_KUBERNETES_REGISTRY, value: {{ quote .Values.image.registry }}}
- {name: FIXPROOF_KUBERNETES_RUNTIME_CLASS, value: {{ quote .Values.sandbox.runtimeClass }}}
- {name: FIXPROOF_KUBERNETES_NODE_SELECTOR, value: {{ join "," $nodes | quote }}}
- {name: FIXPROOF_KUBERNETES_CPU_SHARE, value: {{ quote .Values.sandbox.cpuShare }}}
- {name: FIXPROOF_KUBERNETES_START_TIMEOUT, value: {{ quote .Values.sandbox.startTimeout }}}
- {name: FIXPROOF_KUBERNETES_DEADLINE, value: {{ quote .Values.sandbox.deadline }}}
{{- end }}
