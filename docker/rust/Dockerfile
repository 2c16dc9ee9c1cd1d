FROM fixproof/base
RUN install-packages rustc cargo libc6-dev
