<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>sales</artifactId>
  <version>1.0</version>

  <properties>
    <stormfold.version>0.1.0-SNAPSHOT</stormfold.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <exec.mainClass>com.example.sales.Main</exec.mainClass>
    <exec.classpathScope>compile</exec.classpathScope>
  </properties>

  <dependencies>
    <!-- Goes into the jar. For HDFS, take stormfold-topology-hdfs. -->
    <dependency>
      <groupId>dev.stormfold</groupId>
      <artifactId>stormfold-topology</artifactId>
      <version>${stormfold.version}</version>
    </dependency>
    <!-- Brings Storm to this machine. It stays out of the jar, since a cluster has its own. -->
    <dependency>
      <groupId>dev.stormfold</groupId>
      <artifactId>stormfold-local-runner</artifactId>
      <version>${stormfold.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>target/sales-topology.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
      </plugin>
    </plugins>
  </build>
</project>
