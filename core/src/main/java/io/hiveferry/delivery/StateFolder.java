package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.STATE_UNUSABLE;

import io.hiveferry.error.FerryException;
import io.hiveferry.store.hadoop.HadoopStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The runs of one table towards one target, kept under the table's location. */
final class StateFolder {
  private final Path owner;
  private final Path path;
  private final FileSystem files;

  StateFolder(Path owner, String targetIdentity, Configuration configuration) {
    this.owner = owner;
    this.path = new Path(owner, "_ferry/" + HiddenNames.digest(targetIdentity));
    this.files = HadoopStore.withoutChecksumFiles(call(() -> owner.getFileSystem(configuration)));
  }

  RunFolder run(RunId id) {
    return new RunFolder(this, id, new Path(path, id.toString()));
  }

  /** Oldest first. */
  List<RunFolder> runs() {
    List<RunFolder> runs = new ArrayList<>();
    for (FileStatus status : list(path)) {
      RunId.parse(status.getPath().getName()).ifPresent(id -> runs.add(run(id)));
    }
    return runs;
  }

  /** Deletes this folder, with every run in it. */
  void delete() {
    call(() -> files.delete(path, true));
  }

  /** Deletes the owner's other folders in which nothing has changed for that long. */
  void pruneSiblings(Duration age) {
    long limit = System.currentTimeMillis() - age.toMillis();
    for (FileStatus other : list(path.getParent())) {
      if (other.getModificationTime() < limit
          && !other.getPath().getName().equals(path.getName())
          && list(other.getPath()).stream().allMatch(run -> run.getModificationTime() < limit)) {
        call(() -> files.delete(other.getPath(), true));
      }
    }
  }

  FileSystem files() {
    return files;
  }

  /** In order of name; empty if the folder is gone. */
  List<FileStatus> list(Path folder) {
    return call(
        () -> {
          try {
            FileStatus[] statuses = files.listStatus(folder);
            Arrays.sort(statuses);
            return Arrays.asList(statuses);
          } catch (FileNotFoundException e) {
            return new ArrayList<>();
          }
        });
  }

  /** Opens the folder to all who may write to the table, so that any of them can finish a run. */
  void makeFolder(Path folder) throws IOException {
    files.mkdirs(owner);
    FsPermission shared =
        new FsPermission((short) (files.getFileStatus(owner).getPermission().toShort() & 0777));
    for (Path step : Arrays.asList(path.getParent(), path, folder)) {
      if (!files.exists(step)) {
        FileSystem.mkdirs(files, step, shared);
      }
    }
  }

  <T> T call(IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException e) {
      throw new FerryException(
          STATE_UNUSABLE, "cannot keep the state in " + path + ": " + e.getMessage(), e);
    }
  }
}
