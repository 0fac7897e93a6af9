package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import dev.freshet.sql.planner.lookup.LookupHints;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.unnest.Block;
import dev.freshet.sql.planner.unnest.Placeholders;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;

/** What the binders of one statement share. */
final class Planning {
  /** How deep expressions, joins and queries may nest, together. */
  static final int MAX_DEPTH = 300;

  /** Counted once BETWEEN has repeated its operand. */
  private static final int MAX_EXPRESSION_NODES = 250_000;

  /** Beyond two for each character. A WITH query is bound anew each time that it is named. */
  private static final int SPARE_STEPS = 500_000;

  final ColumnIds ids = new ColumnIds();
  final Placeholders placeholders = new Placeholders(ids);
  final ParameterTypes parameters;
  final LookupHints hints = new LookupHints();
  /** The text that is being bound: the statement's, or that of a view in it. */
  SourceText source;

  /** The name of the column of each scalar subquery that has been bound. */
  final Map<SqlNode, String> subqueryNames = new IdentityHashMap<>();

  /** The columns that an outer join pads with nulls. */
  final Set<ColumnReference> paddedColumns = new HashSet<>();

  /** The columns that a join requires to equal something, so that only padding makes them null. */
  final Set<Expression> joinedColumns = new HashSet<>();

  private final Set<String> viewTexts = new HashSet<>();
  private final Map<SqlNode, Integer> volatileSites = new IdentityHashMap<>();
  private final Map<ColumnReference, Map.Entry<Field, SqlNode>> reads = new IdentityHashMap<>();

  private final EvaluationContext context;
  private TableResolver tables;
  private int depth;
  private int recursions;

  /** Whether the plan will run without a session. */
  boolean isForRefreshes;

  private long stepsLeft;

  /** The context is null for a plan that is stored, and so runs at other times. */
  Planning(
      SourceText source, TableResolver tables, Parameters parameters, EvaluationContext context) {
    this.source = source;
    this.tables = tables;
    this.parameters = new ParameterTypes(parameters);
    this.context = context;
    stepsLeft = SPARE_STEPS + 2L * (source.end() - source.start());
  }

  /** Binds a node within the limits, and places there any error that has no place yet. */
  <T> T at(SqlNode node, Supplier<T> binding) {
    depth++;
    try {
      if (depth > MAX_DEPTH) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED, "the statement is nested more than " + MAX_DEPTH + " deep");
      }
      if (--stepsLeft < 0) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED, "the query is too complex: its parts are repeated too often");
      }
      return binding.get();
    } catch (FreshetException e) {
      throw source.place(e, SourceText.offsetOf(node));
    } finally {
      depth--;
    }
  }

  /** A field's column, as an object of its own, from which a later error can find its place. */
  ColumnReference read(Field field, SqlNode place) {
    ColumnReference column = new ColumnReference(field.column.index(), field.column.type());
    reads.put(column, Map.entry(field, place));
    return column;
  }

  /** The field and the place of a column that {@link #read} gave, or else of one equal to it. */
  Map.Entry<Field, SqlNode> originOf(ColumnReference column) {
    return reads.containsKey(column)
        ? reads.get(column)
        : reads.values().stream()
            .filter(read -> read.getKey().column.equals(column))
            .findAny()
            .orElseThrow();
  }

  FreshetException error(SqlState state, String message, SqlNode node) {
    return source.error(state, message, node);
  }

  FreshetException unsupported(String feature, SqlNode node) {
    return error(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported", node);
  }

  TableSchema table(Name name) {
    return resolve(name, tables::find);
  }

  TableSchema target(Name name) {
    return resolve(name, tables::findTarget);
  }

  private static TableSchema resolve(Name name, Function<Name, Optional<TableSchema>> finder) {
    try {
      return finder
          .apply(name)
          .orElseThrow(
              () ->
                  new FreshetException(
                      SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist"));
    } catch (FreshetException e) {
      throw name.place(e);
    }
  }

  Literal currentSchema() {
    return tables
        .currentSchema()
        .map(schema -> Literal.of(SqlType.TEXT, schema))
        .orElseGet(() -> Literal.ofNull(SqlType.TEXT));
  }

  TableSchema pastTable(Name name, Literal moment) {
    return tables.findPast(name, moment);
  }

  /** Whether the plan is kept, to run at other times. */
  boolean isStored() {
    return context == null;
  }

  /** Binds a view's query in place of its name. An error in it is placed at that name. */
  BoundQuery bindView(Name name, ViewQuery view) {
    SourceText outerSource = source;
    TableResolver outerTables = tables;
    source = view.query.source();
    tables = view.tables;
    if (viewTexts.add(source.text())) {
      stepsLeft += 2L * source.text().length();
    }
    try {
      return new QueryBinder(this).bind(view.query.tree(), Scope.TOP);
    } catch (FreshetException e) {
      throw name.error(
          e.state(), e.getMessage().replaceFirst(" \\(line \\d+, column \\d+\\)$", ""));
    } finally {
      source = outerSource;
      tables = outerTables;
    }
  }

  TableScan scan(TableSchema table) {
    List<ColumnReference> columns = ids.fresh(table.columns().types());
    Set<ColumnReference> key =
        table.primaryKey().stream().map(columns::get).collect(Collectors.toSet());
    return new TableScan(table.columns(), columns, key, table.rowCount());
  }

  Block block(Relation input) {
    return new Block(placeholders, input);
  }

  Expression call(String function, List<Expression> arguments) {
    Expression call = Functions.call(function, arguments);
    if (!Expressions.hasAtMost(MAX_EXPRESSION_NODES, call)) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "an expression has more than " + MAX_EXPRESSION_NODES + " parts");
    }
    parameters.noteCall(arguments, call);
    return call;
  }

  Expression call(String function, Expression... arguments) {
    return call(function, List.of(arguments));
  }

  int volatileCalls() {
    return volatileSites.size();
  }

  /** The same text is the same call, however often it is bound. */
  Expression callVolatile(FunctionCall call) {
    return Functions.callVolatile(
        call.name(), volatileSites.computeIfAbsent(call, added -> volatileSites.size()));
  }

  /** Converts a value with one of the methods of {@link Casts}. */
  Expression convert(
      Expression value, SqlType type, BiFunction<Expression, SqlType, Expression> cast) {
    parameters.noteConversion(value, type);
    return cast.apply(value, type);
  }

  /** Rows of one width, with the values of each column converted to their common type. */
  List<List<Expression>> unify(String construct, List<List<Expression>> rows) {
    List<List<Expression>> unified =
        Expressions.map(rows, (List<Expression> row) -> new ArrayList<>(row));
    for (int column = 0; column < rows.get(0).size(); column++) {
      int index = column;
      List<Expression> values;
      try {
        values = Casts.unify(Expressions.map(rows, (List<Expression> row) -> row.get(index)));
      } catch (FreshetException e) {
        throw e.state() == SqlState.DATATYPE_MISMATCH
            ? new FreshetException(e.state(), construct + " " + e.getMessage())
            : e;
      }
      for (int row = 0; row < rows.size(); row++) {
        parameters.noteConversion(
            unified.get(row).set(column, values.get(row)), values.get(row).type());
      }
    }
    return unified;
  }

  /** The value, as text if nothing has given it a type. */
  Expression typed(Expression value) {
    return convert(value, textIfUnknown(value.type()), Casts::implicit);
  }

  /** The value, typed, of something by which rows are grouped or sorted. */
  Expression key(Expression value) {
    value.type().requireEquality();
    return typed(value);
  }

  static SqlType textIfUnknown(SqlType type) {
    return type.equals(SqlType.UNKNOWN) ? SqlType.TEXT : type;
  }

  Expression fold(Expression expression) {
    return context == null ? Constants.fold(expression) : Constants.fold(expression, context);
  }

  /** The value, unless it must wait until the plan runs. An error in computing it is thrown. */
  Optional<Literal> evaluate(Expression expression) {
    Expression folded = expression instanceof Literal ? expression : fold(expression);
    if (folded instanceof Literal) {
      return Optional.of((Literal) folded);
    }
    if (context == null || !Expressions.columnsOf(folded).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(Constants.evaluate(folded, context));
  }

  /** The value of something that must be known before the plan runs. */
  Literal constant(Expression value, SqlType type, String what, SqlNode node) {
    return at(node, () -> evaluate(convert(value, type, Casts::assignment)))
        .orElseThrow(() -> unsupported(what + " with a value that is not constant", node));
  }

  /** A {@link #constant} bigint, or empty if it is null. */
  OptionalLong wholeNumber(Expression value, String what, SqlNode node) {
    Literal number = constant(value, SqlType.BIGINT, what, node);
    return number.isNull()
        ? OptionalLong.empty()
        : OptionalLong.of(((FixedVector) number.value()).value(0));
  }

  static FreshetException undefinedFunction(String name, List<Expression> arguments) {
    String types =
        arguments.stream()
            .map(argument -> argument.type().kind().sqlName())
            .collect(Collectors.joining(", "));
    return new FreshetException(
        SqlState.UNDEFINED_FUNCTION, "function " + name + "(" + types + ") does not exist");
  }

  /** The arguments of a function that the planner resolves, in the types that it takes. */
  List<Expression> convertArguments(
      String function, List<Expression> arguments, List<SqlType> types) {
    if (arguments.size() != types.size()) {
      throw undefinedFunction(function, arguments);
    }
    List<Expression> converted = new ArrayList<>();
    try {
      arguments.forEach(
          argument ->
              converted.add(convert(argument, types.get(converted.size()), Casts::implicit)));
    } catch (FreshetException e) {
      throw e.state() == SqlState.DATATYPE_MISMATCH ? undefinedFunction(function, arguments) : e;
    }
    return converted;
  }

  int nextRecursionId() {
    return recursions++;
  }
}
