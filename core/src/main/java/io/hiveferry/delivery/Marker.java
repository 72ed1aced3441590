package io.hiveferry.delivery;

import io.hiveferry.setting.Fields;

/** A task's word that a temporary file holds all the rows of a slot. */
final class Marker {
  private final TaskSlot slot;
  private final String file;
  private final long bytes;
  private final RowTally rows;

  Marker(TaskSlot slot, String file, long bytes, RowTally rows) {
    this.slot = slot;
    this.file = file;
    this.bytes = bytes;
    this.rows = rows;
  }

  static Marker readFrom(Fields fields) {
    return new Marker(
        TaskSlot.readFrom(fields),
        fields.text("name"),
        fields.number("bytes"),
        RowTally.readFrom(fields));
  }

  Fields toFields() {
    Fields fields = Fields.create().put("name", file).put("bytes", bytes);
    slot.writeTo(fields);
    rows.writeTo(fields);
    return fields;
  }

  TaskSlot slot() {
    return slot;
  }

  String file() {
    return file;
  }

  long bytes() {
    return bytes;
  }

  RowTally rows() {
    return rows;
  }
}
