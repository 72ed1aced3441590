package io.hiveferry.files;

import io.hiveferry.testing.FileAction;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The local disk as {@code mortal://HOST}. After a set number of changes its process is dead. */
public final class MortalFileSystem extends RawLocalFileSystem {
  static final AtomicInteger changesLeft = new AtomicInteger(Integer.MAX_VALUE);

  /** A rename to this name returns false. */
  static volatile String refusedName = "";

  /** Runs when a CSV file is about to be read. */
  static volatile Runnable beforeOpen = () -> {};

  private URI uri;

  /** No code of the product catches this, and every later change throws it too. */
  static final class Death extends Error {}

  /** An action that keeps its state on this file system. */
  static FileAction action(String stateFolder) {
    FileAction action = new FileAction("mortal://state" + stateFolder);
    action.configuration().set("fs.mortal.impl", MortalFileSystem.class.getName());
    return action;
  }

  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    super.initialize(name, configuration);
    uri = name.resolve("/");
  }

  @Override
  public URI getUri() {
    return uri == null ? URI.create("mortal:///") : uri;
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission mode,
      boolean overwrite,
      int buffer,
      short copies,
      long block,
      Progressable progress)
      throws IOException {
    change();
    return super.create(path, mode, overwrite, buffer, copies, block, progress);
  }

  @Override
  public FSDataOutputStream create(
      Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress)
      throws IOException {
    change();
    return super.create(path, overwrite, buffer, copies, block, progress);
  }

  @Override
  public FSDataInputStream open(Path path, int buffer) throws IOException {
    if (path.getName().endsWith(".csv")) {
      beforeOpen.run();
    }
    return super.open(path, buffer);
  }

  /** Like HDFS, this never renames over a file. */
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    change();
    return !to.getName().equals(refusedName) && !exists(to) && super.rename(from, to);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    change();
    return super.delete(path, recursive);
  }

  /** Spares a chmod process for each file. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus status = super.getFileStatus(path);
    return new FileStatus(
        status.getLen(), status.isDirectory(), 1, 0, status.getModificationTime(), path);
  }

  private static void change() {
    if (changesLeft.decrementAndGet() < 0) {
      throw new Death();
    }
  }
}
