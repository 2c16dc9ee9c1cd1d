<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fixproof</groupId>
    <artifactId>fixproof-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fixproof-cli</artifactId>
  <description>The fixproof command: local proofs, and a client of the REST API.</description>

  <dependencies>
    <dependency>
      <groupId>dev.fixproof</groupId>
      <artifactId>fixproof-sandbox-runner</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
  </dependencies>
</project>
