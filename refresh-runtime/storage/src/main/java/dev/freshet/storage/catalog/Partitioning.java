package dev.freshet.storage.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A table's partition column, and the way between its values and its partitions. */
public final class Partitioning {
  /** The types in which values that SQL calls equal are also stored alike. */
  private static final Set<TypeKind> KINDS =
      EnumSet.of(
          TypeKind.BOOLEAN,
          TypeKind.SMALLINT,
          TypeKind.INTEGER,
          TypeKind.BIGINT,
          TypeKind.NUMERIC,
          TypeKind.TEXT,
          TypeKind.VARCHAR,
          TypeKind.CHAR,
          TypeKind.BYTEA,
          TypeKind.DATE,
          TypeKind.TIME,
          TypeKind.TIMESTAMP,
          TypeKind.TIMESTAMPTZ,
          TypeKind.UUID);

  private final Column column;
  private final int index;
  private final KeyCodec codec;

  Partitioning(Column column, int index) {
    this.column = column;
    this.index = index;
    codec = new KeyCodec(List.of(column.type()));
  }

  /** Whether a partition column can have this type. */
  public static boolean allows(SqlType type) {
    return KINDS.contains(type.kind()) && !type.hasEqualVariants();
  }

  /** The named column, if a table can be partitioned by it. */
  static Column choose(List<Column> columns, String name) {
    Column column =
        columns.stream()
            .filter(candidate -> candidate.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"" + name + "\" named in partition key does not exist"));
    if (!allows(column.type())) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "column \""
              + name
              + "\" has type "
              + column.type()
              + ", which a partition key cannot have");
    }
    return column;
  }

  public Column column() {
    return column;
  }

  /** Where the column is among the table's. */
  public int index() {
    return index;
  }

  /** False for the partition of a file from when the table was partitioned otherwise. */
  public boolean has(Partition partition) {
    return partition.fieldId() == column.fieldId();
  }

  /** The partition of each of some values of the column's type. */
  public Partition[] of(Vector values) {
    BytesVector keys = codec.encode(Batch.of(values.size(), values));
    Partition[] partitions = new Partition[values.size()];
    for (int row = 0; row < partitions.length; row++) {
      partitions[row] =
          row > 0 && keys.compare(row - 1, keys, row) == 0
              ? partitions[row - 1]
              : new Partition(column.fieldId(), keys.bytes(row));
    }
    return partitions;
  }

  /** The partition of each of some whole rows. */
  public Partition[] ofRows(Batch rows) {
    return of(rows.column(index));
  }

  /** Those of some whole rows whose partitions pass a test. */
  public Batch rowsIn(Batch rows, Predicate<Partition> test) {
    Partition[] partitions = ofRows(rows);
    return rows.filter(row -> test.test(partitions[row]));
  }

  /** A batch with one column, and a row for each partition. */
  public Batch values(Collection<Partition> partitions) {
    BatchBuilder values = new BatchBuilder(codec.types(), partitions.size());
    for (Partition partition : partitions) {
      codec.decode(partition.key(), 0, values);
      values.endRow(1);
    }
    return values.build();
  }

  public Vector value(Partition partition) {
    return values(List.of(partition)).column(0);
  }

  /** The text of a partition's value, or null if the value is. */
  public String text(Partition partition, ZoneId zone) {
    return TextForm.of(column.type(), zone).format(value(partition), 0);
  }

  /** The error for a row that is written to a partition where it may not go. */
  public FreshetException outside(Partition partition, String allowed) {
    return new FreshetException(
        SqlState.CHECK_VIOLATION, "a row with " + describe(partition) + " is outside " + allowed);
  }

  /** A partition as messages name it: {@code ds = '20210601'}. */
  public String describe(Partition partition) {
    String text = text(partition, ZoneOffset.UTC);
    return column.name() + " = " + (text == null ? "NULL" : "'" + text + "'");
  }
}
