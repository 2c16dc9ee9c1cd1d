FROM fixproof/base
RUN install-packages python3 python3-flask python3-requests python3-psycopg2 python3-lxml python3-yaml \
      python3-pytest sqlite3 postgresql-client bandit
