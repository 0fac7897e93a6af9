apiVersion: v1
kind: Secret
metadata:
  name: shop-database
stringData:
  username: postgres
  password: change-me
---
apiVersion: freshet.dev/v1alpha1
kind: Warehouse
metadata:
  name: main
spec:
  storage:
    volumeClaimTemplate: {size: 1Gi}
  allowedSecrets: [shop-database]
---
apiVersion: freshet.dev/v1alpha1
kind: SyncJob
metadata:
  name: shop
spec:
  source:
    postgres:
      host: 127.0.0.1
      port: 5433
      database: shop
      secretRef: {name: shop-database}
  tables:
    - {source: public.customers, target: customers}
    - {source: public.orders, target: orders}
---
apiVersion: freshet.dev/v1alpha1
kind: DynamicTable
metadata:
  name: revenue-by-region
spec:
  freshness: 1s
  query: |
    SELECT c.region, count(*) AS orders, sum(o.amount) AS revenue
    FROM orders o JOIN customers c ON c.id = o.customer_id
    WHERE o.status = 'paid'
    GROUP BY c.region
