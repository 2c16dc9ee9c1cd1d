FROM fixproof/base
RUN ln -sf bash /bin/sh
