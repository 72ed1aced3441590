package io.hiveferry.exactlyonce;

import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.testing.engine.Engines;

class Hive40Test extends EngineContract {
  @Override
  Engine engine() {
    return Engines.hive4_0();
  }
}
