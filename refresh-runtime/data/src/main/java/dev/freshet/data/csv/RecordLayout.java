package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which field holds each column, and which records are not rows. */
final class RecordLayout {
  private enum Matching {
    BY_NAME,
    BY_POSITION
  }

  private final Matching matching;
  private final List<CsvColumn> columns;
  private final int[] fieldOfColumn;
  /** The fields that every row has. Up to the header's width, empty ones may follow. */
  private final int minFields;

  private final int maxFields;
  private final int[] fieldsToBeEmpty;
  private final boolean allowsRowOfNulls;

  private RecordLayout(
      Matching matching,
      List<CsvColumn> columns,
      int[] fieldOfColumn,
      int maxFields,
      IntPredicate isUsed) {
    this.matching = matching;
    this.columns = columns;
    this.fieldOfColumn = fieldOfColumn;
    this.maxFields = maxFields;
    this.minFields = IntStream.range(0, maxFields).filter(isUsed).max().orElse(-1) + 1;
    this.fieldsToBeEmpty = IntStream.range(0, maxFields).filter(isUsed.negate()).toArray();
    this.allowsRowOfNulls =
        matching == Matching.BY_POSITION && columns.stream().allMatch(CsvColumn::isNullable);
  }

  static RecordLayout byName(CsvHeader header, List<CsvColumn> columns, int[] fieldOfColumn) {
    return new RecordLayout(
        Matching.BY_NAME, columns, fieldOfColumn, header.size(), header::isNamed);
  }

  /** The header may be null. */
  static RecordLayout byPosition(CsvHeader header, List<CsvColumn> columns) {
    int count = columns.size();
    int maxFields = count;
    while (header != null && maxFields < header.size() && !header.isNamed(maxFields)) {
      maxFields++;
    }
    return new RecordLayout(
        Matching.BY_POSITION,
        columns,
        IntStream.range(0, count).toArray(),
        maxFields,
        field -> field < count);
  }

  int fieldOf(int column) {
    return fieldOfColumn[column];
  }

  /** Only COPY knows the line {@code \.}. */
  boolean hasEndMarker() {
    return matching == Matching.BY_POSITION;
  }

  /** A blank record is passed over, unless COPY TO could have written it for a row of nulls. */
  boolean isFiller(Fields fields) {
    return fields.areAllBlank() && !(allowsRowOfNulls && fields.count() == minFields);
  }

  void checkWidth(Fields fields) {
    if (fields.count() < minFields) {
      String missing = "missing data";
      for (int column = columns.size() - 1; column >= 0; column--) {
        if (fieldOfColumn[column] >= fields.count()) {
          missing = "missing data for column \"" + columns.get(column).name() + "\"";
        }
      }
      throw wrongWidth(missing, fields);
    }
    if (fields.count() > maxFields) {
      throw wrongWidth("extra data after last expected column", fields);
    }
    for (int field : fieldsToBeEmpty) {
      if (field < fields.count() && !fields.isEmpty(field)) {
        throw new FreshetException(
            SqlState.BAD_FILE_FORMAT,
            "field " + (field + 1) + " has a value, but no name in the header");
      }
    }
  }

  private FreshetException wrongWidth(String problem, Fields fields) {
    String hint = fields.count() == 1 ? "; is this line a note, or is its delimiter another?" : "";
    return new FreshetException(
        SqlState.BAD_FILE_FORMAT,
        problem + " (expected " + minFields + " fields, found " + fields.count() + hint + ")");
  }
}
