package io.hiveferry.store;

import io.hiveferry.connection.Caller;
import io.hiveferry.connection.ConnectionSettings;
import io.hiveferry.connection.ConnectionSpec;
import io.hiveferry.connection.Site;
import io.hiveferry.setting.Settings;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Opens a store from a table's properties, as an export does. */
final class Stores {
  private static final String PREFIX = "ferry.";
  private static final Configuration CONFIGURATION = new Configuration();

  private Stores() {}

  static Store open(Map<String, String> properties) {
    Map<String, String> keys = new HashMap<>();
    properties.forEach((key, value) -> keys.put(key.substring(PREFIX.length()), value));
    Caller caller =
        new Caller(System.getProperty("user.name"), CONFIGURATION, new Site(CONFIGURATION));
    return ConnectionSpec.of(
            Settings.parse(ConnectionSettings.ALL, PREFIX, keys),
            Settings.parse(ConnectionSettings.ALL, PREFIX, Map.of()),
            caller)
        .resolve()
        .open(CONFIGURATION);
  }
}
