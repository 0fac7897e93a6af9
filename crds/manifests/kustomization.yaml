apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - warehouse.yaml
  - dynamictable.yaml
  - logicaltable.yaml
  - syncjob.yaml
