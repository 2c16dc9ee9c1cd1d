FROM fixproof/base
RUN mkdir -p /etc/postgresql-common /usr/share/man/man1 /usr/share/man/man7 \
 && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.conf \
 && install-packages postgresql \
 && ln -s /usr/lib/postgresql/*/bin/* /usr/local/bin/ \
 && install -d -o postgres -g postgres /var/lib/postgresql/data /usr/local/share/scratch-postgres
USER postgres
# A ready-made cluster: copying it is many times quicker than initdb, and works for a user with no passwd entry.
RUN initdb --no-sync --auth trust --username postgres --encoding UTF8 --locale C.UTF-8 --wal-segsize 1 \
      /usr/local/share/scratch-postgres \
 && chmod -R a+rX /usr/local/share/scratch-postgres
COPY scratch-postgres start-postgres /usr/local/bin/
ENV PGDATA=/var/lib/postgresql/data/cluster LANG=C.UTF-8
EXPOSE 5432
STOPSIGNAL SIGINT
ENTRYPOINT ["start-postgres"]
CMD ["postgres"]
