#!/bin/sh
# The password of Compose's Postgres: the operator's, or else a random one. It runs in the Postgres image.
#   start COMMAND...  Puts the password where memory can read it, and runs the command with it.
#   check             The health check. The first to succeed gives the password to a database that was made with another.
set -eu

folder=$PASSWORD_FOLDER
applied=$folder/applied

settle_password() {
    if [ -z "${POSTGRES_PASSWORD:-}" ]; then
        if [ ! -s "$folder/generated" ]; then
            od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$folder/draft"
            mv "$folder/draft" "$folder/generated"
        fi
        POSTGRES_PASSWORD=$(cat "$folder/generated")
    fi
    export POSTGRES_PASSWORD
}

case $1 in
start)
    shift
    mask=$(umask)
    umask 077
    rm -f "$applied"
    settle_password
    printf '*:*:*:%s:%s\n' "$POSTGRES_USER" "$POSTGRES_PASSWORD" >"$folder/draft"
    chown "$PASSWORD_READER" "$folder" "$folder/draft"
    mv "$folder/draft" "$folder/pgpass"
    umask "$mask"
    exec "$@"
    ;;
check)
    # Over TCP, because the server that runs during first set-up listens only on a socket.
    pg_isready -q -h 127.0.0.1 -U "$POSTGRES_USER"
    # The operator's own URL may hold the password that the database has now.
    if [ -e "$applied" ] || [ -n "${OWN_DATABASE_URL:-}" ]; then exit 0; fi
    settle_password
    # The server trusts its own socket, so the old password is not needed.
    psql -q -X -w -v ON_ERROR_STOP=1 -U "$POSTGRES_USER" -d postgres <<'SQL'
\getenv password POSTGRES_PASSWORD
SET log_min_error_statement = panic;
ALTER ROLE CURRENT_USER PASSWORD :'password';
SQL
    : >"$applied"
    ;;
*)
    echo "usage: postgres.sh start COMMAND... | check" >&2
    exit 2
    ;;
esac
