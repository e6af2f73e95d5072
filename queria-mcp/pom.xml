<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.queriajvm</groupId>
    <artifactId>queria-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>queria-mcp</artifactId>
  <description>The MCP server.</description>

  <properties>
    <single.jar.entry>org.queriajvm.mcp.boot.ServerJar</single.jar.entry>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.queriajvm</groupId>
      <artifactId>queria-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.queriajvm</groupId>
      <artifactId>queria-duckdb</artifactId>
    </dependency>
    <dependency>
      <groupId>org.queriajvm</groupId>
      <artifactId>queria-export</artifactId>
    </dependency>
    <dependency>
      <groupId>org.queriajvm</groupId>
      <artifactId>queria-docs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.queriajvm</groupId>
      <artifactId>queria-feedback</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <!-- Tools read their own arguments, so the schema validator is needed only by tests. -->
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>2.2.0</version>
      <exclusions>
        <exclusion>
          <groupId>com.networknt</groupId>
          <artifactId>json-schema-validator</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
    </dependency>
    <!-- Left alone, the SDK brings a release candidate. -->
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
      <version>3.9.0</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee11</groupId>
      <artifactId>jetty-ee11-servlet</artifactId>
      <version>12.1.15</version>
    </dependency>
    <!-- Without a provider, SLF4J and the Log4j API of Apache POI each print a warning. -->
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-to-slf4j</artifactId>
      <version>2.26.1</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>distribution</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- The single jar's entry point once more, for Java 8, so that they can tell it is too old. -->
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>boot</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>compile</goal>
                </goals>
                <configuration>
                  <release>8</release>
                  <includes>
                    <include>org/queriajvm/*/boot/*.java</include>
                  </includes>
                  <compilerArgs combine.self="override">
                    <arg>-Xlint:-options</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <configuration>
              <outputFile>${project.build.directory}/queria-mcp-server.jar</outputFile>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
