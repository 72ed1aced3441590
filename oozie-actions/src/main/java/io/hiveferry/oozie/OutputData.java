package io.hiveferry.oozie;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.Map;
import java.util.Properties;

/** Writes what {@code wf:actionData} shows. Oozie fails an action whose data passes its limit. */
final class OutputData {
  private static final String TRUNCATED = "truncated=true\n";

  private OutputData() {}

  /** The log gets all of it. The work is done by now, so nothing here may fail the action. */
  static void write(Map<String, String> output, int limit, File file, PrintStream log) {
    output.forEach((key, value) -> log.println("ferry: output " + key + "=" + value));
    try {
      Files.write(file.toPath(), encode(output, limit).getBytes(ISO_8859_1));
    } catch (IOException e) {
      log.println("ferry: the work is done, but its output data is lost: " + e);
    }
  }

  /** As many leading entries as fit, whole, and a mark if any is missing. */
  private static String encode(Map<String, String> output, int limit) throws IOException {
    StringBuilder text = new StringBuilder();
    int lengthWithRoomForMark = 0;
    for (Map.Entry<String, String> entry : output.entrySet()) {
      text.append(line(entry.getKey(), entry.getValue()));
      if (text.length() > limit) {
        return limit < TRUNCATED.length()
            ? ""
            : text.substring(0, lengthWithRoomForMark) + TRUNCATED;
      }
      if (text.length() + TRUNCATED.length() <= limit) {
        lengthWithRoomForMark = text.length();
      }
    }
    return text.toString();
  }

  /** In ASCII, and without the date that Properties puts first. */
  private static String line(String key, String value) throws IOException {
    Properties one = new Properties();
    one.setProperty(key, value);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    one.store(bytes, null);
    String stored = new String(bytes.toByteArray(), ISO_8859_1);
    return stored.substring(stored.indexOf('\n') + 1);
  }
}
