package io.hiveferry.store.sftp;

import com.jcraft.jsch.ChannelSubsystem;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import io.hiveferry.store.Server;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.commons.io.IOUtils;

/** An SSH session on a socket of our own, so that closing it never waits for the server. */
final class SshSession implements Closeable, SocketFactory {
  private final Session session;
  private final Server server;
  private final Socket socket = new Socket();

  SshSession(Session session, Server server) {
    this.session = session;
    this.server = server;
  }

  void connect() throws JSchException {
    session.setSocketFactory(this);
    session.setDaemonThread(true);
    // Keeps a quiet connection open through firewalls, and ends one to a dead server.
    session.setServerAliveInterval(server.timeoutMillis());
    try {
      session.connect(server.timeoutMillis());
    } catch (PasswordOnce.Refused e) {
      throw new JSchException(e.getMessage(), e);
    }
  }

  /** Its Windows port, which locks an open file, has another name. */
  boolean isOpenSsh() {
    return session.getServerVersion().matches("SSH-[0-9.]+-OpenSSH_[0-9].*");
  }

  ChannelSubsystem openSubsystem(String name) throws JSchException {
    ChannelSubsystem channel = (ChannelSubsystem) session.openChannel("subsystem");
    channel.setSubsystem(name);
    return channel;
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    socket.setTcpNoDelay(true);
    socket.connect(new InetSocketAddress(host, port), server.timeoutMillis());
    return socket;
  }

  @Override
  public InputStream getInputStream(Socket connected) throws IOException {
    return connected.getInputStream();
  }

  @Override
  public OutputStream getOutputStream(Socket connected) throws IOException {
    return connected.getOutputStream();
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(socket);
    session.disconnect();
  }
}
