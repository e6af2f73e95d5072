<?xml version="1.0" encoding="UTF-8"?>
<!-- Packs the installation with a Java runtime for this platform, as an archive and as a bundle.
     An Ant file, since Ant's tasks work alike on every system. -->
<project name="standalone" default="packages" xmlns:if="ant:if" xmlns:unless="ant:unless">
  <!-- What jdeps finds in the jars, less Kerberos, and what is looked up by name: Japanese encodings, elliptic
       curves for TLS, Windows' certificates, the manual in its jar, and Unsafe for Reactor. -->
  <condition property="system.modules" value=",jdk.crypto.mscapi" else=""><os family="windows"/></condition>
  <property name="modules" value="java.desktop,java.logging,java.naming,java.net.http,java.sql,jdk.httpserver,jdk.jfr,jdk.management,jdk.charsets,jdk.crypto.ec,jdk.zipfs,jdk.unsupported${system.modules}"/>

  <!-- The platform as DuckDB names it, and as a bundle's manifest does. -->
  <condition property="windows"><os family="windows"/></condition>
  <condition property="system" value="windows"><isset property="windows"/></condition>
  <condition property="system" value="macos" else="linux"><os family="mac"/></condition>
  <condition property="host" value="win32"><isset property="windows"/></condition>
  <condition property="host" value="darwin" else="linux"><os family="mac"/></condition>
  <condition property="processor" value="arm64"><os arch="aarch64"/></condition>
  <condition property="processor" value="amd64" else="${os.arch}"><os arch="x86_64"/></condition>
  <property name="duckdb" value="lib/third-party/libduckdb_java.so_${system}_${processor}"/>
  <property name="name" value="queria-${version}-${system}-${processor}"/>
  <property name="work" location="${target}/standalone"/>

  <property name="programs" value="bin/queria runtime/bin/* runtime/lib/jspawnhelper"/>

  <target name="runtime">
    <fail message="DuckDB has no library for ${system} on ${processor}.">
      <condition><not><available file="${target}/queria/${duckdb}"/></not></condition>
    </fail>
    <delete dir="${work}"/>
    <delete><fileset dir="${target}" includes="${name}.*"/></delete>
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg line="-J-XX:TieredStopAtLevel=1 --no-header-files --no-man-pages --add-modules ${modules}"/>
      <arg value="--output"/>
      <arg file="${work}/runtime"/>
    </exec>
    <!-- Java 17's jlink leaves out the archive of the JDK's own classes, and every start is slow. -->
    <exec executable="${work}/runtime/bin/java" failonerror="true">
      <arg line="-Xshare:dump -Xlog:disable"/>
    </exec>
    <copy file="${java.home}/release" tofile="${work}/runtime/legal/JDK.txt"/>
  </target>

  <target name="packages" depends="runtime">
    <copy todir="${work}" preservelastmodified="true">
      <fileset dir="${target}/queria" excludes="**/libduckdb_java.so_*"/>
      <fileset dir="${target}/queria" includes="${duckdb}"/>
    </copy>
    <copy file="${dist}/manifest.json" todir="${work}" encoding="UTF-8">
      <filterset>
        <filter token="version" value="${version}"/>
        <filter token="platform" value="${host}"/>
      </filterset>
    </copy>
    <!-- The reference unpacker of bundles fails on an entry for a folder. -->
    <zip destfile="${target}/${name}.mcpb" filesonly="true" level="4" zip64Mode="never">
      <zipfileset dir="${work}" includes="${programs}" filemode="755"/>
      <zipfileset dir="${work}" excludes="${programs}"/>
    </zip>
    <zip destfile="${target}/${name}.zip" level="4" if:set="windows">
      <zipfileset dir="${work}" prefix="${name}" excludes="manifest.json"/>
    </zip>
    <tar destfile="${target}/${name}.tar.gz" compression="gzip" longfile="posix" unless:set="windows">
      <tarfileset dir="${work}" prefix="${name}" includes="${programs}" filemode="755"/>
      <tarfileset dir="${work}" prefix="${name}" excludes="${programs} manifest.json"/>
    </tar>
  </target>
</project>
