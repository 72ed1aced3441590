package io.hiveferry.exactlyonce;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.exactlyonce.FaultCampaign.Result;
import io.hiveferry.exactlyonce.FaultPlan.Fault;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A short slice of {@code tests/bench faults}. */
class FaultCampaignTest {
  @Test
  @Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noKindOfFaultLosesOrDoublesARow() throws IOException {
    List<Result> results = FaultCampaign.run(11, FaultPlan.CYCLE);
    assertThat(results).filteredOn(result -> result.broken() != null).isEmpty();
    assertThat(results).extracting(result -> result.plan().fault()).contains(Fault.values());
  }
}
