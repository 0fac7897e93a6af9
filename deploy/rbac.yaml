apiVersion: v1
kind: ServiceAccount
metadata:
  name: freshet-operator
  namespace: freshet-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: freshet-operator
rules:
  - apiGroups: [freshet.dev]
    resources: [warehouses, dynamictables, logicaltables, syncjobs]
    verbs: [list, watch]
  - apiGroups: [freshet.dev]
    resources: [warehouses/status, dynamictables/status, logicaltables/status, syncjobs/status]
    verbs: [update]
  # For the finalizer of a table that is to be dropped with its resource.
  - apiGroups: [freshet.dev]
    resources: [dynamictables, logicaltables]
    verbs: [get, patch]
  # It cannot list Secrets, change one, or delete a claim.
  - apiGroups: [""]
    resources: [secrets, services]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, create, patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: freshet-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: freshet-operator
subjects:
  - kind: ServiceAccount
    name: freshet-operator
    namespace: freshet-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: freshet-leader-election
  namespace: freshet-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: freshet-leader-election
  namespace: freshet-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: freshet-leader-election
subjects:
  - kind: ServiceAccount
    name: freshet-operator
    namespace: freshet-system
