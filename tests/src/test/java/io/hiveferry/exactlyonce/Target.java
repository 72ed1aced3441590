package io.hiveferry.exactlyonce;

import io.hiveferry.testing.server.FaultProxy;
import io.hiveferry.testing.server.TestServer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** A receiver's account: how a table reaches it, and where its files lie on this machine. */
record Target(String url, Map<String, String> login, Path folder) {
  static Target of(TestServer server) {
    return new Target(server.url(), server.login(), server.folder());
  }

  Target through(FaultProxy proxy) {
    return new Target(url.replaceFirst(":\\d+", ":" + proxy.port()), login, folder);
  }

  /** With one more table property, or another value for one. */
  Target with(String key, Object value) {
    Map<String, String> changed = new LinkedHashMap<>(login);
    changed.put(key, value.toString());
    return new Target(url, changed, folder);
  }
}
