package io.hiveferry.files;

import io.hiveferry.store.Entry;
import org.apache.commons.lang3.StringUtils;

/** One source file of a copy or move, and what is to become of it. */
final class Item {
  enum Fate {
    /** Its bytes go to the target. */
    SEND,
    /** It is renamed within its store. */
    RENAME,
    /** The target has its content already. */
    SAME,
    /** The target has other content, and both stay. */
    SKIP
  }

  private static final String SEPARATOR = "\0";

  /** Its path in the target folder. */
  final String name;

  /** As last seen, and named by its path on the source's endpoint. */
  Entry source;

  Fate fate = Fate.SEND;

  /** How many bytes were sent or renamed. */
  long bytes;

  Item(Entry source, String name) {
    this.source = source;
    this.name = name;
  }

  /** One value for each item keeps the record of 100,000 files small. */
  static Item parse(String text) {
    String[] parts = text.split(SEPARATOR, -1);
    Entry source = new Entry(parts[0], false, Long.parseLong(parts[1]), Long.parseLong(parts[2]));
    Item item = new Item(Boolean.parseBoolean(parts[3]) ? source.asLink() : source, parts[4]);
    item.fate = Fate.valueOf(parts[5]);
    item.bytes = Long.parseLong(parts[6]);
    return item;
  }

  String format() {
    return StringUtils.joinWith(
        SEPARATOR,
        path(),
        source.size(),
        source.modifiedMillis(),
        source.isLink(),
        name,
        fate,
        bytes);
  }

  String path() {
    return source.name();
  }

  boolean isAsSeen(Entry now) {
    return now.size() == source.size() && now.modifiedMillis() == source.modifiedMillis();
  }

  /** Takes the size and time of a newer look. */
  void update(Entry now) {
    source = source.isLink() ? now.named(path()).asLink() : now.named(path());
  }
}
