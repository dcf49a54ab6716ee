#!/bin/sh
# Runs a service. Unless the operator chose a secret, the first service to start makes one for all of them.
set -eu

if [ -z "${HEARTKEEP_SERVICE_SECRET:-}" ] && [ -n "${SERVICE_SECRET_FILE:-}" ]; then
    if [ ! -e "$SERVICE_SECRET_FILE" ]; then
        draft=$(mktemp "$SERVICE_SECRET_FILE.XXXXXX")
        od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$draft"
        # A link is atomic and never replaces, so services that start together all read the winner's.
        ln "$draft" "$SERVICE_SECRET_FILE" 2>/dev/null || true
        rm "$draft"
    fi
    HEARTKEEP_SERVICE_SECRET=$(cat "$SERVICE_SECRET_FILE")
    : "${HEARTKEEP_SERVICE_SECRET:?$SERVICE_SECRET_FILE is empty; delete it and restart every service}"
    export HEARTKEEP_SERVICE_SECRET
fi

exec "$@"
