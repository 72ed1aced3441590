package io.hiveferry.store.sftp;

import static io.hiveferry.error.ErrorCode.ACCESS_DENIED;
import static io.hiveferry.error.ErrorCode.NOT_FOUND;
import static io.hiveferry.error.ErrorCode.SERVER_REFUSED;
import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import com.jcraft.jsch.JSchException;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Server;
import io.hiveferry.store.Store;
import io.hiveferry.store.Upload;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;

/** A folder on an SFTP server, over one connection. */
public final class SftpStore implements Store {
  private static final String POSIX_RENAME = "posix-rename@openssh.com";
  private static final int OPEN_WRITE = 0x02;
  private static final int OPEN_CREATE_OR_EMPTY = 0x08 | 0x10;

  /** The largest write that every server must take. */
  private static final int WRITE_BYTES = 32 << 10;

  /** Twice what fits in OpenSSH's window, so that the window is the only limit. */
  private static final int MOST_WRITES_UNDER_WAY = 128;

  private final Server server;
  private final SshSession ssh;
  private final SftpChannel channel;
  private final String folder;

  private SftpStore(Server server, SshSession ssh, SftpChannel channel) {
    this.server = server;
    this.ssh = ssh;
    this.channel = channel;
    // A relative path starts at the login folder.
    this.folder = (server.userIsRoot() ? "" : "/") + server.location().path();
  }

  public static SftpStore connect(SshLogin login) {
    SshSession ssh = login.connect();
    try {
      return new SftpStore(login.server(), ssh, new SftpChannel(ssh, login.server()));
    } catch (IOException | JSchException e) {
      ssh.close();
      throw login.server().connectionFailure(e);
    } catch (RuntimeException e) {
      ssh.close();
      throw e;
    }
  }

  @Override
  public void makeFolder() {
    makeFolder(folder);
  }

  private void makeFolder(String path) {
    if (path.isEmpty() || path.equals("/") || isFolder(path)) {
      return;
    }
    makeFolder(path.substring(0, Math.max(path.lastIndexOf('/'), 0)));
    Reply reply = call(new Request(Request.MKDIR).string(path).noAttributes());
    // Another statement may have made it meanwhile.
    if (!reply.hasStatus(Reply.OK) && !isFolder(path)) {
      throw refusal(reply, "make the folder", "");
    }
  }

  @Override
  public List<Entry> list() {
    byte[] handle = open(new Request(Request.OPENDIR).string(pathOf("")), "list", "");
    List<Entry> entries = new ArrayList<>();
    Request next = new Request(Request.READDIR).string(handle);
    Reply reply = call(next);
    try {
      for (; reply.type() == Reply.NAME; reply = call(next)) {
        for (int count = reply.int32(); count > 0; count--) {
          String name = reply.text();
          reply.bytes(); // The line that ls -l would print.
          entries.add(reply.attributes(name));
        }
      }
    } catch (IOException e) {
      throw server.connectionFailure(e);
    }
    call(new Request(Request.CLOSE).string(handle));
    if (!reply.hasStatus(Reply.END_OF_FILE)) {
      throw refusal(reply, "list", "");
    }
    entries.removeIf(entry -> entry.name().equals(".") || entry.name().equals(".."));
    return entries;
  }

  @Override
  public Optional<Entry> find(String name) {
    return stat(pathOf(name), name).filter(entry -> !entry.isFolder());
  }

  @Override
  public Upload create(String name) {
    return new SftpUpload(name, OPEN_WRITE | OPEN_CREATE_OR_EMPTY, 0);
  }

  @Override
  public Optional<Upload> resume(String name, long offset) {
    try {
      return Optional.of(new SftpUpload(name, OPEN_WRITE, offset));
    } catch (FerryException e) {
      if (e.code().kind() != ErrorCode.Kind.REFUSAL) {
        throw e;
      }
      return Optional.empty();
    }
  }

  @Override
  public void rename(String from, String to) {
    // The protocol forbids renaming over a file, but not every server obeys.
    if (stat(pathOf(to), to).isPresent()) {
      throw server.refusal(TARGET_EXISTS, "rename to", to, "the name is taken");
    }
    Reply reply = call(new Request(Request.RENAME).string(pathOf(from)).string(pathOf(to)));
    requireOk(reply, "rename to", to);
  }

  @Override
  public boolean tryReplace(String from, String to) {
    return channel.offers(POSIX_RENAME)
        && call(new Request(Request.EXTENDED)
                .string(POSIX_RENAME)
                .string(pathOf(from))
                .string(pathOf(to)))
            .hasStatus(Reply.OK);
  }

  @Override
  public void delete(String name) {
    Reply reply = call(new Request(Request.REMOVE).string(pathOf(name)));
    boolean settled = reply.hasStatus(Reply.OK) || reply.hasStatus(Reply.NO_SUCH_FILE);
    if (!settled && (reply.hasStatus(Reply.PERMISSION_DENIED) || find(name).isPresent())) {
      throw refusal(reply, "delete", name);
    }
  }

  @Override
  public void close() {
    ssh.close();
  }

  private String pathOf(String name) {
    if (name.isEmpty()) {
      return folder.isEmpty() ? "." : folder;
    }
    return folder.isEmpty() || folder.equals("/") ? folder + name : folder + "/" + name;
  }

  private boolean isFolder(String path) {
    return stat(path, "").filter(Entry::isFolder).isPresent();
  }

  private Optional<Entry> stat(String path, String name) {
    Reply reply = call(new Request(Request.STAT).string(path));
    if (reply.hasStatus(Reply.NO_SUCH_FILE)) {
      return Optional.empty();
    }
    if (reply.type() != Reply.ATTRS) {
      throw refusal(reply, "look at", name);
    }
    try {
      return Optional.of(reply.attributes(name));
    } catch (IOException e) {
      throw server.connectionFailure(e);
    }
  }

  private byte[] open(Request request, String action, String name) {
    Reply reply = call(request);
    if (reply.type() != Reply.HANDLE) {
      throw refusal(reply, action, name);
    }
    try {
      return reply.bytes();
    } catch (IOException e) {
      throw server.connectionFailure(e);
    }
  }

  private Reply call(Request request) {
    try {
      return channel.call(request);
    } catch (IOException e) {
      throw server.connectionFailure(e);
    }
  }

  private void requireOk(Reply reply, String action, String name) {
    if (!reply.hasStatus(Reply.OK)) {
      throw refusal(reply, action, name);
    }
  }

  private FerryException refusal(Reply reply, String action, String name) {
    ErrorCode code =
        reply.hasStatus(Reply.PERMISSION_DENIED)
            ? ACCESS_DENIED
            : reply.hasStatus(Reply.NO_SUCH_FILE) ? NOT_FOUND : SERVER_REFUSED;
    try {
      return server.refusal(code, action, name, reply.message());
    } catch (IOException e) {
      return server.connectionFailure(e);
    }
  }

  /** Sends writes without waiting for their answers, and checks every answer. */
  private final class SftpUpload extends Upload {
    private final String name;
    private final byte[] handle;
    private final Deque<Future<Reply>> underWay = new ArrayDeque<>();
    private long position;
    private boolean closed;

    SftpUpload(String name, int flags, long position) {
      this.name = name;
      this.position = position;
      Request request = new Request(Request.OPEN).string(pathOf(name)).int32(flags).noAttributes();
      this.handle = open(request, "create", name);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int done = 0; done < length; done += WRITE_BYTES) {
        int part = Math.min(WRITE_BYTES, length - done);
        send(
            new Request(Request.WRITE)
                .string(handle)
                .int64(position)
                .data(bytes, offset + done, part),
            MOST_WRITES_UNDER_WAY);
        position += part;
      }
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        // Some servers close a file without waiting for the writes that they still hold.
        checkAnswers(0);
        send(new Request(Request.CLOSE).string(handle), 0);
      }
    }

    private void send(Request request, int mostUnanswered) {
      try {
        underWay.add(channel.send(request));
      } catch (IOException e) {
        throw server.connectionFailure(e);
      }
      checkAnswers(mostUnanswered);
    }

    private void checkAnswers(int mostUnanswered) {
      try {
        while (underWay.size() > mostUnanswered
            || (!underWay.isEmpty() && underWay.getFirst().isDone())) {
          requireOk(channel.await(underWay.removeFirst()), "write", name);
        }
      } catch (IOException e) {
        throw server.connectionFailure(e);
      }
    }
  }
}
