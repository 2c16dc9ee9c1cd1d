# The entry point of the database container of `fixproof serve`. It starts as root, only to pick a user.
set -eu
data=/var/lib/postgresql/data

# The files belong to whoever owns the folder, so that person can back them up and delete them.
# PostgreSQL refuses root, which is also how a rootless engine shows its user: a uid that no host account is
# likely to have stands in.
[ "$(stat -c %u "$data")" != 0 ] || chown -R 54320:54320 "$data"
uid=$(stat -c %u "$data")
gid=$(stat -c %g "$data")
getent passwd "$uid" >/dev/null || echo "owner:x:$uid:$gid::/tmp:/bin/sh" >>/etc/passwd
chown "$uid" /var/run/postgresql

# Stdin closes when `serve` is gone, however it went. The server is then this container's first process.
exec 3<&0
{
  cat <&3 >/dev/null
  while kill -INT 1; do sleep 1; done
} &
exec setpriv --reuid "$uid" --regid "$gid" --clear-groups \
  start-postgres postgres -c shared_buffers=64MB </dev/null 3<&-
