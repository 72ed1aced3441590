package io.hiveferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureReportTest {
  @Test
  void ourMessageIsLiftedOutOfATasksStackTrace() {
    assertThat(
            FailureReport.summary(
                "Vertex failed\n\tat a.B\nCaused by: x.Y: FERRY-501 UNWRITABLE_VALUE: no.\n\tat c.D"))
        .isEqualTo("Vertex failed\nFERRY-501 UNWRITABLE_VALUE: no.");
  }

  @Test
  void onlyAFaultInTheConfigurationGivesStatusTwo() {
    assertThat(FailureReport.status("a.sql:1: FERRY-101 BAD_SETTING: no.")).isEqualTo(2);
    assertThat(FailureReport.status("a.sql:1: FERRY-202 LOGIN_REFUSED: no.")).isEqualTo(1);
    assertThat(FailureReport.status("a.sql:1: Table not found")).isEqualTo(1);
  }
}
