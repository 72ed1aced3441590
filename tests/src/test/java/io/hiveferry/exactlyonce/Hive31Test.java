package io.hiveferry.exactlyonce;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.testing.engine.Engines;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("java8")
class Hive31Test extends EngineContract {
  @Override
  Engine engine() {
    return Engines.hive3_1();
  }

  /** Later versions no longer have this engine. */
  @Test
  void hiveOnSparkIsRefused() {
    Export export = Export.create(session, sftp);
    session.execute("SET hive.execution.engine=spark");
    assertThatThrownBy(() -> export.insert(Source.ALL))
        .hasMessageContainingAll("UNSUPPORTED_ENGINE", "tez or mr");
  }
}
