package dev.freshet.storage.locator;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.catalog.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Takes a table's key from its rows. */
public final class PrimaryKey {
  private static final long NEGATIVE_ZERO = Double.doubleToLongBits(-0.0);

  private final int[] indexes;
  private final List<SqlType> types = new ArrayList<>();

  public PrimaryKey(TableSchema schema) {
    indexes = schema.keyIndexes();
    for (int index : indexes) {
      types.add(schema.columns().get(index).type());
    }
  }

  /** Empty if the table has no key. */
  public List<SqlType> types() {
    return Collections.unmodifiableList(types);
  }

  /** The key columns of whole rows, such that keys which SQL calls equal are encoded alike. */
  public Batch of(Batch rows) {
    Vector[] columns = new Vector[indexes.length];
    for (int i = 0; i < columns.length; i++) {
      Vector column = rows.column(indexes[i]);
      columns[i] = types.get(i).kind().isFloat() ? withoutNegativeZero(column) : column;
    }
    return rows.withColumns(columns);
  }

  private static Vector withoutNegativeZero(Vector floats) {
    long[] bits = ((FixedVector) floats).values();
    long[] normal = new long[floats.size()];
    Arrays.setAll(normal, row -> bits[row] == NEGATIVE_ZERO ? 0 : bits[row]);
    return new FixedVector(floats.size(), normal, floats.nulls());
  }
}
