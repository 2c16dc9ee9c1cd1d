FROM fixproof/base
RUN install-packages nodejs npm
