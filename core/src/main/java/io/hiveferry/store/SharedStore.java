package io.hiveferry.store;

import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * A folder that many threads use at once. Each call, upload or download has a store to itself, so
 * there are never more of those than calls under way.
 */
public final class SharedStore implements Store {
  private final Pool pool;
  private final String folder;

  /** The supplier opens one more store on the same folder. Closing runs the last argument too. */
  public SharedStore(Supplier<Store> stores, IntSupplier width, Runnable onClose) {
    this(new Pool(stores, width, onClose), "");
  }

  private SharedStore(Pool pool, String folder) {
    this.pool = pool;
    this.folder = folder;
  }

  /** A folder below this one, on the same connections. */
  public SharedStore within(String name) {
    return new SharedStore(pool, pathOf(name));
  }

  @Override
  public int width() {
    return pool.width.getAsInt();
  }

  @Override
  public void makeFolder(String name) {
    run(store -> store.makeFolder(pathOf(name)));
  }

  @Override
  public List<Entry> list(String name) {
    return call(store -> store.list(pathOf(name)));
  }

  @Override
  public Optional<Entry> find(String name) {
    return call(store -> store.find(pathOf(name))).map(entry -> entry.named(name));
  }

  @Override
  public Optional<Entry> stat(String name) {
    return call(store -> store.stat(pathOf(name))).map(entry -> entry.named(name));
  }

  @Override
  public Download open(String name, long offset, long expectedSize) {
    Loan loan = new Loan();
    Download download = loan.begin(store -> store.open(pathOf(name), offset, expectedSize));
    return new Download() {
      @Override
      public int read(byte[] bytes, int start, int length) {
        return download.read(bytes, start, length);
      }

      @Override
      public void close() {
        loan.end(download::close);
      }
    };
  }

  @Override
  public Upload create(String name) {
    Loan loan = new Loan();
    return loan.endingWith(loan.begin(store -> store.create(pathOf(name))));
  }

  @Override
  public Optional<Upload> createStriped(String name) {
    return maybeUpload(store -> store.createStriped(pathOf(name)));
  }

  @Override
  public Optional<Upload> resume(String name, long offset) {
    return maybeUpload(store -> store.resume(pathOf(name), offset));
  }

  @Override
  public void flushToDisk(String name) {
    run(store -> store.flushToDisk(pathOf(name)));
  }

  @Override
  public void rename(String from, String to) {
    run(store -> store.rename(pathOf(from), pathOf(to)));
  }

  @Override
  public boolean tryReplace(String from, String to) {
    return call(store -> store.tryReplace(pathOf(from), pathOf(to)));
  }

  @Override
  public void delete(String name) {
    run(store -> store.delete(pathOf(name)));
  }

  @Override
  public void deleteFolder(String name) {
    run(store -> store.deleteFolder(pathOf(name)));
  }

  /** Ends the connections, for every folder that shares them. */
  @Override
  public void close() {
    pool.idle.forEach(Store::close);
    pool.onClose.run();
  }

  private String pathOf(String name) {
    return Names.join(folder, name);
  }

  private Optional<Upload> maybeUpload(Function<Store, Optional<Upload>> start) {
    Loan loan = new Loan();
    Optional<Upload> upload = loan.begin(start);
    if (!upload.isPresent()) {
      loan.end(() -> {});
    }
    return upload.map(loan::endingWith);
  }

  private void run(Consumer<Store> action) {
    Loan loan = new Loan();
    loan.end(() -> action.accept(loan.store));
  }

  private <T> T call(Function<Store, T> action) {
    Loan loan = new Loan();
    T result = loan.begin(action);
    loan.end(() -> {});
    return result;
  }

  private static final class Pool {
    final Deque<Store> idle = new ConcurrentLinkedDeque<>();
    final Supplier<Store> stores;
    final IntSupplier width;
    final Runnable onClose;

    Pool(Supplier<Store> stores, IntSupplier width, Runnable onClose) {
      this.stores = stores;
      this.width = width;
      this.onClose = onClose;
    }
  }

  private final class Loan {
    final Store store = Optional.ofNullable(pool.idle.pollFirst()).orElseGet(pool.stores);
    private boolean ended;

    <T> T begin(Function<Store, T> action) {
      try {
        return action.apply(store);
      } catch (RuntimeException e) {
        end(() -> {});
        throw e;
      }
    }

    void end(Runnable lastStep) {
      if (!ended) {
        ended = true;
        try {
          lastStep.run();
        } finally {
          pool.idle.addFirst(store);
        }
      }
    }

    Upload endingWith(Upload upload) {
      return new Upload() {
        @Override
        public void write(byte[] bytes, int offset, int length) {
          upload.write(bytes, offset, length);
        }

        @Override
        public void close() {
          end(upload::close);
        }
      };
    }
  }
}
