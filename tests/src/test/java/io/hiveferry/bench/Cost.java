package io.hiveferry.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Wall time and CPU time, in seconds. */
record Cost(double wall, double cpu) {
  private static final double TICKS_PER_SECOND = 100;
  // Fields 16 and 17 of proc(5), counted from the first one after the command's name.
  private static final int CHILDREN_USER_TICKS = 13;
  private static final int CHILDREN_SYSTEM_TICKS = 14;

  /** CPU time is that of a process that runs throughout, and of the commands that the work runs. */
  static Cost of(ProcessHandle server, Runnable work) {
    double cpuBefore = cpuSoFar(server);
    long start = System.nanoTime();
    work.run();
    return new Cost((System.nanoTime() - start) / 1e9, cpuSoFar(server) - cpuBefore);
  }

  static Cost median(List<Cost> costs) {
    return new Cost(median(costs, Cost::wall), median(costs, Cost::cpu));
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> part) {
    double[] sorted = costs.stream().mapToDouble(part).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static double cpuSoFar(ProcessHandle server) {
    return server.info().totalCpuDuration().orElseThrow().toNanos() / 1e9 + cpuOfEndedChildren();
  }

  private static double cpuOfEndedChildren() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"));
      String[] fields = stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1);
      return (Long.parseLong(fields[CHILDREN_USER_TICKS])
              + Long.parseLong(fields[CHILDREN_SYSTEM_TICKS]))
          / TICKS_PER_SECOND;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
