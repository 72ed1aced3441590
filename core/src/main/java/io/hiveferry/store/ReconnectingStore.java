package io.hiveferry.store;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store that connects when first needed, and again whenever its connection breaks. */
public final class ReconnectingStore implements Store {
  private final Supplier<Store> connector;
  private final Retry retry;
  private volatile @Nullable Store connected;
  private volatile boolean closed;

  public ReconnectingStore(Supplier<Store> connector, Retry retry) {
    this.connector = connector;
    this.retry = retry;
  }

  @Override
  public void makeFolder(String name) {
    run(store -> store.makeFolder(name));
  }

  @Override
  public List<Entry> list(String folder) {
    return call(store -> store.list(folder));
  }

  @Override
  public Optional<Entry> stat(String name) {
    return call(store -> store.stat(name));
  }

  @Override
  public Download open(String name, long offset, long expectedSize) {
    return new ResumingDownload(this, name, offset, expectedSize);
  }

  @Override
  public Optional<Upload> createStriped(String name) {
    return call(store -> store.createStriped(name));
  }

  @Override
  public void flushToDisk(String name) {
    run(store -> store.flushToDisk(name));
  }

  @Override
  public void deleteFolder(String name) {
    run(store -> store.deleteFolder(name));
  }

  @Override
  public Optional<Entry> find(String name) {
    return call(store -> store.find(name));
  }

  @Override
  public Upload create(String name) {
    return new ResumingUpload(this, retry, name, call(store -> store.create(name)));
  }

  @Override
  public Optional<Upload> resume(String name, long offset) {
    return call(store -> store.resume(name, offset));
  }

  @Override
  public void rename(String from, String to) {
    moveOnce(
        from,
        store -> {
          store.rename(from, to);
          return true;
        });
  }

  @Override
  public boolean tryReplace(String from, String to) {
    return moveOnce(from, store -> store.tryReplace(from, to));
  }

  @Override
  public void delete(String name) {
    run(store -> store.delete(name));
  }

  /** Another thread may call this, to end a call that is under way. */
  @Override
  public void close() {
    closed = true;
    disconnect();
  }

  Store connection() {
    Store store = connected;
    if (store == null && !closed) {
      store = connector.get();
      connected = store;
    }
    if (store == null || closed) {
      disconnect();
      throw new FerryException(ErrorCode.CANCELLED, "the connection was closed");
    }
    return store;
  }

  void disconnect() {
    Store store = connected;
    connected = null;
    if (store != null) {
      store.close();
    }
  }

  /** A rename whose answer was lost may have happened; then its source is gone. */
  private boolean moveOnce(String from, Predicate<Store> move) {
    AtomicBoolean sent = new AtomicBoolean();
    return call(
        store -> (sent.getAndSet(true) && !store.find(from).isPresent()) || move.test(store));
  }

  private void run(Consumer<Store> action) {
    call(
        store -> {
          action.accept(store);
          return store;
        });
  }

  <T> T call(Function<Store, T> action) {
    return retry.call(
        () -> {
          try {
            return action.apply(connection());
          } catch (FerryException e) {
            if (e.isTransient()) {
              disconnect();
            }
            throw e;
          }
        });
  }
}
