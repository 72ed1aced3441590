package io.hiveferry.sandbox.hive;

import io.hiveferry.sandbox.hive.child.Message;
import io.hiveferry.sandbox.hive.child.Message.Kind;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The pipes to the child JVM. Many threads may each wait for their own reply. */
final class HiveProcess {
  private final Process process;
  private final Path logFile;
  private final DataOutputStream requests;
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, CompletableFuture<Message>> waiting = new ConcurrentHashMap<>();
  private volatile boolean ended;

  HiveProcess(ProcessBuilder command, Path logFile) throws IOException {
    this.process = command.redirectError(logFile.toFile()).start();
    this.logFile = logFile;
    this.requests = new DataOutputStream(process.getOutputStream());
    Thread reader = new Thread(this::readReplies, "hive-replies");
    reader.setDaemon(true);
    reader.start();
  }

  /** A name for a new session or statement. */
  String newName() {
    return Long.toString(lastId.incrementAndGet());
  }

  Message call(Kind kind, String... fields) {
    long id = lastId.incrementAndGet();
    CompletableFuture<Message> pending = new CompletableFuture<>();
    waiting.put(id, pending);
    Message reply;
    try {
      if (ended) {
        throw new IOException("the pipe is closed");
      }
      new Message(id, kind, Arrays.asList(fields)).writeTo(requests);
      reply = pending.join();
    } catch (IOException | CompletionException e) {
      String problem = "The Hive process has ended. Its log is " + logFile;
      throw new UncheckedIOException(problem, new IOException(e));
    } finally {
      waiting.remove(id);
    }
    if (reply.kind() == Kind.FAILED) {
      throw new HiveFailure(reply.field(0));
    }
    return reply;
  }

  boolean isRunning() {
    return !ended && process.isAlive();
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** The child takes the end of its input as the sign to exit, and limits the time that takes. */
  void stop() throws IOException {
    if (isRunning()) {
      requests.close();
    }
    process.onExit().join();
  }

  private void readReplies() {
    try (DataInputStream replies = new DataInputStream(process.getInputStream())) {
      while (true) {
        Message reply = Message.readFrom(replies);
        CompletableFuture<Message> pending = waiting.get(reply.id());
        if (pending != null) {
          pending.complete(reply);
        }
      }
    } catch (IOException | RuntimeException e) {
      ended = true;
      waiting.values().forEach(pending -> pending.completeExceptionally(e));
    }
  }
}
