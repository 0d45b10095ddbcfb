<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.stormfold</groupId>
    <artifactId>stormfold</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>stormfold-examples</artifactId>
  <description>Puts the sources of the stand-alone example through this build's checks. Not shipped</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stormfold</groupId>
      <artifactId>stormfold-local-runner</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.stormfold</groupId>
      <artifactId>stormfold-cluster</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.stormfold</groupId>
      <artifactId>stormfold-topology</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>own-job/src/main/java</sourceDirectory>
    <testSourceDirectory>own-job/src/test/java</testSourceDirectory>
  </build>
</project>
