{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Release.Name }}
  labels: {{ merge (include "lamina.labels" . | fromYaml) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels:
      {{- include "lamina.labels" . | nindent 6 }}
      app.kubernetes.io/component: pods
  # The alert rules expect the job to be `lamina`.
  jobLabel: app.kubernetes.io/name
  targetLabels: [lamina.dev/group]
  endpoints:
    - port: api
      interval: {{ .Values.serviceMonitor.interval | quote }}
      authorization:
        credentials: { name: {{ include "lamina.viewerTokenSecret" . | quote }}, key: token }
{{- end }}
