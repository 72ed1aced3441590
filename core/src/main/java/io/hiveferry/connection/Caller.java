package io.hiveferry.connection;

import io.hiveferry.secret.Rights;
import io.hiveferry.secret.SecretReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The user whom a statement runs for, with the configuration that user may have changed. */
public final class Caller {
  private final String name;
  private final Configuration configuration;
  private final Site site;
  private final @Nullable UserGroupInformation owner;

  public Caller(String name, Configuration configuration, Site site) {
    this(name, configuration, site, null);
  }

  private Caller(
      String name, Configuration configuration, Site site, @Nullable UserGroupInformation owner) {
    this.owner = owner;
    this.name = name;
    this.configuration = configuration;
    this.site = site;
  }

  /** The calling thread's user, in a launcher or command that works for nobody else. */
  public static Caller owningProcess(Configuration configuration) {
    try {
      UserGroupInformation user = UserGroupInformation.getCurrentUser();
      return new Caller(user.getShortUserName(), configuration, new Site(configuration), user);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String name() {
    return name;
  }

  public Configuration configuration() {
    return configuration;
  }

  public Site site() {
    return site;
  }

  public Rights rights() {
    return owner == null
        ? Rights.ofUser(name, configuration, site.configuration())
        : Rights.ofOwner(owner, configuration);
  }

  public SecretReader secrets() {
    return new SecretReader(rights(), configuration);
  }
}
