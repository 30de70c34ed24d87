<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pinotext</groupId>
    <artifactId>pinot-ext-on-pinot</artifactId>
    <version>0.1.0</version>
    <relativePath>../config/on-pinot</relativePath>
  </parent>
  <artifactId>demo-app</artifactId>
  <description>What ./demo runs.</description>

  <dependencies>
    <dependency>
      <groupId>io.pinotext</groupId>
      <artifactId>sandbox</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.pinotext</groupId>
      <artifactId>stand-ins</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.pinotext</groupId>
      <artifactId>agent</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.pinotext</groupId>
      <artifactId>mc2pinot</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>demo</finalName>
    <plugins>
      <!-- The sandbox's own lib folder supplies every other library. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>stand-ins,duckdb_jdbc</includeArtifactIds>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
