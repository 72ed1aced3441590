package io.hiveferry.action;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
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
    throw new FerryException(ErrorCode.UNSUPPORTED_STATEMENT, "no action is built yet");
  }

  /** Drops what the attempts under the context's retry key recorded, once the output is safe. */
  public static void forget(ActionContext context) {}
}
