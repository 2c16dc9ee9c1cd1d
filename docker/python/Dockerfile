FROM fixproof/base
RUN install-packages python3 python3-pip python3-venv python3-flask python3-requests python3-psycopg2 python3-lxml python3-yaml \
      python3-pytest sqlite3 postgresql-client bandit
# A cell is thrown away, so pip may install for its user without a virtual environment.
ENV PIP_BREAK_SYSTEM_PACKAGES=1
