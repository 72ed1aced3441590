<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.hiveferry</groupId>
    <artifactId>ferry-engines</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>hadoop-cluster</artifactId>
  <description>HDFS, YARN and a Kerberos KDC in one process.</description>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>
  <dependencies>
    <dependency>
      <groupId>io.hiveferry</groupId>
      <artifactId>ferry-sandbox-yarn</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minikdc</artifactId>
      <version>${hadoop.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
