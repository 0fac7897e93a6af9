package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvColumn;
import dev.freshet.data.csv.CsvHeader;
import dev.freshet.data.csv.CsvInput;
import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.csv.CsvReader;
import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.sync.source.Target;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Loads CSV, whose header row names the columns. */
final class CsvFormat {
  private final ZoneId zone;

  CsvFormat(ZoneId zone) {
    this.zone = zone;
  }

  /**
   * Writes the records after a position, and returns the new one; or nothing if no header is there.
   */
  Optional<CsvPosition> load(InputStream content, InputEnd end, CsvPosition from, Target target) {
    CsvInput input = CsvInput.withHeader(content, end, namesOf(target));
    if (input.header().isEmpty()) {
      return Optional.empty();
    }
    CsvHeader header = input.header().get();
    if (!target.exists()) {
      // CSV has no types, and a guess from the first file could lose digits or stall on a later
      // one.
      target.create(
          header.columnNames().stream()
              .map(name -> Column.of(name, SqlType.TEXT))
              .collect(Collectors.toList()));
    }
    CsvReader reader =
        input.readByName(
            target.columns().stream().map(CsvFormat::csvColumn).collect(Collectors.toList()),
            zone,
            from);
    List<String> others = header.columnsOtherThan(namesOf(target));
    if (!others.isEmpty() && !target.choosesColumns()) {
      throw new FreshetException(
          SqlState.UNDEFINED_COLUMN,
          String.format(
              "the header has a column \"%s\" that table \"%s\" lacks:"
                  + " to leave it out, list the wanted columns in the spec",
              others.get(0), target.name()));
    }
    target.write(reader::next);
    return Optional.of(reader.position());
  }

  private static List<String> namesOf(Target target) {
    return target.columns().stream().map(Column::name).collect(Collectors.toList());
  }

  private static CsvColumn csvColumn(Column column) {
    CsvColumn plain = CsvColumn.of(column.name(), column.type());
    return column.isNullable() ? plain : plain.notNull();
  }
}
