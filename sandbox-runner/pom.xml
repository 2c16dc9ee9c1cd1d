<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fixproof</groupId>
    <artifactId>fixproof-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fixproof-sandbox-runner</artifactId>
  <description>Cells of hardened containers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.fixproof</groupId>
      <artifactId>fixproof-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.docker-java</groupId>
      <artifactId>docker-java-core</artifactId>
      <version>${docker-java.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.docker-java</groupId>
      <artifactId>docker-java-transport-httpclient5</artifactId>
      <version>${docker-java.version}</version>
    </dependency>
  </dependencies>
</project>
