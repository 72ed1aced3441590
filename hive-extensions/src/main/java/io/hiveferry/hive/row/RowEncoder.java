package io.hiveferry.hive.row;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.format.ByteSlice;
import io.hiveferry.format.CsvText;
import io.hiveferry.format.Format;
import io.hiveferry.format.FormatSettings;
import io.hiveferry.format.JsonText;
import io.hiveferry.privacy.SaltedHash;
import io.hiveferry.secret.Secret;
import io.hiveferry.setting.Settings;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Turns Hive's rows into lines of CSV or JSON, with sensitive columns hashed. For one thread. */
public final class RowEncoder {
  private static final int KEPT_CAPACITY = 4 << 20;

  private final Columns columns;
  private final Map<Integer, SaltedHash> hashes;
  private final @Nullable CsvText csv;
  private final byte[] header;
  private final byte[][] jsonStarts;
  private final ValueWriter[] writers;
  private final ByteSlice line = new ByteSlice();

  private @Nullable ObjectInspector boundTo;
  private @Nullable Fields fields;

  private RowEncoder(
      Columns columns, Map<Integer, SaltedHash> hashes, @Nullable CsvText csv, boolean withHeader) {
    this.columns = columns;
    this.hashes = hashes;
    this.csv = csv;
    List<String> names = columns.names();
    header = csv != null && withHeader ? csv.line(names) : new byte[0];
    writers = new ValueWriter[names.size()];
    jsonStarts = new byte[names.size()][];
    for (int i = 0; i < jsonStarts.length; i++) {
      jsonStarts[i] = JsonText.fieldStart(names.get(i), i);
    }
  }

  /** The salt may be null where {@link SensitiveColumns#needsSalt} is false. */
  public static RowEncoder of(Columns columns, Settings settings, @Nullable Secret salt) {
    SensitiveColumns sensitive = SensitiveColumns.of(columns, settings);
    Map<Integer, SaltedHash> hashes = new HashMap<>();
    for (int i = 0; i < columns.names().size(); i++) {
      String name = columns.names().get(i);
      if (sensitive.contains(name)) {
        if (salt == null) {
          throw new FerryException(
              ErrorCode.SALT_MISSING, "column " + name + " is sensitive, and there is no salt");
        }
        hashes.put(i, new SaltedHash(sensitive.methodOf(name).get(), salt));
      }
    }
    CsvText csv =
        settings.valueOf(FormatSettings.FORMAT) == Format.CSV
            ? new CsvText(settings.valueOf(FormatSettings.DELIMITER))
            : null;
    return new RowEncoder(columns, hashes, csv, settings.valueOf(FormatSettings.HEADER));
  }

  /** CSV for a table that is read again, where nothing is hashed. */
  public static RowEncoder clearCsv(Columns columns, String delimiter) {
    return new RowEncoder(columns, Collections.emptyMap(), new CsvText(delimiter), true);
  }

  /** JSON for a table that is read again, where nothing is hashed. */
  public static RowEncoder clearJson(Columns columns) {
    return new RowEncoder(columns, Collections.emptyMap(), null, false);
  }

  /** What each file starts with, line end included. Empty for JSON, or with no header. */
  public byte[] header() {
    return header.clone();
  }

  /** Returns the line with its LF, in a buffer that the next call overwrites. */
  public ByteSlice encode(Object row, ObjectInspector inspector) {
    Fields fields = fieldsOf(inspector);
    CsvText csv = this.csv;
    ByteSlice line = this.line;
    line.clearAndShrinkTo(KEPT_CAPACITY);
    int column = 0;
    try {
      if (csv == null) {
        for (; column < writers.length; column++) {
          line.append(jsonStarts[column]);
          writers[column].appendJson(fields.valueIn(row, column), line);
        }
      } else {
        for (; column < writers.length; column++) {
          if (column > 0) {
            csv.appendDelimiter(line);
          }
          writers[column].appendCsv(fields.valueIn(row, column), csv, line);
        }
      }
    } catch (FerryException e) {
      throw Misfits.within("column " + columns.names().get(column), e);
    }
    if (csv == null) {
      line.append((byte) '}');
      line.append((byte) '\n');
    } else {
      csv.closeLine(line);
    }
    return line;
  }

  // Inspectors have no equality of their own, and Hive passes the same one for every row.
  @SuppressWarnings("ReferenceEquality")
  private Fields fieldsOf(ObjectInspector inspector) {
    if (fields == null || inspector != boundTo) {
      fields = new Fields(columns.types(), (StructObjectInspector) inspector);
      for (int i = 0; i < writers.length; i++) {
        SaltedHash hash = hashes.get(i);
        writers[i] = hash == null ? fields.writer(i) : fields.writer(i).hashedWith(hash);
      }
      boundTo = inspector;
    }
    return fields;
  }
}
