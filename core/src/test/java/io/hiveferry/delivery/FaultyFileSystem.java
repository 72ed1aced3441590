package io.hiveferry.delivery;

import java.io.IOException;
import java.net.URI;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk as {@code faulty://}, which lets a test act around each rename. */
public final class FaultyFileSystem extends RawLocalFileSystem {
  static volatile IOConsumer<String> beforeRename = name -> {};
  static volatile Consumer<String> afterRename = name -> {};

  static void heal() {
    beforeRename = name -> {};
    afterRename = name -> {};
  }

  @Override
  public URI getUri() {
    return URI.create("faulty:///");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    beforeRename.accept(to.getName());
    boolean renamed = super.rename(from, to);
    afterRename.accept(to.getName());
    return renamed;
  }

  /** Spares a chmod process for each file. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus status = super.getFileStatus(path);
    return new FileStatus(
        status.getLen(),
        status.isDirectory(),
        1,
        0,
        status.getModificationTime(),
        status.getPath());
  }
}
