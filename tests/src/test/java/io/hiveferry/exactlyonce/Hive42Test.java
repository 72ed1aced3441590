package io.hiveferry.exactlyonce;

import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.testing.engine.Engines;
import org.junit.jupiter.api.Tag;

@Tag("slow")
@Tag("java25")
class Hive42Test extends EngineContract {
  @Override
  Engine engine() {
    return Engines.hive4_2();
  }
}
