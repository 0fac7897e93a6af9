apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# The Kustomize in kubectl 1.19 and 1.20 takes a folder only under bases.
bases:
  - ../crds/manifests
resources:
  - namespace.yaml
  - rbac.yaml
  - operator.yaml
# The one image setting: every pod that the operator starts runs the operator's own image.
images:
  - name: freshet
    newTag: 0.1.0
