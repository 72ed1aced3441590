package io.hiveferry.store;

import static io.hiveferry.error.ErrorCode.CONNECTION_FAILED;
import static io.hiveferry.error.ErrorCode.UNKNOWN_HOST;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.net.UnknownHostException;
import java.time.Duration;

/** What SFTP and FTP share: an account on a server, a folder in it, and the words for failures. */
public final class Server {
  private final Location location;
  private final String user;
  private final boolean userIsRoot;
  private final Duration timeout;

  public Server(Location location, String user, boolean userIsRoot, Duration timeout) {
    this.location = location;
    this.user = user;
    this.userIsRoot = userIsRoot;
    this.timeout = timeout;
  }

  public Location location() {
    return location;
  }

  public String user() {
    return user;
  }

  public boolean userIsRoot() {
    return userIsRoot;
  }

  public Duration timeout() {
    return timeout;
  }

  public int timeoutMillis() {
    return (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
  }

  public String address() {
    return location.host() + ":" + location.port();
  }

  /** The server said no to an action, such as "create", on a name. */
  public FerryException refusal(ErrorCode code, String action, String name, String answer) {
    String clause = answer.trim().replaceFirst("\\.$", "");
    return new FerryException(
        code, user + " cannot " + action + " " + location.describe(name) + ": " + clause);
  }

  public FerryException connectionFailure(Throwable cause) {
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof UnknownHostException) {
      return new FerryException(UNKNOWN_HOST, "no host is called " + location.host(), cause);
    }
    String reason = root.getMessage() == null ? root.toString() : root.getMessage();
    return new FerryException(
        CONNECTION_FAILED, "the connection to " + address() + " failed: " + reason, cause);
  }
}
