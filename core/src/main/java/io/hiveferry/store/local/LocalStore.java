package io.hiveferry.store.local;

import static io.hiveferry.error.ErrorCode.ACCESS_DENIED;
import static io.hiveferry.error.ErrorCode.CANCELLED;
import static io.hiveferry.error.ErrorCode.NOT_FOUND;
import static io.hiveferry.error.ErrorCode.SERVER_REFUSED;
import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import io.hiveferry.error.FerryException;
import io.hiveferry.store.Download;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Names;
import io.hiveferry.store.Store;
import io.hiveferry.store.Upload;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/**
 * The local disk, from its root. Hadoop's local file system starts a process for each file that it
 * creates, cannot tell a link from a folder, and copies in place where a rename fails.
 */
public final class LocalStore implements Store {
  private static final int WIDTH = 8;

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public void makeFolder(String name) {
    run(
        "make the folder",
        name,
        () -> {
          if (!Files.isDirectory(pathOf(name))) {
            Files.createDirectories(pathOf(name));
          }
        });
  }

  @Override
  public List<Entry> list(String folder) {
    Map<String, Entry> entries = new HashMap<>();
    run(
        "list",
        folder,
        () -> {
          try (DirectoryStream<Path> paths = Files.newDirectoryStream(pathOf(folder))) {
            for (Path path : paths) {
              entryOf(path, LinkOption.NOFOLLOW_LINKS).ifPresent(e -> entries.put(e.name(), e));
            }
          }
        });
    new ArrayList<>(entries.keySet()).forEach(name -> entries.remove(checksumOf(name)));
    return new ArrayList<>(entries.values());
  }

  @Override
  public Optional<Entry> stat(String name) {
    return call(
        "look at",
        name,
        () -> {
          Optional<Entry> own = entryOf(pathOf(name), LinkOption.NOFOLLOW_LINKS);
          return own.isPresent() && own.get().isLink()
              ? Optional.of(entryOf(pathOf(name)).orElse(Entry.brokenLink(name)).asLink())
              : own;
        });
  }

  @Override
  public Download open(String name, long offset, long expectedSize) {
    FileChannel file = call("read", name, () -> FileChannel.open(pathOf(name)).position(offset));
    return Download.of(Channels.newInputStream(file), e -> failure("read", name, e));
  }

  @Override
  public Upload create(String name) {
    OutputStream out = call("create", name, () -> Files.newOutputStream(pathOf(name)));
    return new Upload() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        run("write", name, () -> out.write(bytes, offset, length));
      }

      @Override
      public void close() {
        run("write", name, out::close);
      }
    };
  }

  @Override
  public Optional<Upload> resume(String name, long offset) {
    return Optional.empty();
  }

  @Override
  public void flushToDisk(String name) {
    run(
        "write",
        name,
        () -> {
          try (FileChannel file = FileChannel.open(pathOf(name), StandardOpenOption.WRITE)) {
            file.force(true);
          }
        });
  }

  @Override
  public void rename(String from, String to) {
    if (stat(to).isPresent()) {
      throw new FerryException(TARGET_EXISTS, "cannot rename to /" + to + ": the name is taken");
    }
    run("rename to", to, () -> move(from, to));
  }

  @Override
  public boolean tryReplace(String from, String to) {
    try {
      move(from, to);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void delete(String name) {
    run(
        "delete",
        name,
        () -> {
          Files.deleteIfExists(pathOf(name));
          deleteChecksum(name);
        });
  }

  @Override
  public void deleteFolder(String name) {
    run("delete", name, () -> Files.deleteIfExists(pathOf(name)));
  }

  @Override
  public void close() {}

  private static void move(String from, String to) throws IOException {
    Files.move(pathOf(from), pathOf(to), StandardCopyOption.ATOMIC_MOVE);
    deleteChecksum(from);
    deleteChecksum(to);
  }

  /** Hadoop keeps one beside each local file, and refuses a file whose checksum is stale. */
  private static String checksumOf(String name) {
    return Names.join(Names.parent(name), "." + Names.last(name) + ".crc");
  }

  private static void deleteChecksum(String name) {
    FileUtils.deleteQuietly(
        Optional.of(new File("/" + checksumOf(name))).filter(File::isFile).orElse(null));
  }

  private static Path pathOf(String name) throws IOException {
    try {
      return Paths.get("/" + name);
    } catch (InvalidPathException e) {
      throw new IOException("this locale cannot spell the name (set LC_ALL=C.UTF-8)", e);
    }
  }

  private static Optional<Entry> entryOf(Path path, LinkOption... options) throws IOException {
    BasicFileAttributes file;
    try {
      file = Files.readAttributes(path, BasicFileAttributes.class, options);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (FileSystemException e) {
      if (e instanceof AccessDeniedException || Files.isDirectory(path.resolveSibling("."))) {
        throw e;
      }
      return Optional.empty();
    }
    String name = Names.last(path.toString());
    if (file.isOther()) {
      return Optional.of(Entry.brokenLink(name));
    }
    Entry entry =
        new Entry(name, file.isDirectory(), file.size(), file.lastModifiedTime().toMillis());
    return Optional.of(file.isSymbolicLink() ? entry.asLink() : entry);
  }

  private static void run(String action, String name, IORunnable step) {
    call(
        action,
        name,
        () -> {
          step.run();
          return name;
        });
  }

  private static <T> T call(String action, String name, IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException e) {
      throw failure(action, name, e);
    }
  }

  private static FerryException failure(String action, String name, IOException e) {
    String start = "cannot " + action + " /" + name + ": ";
    if (e instanceof AccessDeniedException) {
      return new FerryException(ACCESS_DENIED, start + "permission denied", e);
    }
    if (e instanceof NoSuchFileException) {
      return new FerryException(NOT_FOUND, start + "no such file or folder", e);
    }
    if (e instanceof FileAlreadyExistsException) {
      return new FerryException(TARGET_EXISTS, start + e.getMessage() + " is a file", e);
    }
    boolean interrupted = e instanceof ClosedByInterruptException;
    return new FerryException(interrupted ? CANCELLED : SERVER_REFUSED, start + e.getMessage(), e);
  }
}
