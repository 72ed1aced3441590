<!--
  Loads a file that ships with the workflow, and one more row, into the day's partition of the
  table that table.sql creates. docs/oozie.md has the commands.

  hiveUrl   HiveServer2's JDBC URL
  day
-->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="load-table">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>
  <start to="load"/>

  <action name="load">
    <ferry-files xmlns="uri:ferry:files:1.0" hive-url="${hiveUrl}">
      <file>sites.csv</file>
      <copy-from from="classpath://sites.csv" table="default.sites" partition="day=${day}"/>
      <store-from table="default.sites" partition="day=${day}" name="unknown.csv">0,unknown</store-from>
    </ferry-files>
    <ok to="end"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage('load')}</message>
  </kill>
  <end name="end"/>
</workflow-app>
