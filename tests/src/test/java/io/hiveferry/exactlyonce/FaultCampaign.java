package io.hiveferry.exactlyonce;

import io.hiveferry.exactlyonce.FaultPlan.Fault;
import io.hiveferry.exactlyonce.FaultRound.Outcome;
import io.hiveferry.exactlyonce.ScriptedServer.Protocol;
import io.hiveferry.testing.server.OpenSsh;
import io.hiveferry.testing.server.Vsftpd;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "faults",
    description = {
      "Runs seeded exports to OpenSSH and vsftpd, each with a random fault at a random point, and"
          + " runs each failed statement again.",
      "Fails if a row is lost or doubled, a partial file has a final name, or a re-run fails."
    })
public final class FaultCampaign implements Callable<Integer> {
  private static final String LINE = "%-16s %8s %10s %18s %18s %7s%n";

  /** A broken promise has no outcome. */
  record Result(FaultPlan plan, Outcome outcome, int leftovers, Throwable broken) {}

  @Option(names = "--exports", defaultValue = "200", description = "How many a fault must strike.")
  private int exports;

  @Option(names = "--seed", defaultValue = "0", description = "The first export's seed.")
  private long firstSeed;

  @Override
  public Integer call() throws IOException {
    List<Result> results = run(firstSeed, exports);
    report(results, System.out);
    return results.stream().allMatch(result -> result.broken() == null) ? 0 : 1;
  }

  /** An export that ends before its fault is due is checked, but not counted. */
  static List<Result> run(long firstSeed, int exports) throws IOException {
    List<Result> results = new ArrayList<>();
    try (RestartableHive hive = new RestartableHive();
        OpenSsh sftp = OpenSsh.start();
        Vsftpd ftp = Vsftpd.start()) {
      for (long seed = firstSeed; results.size() < exports; seed++) {
        FaultPlan plan = FaultPlan.of(seed);
        Result result;
        try (FaultRound round =
            new FaultRound(plan, hive, plan.protocol() == Protocol.SFTP ? sftp : ftp)) {
          result = new Result(plan, round.run(), round.leftovers(), null);
        } catch (AssertionError | RuntimeException broken) {
          result = new Result(plan, null, 0, broken);
        }
        System.err.println(
            plan + ": " + (result.broken() == null ? result.outcome() : result.broken()));
        if (result.outcome() != Outcome.MISSED) {
          results.add(result);
        }
      }
    }
    return results;
  }

  private static void report(List<Result> results, PrintStream out) {
    out.printf(
        LINE, "Fault", "Exports", "Delivered", "Failed, mended", "Part-way, mended", "Broken");
    for (Fault fault : Fault.values()) {
      reportLine(fault, results.stream().filter(r -> r.plan().fault() == fault).toList(), out);
    }
    reportLine("All", results, out);
    out.printf(
        "%nBroken: a row lost or doubled, a partial file under a final name, or a re-run that did"
            + " not mend.%n%d exports left hidden files for a later run to sweep.%n",
        count(results, result -> result.leftovers() > 0));
    results.stream()
        .filter(result -> result.broken() != null)
        .forEach(result -> out.printf("%n%s%n%s%n", result.plan(), result.broken()));
  }

  private static void reportLine(Object name, List<Result> results, PrintStream out) {
    out.printf(
        LINE,
        name,
        results.size(),
        count(results, result -> result.outcome() == Outcome.DELIVERED),
        count(results, result -> result.outcome() == Outcome.FAILED_WITH_NOTHING_PUBLISHED),
        count(results, result -> result.outcome() == Outcome.FAILED_WHILE_PUBLISHING),
        count(results, result -> result.broken() != null));
  }

  private static long count(List<Result> results, Predicate<Result> condition) {
    return results.stream().filter(condition).count();
  }
}
