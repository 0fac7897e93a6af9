apiVersion: freshet.dev/v1alpha1
kind: Warehouse
metadata:
  name: main
spec:
  storage:
    volumeClaimTemplate: {size: 1Gi}
  import:
    configMap:
      name: shop-data
      # A ConfigMap is flat. These paths put each file where it is beside this one.
      items:
        - {key: customers.csv, path: data/customers/customers.csv}
        - {key: products.csv, path: data/products/products.csv}
        - {key: orders.csv, path: data/orders/orders.csv}
