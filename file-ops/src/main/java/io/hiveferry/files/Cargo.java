package io.hiveferry.files;

import io.hiveferry.setting.Fields;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files and folders that a copy or move has matched. */
final class Cargo {
  final List<Item> files;

  /** Each before its content. */
  final List<Item> folders;

  /** How many matched files were not ready. */
  final long waiting;

  Cargo(List<Item> files, List<Item> folders, long waiting) {
    this.files = files;
    this.folders = folders;
    this.waiting = waiting;
  }

  /** Empty for the record that {@link #withdrawn} makes. */
  static Optional<Cargo> readFrom(Fields record) {
    return record
        .find("waiting")
        .map(
            waiting ->
                new Cargo(items(record, "file"), items(record, "folder"), Long.parseLong(waiting)));
  }

  /** A record after which the next attempt matches anew. */
  static Fields withdrawn() {
    return Fields.create();
  }

  Fields toFields() {
    return Fields.create()
        .put("waiting", waiting)
        .putList("file", files, (file, record) -> record.put("is", file.format()))
        .putList("folder", folders, (folder, record) -> record.put("is", folder.format()));
  }

  boolean isEmpty() {
    return files.isEmpty() && folders.isEmpty();
  }

  List<Item> all() {
    return Stream.concat(folders.stream(), files.stream()).collect(Collectors.toList());
  }

  List<Item> with(Item.Fate... fates) {
    List<Item.Fate> wanted = Arrays.asList(fates);
    return files.stream().filter(file -> wanted.contains(file.fate)).collect(Collectors.toList());
  }

  Fields counts() {
    List<Item> carried = with(Item.Fate.SEND, Item.Fate.RENAME);
    return Fields.create()
        .put(Outcome.FILES, carried.size())
        .put(Outcome.BYTES, carried.stream().mapToLong(file -> file.bytes).sum())
        .put(Outcome.SKIPPED, files.size() - carried.size())
        .put(Outcome.WAITING, waiting);
  }

  private static List<Item> items(Fields record, String name) {
    return record.list(name, item -> Item.parse(item.text("is")));
  }
}
