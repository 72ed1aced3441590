package io.hiveferry.exactlyonce;

import io.hiveferry.testing.Scratch;
import io.hiveferry.testing.reader.Delivered;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** An eager partner, who copies each file the moment that it has a final name. */
final class Receiver implements AutoCloseable {
  private static final long POLL_NANOS = 3_000_000;

  private final Scratch copies = new Scratch();
  private final Set<Object> seen = new HashSet<>();
  private final List<Path> arrivals = new ArrayList<>();
  private final Path folder;
  private final IntConsumer onArrival;
  private final CompletableFuture<Void> polling;
  private volatile boolean stopped;

  /** Ignores the files that are there now. The action gets the number of arrivals so far. */
  Receiver(Path folder, IntConsumer onArrival) {
    this.folder = folder;
    this.onArrival = onArrival;
    Delivered.visibleFiles(folder).forEach(this::pinIfNew);
    polling =
        Export.inBackground(
            () -> {
              for (; !stopped; LockSupport.parkNanos(POLL_NANOS)) {
                poll();
              }
            });
  }

  /** The copies, as they were when first seen. */
  synchronized List<Path> arrivals() {
    poll();
    return List.copyOf(arrivals);
  }

  @Override
  public void close() {
    stopped = true;
    polling.join();
    copies.close();
  }

  private synchronized void poll() {
    for (Path file : Delivered.visibleFiles(folder)) {
      Path pinned = pinIfNew(file);
      if (pinned != null) {
        try {
          arrivals.add(Files.copy(pinned, copies.resolve("copy-" + pinned.getFileName())));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        onArrival.accept(arrivals.size());
      }
    }
  }

  /** A hard link keeps the file's inode from being used again, so that it tells files apart. */
  private Path pinIfNew(Path file) {
    try {
      if (seen.contains(Files.getAttribute(file, "unix:ino"))) {
        return null;
      }
      Path link = Files.createLink(copies.resolve(seen.size() + "-" + file.getFileName()), file);
      seen.add(Files.getAttribute(link, "unix:ino"));
      return link;
    } catch (NoSuchFileException replacedMeanwhile) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
