package io.hiveferry.hive.table;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedMarksTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "(p STRUCT<e:STRING COMMENT '@sensitive'>)",
        "(a INT COMMENT 'a > b', p array<struct<e:string comment \"it's @Sensitive\">>)",
        "(`a>` INT, -- it's > 0\n p STRUCT<e:STRING COMMENT 'a \\' @sensitive'>)"
      })
  void aMarkInsideATypeIsRefused(String columns) {
    assertThatThrownBy(() -> NestedMarks.refuseIn("CREATE TABLE t " + columns))
        .hasMessageContaining("Mark the whole column");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(p STRUCT<e:STRING COMMENT 'mail'> COMMENT '@sensitive')",
        "(a INT COMMENT 'a < b', /* < */ e STRING COMMENT '@sensitive')"
      })
  void aMarkOnAColumnPasses(String columns) {
    assertThatCode(() -> NestedMarks.refuseIn("CREATE TABLE t " + columns))
        .doesNotThrowAnyException();
  }
}
