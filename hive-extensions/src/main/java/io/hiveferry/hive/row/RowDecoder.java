package io.hiveferry.hive.row;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.format.CsvFields;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns lines of CSV or JSON into rows for {@link Columns#inspector}. For one thread. */
public interface RowDecoder {
  /** Takes a line without its end. A value that does not fit its column fails. */
  Object decode(byte[] line, int length);

  static RowDecoder json(Columns columns, boolean skipsUnknownKeys) {
    TextReader rows = JsonReaders.wholeText(new JsonReaders(skipsUnknownKeys).rows(columns));
    return (line, length) -> {
      if (length == 0) {
        throw Misfits.emptyLine();
      }
      return Objects.requireNonNull(rows.read(line, 0, length));
    };
  }

  static RowDecoder csv(Columns columns, String delimiter, boolean skipsUnknownKeys) {
    JsonReaders json = new JsonReaders(skipsUnknownKeys);
    TextReader[] readers =
        columns.types().stream().map(type -> TextReader.of(type, json)).toArray(TextReader[]::new);
    CsvFields fields = new CsvFields(delimiter);
    return (line, length) -> {
      fields.split(line, length);
      if (fields.count() != readers.length) {
        throw length == 0
            ? Misfits.emptyLine()
            : new FerryException(
                ErrorCode.UNREADABLE_VALUE,
                "a line has "
                    + fields.count()
                    + " fields, and the table "
                    + readers.length
                    + " columns",
                "Check the columns, and ferry.delimiter, which is a tab unless it is set.");
      }
      @Nullable Object[] values = new Object[readers.length];
      for (int i = 0; i < values.length; i++) {
        try {
          values[i] =
              fields.isNull(i)
                  ? null
                  : readers[i].read(fields.bytes(), fields.start(i), fields.end(i));
        } catch (FerryException e) {
          throw Misfits.within("column " + columns.names().get(i), e);
        }
      }
      return Arrays.asList(values);
    };
  }
}
