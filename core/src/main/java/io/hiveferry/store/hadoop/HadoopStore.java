package io.hiveferry.store.hadoop;

import static io.hiveferry.error.ErrorCode.ACCESS_DENIED;
import static io.hiveferry.error.ErrorCode.CONNECTION_FAILED;
import static io.hiveferry.error.ErrorCode.NOT_FOUND;
import static io.hiveferry.error.ErrorCode.SERVER_REFUSED;
import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Download;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Store;
import io.hiveferry.store.Upload;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIOException;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** A folder on any Hadoop file system. */
public final class HadoopStore implements Store {
  private static final int WIDTH = 32;

  private final FileSystem owned;
  private final FileSystem files;
  private final Path folder;
  private volatile @Nullable OutputStream lastCreated;

  /** Closes the file system when it is closed itself. */
  public HadoopStore(FileSystem files, Path folder) {
    this.owned = files;
    this.files = withoutChecksumFiles(files);
    this.folder = folder;
  }

  /** The local file system would put a .crc file beside each of ours. */
  public static FileSystem withoutChecksumFiles(FileSystem files) {
    FileSystem inner = files;
    while (inner instanceof FilterFileSystem && inner.getUri().getScheme().equals("file")) {
      inner = ((FilterFileSystem) inner).getRawFileSystem();
    }
    return inner;
  }

  @Override
  public void makeFolder(String name) {
    run("make the folder", pathOf(name), () -> require(files.mkdirs(pathOf(name))));
  }

  @Override
  public List<Entry> list(String name) {
    List<Entry> entries = new ArrayList<>();
    for (FileStatus status : call("list", pathOf(name), () -> files.listStatus(pathOf(name)))) {
      entries.add(entryOf(status));
    }
    return entries;
  }

  @Override
  public Optional<Entry> stat(String name) {
    return call(
        "look at",
        pathOf(name),
        () -> {
          try {
            return Optional.of(entryOf(files.getFileStatus(pathOf(name))));
          } catch (FileNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public Download open(String name, long offset, long expectedSize) {
    Path path = pathOf(name);
    FSDataInputStream in = call("read", path, () -> files.open(path));
    if (offset > 0) {
      run("read", path, () -> in.seek(offset));
    }
    return Download.of(in, e -> failure("read", path, e));
  }

  @Override
  public Upload create(String name) {
    Path path = pathOf(name);
    OutputStream out = call("create", path, () -> files.create(path));
    lastCreated = out;
    return new Upload() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        run("write", path, () -> out.write(bytes, offset, length));
      }

      @Override
      public void close() {
        run("write", path, out::close);
      }
    };
  }

  /** Hadoop's clients mend their own connections. */
  @Override
  public Optional<Upload> resume(String name, long offset) {
    return Optional.empty();
  }

  @Override
  public void rename(String from, String to) {
    Path target = pathOf(to);
    // The local disk renames over a file, and every file system renames into a folder.
    if (call("look at", target, () -> files.exists(target))) {
      throw new FerryException(TARGET_EXISTS, "cannot rename to " + target + ": the name is taken");
    }
    run("rename to", target, () -> require(files.rename(pathOf(from), target)));
  }

  /** Hadoop's common interface has no such rename. */
  @Override
  public boolean tryReplace(String from, String to) {
    return false;
  }

  @Override
  public void delete(String name) {
    Path path = pathOf(name);
    run("delete", path, () -> require(files.delete(path, false) || !files.exists(path)));
  }

  @Override
  public void deleteFolder(String name) {
    delete(name);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(lastCreated, owned);
  }

  /** With three arguments, a colon in the name is not taken for the end of a scheme. */
  private Path pathOf(String name) {
    return name.isEmpty() ? folder : new Path(folder, new Path(null, null, "./" + name));
  }

  private static Entry entryOf(FileStatus status) {
    return new Entry(
        status.getPath().getName(),
        status.isDirectory(),
        status.getLen(),
        status.getModificationTime());
  }

  private void require(boolean succeeded) throws IOException {
    if (!succeeded) {
      throw new PathIOException(folder.toString(), "the file system refused");
    }
  }

  private static void run(String action, Path path, IORunnable step) {
    call(
        action,
        path,
        () -> {
          step.run();
          return path;
        });
  }

  /** The local file system reports a full disk as an FSError. */
  public static <T> T call(String action, Path path, IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException | FSError e) {
      throw failure(action, path, e);
    }
  }

  private static FerryException failure(String action, Path path, Throwable e) {
    return new FerryException(
        codeOf(e), "cannot " + action + " " + path + ": " + e.getMessage(), e);
  }

  private static ErrorCode codeOf(Throwable e) {
    if (e instanceof AccessControlException
        || e instanceof AccessDeniedException
        || String.valueOf(e.getMessage()).contains("Permission denied")) {
      return ACCESS_DENIED;
    }
    if (e instanceof FileNotFoundException) {
      return NOT_FOUND;
    }
    // HDFS's own classes are not on every class path.
    boolean refused =
        e instanceof FSError
            || e instanceof PathIOException
            || e instanceof FileAlreadyExistsException
            || e instanceof ParentNotDirectoryException
            || e instanceof UnsupportedFileSystemException
            || e.getClass().getName().endsWith("QuotaExceededException");
    return refused ? SERVER_REFUSED : CONNECTION_FAILED;
  }
}
