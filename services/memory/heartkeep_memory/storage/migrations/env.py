"""Run by Alembic, inside the transaction that `upgrade` opened."""

from alembic import context

from heartkeep_memory.storage.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
