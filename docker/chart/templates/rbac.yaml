{{- $operator := list
  (dict "apiGroups" (list "lamina.dev") "resources" (list "channels") "verbs" (list "list" "watch"))
  (dict "apiGroups" (list "lamina.dev") "resources" (list "channels/status") "verbs" (list "patch"))
  (dict "apiGroups" (list "") "resources" (list "pods") "verbs" (list "list" "watch"))
  (dict "apiGroups" (list "") "resources" (list "services") "verbs" (list "list" "watch" "create" "patch" "delete"))
  (dict "apiGroups" (list "apps") "resources" (list "statefulsets") "verbs" (list "list" "watch" "create" "patch" "delete"))
  (dict "apiGroups" (list "policy") "resources" (list "poddisruptionbudgets") "verbs" (list "list" "watch" "create" "patch" "delete"))
  (dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "verbs" (list "list" "watch" "delete")) }}
{{- $server := list
  (dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "verbs" (list "get" "create" "update")) }}
{{- range $part, $rules := dict "operator" $operator "server" $server }}
{{- $name := print $.Release.Name "-" $part }}
{{- /* Channels stay on air after an uninstall, and still need their Lease. */}}
{{- $annotations := eq $part "server" | ternary (dict "helm.sh/resource-policy" "keep") dict | toJson }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  labels: {{- include "lamina.labels" $ | nindent 4 }}
  annotations: {{ $annotations }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  labels: {{- include "lamina.labels" $ | nindent 4 }}
  annotations: {{ $annotations }}
rules: {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  labels: {{- include "lamina.labels" $ | nindent 4 }}
  annotations: {{ $annotations }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects: [{ kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.Release.Namespace | quote }} }]
{{- end }}
