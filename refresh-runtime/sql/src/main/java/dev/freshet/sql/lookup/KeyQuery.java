package dev.freshet.sql.lookup;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Integers;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Select;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/**
 * A query that only picks columns of one table where others equal constants. If an index can answer
 * it, it needs neither a plan nor a transaction. In any other case, or any doubt, the planner gets
 * it.
 */
public final class KeyQuery {
  /** Their values are equal only if they are stored alike, and reading them never rounds. */
  private static final Set<TypeKind> EXACT_KINDS =
      EnumSet.of(
          TypeKind.SMALLINT,
          TypeKind.INTEGER,
          TypeKind.BIGINT,
          TypeKind.TEXT,
          TypeKind.VARCHAR,
          TypeKind.DATE,
          TypeKind.TIMESTAMP,
          TypeKind.TIMESTAMPTZ,
          TypeKind.UUID);

  private final Table table;
  private final String label;
  private final List<ResultColumn> columns = new ArrayList<>();
  private final List<Integer> picked = new ArrayList<>();

  /** What each column must equal, by its position. */
  private final Map<Integer, SqlNode> values = new TreeMap<>();

  private KeyQuery(Table table, String label) {
    this.table = table;
    this.label = label;
  }

  /** The finder gives a stored table that the session may read. */
  public static Optional<KeyQuery> of(StatementNode node, Function<Name, Optional<Table>> finder) {
    if (!(node instanceof QueryNode) || !(((QueryNode) node).tree() instanceof Select)) {
      return Optional.empty();
    }
    Select select = (Select) ((QueryNode) node).tree();
    SqlNode from = select.from().orElse(null);
    Alias alias = from instanceof Alias && ((Alias) from).columns().isEmpty() ? (Alias) from : null;
    SqlNode item = alias == null ? from : alias.operand(0);
    if (!(item instanceof SqlIdentifier)
        || select.where().isEmpty()
        || select.isDistinct()
        || !select.groupBy().isEmpty()
        || select.having().isPresent()
        || !select.windows().isEmpty()) {
      return Optional.empty();
    }
    Name name = Name.of((SqlIdentifier) item, node.source());
    return finder
        .apply(name)
        .map(table -> new KeyQuery(table, alias == null ? name.text() : alias.name().getSimple()))
        .filter(
            query ->
                query.require(select.where().get())
                    && select.operandCount() > 0
                    && select.getOperandList().stream().allMatch(query::pick));
  }

  private boolean require(SqlNode condition) {
    if (Operation.is(condition, "and")) {
      return ((Operation) condition).getOperandList().stream().allMatch(this::require);
    }
    if (!Operation.is(condition, "=")) {
      return false;
    }
    int column = positionOf(((Operation) condition).operand(0));
    SqlNode value = ((Operation) condition).operand(1);
    return column >= 0
        && EXACT_KINDS.contains(kindOf(column))
        && (value instanceof Constant || value instanceof SqlDynamicParam)
        && values.put(column, value) == null;
  }

  private boolean pick(SqlNode item) {
    if (item instanceof SqlIdentifier
        && ((SqlIdentifier) item).isStar()
        && isOwn((SqlIdentifier) item)) {
      IntStream.range(0, table.columns().size()).forEach(column -> pick(column, null));
      return true;
    }
    boolean isRenamed = item instanceof Alias;
    int column = positionOf(isRenamed ? ((Alias) item).operand(0) : item);
    if (column >= 0) {
      pick(column, isRenamed ? ((Alias) item).name().getSimple() : null);
    }
    return column >= 0;
  }

  private void pick(int position, String newName) {
    Column column = table.columns().get(position);
    picked.add(position);
    columns.add(new ResultColumn(newName == null ? column.name() : newName, column.type()));
  }

  /** Negative unless the node names a column of the table. */
  private int positionOf(SqlNode node) {
    if (!(node instanceof SqlIdentifier) || !isOwn((SqlIdentifier) node)) {
      return -1;
    }
    List<String> names = ((SqlIdentifier) node).names;
    return table
        .schema()
        .column(names.get(names.size() - 1))
        .map(table.columns()::indexOf)
        .orElse(-1);
  }

  private boolean isOwn(SqlIdentifier identifier) {
    return identifier.names.size() == 1
        || identifier.names.size() == 2 && identifier.names.get(0).equals(label);
  }

  private TypeKind kindOf(int column) {
    return table.columns().get(column).type().kind();
  }

  /** Empty unless the parameters come in order, once each, and are declared as nothing or alike. */
  public Optional<Signature> describe(List<SqlType> declaredTypes) {
    Map<Integer, SqlType> types = new TreeMap<>();
    for (var entry : values.entrySet()) {
      int index =
          entry.getValue() instanceof SqlDynamicParam
              ? ((SqlDynamicParam) entry.getValue()).getIndex()
              : -1;
      TypeKind kind = kindOf(entry.getKey());
      SqlType declared =
          index >= 0 && index < declaredTypes.size() ? declaredTypes.get(index) : SqlType.UNKNOWN;
      SqlType type =
          declared.equals(SqlType.UNKNOWN)
              ? SqlType.of(kind.isText() ? TypeKind.TEXT : kind)
              : declared;
      if (index < 0
          || index >= values.size()
          || !isAlike(type.kind(), kind)
          || types.put(index, type) != null) {
        return Optional.empty();
      }
    }
    return declaredTypes.size() > types.size()
        ? Optional.empty()
        : Optional.of(new Signature(List.copyOf(types.values()), columns));
  }

  /** Empty unless an index is ready. */
  public Optional<Result> answer(Indexes indexes, List<Literal> parameters, ZoneId zone) {
    int[] keyColumns = new int[values.size()];
    Vector[] key = new Vector[values.size()];
    int count = 0;
    for (var entry : values.entrySet()) {
      keyColumns[count] = entry.getKey();
      key[count] = valueOf(entry.getValue(), kindOf(entry.getKey()), parameters, zone);
      if (key[count++] == null) {
        return Optional.empty();
      }
    }
    return indexes
        .findIfCurrent(table, keyColumns, Batch.of(1, key))
        .map(rows -> Result.ofQuery(columns, rows.select(picked)::forEachSlice));
  }

  /** Null unless it is plainly one value of the kind. */
  private static Vector valueOf(
      SqlNode node, TypeKind kind, List<Literal> parameters, ZoneId zone) {
    if (node instanceof SqlDynamicParam) {
      int index = ((SqlDynamicParam) node).getIndex();
      Literal value = index < parameters.size() ? parameters.get(index) : null;
      boolean isPlain =
          value != null
              && !value.isNull()
              && isAlike(value.type().kind(), kind)
              && (!kind.isInteger() || Integers.fits(((FixedVector) value.value()).value(0), kind));
      return isPlain ? value.value() : null;
    }
    Constant constant = (Constant) node;
    if (constant.form() != Constant.Form.STRING
        && !(constant.form() == Constant.Form.NUMBER && kind.isInteger())) {
      return null;
    }
    try {
      VectorBuilder value = VectorBuilder.of(SqlType.of(kind), 1);
      TextForm.of(SqlType.of(kind), zone).parse(constant.text(), value);
      return value.build();
    } catch (FreshetException leftToThePlanner) {
      return null;
    }
  }

  private static boolean isAlike(TypeKind value, TypeKind column) {
    return value == column
        || value.isInteger() && column.isInteger()
        || value.isText() && column.isText();
  }
}
