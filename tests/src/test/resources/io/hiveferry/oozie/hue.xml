<workflow-app name="From Hue" xmlns="uri:oozie:workflow:0.5">
    <start to="generic-5c1a"/>
    <kill name="Kill">
        <message>Action failed, error message[${wf:errorMessage(wf:lastErrorNode())}]</message>
    </kill>
    <action name="generic-5c1a">
        <ferry-files xmlns="uri:ferry:files:1.0">
  <job-tracker>${jobTracker}</job-tracker>
  <name-node>${nameNode}</name-node>
  <connection url="${partner}" user="${user}" key-file="${keyFile}" host-key="${hostKey}"/>
  <copy from="${root}/out/*.csv" to="${partner}/hue"/>
</ferry-files>
        <ok to="generic-77e0"/>
        <error to="Kill"/>
    </action>
    <action name="generic-77e0">
        <ferry-files xmlns="uri:ferry:files:1.0">
  <job-tracker>${jobTracker}</job-tracker>
  <name-node>${nameNode}</name-node>
  <copy from="${root}/missing-${wf:actionData('generic-5c1a')['files']}/*" to="${root}/in"/>
</ferry-files>
        <ok to="End"/>
        <error to="Kill"/>
    </action>
    <end name="End"/>
</workflow-app>
