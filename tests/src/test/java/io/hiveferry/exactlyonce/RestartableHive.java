package io.hiveferry.exactlyonce;

import io.hiveferry.sandbox.hive.EmbeddedHive;
import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.Scratch;
import io.hiveferry.testing.engine.Jars;
import java.io.IOException;

/** A Hive with the {@link Source} table, which comes back with its tables after it is killed. */
final class RestartableHive implements AutoCloseable {
  private final Scratch home = new Scratch();
  private EmbeddedHive hive = start();
  private HiveSession session = Source.prepare(hive.openSession());
  private volatile boolean killed;

  RestartableHive() throws IOException {
    Source.create(session);
  }

  /** Starts Hive again first, if it was killed. */
  synchronized HiveSession sessionOn(String engine) throws IOException {
    if (killed) {
      hive.close();
      hive = start();
      session = Source.prepare(hive.openSession());
      killed = false;
    }
    session.execute("SET hive.execution.engine=" + engine);
    return session;
  }

  synchronized void kill() {
    killed = true;
    hive.kill();
  }

  @Override
  public void close() throws IOException {
    hive.close();
    home.close();
  }

  private EmbeddedHive start() throws IOException {
    return EmbeddedHive.builder(home.root()).forSmallQueries().onClassPath(Jars.FERRY).start();
  }
}
