package io.hiveferry.sandbox.oozie.child;

import java.io.PrintStream;
import org.apache.commons.io.IOUtils;
import org.apache.oozie.service.Services;
import org.apache.oozie.servlet.CallbackServlet;
import org.apache.oozie.servlet.V1JobsServlet;
import org.apache.oozie.servlet.V2AdminServlet;
import org.apache.oozie.servlet.V2JobServlet;
import org.apache.oozie.servlet.V2ValidateServlet;
import org.apache.oozie.servlet.VersionServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.servlet.ServletContextHandler;

/**
 * Runs Oozie from {@code oozie.home.dir}, with its REST interface on a free loopback port. When it
 * is ready it prints {@code oozie.base.url=URL}. It ends when its input does.
 */
public final class OozieMain {
  private static final String HOST = "127.0.0.1";
  private static final String URL_KEY = "oozie.base.url";

  private OozieMain() {}

  public static void main(String[] args) {
    PrintStream replies = System.out;
    System.setOut(System.err);
    int status = 0;
    try {
      replies.println(URL_KEY + "=" + start());
      IOUtils.skip(System.in, Long.MAX_VALUE);
    } catch (Exception | Error failure) {
      failure.printStackTrace();
      status = 1;
    }
    // The database is in memory, so an orderly stop would save nothing.
    Runtime.getRuntime().halt(status);
  }

  private static String start() throws Exception {
    Server server = new Server();
    ServerConnector connector = new ServerConnector(server);
    connector.setHost(HOST);
    // Oozie must know its URL as it starts, since launchers call back to it.
    connector.open();
    server.addConnector(connector);
    String url = "http://" + HOST + ":" + connector.getLocalPort() + "/oozie";
    System.setProperty(URL_KEY, url);
    new Services().init();

    ServletContextHandler rest = new ServletContextHandler(server, "/oozie");
    rest.addServlet(VersionServlet.class, "/versions");
    rest.addServlet(V2AdminServlet.class, "/v2/admin/*");
    rest.addServlet(V1JobsServlet.class, "/v2/jobs");
    rest.addServlet(V2JobServlet.class, "/v2/job/*");
    rest.addServlet(V2ValidateServlet.class, "/v2/validate/*");
    rest.addServlet(CallbackServlet.class, "/callback/*");
    server.start();
    return url;
  }
}
