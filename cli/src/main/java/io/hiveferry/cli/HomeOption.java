package io.hiveferry.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option of every command that starts the embedded Hive. */
final class HomeOption {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  @Option(
      names = "--home",
      paramLabel = "DIR",
      description = "Keeps the warehouse and Hive's log here between runs. Default: keep nothing.")
  private @Nullable Path folder;

  boolean isKept() {
    return folder != null;
  }

  Warehouse startWarehouse(Warehouse.Options options) throws IOException {
    if (folder == null) {
      return Warehouse.temporary(options);
    }
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new ParameterException(
          command.commandLine(), "--home must be a folder that you may write to: " + e, e);
    }
    return Warehouse.keptIn(folder, options);
  }
}
