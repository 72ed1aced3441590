package io.hiveferry.store.ftp;

import static io.hiveferry.error.ErrorCode.ACCESS_DENIED;
import static io.hiveferry.error.ErrorCode.LOGIN_REFUSED;
import static io.hiveferry.error.ErrorCode.SECRET_UNREADABLE;
import static io.hiveferry.error.ErrorCode.SERVER_REFUSED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.error.FerryException;
import io.hiveferry.secret.Secret;
import io.hiveferry.store.Server;
import java.io.IOException;
import java.net.Socket;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;
import org.jspecify.annotations.Nullable;

/** A logged-in FTP connection in binary mode, which can say what its last reply means. */
final class FtpSession extends FTPClient {
  private final Server server;
  private volatile @Nullable Socket data;

  FtpSession(Server server) {
    this.server = server;
  }

  void logIn(Secret password, boolean passive) throws IOException {
    if (password.text().chars().anyMatch(c -> c == '\r' || c == '\n')) {
      throw new FerryException(
          SECRET_UNREADABLE,
          "the password has more than one line",
          "Keep only the password in its file.");
    }
    setControlEncoding(UTF_8.name());
    setConnectTimeout(server.timeoutMillis());
    setDefaultTimeout(server.timeoutMillis());
    setDataTimeout(server.timeout());
    setListHiddenFiles(true);
    connect(server.location().host(), server.location().port());
    setTcpNoDelay(true);
    setKeepAlive(true);
    if (!FTPReply.isPositiveCompletion(getReplyCode())) {
      throw failure("connect to", "");
    }
    if (!login(server.user(), password.text())) {
      if (FTPReply.isNegativeTransient(getReplyCode())) {
        throw new IOException(getReplyString().trim());
      }
      throw new FerryException(
          LOGIN_REFUSED,
          String.format(
              "%s refused the login of %s (%s)",
              server.address(), server.user(), getReplyString().trim()));
    }
    if (!setFileType(FTP.BINARY_FILE_TYPE)) {
      throw failure("send binary files to", "");
    }
    // Windows servers read names in their own code page unless told. Others may not know the word.
    sendCommand("OPTS", "UTF8 ON");
    if (passive) {
      enterLocalPassiveMode();
    }
  }

  /** Starts STOR or RETR at an offset. Null if the server refuses. */
  @Nullable Socket transfer(String command, String path, long offset) throws IOException {
    setRestartOffset(offset);
    try {
      return _openDataConnection_(command, path);
    } finally {
      setRestartOffset(0);
    }
  }

  @Override
  protected @Nullable Socket _openDataConnection_(String command, String argument)
      throws IOException {
    Socket socket = super._openDataConnection_(command, argument);
    data = socket;
    return socket;
  }

  /** Whether the last reply blames a connection, not the request. */
  boolean lostConnection() {
    int code = getReplyCode();
    return code == FTPReply.SERVICE_NOT_AVAILABLE
        || code == FTPReply.CANNOT_OPEN_DATA_CONNECTION
        || code == FTPReply.TRANSFER_ABORTED;
  }

  /** FTP has one code, 550, for both "missing" and "not allowed"; only the words differ. */
  boolean deniedAccess() {
    return getReplyString().toLowerCase(Locale.ROOT).contains("denied");
  }

  FerryException failure(String action, String name) {
    if (lostConnection()) {
      return server.connectionFailure(new IOException(getReplyString().trim()));
    }
    boolean denied = deniedAccess() || getReplyCode() == FTPReply.FILE_NAME_NOT_ALLOWED;
    return server.refusal(denied ? ACCESS_DENIED : SERVER_REFUSED, action, name, getReplyString());
  }

  /** Ends the connection without waiting for the server. */
  void drop() {
    IOUtils.closeQuietly(data, _socket_);
  }
}
