<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pinotext</groupId>
    <artifactId>pinot-ext</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>mc2pinot-spark</artifactId>
  <description>Runs mc2pinot's tasks on Spark.</description>

  <properties>
    <spark.version>3.5.8</spark.version>
    <moved>io.pinotext.shaded</moved>
  </properties>

  <dependencies>
    <!-- The runnable jar, so that Pinot's library versions and Spark's never meet in Maven. -->
    <dependency>
      <groupId>io.pinotext</groupId>
      <artifactId>mc2pinot</artifactId>
      <version>${project.version}</version>
      <classifier>all</classifier>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- Only spark-core is used. The rest puts Spark's Parquet and Arrow in the tests' way, as on a cluster. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>org.rocksdb</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>mc2pinot-spark-classes</finalName>
    <plugins>
      <!-- A Spark to run the integration tests and the benchmark on. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <outputDirectory>${project.build.directory}/spark-home/jars</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/mc2pinot-spark.jar</outputFile>
              <!-- Snappy, zstd and LZ4 are bound to native code by name and cannot move: Spark's serve. -->
              <relocations>
                <relocation><pattern>com.aliyun.</pattern><shadedPattern>${moved}.com.aliyun.</shadedPattern></relocation>
                <relocation><pattern>com.clearspring.</pattern><shadedPattern>${moved}.com.clearspring.</shadedPattern></relocation>
                <relocation><pattern>com.codahale.</pattern><shadedPattern>${moved}.com.codahale.</shadedPattern></relocation>
                <relocation><pattern>com.fasterxml.</pattern><shadedPattern>${moved}.com.fasterxml.</shadedPattern></relocation>
                <relocation><pattern>com.google.</pattern><shadedPattern>${moved}.com.google.</shadedPattern></relocation>
                <relocation><pattern>com.jayway.</pattern><shadedPattern>${moved}.com.jayway.</shadedPattern></relocation>
                <relocation><pattern>io.grpc.</pattern><shadedPattern>${moved}.io.grpc.</shadedPattern></relocation>
                <relocation><pattern>io.opencensus.</pattern><shadedPattern>${moved}.io.opencensus.</shadedPattern></relocation>
                <relocation><pattern>io.opentelemetry.</pattern><shadedPattern>${moved}.io.opentelemetry.</shadedPattern></relocation>
                <relocation><pattern>it.unimi.</pattern><shadedPattern>${moved}.it.unimi.</shadedPattern></relocation>
                <relocation><pattern>javassist.</pattern><shadedPattern>${moved}.javassist.</shadedPattern></relocation>
                <relocation><pattern>net.minidev.</pattern><shadedPattern>${moved}.net.minidev.</shadedPattern></relocation>
                <relocation><pattern>org.apache.avro.</pattern><shadedPattern>${moved}.org.apache.avro.</shadedPattern></relocation>
                <relocation><pattern>org.apache.commons.</pattern><shadedPattern>${moved}.org.apache.commons.</shadedPattern></relocation>
                <relocation><pattern>org.apache.datasketches.</pattern><shadedPattern>${moved}.org.apache.datasketches.</shadedPattern></relocation>
                <relocation><pattern>org.apache.hc.</pattern><shadedPattern>${moved}.org.apache.hc.</shadedPattern></relocation>
                <relocation><pattern>org.apache.http.</pattern><shadedPattern>${moved}.org.apache.http.</shadedPattern></relocation>
                <relocation><pattern>org.apache.parquet.</pattern><shadedPattern>${moved}.org.apache.parquet.</shadedPattern></relocation>
                <relocation><pattern>org.apache.thrift.</pattern><shadedPattern>${moved}.org.apache.thrift.</shadedPattern></relocation>
                <relocation><pattern>org.codehaus.jettison.</pattern><shadedPattern>${moved}.org.codehaus.jettison.</shadedPattern></relocation>
                <relocation><pattern>org.jdom2.</pattern><shadedPattern>${moved}.org.jdom2.</shadedPattern></relocation>
                <relocation><pattern>org.joda.</pattern><shadedPattern>${moved}.org.joda.</shadedPattern></relocation>
                <relocation><pattern>org.objectweb.</pattern><shadedPattern>${moved}.org.objectweb.</shadedPattern></relocation>
                <relocation><pattern>org.roaringbitmap.</pattern><shadedPattern>${moved}.org.roaringbitmap.</shadedPattern></relocation>
                <relocation><pattern>org.slf4j.</pattern><shadedPattern>${moved}.org.slf4j.</shadedPattern></relocation>
                <relocation><pattern>org.yaml.</pattern><shadedPattern>${moved}.org.yaml.</shadedPattern></relocation>
                <relocation><pattern>shaded.parquet.</pattern><shadedPattern>${moved}.shaded.parquet.</shadedPattern></relocation>
                <relocation><pattern>software.amazon.</pattern><shadedPattern>${moved}.software.amazon.</shadedPattern></relocation>
                <!-- Classes for newer Java versions move with the ones that they replace. -->
                <relocation>
                  <pattern>^META-INF/versions/(\d+)/(com/fasterxml|org/apache/datasketches|org/roaringbitmap|org/yaml)/</pattern>
                  <shadedPattern>META-INF/versions/$1/io/pinotext/shaded/$2/</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.pinotext.mc2pinot.spark.SparkMain</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
