"""Prints what psycopg2 and SQLAlchemy make of the database that the PG* variables name."""
import datetime
import decimal
import io

import psycopg2
import psycopg2.extras
import sqlalchemy
from sqlalchemy.dialects.postgresql import insert

connection = psycopg2.connect("")
cursor = connection.cursor()
cursor.execute("SELECT * FROM orders WHERE id = %s AND day = %s", (1, datetime.date(2021, 6, 1)))
print([(column.name, column.type_code) for column in cursor.description])
print([bytes(value) if isinstance(value, memoryview) else value for value in cursor.fetchone()])
psycopg2.extras.execute_values(
    cursor,
    "INSERT INTO orders (region, id, amount, tags, photo) VALUES %s",
    [("us", n, decimal.Decimal("1.25"), ["a'b"], b"\x01") for n in range(2, 5)],
)
cursor.copy_from(io.StringIO("copied\n"), "log")
try:
    cursor.execute("INSERT INTO orders (region, id) VALUES ('us', 2)")
except psycopg2.errors.UniqueViolation as error:
    print(error.pgcode)
connection.rollback()
connection.set_session(readonly=True, isolation_level="SERIALIZABLE")
with connection.cursor("named") as named:
    named.itersize = 2
    named.execute("SELECT n FROM generate_series(1, 5) AS n")
    print(list(named))
connection.reset()
connection.close()

engine = sqlalchemy.create_engine("postgresql+psycopg2://")
inspector = sqlalchemy.inspect(engine)
print("mart" in inspector.get_schema_names(), inspector.has_table("orders"), inspector.has_table("no"))
print(sorted(inspector.get_table_names()), inspector.get_view_names(), inspector.get_sequence_names())
metadata = sqlalchemy.MetaData()
metadata.reflect(engine, views=True)
metadata.reflect(engine, schema="mart")
for table in metadata.sorted_tables:
    print(sqlalchemy.schema.CreateTable(table).compile(engine), table.comment, table.indexes)
    print([column.comment for column in table.columns])
orders = metadata.tables["orders"]
with engine.connect() as connection, connection.begin() as transaction:
    upsert = insert(orders).values(region="eu", id=1)
    connection.execute(upsert.on_conflict_do_update(index_elements=["id", "region"], set_={"amount": 3}))
    print(connection.execute(sqlalchemy.select(orders.c.amount, orders.c.detail)).fetchall())
    transaction.rollback()
