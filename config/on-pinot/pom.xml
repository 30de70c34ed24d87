<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pinotext</groupId>
    <artifactId>pinot-ext</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>pinot-ext-on-pinot</artifactId>
  <packaging>pom</packaging>
  <description>
    Parent of the modules that run Pinot's code. They take Pinot's library versions: left to itself, Maven picks a
    commons-lang3 that breaks segment creation.
  </description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.pinot</groupId>
        <artifactId>pinot</artifactId>
        <version>${pinot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
