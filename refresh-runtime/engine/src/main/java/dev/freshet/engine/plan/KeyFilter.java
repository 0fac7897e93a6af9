package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the few values of a key to which a plan confines a scan. */
public final class KeyFilter {
  /** A lookup decodes a page for each key, so for many more, a scan is as quick. */
  private static final int MAX_KEYS = 200;

  private KeyFilter() {}

  /**
   * Rows of key values, outside which the plan takes no row of the scan. They may repeat.
   *
   * @param keyFieldIds the key's columns; at least one
   */
  public static Optional<Batch> keys(
      Plan root, Scan scan, List<Integer> keyFieldIds, EvaluationContext context) {
    List<Expression> conjuncts =
        root.conditionOn(scan)
            .map(condition -> Functions.conjuncts(Constants.fold(condition, context)))
            .orElse(List.of());
    Batch keys = Batch.of(1);
    for (int fieldId : keyFieldIds) {
      int column = scan.fieldIds().indexOf(fieldId);
      Optional<Vector> values =
          conjuncts.stream().flatMap(part -> valuesOf(column, part, context).stream()).findFirst();
      if (values.isEmpty() || (long) keys.size() * values.get().size() > MAX_KEYS) {
        return Optional.empty();
      }
      keys = product(keys, values.get());
    }
    return Optional.of(keys);
  }

  /** What a column must equal, by an equality or an IN list. */
  private static Optional<Vector> valuesOf(int column, Expression part, EvaluationContext context) {
    if (!(part instanceof Call) || !List.of("=", "in").contains(((Call) part).name())) {
      return Optional.empty();
    }
    List<Expression> items = new ArrayList<>(((Call) part).arguments());
    boolean isMirrored = "=".equals(((Call) part).name()) && items.get(0) instanceof Literal;
    Expression value = withoutExactCast(items.remove(isMirrored ? 1 : 0));
    if (!(value instanceof ColumnReference)
        || ((ColumnReference) value).index() != column
        || items.size() > MAX_KEYS) {
      return Optional.empty();
    }
    VectorBuilder values = VectorBuilder.of(value.type(), items.size());
    for (Expression item : items) {
      Expression stored =
          isStoredAlike(value.type(), item.type())
              ? Constants.fold(Casts.assignment(item, value.type()), context)
              : value;
      if (!(stored instanceof Literal)) {
        return Optional.empty();
      }
      values.append(((Literal) stored).value(), 0);
    }
    return Optional.of(values.build());
  }

  /** An IN list gives its column the type of its items. */
  public static Expression withoutExactCast(Expression value) {
    if (value instanceof Call && Casts.NAME.equals(((Call) value).name())) {
      Expression operand = ((Call) value).arguments().get(0);
      TypeKind from = operand.type().kind();
      TypeKind to = value.type().kind();
      if (from.isInteger() && (to.isInteger() || to == TypeKind.NUMERIC)
          || from.isText() && to == TypeKind.TEXT) {
        return operand;
      }
    }
    return value;
  }

  /** Whether a column's value that equals an item is that item, cast to the column's type. */
  private static boolean isStoredAlike(SqlType column, SqlType item) {
    TypeKind kind = column.kind();
    if (kind.isNumber()) {
      return !kind.isFloat() && !item.kind().isFloat();
    }
    if (kind.isText()) {
      return item.kind().isText();
    }
    return kind == item.kind()
        && (kind.isFixed() && kind != TypeKind.INTERVAL
            || kind == TypeKind.CHAR && column.length() > 0
            || kind == TypeKind.BYTEA
            || kind == TypeKind.UUID);
  }

  private static Batch product(Batch rows, Vector values) {
    int size = rows.size() * values.size();
    int[] rowOf = IntStream.range(0, size).map(at -> at / values.size()).toArray();
    int[] valueOf = IntStream.range(0, size).map(at -> at % values.size()).toArray();
    return rows.gather(rowOf, size).beside(Batch.of(size, values.gather(valueOf, size)));
  }
}
