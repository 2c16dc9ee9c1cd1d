apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "fixproof.name" . }}-migrate
  labels: {{- include "fixproof.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: {{- include "fixproof.labels" . | nindent 8 }}
        app.kubernetes.io/component: migrate
    spec:
      {{- include "fixproof.pod" . | nindent 6 }}
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      nodeSelector: {{ toJson .Values.web.nodeSelector }}
      tolerations: {{ toJson .Values.web.tolerations }}
      containers:
        - name: migrate
          {{- include "fixproof.container" . | nindent 10 }}
          env:
            - {name: FIXPROOF_ROLE, value: migrate}
            {{- include "fixproof.databaseEnv" . | nindent 12 }}
            {{- include "fixproof.fromSecret" (list "FIXPROOF_DATABASE_OWNER_USER" .Values.database.ownerSecret "username" false) | nindent 12 }}
            {{- include "fixproof.fromSecret" (list "FIXPROOF_DATABASE_OWNER_PASSWORD" .Values.database.ownerSecret "password" false) | nindent 12 }}
          resources: {{ toJson .Values.web.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
