-- What mc2pinot exports. Columns match the schema's without regard to case.
SELECT customerid, city, cents, ordertime
FROM shop_orders
WHERE ds = '20260101';
