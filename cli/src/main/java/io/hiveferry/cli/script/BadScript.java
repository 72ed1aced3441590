package io.hiveferry.cli.script;

/** A script that cannot be read or split. Its message is all that the user needs. */
public final class BadScript extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadScript(String place, String problem) {
    super(place + ": " + problem);
  }

  BadScript(String place, String problem, Throwable cause) {
    super(place + ": " + problem, cause);
  }
}
