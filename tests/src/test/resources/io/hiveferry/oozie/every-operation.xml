<workflow-app xmlns="uri:oozie:workflow:1.0" name="every-operation">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <launcher><memory.mb>768</memory.mb></launcher>
    <configuration>
      <property><name>fs.trash.interval</name><value>60</value></property>
    </configuration>
  </global>
  <start to="files"/>
  <action name="files">
    <ferry-files xmlns="uri:ferry:files:1.0" hive-url="${hiveUrl}">
      <file>sites.csv</file>
      <connection url="${partner}" user="${user}" key-file="${keyFile}" host-key="${hostKey}"/>
      <if-not-exists path="${root}/work/stage/_DONE" id="fresh">
        <copy from="${partner}/every/out/*" to="${root}/work/stage" id="fetch"/>
        <if-exists path="${root}/work/landing/*.csv">
          <move from="${root}/work/landing/*.csv" to="${partner}/every/in"/>
        </if-exists>
        <touch path="${root}/work/stage/_DONE"/>
      </if-not-exists>
      <if-exists path="${root}/work/nothing/*" id="absent">
        <touch path="${root}/work/never"/>
      </if-exists>
      <mkdir path="${root}/empty/folder"/>
      <delete path="${root}/work/old"/>
      <copy-from from="classpath://sites.csv" table="default.sites" partition="day=one"/>
      <store-from table="default.sites" partition="day=two" name="inline.csv">
        2,Zürich &amp; ${'$'}{user.name}
        3,${wf:user()}
      </store-from>
      <store-from table="default.sites" partition="day=two" name="supplied.csv" class="${supplier}"/>
    </ferry-files>
    <ok to="counted"/>
    <error to="failed"/>
  </action>
  <decision name="counted">
    <switch>
      <case to="end">${wf:actionData('files')['files'] gt 0}</case>
      <default to="failed"/>
    </switch>
  </decision>
  <kill name="failed"><message>${wf:errorMessage('files')}</message></kill>
  <end name="end"/>
</workflow-app>
