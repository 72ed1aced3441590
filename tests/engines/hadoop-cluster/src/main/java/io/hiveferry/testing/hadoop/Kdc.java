package io.hiveferry.testing.hadoop;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/** A Kerberos realm that lasts as long as the process. */
final class Kdc {
  private Kdc() {}

  /**
   * Leaves {@code krb5.conf} in the folder, {@code USER.keytab} for each user, and {@code
   * hadoop.keytab} for the daemons. A user's keytab holds {@code USER} and {@code USER/localhost}.
   */
  static void start(Path folder, String[] users, Configuration conf) throws Exception {
    Properties settings = MiniKdc.createConf();
    MiniKdc kdc = new MiniKdc(settings, Files.createDirectory(folder.resolve("kdc")).toFile());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
    Path daemons = folder.resolve("hadoop.keytab");
    kdc.createPrincipal(daemons.toFile(), "hadoop/localhost", "HTTP/localhost");
    for (String user : users) {
      kdc.createPrincipal(folder.resolve(user + ".keytab").toFile(), user, user + "/localhost");
    }
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab("hadoop/localhost", daemons.toString());
  }
}
