package io.hiveferry.files;

import io.hiveferry.setting.Fields;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The output data of an action: its totals, then each step's own, in order. */
final class Outcome {
  static final String FILES = "files";
  static final String BYTES = "bytes";
  static final String SKIPPED = "skipped";
  static final String WAITING = "waiting";
  static final String DELETED = "deleted";
  static final List<String> TOTALS =
      Collections.unmodifiableList(Arrays.asList(FILES, BYTES, SKIPPED, WAITING, DELETED));

  private final Map<String, String> data = new LinkedHashMap<>();

  Outcome() {
    TOTALS.forEach(total -> data.put(total, "0"));
  }

  void addCounts(String id, Fields counts) {
    for (String total : TOTALS) {
      if (counts.find(total).isPresent()) {
        data.compute(total, (key, sum) -> Long.toString(Long.parseLong(sum) + counts.number(key)));
        data.put(id + "." + total, counts.text(total));
      }
    }
  }

  void addCondition(String id, boolean held) {
    data.put(id, Boolean.toString(held));
  }

  Map<String, String> data() {
    return data;
  }
}
