{{/* What the operator makes for each group, whose name it puts for __GROUP__. It sets the replicas, and which pod the first Service leads to. */}}
{{- define "lamina.group" -}}
{{- $name := print .Release.Name "-__GROUP__" }}
{{- $selector := dict "lamina.dev/operator" .Release.Name "lamina.dev/group" "__GROUP__" | toJson }}
{{- $resources := deepCopy .Values.resources }}
{{- with .Values.gpu }}{{ $resources = merge $resources (dict "limits" (dict . 1)) }}{{ end }}
- apiVersion: v1
  kind: Service
  metadata:
    name: {{ $name }}
    labels: {{- include "lamina.labels" . | nindent 6 }}
  spec:
    type: {{ .Values.service.type }}
    selector: {{ $selector }}
    ports: {{ prepend .Values.service.ports (dict "name" "api" "port" 9400) | toJson }}
- apiVersion: v1
  kind: Service
  metadata:
    name: pods-{{ $name }}
    labels:
      {{- include "lamina.labels" . | nindent 6 }}
      app.kubernetes.io/component: pods
  spec:
    clusterIP: None
    # A standby is ready only once it has caught up, and must be found before that.
    publishNotReadyAddresses: true
    selector: {{ $selector }}
    ports: [{ name: api, port: 9400 }]
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    name: {{ $name }}
    labels: {{- include "lamina.labels" . | nindent 6 }}
  spec:
    maxUnavailable: 1
    selector: { matchLabels: {{ $selector }} }
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: {{ $name }}
    labels: {{- include "lamina.labels" . | nindent 6 }}
  spec:
    serviceName: pods-{{ $name }}
    podManagementPolicy: Parallel
    selector: { matchLabels: {{ $selector }} }
    template:
      metadata:
        labels: {{- include "lamina.labels" . | nindent 10 }}
      spec:
        {{- include "lamina.pod" . | nindent 8 }}
        # So that the pause container reaps what Chromium leaves.
        shareProcessNamespace: true
        serviceAccountName: {{ .Release.Name }}-server
        {{- with .Values.runtimeClassName }}
        runtimeClassName: {{ . | quote }}
        {{- end }}
        nodeSelector: {{ toJson .Values.nodeSelector }}
        tolerations: {{ toJson .Values.tolerations }}
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector: { matchLabels: {{ $selector }} }
        containers:
          - name: lamina
            {{- include "lamina.container" . | nindent 12 }}
            args: [serve]
            env:
              - {{- include "lamina.token" . | nindent 16 }}
              - name: LAMINA_VIEWER_TOKEN
                valueFrom:
                  secretKeyRef: { name: {{ include "lamina.viewerTokenSecret" . | quote }}, key: token }
              - name: LAMINA_PAIR_ROLE
                valueFrom:
                  fieldRef: { fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']" }
              {{- $own := dict
                "LAMINA_DEVICE" (empty .Values.gpu | ternary "cpu" "gpu")
                "LAMINA_LOG_FORMAT" "json"
                "LAMINA_MAIN_URL" (printf "http://%s-0.pods-%s:9400" $name $name)
                "LAMINA_BACKUP_URL" (printf "http://%s-1.pods-%s:9400" $name $name)
                "LAMINA_LEASE" $name
                "LAMINA_LEASE_S" .Values.leaseSeconds }}
              {{- if empty .Values.gpu }}{{ $_ := set $own "NVIDIA_VISIBLE_DEVICES" "void" }}{{ end }}
              {{- if .Values.streamCa.configMap }}{{ $_ := set $own "LAMINA_STREAM_CA" "/etc/lamina/ca/ca.crt" }}{{ end }}
              {{- range $key, $value := mergeOverwrite $own .Values.env }}
              - { name: {{ $key | quote }}, value: {{ $value | quote }} }
              {{- end }}
            ports: [{ name: api, containerPort: 9400 }]
            resources: {{ toJson $resources }}
            startupProbe: { httpGet: { path: /healthz, port: api }, periodSeconds: 1, failureThreshold: 60 }
            readinessProbe: { httpGet: { path: /readyz, port: api }, periodSeconds: 1 }
            livenessProbe: { httpGet: { path: /healthz, port: api }, periodSeconds: 5, timeoutSeconds: 3 }
            volumeMounts:
              - { name: data, mountPath: /data }
              {{- if .Values.media.volume }}
              - { name: media, mountPath: /media, readOnly: {{ .Values.media.readOnly }} }
              {{- else }}
              - { name: data, subPath: media, mountPath: /media, readOnly: {{ .Values.media.readOnly }} }
              {{- end }}
              {{- if .Values.streamCa.configMap }}
              - { name: ca, mountPath: /etc/lamina/ca, readOnly: true }
              {{- end }}
              - { name: tmp, mountPath: /tmp }
        volumes:
          {{- with .Values.media.volume }}
          - {{ merge (dict "name" "media") . | toJson }}
          {{- end }}
          {{- with .Values.streamCa.configMap }}
          - { name: ca, configMap: { name: {{ . | quote }} } }
          {{- end }}
          - { name: tmp, emptyDir: {} }
    volumeClaimTemplates:
      - metadata: { name: data }
        spec:
          accessModes: [ReadWriteOnce]
          {{- with .Values.data.storageClassName }}
          storageClassName: {{ . | quote }}
          {{- end }}
          resources: { requests: { storage: {{ .Values.data.size | quote }} } }
{{- end }}
