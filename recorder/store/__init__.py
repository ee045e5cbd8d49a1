"""Where everything is kept: connections, migrations, backups and keys."""
