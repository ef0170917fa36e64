{{- $made := list }}
{{- if not .Values.token.existingSecret }}{{ $made = append $made (include "lamina.tokenSecret" .) }}{{ end }}
{{- if not .Values.viewerToken.existingSecret }}{{ $made = append $made (include "lamina.viewerTokenSecret" .) }}{{ end }}
{{- range $name := $made }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "lamina.labels" $ | nindent 4 }}
  # Channels stay on air after an uninstall, and still need it.
  annotations: { helm.sh/resource-policy: keep }
data:
  token: {{ lookup "v1" "Secret" $.Release.Namespace $name | dig "data" "token" (randAlphaNum 40 | b64enc) | quote }}
{{- end }}
{{- if and .Values.streamKeys.values (not .Values.streamKeys.existingSecret) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-stream-keys
  labels: {{- include "lamina.labels" . | nindent 4 }}
data:
  {{- range $name, $key := .Values.streamKeys.values }}
  {{- if kindIs "float64" $key }}{{ fail (printf "put the stream key %s in quotes, since as a number it would be rounded" $name) }}{{ end }}
  {{ $name | quote }}: {{ $key | toString | b64enc | quote }}
  {{- end }}
{{- end }}
