package io.hiveferry.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A daemon that prints its addresses when it is ready, as {@code key=value} words on one line, then
 * answers each line of input with a line. It ends when its input does, so also when we die.
 */
public final class ChildJvm implements AutoCloseable {
  private static final int TAIL_LINES = 60;

  private final Process process;
  private final Path log;
  private final BufferedReader replies;
  private final PrintStream requests;
  private final Map<String, String> addresses = new TreeMap<>();

  /** Waits until the daemon is ready. */
  public ChildJvm(ProcessBuilder command, Path log) throws IOException {
    // A Hadoop or Oozie installation on this machine must not redirect the daemon.
    command.environment().keySet().removeIf(name -> name.matches("(HADOOP|YARN|OOZIE)_.*"));
    this.log = log;
    process = command.redirectError(log.toFile()).start();
    replies = process.inputReader(UTF_8);
    requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    for (String address : reply().strip().split(" ", -1)) {
      String[] keyAndValue = address.split("=", 2);
      addresses.put(keyAndValue[0], keyAndValue[1]);
    }
  }

  public Map<String, String> addresses() {
    return Map.copyOf(addresses);
  }

  public synchronized String ask(String line) {
    requests.println(line);
    return reply();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public String logTail() {
    try {
      List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
      return String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }

  private String reply() {
    try {
      String line = replies.readLine();
      if (line == null) {
        throw new IOException("A daemon has ended. The end of " + log + " is:\n" + logTail());
      }
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
