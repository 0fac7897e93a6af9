apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - warehouse.yaml
  - sources.yaml
  - tables.yaml
configMapGenerator:
  - name: shop-data
    files:
      - data/customers/customers.csv
      - data/products/products.csv
      - data/orders/orders.csv
generatorOptions:
  # Kustomize would not carry a hashed name into the Warehouse, whose fields it does not know.
  disableNameSuffixHash: true
