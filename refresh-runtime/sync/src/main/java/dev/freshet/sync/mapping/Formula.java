package dev.freshet.sync.mapping;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.util.BitSet;

/** Gives one value for each event. */
public abstract class Formula {
  final SqlType type;

  Formula(SqlType type) {
    this.type = type;
  }

  abstract ColumnValues compute(EventRows rows);

  /** The fields that it reads, by their positions in the shape. */
  abstract BitSet fields();

  static Formula absent(SqlType type) {
    return new Formula(type) {
      @Override
      ColumnValues compute(EventRows rows) {
        ColumnValues values = ColumnValues.of(Vector.ofNulls(type, rows.rows.length));
        values.absent.set(0, rows.rows.length);
        return values;
      }

      @Override
      BitSet fields() {
        return new BitSet();
      }
    };
  }

  /** The same values, and those of another source where the record has none. */
  final Formula orElse(Formula fallback) {
    Formula first = this;
    return new Formula(type) {
      @Override
      ColumnValues compute(EventRows rows) {
        ColumnValues given = rows.valuesOf(first);
        if (given.absent.isEmpty()) {
          return given;
        }
        ColumnValues others = rows.valuesOf(fallback);
        VectorBuilder merged = VectorBuilder.of(type, rows.rows.length);
        for (int row = 0; row < rows.rows.length; row++) {
          ColumnValues chosen = given.absent.get(row) ? others : given;
          merged.append(chosen.vector, row);
          given.errors.mark(row, chosen.error(row));
        }
        return new ColumnValues(merged.build(), given.errors, given.unchanged, new BitSet());
      }

      @Override
      BitSet fields() {
        return first.fields();
      }
    };
  }
}
