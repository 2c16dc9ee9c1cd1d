{{- range $role := list "web" "worker" }}
{{- $own := index $.Values $role }}
{{- $name := printf "%s-%s" (include "fixproof.name" $) $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "fixproof.labels" $ | nindent 4 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "fixproof.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels: {{- include "fixproof.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
    spec:
      {{- include "fixproof.pod" $ | nindent 6 }}
      enableServiceLinks: false
      {{- if eq $role "worker" }}
      serviceAccountName: {{ $name }}
      {{- else }}
      automountServiceAccountToken: false
      {{- end }}
      terminationGracePeriodSeconds: 60
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "fixproof.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $role }}
      containers:
        - name: {{ $role }}
          {{- include "fixproof.container" $ | nindent 10 }}
          env:
            - {name: FIXPROOF_ROLE, value: {{ $role }}}
            {{- include "fixproof.serviceEnv" $ | nindent 12 }}
            {{- include (printf "fixproof.%sEnv" $role) $ | nindent 12 }}
            {{- range concat $.Values.env $own.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if eq $role "web" }}
          lifecycle:
            # Requests keep coming until every proxy has learnt that the Pod is going.
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          resources: {{ toJson $own.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if eq $role "worker" }}
            - {name: cache, mountPath: /var/cache/fixproof}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: {{ $own.tmpSize }}}
        {{- if eq $role "worker" }}
        # The cache is trimmed after it is added to.
        - name: cache
          emptyDir: {sizeLimit: {{ add $own.installCacheMb 4096 }}Mi}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "fixproof.labels" $ | nindent 4 }}
spec:
  {{- if eq $role "worker" }}
  # Only so that meters can be found.
  clusterIP: None
  {{- end }}
  selector: {{- include "fixproof.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "fixproof.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "fixproof.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}
  labels: {{- include "fixproof.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ $own.autoscaling.minReplicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    {{- if eq $role "worker" }}
    - type: External
      external:
        metric:
          name: fixproof_queue_age_seconds
          selector:
            matchLabels: {lane: sandbox}
        target: {type: Value, value: "{{ $own.autoscaling.queueAgeSeconds }}"}
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
    {{- end }}
{{- end }}
{{- end }}
