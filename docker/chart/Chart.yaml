apiVersion: v2
name: lamina
description: A playout and compositing server, with an operator that runs each Channel resource in its namespace
type: application
version: 0.1.0
appVersion: 0.1.0
# Pods learn which of a pair they are from their index label.
kubeVersion: ">=1.28.0-0"
icon: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'%3E%3Cpath d='M1 2h6M1 4h6M1 6h6' stroke='%23f92'/%3E%3C/svg%3E"
