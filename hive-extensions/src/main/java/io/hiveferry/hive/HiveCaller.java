package io.hiveferry.hive;

import io.hiveferry.connection.Caller;
import io.hiveferry.connection.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.UserGroupInformation;

/** Finds out whom a statement runs for, where Hive compiles it. */
public final class HiveCaller {
  private HiveCaller() {}

  public static Caller of(Configuration configuration) {
    return new Caller(userName(), configuration, SiteFiles.SITE);
  }

  /**
   * Not the authenticator's user: with doAs off, Hive's default one answers with the service. The
   * session has no name on the command line, where the process is the user's own.
   */
  private static String userName() {
    SessionState session = SessionState.get();
    String name = session == null ? null : session.getUserName();
    try {
      return name != null ? name : UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Read once and apart from every session, so that SET changes nothing in it. */
  private static final class SiteFiles {
    static final Site SITE = new Site(load());

    private static Configuration load() {
      HiveConf files = new HiveConf();
      // A session's class loader is closed with the session.
      files.setClassLoader(HiveConf.class.getClassLoader());
      return files;
    }
  }
}
