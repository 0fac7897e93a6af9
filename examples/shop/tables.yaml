apiVersion: freshet.dev/v1alpha1
kind: DynamicTable
metadata:
  name: sales
spec:
  freshness: Downstream # refreshed whenever a table that reads it is
  query: |
    SELECT o.id AS order_id, o.ordered_on, o.customer_id, p.category,
           o.quantity * p.price AS amount
    FROM orders o
    JOIN products p ON p.id = o.product_id
    WHERE o.status <> 'cancelled'
---
apiVersion: freshet.dev/v1alpha1
kind: DynamicTable
metadata:
  name: daily-revenue
spec:
  freshness: 10s
  query: |
    SELECT ordered_on, count(*) AS orders, sum(amount) AS revenue
    FROM sales
    GROUP BY ordered_on
---
apiVersion: freshet.dev/v1alpha1
kind: DynamicTable
metadata:
  name: top-customers
spec:
  freshness: 10s
  query: |
    SELECT c.id, c.name, c.country, sum(s.amount) AS spent
    FROM sales s
    JOIN customers c ON c.id = s.customer_id
    GROUP BY c.id, c.name, c.country
    ORDER BY spent DESC, c.id
    LIMIT 3
