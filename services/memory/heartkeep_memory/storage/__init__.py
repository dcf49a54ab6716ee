"""The database: its tables, migrations and records, and the transaction that holds one user."""
