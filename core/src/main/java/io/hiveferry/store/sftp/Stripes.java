package io.hiveferry.store.sftp;

import com.jcraft.jsch.JSchException;
import io.hiveferry.store.Parallel;
import io.hiveferry.store.Server;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Further channels of a connection. OpenSSH's window limits each to 2 MiB in a round trip. */
final class Stripes {
  /** With the first channel, two fewer than OpenSSH's default MaxSessions. */
  private static final int MOST = 7;

  private final SshSession ssh;
  private final Server server;
  private final List<SftpChannel> channels = new CopyOnWriteArrayList<>();
  private boolean asked;

  Stripes(SshSession ssh, Server server) {
    this.ssh = ssh;
    this.server = server;
  }

  /** As many as the server grants, which may be none. */
  synchronized List<SftpChannel> others() {
    if (!asked) {
      asked = true;
      Parallel.forEach(Collections.nCopies(MOST, ssh), MOST, this::tryToOpen);
    }
    return channels;
  }

  private void tryToOpen(SshSession session) {
    // The first thread does this while the others wait for the server.
    CipherWarmUp.runOnce();
    try {
      channels.add(new SftpChannel(session, server));
    } catch (IOException | JSchException expected) {
      // The server allows fewer. A broken connection shows on the first channel.
    }
  }
}
