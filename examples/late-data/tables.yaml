# Each night's snapshot of the customers.
apiVersion: freshet.dev/v1alpha1
kind: LogicalTable
metadata: {name: dim-customers}
spec:
  type: Dimension
  query: SELECT id, region FROM customers
  primaryKey: [id]
  schedule: {cron: "0 2 * * *"}
---
# A payment may arrive up to five days late.
apiVersion: freshet.dev/v1alpha1
kind: LogicalTable
metadata: {name: fact-payments}
spec:
  type: Fact
  query: SELECT id, customer_id, amount, paid_at FROM payments
  primaryKey: [id]
  eventTime: paid_at
  schedule: {cron: "0 2 * * *", startDate: "2021-06-01"}
  dataDelay: {maxDelayDays: 5}
---
# It runs after fact-payments, and shows a date as stale when late payments change it.
apiVersion: freshet.dev/v1alpha1
kind: LogicalTable
metadata: {name: region-revenue}
spec:
  type: Fact
  query: |
    SELECT region, sum(amount) AS revenue
    FROM fact_payments p JOIN customers c ON c.id = p.customer_id
    WHERE p.ds = ${bizdate}
    GROUP BY region
  primaryKey: [region]
  schedule: {cron: "0 2 * * *", startDate: "2021-06-01"}
