package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.STATE_UNUSABLE;

import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The renames and deletions that publish a run, written down before the first of them. */
final class Journal {
  private final List<Rename> renames;
  private final List<String> obsolete;
  private final RowTally rows;

  Journal(List<Rename> renames, List<String> obsolete, RowTally rows) {
    this.renames = renames;
    this.obsolete = obsolete;
    this.rows = rows;
  }

  /** A table's owner can write to its state, so no name in it may reach outside the delivery. */
  static Journal readFrom(Fields fields, Run run) {
    return new Journal(
        fields.list(
            "rename",
            item ->
                new Rename(
                    checked(item.text("from"), run.hiddenNames().includes(item.text("from"))),
                    finalName(item.text("to"), run),
                    item.number("bytes"))),
        fields.list("delete", item -> finalName(item.text("name"), run)),
        RowTally.readFrom(fields));
  }

  Fields toFields() {
    Fields fields =
        Fields.create()
            .putList(
                "rename",
                renames,
                (rename, item) ->
                    item.put("from", rename.from).put("to", rename.to).put("bytes", rename.bytes))
            .putList("delete", obsolete, (name, item) -> item.put("name", name));
    rows.writeTo(fields);
    return fields;
  }

  List<Rename> renames() {
    return renames;
  }

  Set<String> finalNames() {
    return renames.stream()
        .map(rename -> rename.to)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Files of the earlier delivery that no new file replaces by name. */
  List<String> obsolete() {
    return obsolete;
  }

  RowTally rows() {
    return rows;
  }

  private static String finalName(String name, Run run) {
    return checked(name, run.names().admits(name));
  }

  private static String checked(String name, boolean belongs) {
    if (!belongs) {
      throw new FerryException(
          STATE_UNUSABLE,
          "the state of a run names the foreign file " + name,
          "Delete the folder _ferry in the table's location.");
    }
    return name;
  }

  static final class Rename {
    final String from;
    final String to;
    final long bytes;

    Rename(String from, String to, long bytes) {
      this.from = from;
      this.to = to;
      this.bytes = bytes;
    }
  }
}
