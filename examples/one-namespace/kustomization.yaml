# Installs an operator in the namespace "team" that watches, and has rights in, only that namespace.
# To choose another, replace "team" in this folder's files.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: team
bases:
  - ../../deploy
patchesJson6902:
  - target: {version: v1, kind: Namespace, name: freshet-system}
    path: namespace.json
  - target: {group: rbac.authorization.k8s.io, version: v1, kind: ClusterRoleBinding, name: freshet-operator}
    path: binding.json
  - target: {group: apps, version: v1, kind: Deployment, name: freshet-operator}
    path: operator.json
