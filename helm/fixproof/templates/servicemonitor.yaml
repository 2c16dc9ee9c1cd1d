{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "fixproof.name" . }}
  labels: {{ include "fixproof.labels" . | fromYaml | merge (deepCopy .Values.serviceMonitor.labels) | toJson }}
spec:
  selector:
    matchLabels: {{- include "fixproof.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /actuator/prometheus
      authorization:
        credentials: {name: {{ quote .Values.secret }}, key: metrics-token}
{{- end }}
