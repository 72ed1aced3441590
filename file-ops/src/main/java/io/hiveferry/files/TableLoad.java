package io.hiveferry.files;

import static io.hiveferry.files.FileSettings.HIVE_PASSWORD;
import static io.hiveferry.files.FileSettings.HIVE_URL;
import static io.hiveferry.files.FileSettings.HIVE_USER;

import io.hiveferry.action.Address;
import io.hiveferry.action.Step;
import io.hiveferry.connection.Caller;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Settings;
import io.hiveferry.warehouse.Partition;
import io.hiveferry.warehouse.TableName;
import io.hiveferry.warehouse.Warehouse;
import java.util.Optional;

/** The operations copy-from and store-from: a copy into a table's folder, then its registration. */
final class TableLoad implements Operation {
  private static final String SITE_URL = "ferry.default.hive-url";

  private final Step step;
  private final Settings settings;
  private final Transfer transfer;
  private final TableName table;
  private final Partition partition;
  private final String url;

  TableLoad(Step step, Settings own, Settings ofAction, Address from) {
    Settings given = own.orElse(ofAction);
    String siteUrl = step.execution().caller().configuration().get(SITE_URL);
    this.step = step;
    this.settings =
        given.isGiven(HIVE_URL) || siteUrl == null ? given : given.with(HIVE_URL, siteUrl);
    this.transfer = Transfer.copy(step, own, from);
    this.table = settings.valueOf(FileSettings.TABLE);
    this.partition = settings.find(FileSettings.PARTITION).orElse(Partition.NONE);
    this.url = settings.valueOf(HIVE_URL);
  }

  @Override
  public Fields run() {
    String folder;
    // Two sessions, since one might not outlive a long copy.
    try (Warehouse warehouse = connect()) {
      folder = warehouse.folderOf(table, partition);
    }
    Fields counts = transfer.into(step.execution().endpoints().ofTable(folder)).run();
    boolean hasFiles = counts.number(Outcome.FILES) + counts.number(Outcome.SKIPPED) > 0;
    if (hasFiles && !step.execution().isDryRun()) {
      try (Warehouse warehouse = connect()) {
        warehouse.register(table, partition, folder);
      }
      step.note("the files are rows of " + table);
    }
    return counts;
  }

  private Warehouse connect() {
    Caller caller = step.execution().caller();
    return Warehouse.connect(
        url,
        settings.find(HIVE_USER).orElse(caller.name()),
        HIVE_PASSWORD.isGiven(settings)
            ? HIVE_PASSWORD.read(settings, caller.secrets())
            : Optional.empty(),
        step.execution().classLoader());
  }
}
