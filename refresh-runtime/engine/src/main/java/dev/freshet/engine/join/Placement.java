package dev.freshet.engine.join;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import java.util.List;

/** Columns that go after a row's keys, so that its possible partners are stored together. */
interface Placement {
  /** For a join that finds partners by its keys alone. */
  static Placement byKeys(List<SqlType> keyTypes) {
    return new Placement() {
      @Override
      public List<SqlType> types() {
        return List.of();
      }

      @Override
      public Batch of(Batch rows) {
        return rows.leading(0);
      }

      @Override
      public RowIndex index(Batch placedRows) {
        return new KeyIndex(keyTypes, placedRows);
      }
    };
  }

  List<SqlType> types();

  /** The columns for some rows of the input. */
  Batch of(Batch rows);

  RowIndex index(Batch placedRows);
}
