"""Copying every row from one database to another, of either engine, at the same revision."""

from sqlalchemy import Connection, MetaData, Table, func, select

from app.database.engine import is_sqlite

ROWS_AT_ONCE = 200


def tables_of(connection: Connection) -> list[Table]:
    """As they are in the database, which may be older than the models. Parents come first."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def read_one_moment(connection: Connection) -> None:
    """From now until its rollback, the connection sees no later change."""
    connection.rollback()
    if is_sqlite(connection):
        connection.exec_driver_sql("BEGIN")
    else:
        connection.execution_options(isolation_level="REPEATABLE READ")


def copy_rows(source: Connection, target: Connection) -> int:
    """Into empty tables, and count them. The caller commits."""
    theirs, copied = {table.name: table for table in tables_of(source)}, 0
    for table in tables_of(target):
        query = select(theirs[table.name]).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
            copied += len(rows)
        counted = table.autoincrement_column
        if counted is not None and not is_sqlite(target):  # or new rows would take these ids again
            sequence = func.pg_get_serial_sequence(table.name, counted.name)
            target.execute(select(func.setval(sequence, func.max(counted))))
    return copied
