apiVersion: freshet.dev/v1alpha1
kind: SyncJob
metadata:
  name: customers
spec:
  source:
    files: {path: data/customers, format: Csv}
  tables:
    - target: customers
      primaryKey: [id]
      columns:
        - {name: id, type: bigint}
        - {name: name, type: text}
        - {name: country, type: text}
---
apiVersion: freshet.dev/v1alpha1
kind: SyncJob
metadata:
  name: products
spec:
  source:
    files: {path: data/products, format: Csv}
  tables:
    - target: products
      primaryKey: [id]
      columns:
        - {name: id, type: bigint}
        - {name: name, type: text}
        - {name: category, type: text}
        - {name: price, type: "numeric(10,2)"}
---
apiVersion: freshet.dev/v1alpha1
kind: SyncJob
metadata:
  name: orders
spec:
  source:
    files: {path: data/orders, format: Csv}
  tables:
    - target: orders
      primaryKey: [id]
      columns:
        - {name: id, type: bigint}
        - {name: customer_id, type: bigint}
        - {name: product_id, type: bigint}
        - {name: quantity, type: int}
        - {name: status, type: text}
        - {name: ordered_on, type: date}
