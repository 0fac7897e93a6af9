<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.freshet</groupId>
    <artifactId>freshet</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>freshet-crds</artifactId>
  <description>The custom resources and their validation.</description>

  <dependencies>
    <!-- CustomResource, the base class that the operator SDK requires, is in the client's jar. -->
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
      <version>5.4.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>manifests</directory>
        <targetPath>dev/freshet/crds/manifest</targetPath>
        <excludes>
          <exclude>kustomization.yaml</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
