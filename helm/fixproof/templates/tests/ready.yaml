{{- $service := printf "%s_web" (include "fixproof.name" .) | upper | replace "-" "_" }}
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "fixproof.name" . }}-test
  labels: {{- include "fixproof.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  {{- include "fixproof.pod" . | nindent 2 }}
  restartPolicy: Never
  automountServiceAccountToken: false
  containers:
    - name: test
      {{- include "fixproof.container" . | nindent 6 }}
      command:
        - sh
        - -ec
        - |
          case $0 in *:*) url="http://[$0]:8080" ;; *) url=http://$0:8080 ;; esac
          echo "The service is ready, and reaches its database"
          curl --silent --show-error --fail --max-time 30 "$url/actuator/health/readiness"
          echo "The API refuses a caller with no token"
          test "`curl --silent --max-time 30 --output /dev/null --write-out '%{http_code}' "$url/api/v1/me"`" = 401
        - $({{ $service }}_SERVICE_HOST)
      resources:
        requests: {cpu: 10m, memory: 32Mi}
        limits: {memory: 64Mi}
