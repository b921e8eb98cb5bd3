# shellcheck shell=sh
# Sourced in a scratch folder. A PostgreSQL server that listens only on a socket there.
postgres_programs=$(pg_config --bindir)
postgres_folder=$PWD/postgres
# shellcheck disable=SC2034 # for the scripts
postgres_url="postgresql:///postgres?host=$postgres_folder&user=ringmaster"

# PostgreSQL refuses to run as root.
as_its_owner() {
    [ "$(id -u)" != 0 ] || set -- setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
    "$@" >/dev/null
}

start_postgres() {
    chmod 711 "${postgres_folder%/*}"
    mkdir "$postgres_folder"
    [ "$(id -u)" != 0 ] || chown 65534:65534 "$postgres_folder"
    as_its_owner "$postgres_programs/initdb" --no-sync --username=ringmaster --auth=trust \
        --encoding=UTF8 --locale=C.UTF-8 "$postgres_folder"
    as_its_owner "$postgres_programs/pg_ctl" start -D "$postgres_folder" -l "$postgres_folder/log" \
        -o "-c listen_addresses= -k $postgres_folder"
}

stop_postgres() {
    [ ! -f "$postgres_folder/postmaster.pid" ] ||
        as_its_owner "$postgres_programs/pg_ctl" stop -D "$postgres_folder"
}
