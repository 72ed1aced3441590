package io.hiveferry.connection;

import io.hiveferry.secret.Rights;
import io.hiveferry.secret.SecretReader;
import org.apache.hadoop.conf.Configuration;

/** The user whom a statement runs for, with the configuration that user may have changed. */
public final class Caller {
  private final String name;
  private final Configuration configuration;
  private final Site site;

  public Caller(String name, Configuration configuration, Site site) {
    this.name = name;
    this.configuration = configuration;
    this.site = site;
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
    return Rights.ofUser(name, configuration, site.configuration());
  }

  public SecretReader secrets() {
    return new SecretReader(rights(), configuration);
  }
}
