package io.hiveferry.sandbox.hive.child;

import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;

/** HiveServer2, which only some versions of Hive have on their class path. */
final class Server {
  private Server() {}

  static boolean isAvailable() {
    return Server.class.getResource("/org/apache/hive/service/server/HiveServer2.class") != null;
  }

  static void start() {
    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
  }
}
