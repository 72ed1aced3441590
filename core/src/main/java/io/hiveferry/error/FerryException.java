package io.hiveferry.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure with its cause and remedy on one line, because the first line is all that Hue shows.
 *
 * <p>Unchecked, since it passes through engine interfaces that each allow other exceptions.
 */
public final class FerryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final String problem;
  private final String remedy;

  public FerryException(ErrorCode code, String problem) {
    this(code, problem, code.remedy(), null);
  }

  public FerryException(ErrorCode code, String problem, @Nullable Throwable cause) {
    this(code, problem, code.remedy(), cause);
  }

  public FerryException(ErrorCode code, String problem, String remedy) {
    this(code, problem, remedy, null);
  }

  /** The problem is a clause with no full stop; the remedy is one or more sentences. */
  public FerryException(ErrorCode code, String problem, String remedy, @Nullable Throwable cause) {
    super(oneLine(code.id() + " " + code + ": " + problem + ". " + remedy), cause);
    this.code = code;
    this.problem = problem;
    this.remedy = remedy;
  }

  public ErrorCode code() {
    return code;
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }

  public boolean isTransient() {
    return code.kind() == ErrorCode.Kind.TRANSIENT;
  }

  /** Never null, unlike the method it overrides. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\r\\n]+", " ");
  }
}
