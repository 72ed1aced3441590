<!--
  Copies a folder from a plain java action, on an Oozie where nothing has been installed.
  On a cluster, put ferry-oozie.jar into a folder named lib beside this file.

  from      a file, a folder or a glob
  to        a folder
-->
<workflow-app xmlns="uri:oozie:workflow:0.5" name="no-admin">
  <start to="copy"/>

  <action name="copy">
    <java>
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
      <main-class>io.hiveferry.oozie.FerryMain</main-class>
      <arg><![CDATA[
        <ferry-files xmlns="uri:ferry:files:1.0">
          <copy from="${from}" to="${to}"/>
        </ferry-files>
      ]]></arg>
      <capture-output/>
    </java>
    <ok to="end"/>
    <error to="failed"/>
  </action>

  <kill name="failed">
    <message>${wf:errorMessage('copy')}</message>
  </kill>
  <end name="end"/>
</workflow-app>
