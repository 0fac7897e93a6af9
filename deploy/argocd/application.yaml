# An Application for a pipeline. Set repoURL and path to yours.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/data/pipelines.git
    targetRevision: main
    path: examples/shop
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
  syncPolicy:
    automated:
      # Pruning a table keeps its data, unless its deletionPolicy says otherwise.
      prune: true
      selfHeal: true
    syncOptions: [CreateNamespace=true]
