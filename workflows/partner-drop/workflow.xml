<!--
  Fetches the files that a partner has finished writing, and removes them from the partner's server.
  A day with no file fails the workflow, so that somebody looks.

  partner   the server, such as sftp://partner.example.com
  user      the login name
  keyFile   the private key, as a Hadoop path that only the workflow's user may read
  hostKey   the server's SHA256: fingerprint
  root      the folder that receives each day's files
  day
-->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="partner-drop">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>
  <start to="fetch"/>

  <action name="fetch" retry-max="3" retry-interval="5">
    <ferry-files xmlns="uri:ferry:files:1.0">
      <connection url="${partner}" user="${user}" key-file="${keyFile}" host-key="${hostKey}"/>
      <move from="${partner}/out/feed_${day}_*.csv" to="${root}/${day}" done-file="{name}.done" allow-empty="true"/>
    </ferry-files>
    <ok to="any-files"/>
    <error to="failed"/>
  </action>

  <decision name="any-files">
    <switch>
      <case to="end">${wf:actionData('fetch')['files'] gt 0}</case>
      <default to="nothing-arrived"/>
    </switch>
  </decision>

  <kill name="nothing-arrived">
    <message>The partner has finished no file for ${day}.</message>
  </kill>
  <kill name="failed">
    <message>${wf:errorMessage('fetch')}</message>
  </kill>
  <end name="end"/>
</workflow-app>
