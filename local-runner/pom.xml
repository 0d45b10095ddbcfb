<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.stormfold</groupId>
    <artifactId>stormfold</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>stormfold-local-runner</artifactId>
  <description>Runs a job inside one JVM, on an embedded worker or on LocalCluster</description>

  <dependencies>
    <dependency>
      <groupId>dev.stormfold</groupId>
      <artifactId>stormfold-topologies</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-server</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-client</artifactId>
    </dependency>
    <!-- Storm's Worker links against it. Nothing logs through it. -->
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
    </dependency>
  </dependencies>
</project>
