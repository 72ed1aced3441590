package io.hiveferry.action;

import static io.hiveferry.error.ErrorCode.BAD_ACTION;

import io.hiveferry.delivery.Attempt;
import io.hiveferry.error.FerryException;
import io.hiveferry.files.FilesAction;
import java.util.Map;

/** Runs an action from its XML, for Oozie's launcher and the command line alike. */
public final class Actions {
  private Actions() {}

  /**
   * Runs the action that the root element's namespace names. Another call with the same retry key
   * finishes what this one left; after a success it only repeats the output, until {@link #forget}.
   *
   * @param actionXml one action element, with its expressions evaluated
   * @return the output data: the totals first, then each operation's, so a limit cuts the tail
   * @throws FerryException for every failure
   */
  public static Map<String, String> run(String actionXml, ActionContext context) {
    ActionXml xml = ActionXml.parse(actionXml, context.variables());
    if (!xml.namespace().equals(FilesAction.NAMESPACE)
        || !xml.root().name().equals(FilesAction.ROOT)) {
      throw new FerryException(
          BAD_ACTION,
          "<" + xml.root().name() + " xmlns=\"" + xml.namespace() + "\"> is no action of ours",
          "Begin with <" + FilesAction.ROOT + " xmlns=\"" + FilesAction.NAMESPACE + "\">.");
    }
    try (Execution execution = new Execution(xml.root(), context)) {
      // Our own reader goes first, since it can suggest a name where the schema only refuses one.
      FilesAction action = FilesAction.read(xml.root(), execution);
      xml.validate(FilesAction.SCHEMA);
      return action.run();
    } catch (FerryException e) {
      throw inTermsOfActions(e);
    }
  }

  /** Drops what the attempts under the context's retry key recorded, once the output is safe. */
  public static void forget(ActionContext context) {
    Attempt.forget(context.stateFolder(), context.retryKey(), context.configuration());
  }

  /** Whether an attempt under the context's retry key got further than looking at files. */
  public static boolean hasBegun(ActionContext context) {
    return Attempt.recorded(context.stateFolder(), context.retryKey(), context.configuration())
        .stream()
        .anyMatch(name -> !name.startsWith(Step.Kind.SEEN.name()));
  }

  /** The stores and the delivery protocol word their advice for tables. */
  private static FerryException inTermsOfActions(FerryException e) {
    String remedy =
        e.remedy()
            .replace("statement", "action")
            .replace("the table's location", "the state folder")
            .replaceAll("\\bferry\\.(?=url|user|host-key|passphrase)", "");
    String problem = e.problem().replace("another statement", "another action");
    return new FerryException(e.code(), problem, remedy, e);
  }
}
