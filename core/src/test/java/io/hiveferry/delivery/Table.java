package io.hiveferry.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.connection.Caller;
import io.hiveferry.connection.ConnectionSettings;
import io.hiveferry.connection.ConnectionSpec;
import io.hiveferry.connection.Site;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Setting;
import io.hiveferry.setting.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;

/** Drives the protocol as an engine does, for one table with a state folder of its own. */
final class Table {
  private static final Configuration CONFIGURATION = new Configuration();

  static {
    CONFIGURATION.set("fs.faulty.impl", FaultyFileSystem.class.getName());
  }

  final List<String> notes = new CopyOnWriteArrayList<>();
  private final Path location;
  private final Map<String, String> keys = new HashMap<>();

  Table(Path location, Path target) {
    this.location = location;
    with("url", "faulty://" + target).with("prefix", "feed").with("codec", "none");
    with("chunks", "3").with("retries", "0").with("timeout", "1s");
  }

  Table with(String key, String value) {
    keys.put(key, value);
    return this;
  }

  /** Writes each row to a chunk of its own. */
  void insert(Run.Mode mode, String... rows) throws IOException {
    publish(staged(mode, rows));
  }

  Shipment staged(Run.Mode mode, String... rows) throws IOException {
    Shipment shipment = plan(mode);
    for (int task = 0; task < rows.length; task++) {
      attempt(shipment, task, rows.length, rows[task]).commit();
    }
    return shipment;
  }

  Shipment plan(Run.Mode mode) throws IOException {
    List<Setting<?>> declared = Setting.join(ConnectionSettings.ALL, DeliverySettings.ALL);
    Settings settings = Settings.parse(declared, "ferry.", keys);
    Caller caller =
        new Caller(System.getProperty("user.name"), CONFIGURATION, new Site(CONFIGURATION));
    Shipment planned =
        Shipment.of(
            mode,
            FileNames.of(settings, "db", "t", ".csv", name -> "x"),
            settings,
            ConnectionSpec.of(settings, Settings.parse(declared, "", Map.of()), caller).resolve(),
            new org.apache.hadoop.fs.Path("faulty://" + location),
            new byte[0]);
    planned.plan(CONFIGURATION, notes::add);
    Fields ticket = Fields.create();
    planned.writeTo(ticket);
    return Shipment.readFrom(Fields.parse(ticket.toBytes()));
  }

  StagedFile attempt(Shipment shipment, int task, int tasks, String row) throws IOException {
    StagedFile file = shipment.stage(CONFIGURATION, new TaskSlot("Reducer 2", task, tasks, 0));
    file.writeRow(row.getBytes(UTF_8), row.length());
    file.finish();
    return file;
  }

  void publish(Shipment shipment) throws IOException {
    shipment.publish(CONFIGURATION, "", notes::add);
  }
}
