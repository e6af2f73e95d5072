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
      <artifactId>jackson-core</artifactId>
    </dependency>
    <!-- The SDK's clients test the server. Left alone, they bring a release candidate of Reactor. -->
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>2.2.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
      <version>3.9.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
