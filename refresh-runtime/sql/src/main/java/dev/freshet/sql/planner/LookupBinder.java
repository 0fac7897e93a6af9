package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.AsOf;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.LookupJoin;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.relation.TableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;

/** Binds the table on the right of a lookup join, and then the join. */
final class LookupBinder {
  private static final Pattern PROCESSING_TIME = Pattern.compile("(?i).*proc.*time.*");

  private final Planning planning;
  private final AsOf asOf;
  private final Name name;
  private final Optional<Alias> alias;
  private final TableSchema table;

  private LookupBinder(Planning planning, AsOf asOf, Optional<Alias> alias) {
    this.planning = planning;
    this.asOf = asOf;
    this.alias = alias;
    name = Name.of(asOf.operand(0), planning.source);
    table = planning.table(name);
  }

  /** Empty unless the item is a table as of processing time. */
  static Optional<LookupBinder> of(Planning planning, Scope outer, SqlNode item) {
    Optional<Alias> alias =
        Optional.of(item).filter(Alias.class::isInstance).map(Alias.class::cast);
    SqlNode node = alias.isPresent() ? alias.get().operand(0) : item;
    if (!(node instanceof AsOf) || !isProcessingTime((AsOf) node)) {
      return Optional.empty();
    }
    Name name = Name.of(((AsOf) node).operand(0), planning.source);
    if (name.schema().isEmpty() && outer.commonTable(name.text()).isPresent()
        || planning.table(name).isView()) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "a lookup join needs a table, and \"" + name + "\" is a query: make it a dynamic table");
    }
    return Optional.of(new LookupBinder(planning, (AsOf) node, alias));
  }

  static boolean isProcessingTime(AsOf item) {
    SqlNode moment = item.operand(1);
    return !item.isByVersion()
        && (moment instanceof SqlIdentifier
            || moment instanceof FunctionCall
                && "proctime".equals(((FunctionCall) moment).name())
                && ((FunctionCall) moment).getOperandList().isEmpty());
  }

  /** The function binds a stored table under its own name. */
  FromItem dimension(BiFunction<TableSchema, Name, FromItem> stored) {
    FromItem item = stored.apply(table, name);
    return alias.map(given -> item.as(given.name().names.get(0), given.columns())).orElse(item);
  }

  Relation join(
      SqlJoin node, JoinType type, FromItem facts, Relation dimension, Expression condition) {
    checkMoment(facts);
    if (type != JoinType.INNER && type != JoinType.LEFT) {
      throw planning.unsupported("a lookup join that is not INNER or LEFT", node);
    }
    if (planning.placeholders.occurIn(condition)) {
      throw planning.unsupported("a subquery in the condition of a lookup join", node);
    }
    // The name of a partition is its parent under a condition.
    boolean isPartition = dimension instanceof Selection;
    LookupJoin lookup =
        new LookupJoin(
            type,
            facts.relation,
            (TableScan) (isPartition ? dimension.input() : dimension),
            List.of(Conditions.and(dimension.expressions()), condition),
            planning.hints.policyFor(names()),
            table.isForeign() ? LookupJoin.Location.OUTSIDE : LookupJoin.Location.WAREHOUSE);
    checkKeys(lookup);
    // A statement reads one version of the warehouse, in which this is an ordinary join.
    return planning.isForRefreshes
        ? lookup
        : JoinedPair.of(type, facts.relation, dimension, List.of(condition));
  }

  private List<String> names() {
    List<String> names =
        new ArrayList<>(
            List.of(
                name.text(),
                name.toString(),
                table.columns().tableName(),
                name.schema().orElse("public") + "." + name.text()));
    alias.ifPresent(given -> names.add(given.name().names.get(0)));
    return names;
  }

  private void checkKeys(LookupJoin lookup) {
    boolean hasKey =
        lookup.expressions().stream()
            .flatMap(conjunct -> lookup.keyOf(conjunct).stream())
            .anyMatch(key -> !table.isForeign() || Lookup.columnOf(key.right()).isPresent());
    if (!hasKey) {
      throw name.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a lookup join needs an equality in ON between a column of \""
              + name
              + "\" and the rows on its left");
    }
  }

  /**
   * A real column would ask for the dimension as it was at each row's time, which is another join.
   */
  private void checkMoment(FromItem facts) {
    if (!(asOf.operand(1) instanceof SqlIdentifier)) {
      return;
    }
    SqlIdentifier moment = asOf.operand(1);
    String column = moment.names.get(moment.names.size() - 1);
    String qualifier = String.join(".", moment.names.subList(0, moment.names.size() - 1));
    List<Field> fields = qualifier.isEmpty() ? facts.fields : facts.tables.get(qualifier);
    if (fields == null) {
      throw planning.error(
          SqlState.UNDEFINED_TABLE,
          "AS OF names \"" + qualifier + "\", which is no table on the left of the join",
          moment);
    }
    if (!FromItem.named(column, fields).isEmpty() && !PROCESSING_TIME.matcher(column).matches()) {
      throw planning.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a join AS OF the event time in column \""
              + column
              + "\" is not supported: for a lookup join, write AS OF PROCTIME()",
          moment);
    }
  }
}
