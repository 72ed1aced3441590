package io.hiveferry.testing.engine;

import static org.awaitility.Awaitility.await;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.Scratch;
import io.hiveferry.testing.reader.Delivered;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.time.Duration;

/**
 * Stops each task attempt that reaches one row, until the test says what it is to do. Attempts are
 * counted from 0, in the order of their arrival.
 */
public final class Trap implements AutoCloseable {
  public enum Order {
    PASS,
    THROW,
    /** Ends the task's JVM at once. */
    HALT
  }

  private final Scratch folder = new Scratch();

  /** Gives a session the function that {@link #at} calls. */
  public static void install(HiveSession session) {
    session.execute(
        "ADD JAR " + Jars.PROBES.toUri(),
        "CREATE TEMPORARY FUNCTION trap AS 'io.hiveferry.testing.probe.TrapFunction'");
  }

  /** An expression that equals the column {@code id}, and springs the trap at this value. */
  public String at(long id) {
    return "trap(id, %dL, '%s')".formatted(id, folder.root());
  }

  public Trap order(int attempt, Order order) {
    return publish("order-" + attempt, order);
  }

  /** For every attempt that has no order of its own. */
  public Trap otherwise(Order order) {
    return publish("order", order);
  }

  public long arrivals() {
    return Delivered.names(folder.root()).stream().filter(n -> n.startsWith("arrival-")).count();
  }

  public void awaitArrivals(int count) {
    await().atMost(Duration.ofMinutes(3)).until(() -> arrivals() >= count);
  }

  /** Fails the attempts that still wait. */
  @Override
  public void close() {
    folder.close();
  }

  private Trap publish(String name, Order order) {
    try {
      Files.move(
          folder.write("draft", order.name()),
          folder.resolve(name),
          StandardCopyOption.ATOMIC_MOVE);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
