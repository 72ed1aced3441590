package io.hiveferry.testing.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

/**
 * {@code trap(id, at, folder)} returns {@code id}. A task that meets the id {@code at} first makes
 * the next free {@code arrival-N} in the folder, then waits for {@code order-N} or, failing that,
 * {@code order}, and does as that file says: {@code PASS}, {@code THROW} or {@code HALT}.
 */
@UDFType(deterministic = false)
@SuppressWarnings("deprecation") // Every version of Hive still runs this, the simplest kind.
public final class TrapFunction extends UDF {
  private static final int POLL_MILLIS = 20;

  public long evaluate(long id, long at, String folder) throws IOException, InterruptedException {
    if (id != at) {
      return id;
    }
    String order = awaitOrder(Paths.get(folder), arrive(Paths.get(folder)));
    if (order.equals("HALT")) {
      Runtime.getRuntime().halt(1);
    }
    if (order.equals("THROW")) {
      throw new IOException("trapped at " + id);
    }
    return id;
  }

  private static int arrive(Path folder) throws IOException {
    for (int arrival = 0; ; arrival++) {
      try {
        Files.createFile(folder.resolve("arrival-" + arrival));
        return arrival;
      } catch (FileAlreadyExistsException taken) {
        // An earlier attempt has this number.
      }
    }
  }

  private static String awaitOrder(Path folder, int arrival)
      throws IOException, InterruptedException {
    while (Files.exists(folder)) {
      for (String name : new String[] {"order-" + arrival, "order"}) {
        if (Files.exists(folder.resolve(name))) {
          return new String(Files.readAllBytes(folder.resolve(name)), UTF_8);
        }
      }
      Thread.sleep(POLL_MILLIS);
    }
    return "THROW";
  }
}
