package io.hiveferry.store.sftp;

import com.jcraft.jsch.ChannelSubsystem;
import com.jcraft.jsch.JSchException;
import io.hiveferry.store.Retry;
import io.hiveferry.store.Server;
import io.hiveferry.store.Watchdog;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** SFTP requests over one SSH channel, any number of them under way at once. */
final class SftpChannel {
  static final int VERSION = 3;

  /** More than a plan or a small file makes. */
  private static final int REQUESTS_BEFORE_WARM_UP = 64;

  private final Server server;
  private final ReplySink replies = new ReplySink();
  private final Set<String> extensions = new HashSet<>();
  private final Watchdog watchdog;
  private final OutputStream out;
  private int lastId = ReplySink.VERSION_ID;

  SftpChannel(SshSession ssh, Server server) throws IOException, JSchException {
    this.server = server;
    this.watchdog = new Watchdog(server.timeout(), ssh);
    ChannelSubsystem channel = ssh.openSubsystem("sftp");
    channel.setOutputStream(replies);
    this.out = channel.getOutputStream();
    channel.connect(server.timeoutMillis());

    // INIT carries the version where other requests carry their id.
    Future<Reply> greeting = send(new Request(Request.INIT), VERSION);
    Reply version = await(greeting);
    while (version.hasMore()) {
      extensions.add(version.text());
      version.bytes();
    }
  }

  boolean offers(String extension) {
    return extensions.contains(extension);
  }

  Reply call(Request request) throws IOException {
    return await(send(request));
  }

  /** The request may stay in our buffer until the next {@link #await}. */
  Future<Reply> send(Request request) throws IOException {
    if (lastId == REQUESTS_BEFORE_WARM_UP) {
      CipherWarmUp.runOnce();
    }
    return send(request, ++lastId);
  }

  private Future<Reply> send(Request request, int id) throws IOException {
    Future<Reply> reply = replies.expect(id);
    watchdog.guard(() -> request.writeTo(out, id));
    return reply;
  }

  Reply await(Future<Reply> reply) throws IOException {
    try {
      if (!reply.isDone()) {
        watchdog.guard(out::flush);
      }
      return reply.get(server.timeoutMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (TimeoutException e) {
      throw Watchdog.silence(server.timeout());
    } catch (InterruptedException e) {
      throw Retry.cancelled(e);
    }
  }
}
