{{- if not (regexMatch "^[a-z][a-z0-9-]{0,19}$" .Release.Name) }}
{{- fail "the release's name begins those of its Services, so use up to 20 small letters, digits and -" }}
{{- end }}
{{- if not (has (toString .Values.leaseSeconds) (splitList " " (seq 2 60))) }}
{{- fail "leaseSeconds is a whole number from 2 to 60" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-group
  labels: {{- include "lamina.labels" . | nindent 4 }}
data:
  group.yaml: |
    {{- include "lamina.group" . | trim | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-operator
  labels: {{- include "lamina.labels" . | nindent 4 }}
spec:
  # Nothing on air needs it, so one is enough.
  replicas: 1
  selector:
    matchLabels:
      {{- include "lamina.labels" . | nindent 6 }}
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        {{- include "lamina.labels" . | nindent 8 }}
        app.kubernetes.io/component: operator
      annotations:
        checksum/group: {{ include "lamina.group" . | sha256sum }}
    spec:
      {{- include "lamina.pod" . | nindent 6 }}
      serviceAccountName: {{ .Release.Name }}-operator
      # A Service follows a switch only while it runs, so it leaves a dead node soon.
      tolerations:
        - { key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5 }
        - { key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5 }
      containers:
        - name: operator
          {{- include "lamina.container" . | nindent 10 }}
          args: [operator, --name, {{ .Release.Name | quote }}, --template, /etc/lamina/group/group.yaml, --stream-keys, /etc/lamina/keys]
          env:
            - {{- include "lamina.token" . | nindent 14 }}
            - { name: LAMINA_LOG_FORMAT, value: json }
            # The image asks for all of them.
            - { name: NVIDIA_VISIBLE_DEVICES, value: void }
          resources: {{ toJson .Values.operator.resources }}
          volumeMounts:
            - { name: group, mountPath: /etc/lamina/group, readOnly: true }
            - { name: keys, mountPath: /etc/lamina/keys, readOnly: true }
      volumes:
        - name: group
          configMap: { name: {{ .Release.Name }}-group }
        - name: keys
          secret: { secretName: {{ .Values.streamKeys.existingSecret | default (print .Release.Name "-stream-keys") | quote }}, optional: true }
