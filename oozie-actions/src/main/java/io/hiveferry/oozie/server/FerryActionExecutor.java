package io.hiveferry.oozie.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.WorkflowJobBean;
import org.apache.oozie.action.ActionExecutorException;
import org.apache.oozie.action.hadoop.JavaActionExecutor;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.command.wf.ActionXCommand.ActionExecutorContext;
import org.apache.oozie.util.XmlUtils;
import org.jdom.Element;
import org.jdom.JDOMException;
import org.jdom.output.XMLOutputter;
import org.jspecify.annotations.Nullable;

/**
 * Hands an action's XML to a launcher, where it runs as the workflow's user. The server has no
 * other class of ours than those of this package.
 */
public abstract class FerryActionExecutor extends JavaActionExecutor {
  /** Holds Base64, because Hadoop's configuration would expand any {@code ${name}} in the XML. */
  public static final String ACTION_XML = "ferry.oozie.action-xml";

  private static final String MAIN = "io.hiveferry.oozie.FerryMain";
  private static final String SHARELIB = "ferry";
  private static final Pattern ERROR_CODE = Pattern.compile("FERRY-\\d+(?= )");

  FerryActionExecutor(String type) {
    super(type);
  }

  /** Further sharelibs that this action needs, unless the user has named them all. */
  abstract List<String> sharelibsFor(Element action);

  @Override
  protected Configuration loadHadoopDefaultResources(Context context, Element action) {
    Configuration configuration = super.loadHadoopDefaultResources(context, action);
    byte[] xml = new XMLOutputter().outputString(asWritten(context, action)).getBytes(UTF_8);
    configuration.set(ACTION_XML, Base64.getEncoder().encodeToString(xml));
    return configuration;
  }

  @Override
  protected String getLauncherMain(Configuration launcher, Element action) {
    return MAIN;
  }

  @Override
  public @Nullable List<Class<?>> getLauncherClasses() {
    return null;
  }

  @Override
  protected String[] getShareLibNames(Context context, Element action, Configuration launcher) {
    String[] named = super.getShareLibNames(context, action, launcher);
    return named.length > 0
        ? named
        : Stream.concat(Stream.of(SHARELIB), sharelibsFor(action).stream()).toArray(String[]::new);
  }

  @Override
  protected boolean getCaptureOutput(WorkflowAction action) {
    return true;
  }

  /** Oozie gives every exception the code JA018, and ours has its own at the start of its text. */
  @Override
  public void check(Context context, WorkflowAction action) throws ActionExecutorException {
    super.check(context, action);
    String message = String.valueOf(action.getErrorMessage());
    Matcher code = ERROR_CODE.matcher(message);
    if (code.lookingAt()) {
      context.setErrorInfo(code.group(), message);
    }
  }

  private static Element asWritten(Context context, Element action) {
    WorkflowJobBean job = (WorkflowJobBean) context.getWorkflow();
    Element copy = (Element) action.clone();
    // Oozie applies this itself, and has merged the global section's into it with no namespace.
    copy.removeChildren("configuration", copy.getNamespace());
    try {
      Element workflow = XmlUtils.parseXml(job.getWorkflowInstance().getApp().getDefinition());
      InlineText.restore(copy, workflow, ((ActionExecutorContext) context).getAction().getName());
    } catch (JDOMException e) {
      throw new IllegalStateException("Oozie has parsed this workflow before.", e);
    }
    return copy;
  }
}
