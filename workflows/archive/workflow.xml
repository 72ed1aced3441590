<!--
  Moves the CSV files of a landing folder into the day's archive, if there are any.

  mkdir -p /tmp/feed/landing && echo 1,north > /tmp/feed/landing/regions.csv
  ./ferry workflow workflows/archive -D root=/tmp/feed -D day=2027-01-01
-->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="archive">
  <parameters>
    <property><name>root</name></property>
    <property><name>day</name></property>
  </parameters>
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>
  <start to="archive"/>

  <action name="archive">
    <ferry-files xmlns="uri:ferry:files:1.0">
      <if-exists path="${root}/landing/*.csv">
        <move from="${root}/landing/*.csv" to="${root}/archive/${day}"/>
        <touch path="${root}/archive/${day}/_DONE"/>
      </if-exists>
    </ferry-files>
    <ok to="end"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
