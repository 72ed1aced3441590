package io.hiveferry.sandbox.server;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.ftpserver.DataConnectionConfigurationFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.Ftplet;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;

/** An FTP server on a free loopback port, whose one account is confined to a folder. */
public final class SandboxFtpServer implements Closeable {
  public static final String USER = "partner";
  private static final String HOST = "127.0.0.1";

  private final Listener listener = loopbackListener();
  private final FtpServer server;

  public SandboxFtpServer(Path folder, String password, Ftplet... observers) throws IOException {
    BaseUser account = new BaseUser();
    account.setName(USER);
    account.setPassword(password);
    account.setHomeDirectory(folder.toRealPath().toString());
    account.setAuthorities(List.of(new WritePermission()));

    FtpServerFactory factory = new FtpServerFactory();
    factory.addListener("default", listener);
    for (Ftplet observer : observers) {
      factory.getFtplets().put(observer.toString(), observer);
    }
    try {
      factory.getUserManager().save(account);
      server = factory.createServer();
      server.start();
    } catch (FtpException e) {
      throw new IOException("The FTP server did not start: " + e.getMessage(), e);
    }
  }

  /** With no slash at its end. */
  public String url() {
    return "ftp://" + HOST + ":" + listener.getPort();
  }

  @Override
  public void close() {
    server.stop();
  }

  private static Listener loopbackListener() {
    DataConnectionConfigurationFactory data = new DataConnectionConfigurationFactory();
    data.setPassiveAddress(HOST);
    data.setActiveIpCheck(true);
    ListenerFactory factory = new ListenerFactory();
    factory.setServerAddress(HOST);
    factory.setPort(0);
    factory.setDataConnectionConfiguration(data.createDataConnectionConfiguration());
    return factory.createListener();
  }
}
