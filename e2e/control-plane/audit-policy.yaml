# Logs each request of the operator, so that tests can count its writes and see its refusals.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - level: Metadata
    users: ["system:serviceaccount:freshet-system:freshet-operator"]
