<workflow-app xmlns="uri:oozie:workflow:1.0" name="kerberos">
  <credentials>
    <credential name="hive" type="hive2">
      <property><name>hive2.jdbc.url</name><value>${hiveUrl}</value></property>
      <property><name>hive2.server.principal</name><value>${hivePrincipal}</value></property>
    </credential>
  </credentials>
  <start to="files"/>
  <action name="files" cred="hive">
    <ferry-files xmlns="uri:ferry:files:1.0" hive-url="${hiveUrl}">
      <connection url="${partner}" user="${user}" key-file="${keyFile}" host-key="${hostKey}"/>
      <copy from="${partner}/out/*.csv" to="${root}/stage"/>
      <copy from="${root}/stage/*.csv" to="${root}/mirror" distcp="true"/>
      <copy-from from="${root}/stage/*.csv" table="default.sites" partition="day=one"/>
    </ferry-files>
    <ok to="forbidden"/>
    <error to="failed"/>
  </action>
  <action name="forbidden">
    <ferry-files xmlns="uri:ferry:files:1.0">
      <copy from="/user/bob/private.csv" to="${root}/copy"/>
    </ferry-files>
    <ok to="end"/>
    <error to="failed"/>
  </action>
  <kill name="failed"><message>${wf:lastErrorNode()}</message></kill>
  <end name="end"/>
</workflow-app>
