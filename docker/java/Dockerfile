FROM fixproof/base
# The JDK's packages link manual pages into a folder that slim images lack.
RUN mkdir -p /usr/share/man/man1 && install-packages default-jdk-headless maven
