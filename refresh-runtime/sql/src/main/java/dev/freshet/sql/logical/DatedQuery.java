package dev.freshet.sql.logical;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Project;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.sql.parser.BusinessDateMarks;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A logical table's query at one warehouse version, planned for whichever dates are wanted. */
final class DatedQuery {
  private final Warehouse warehouse;
  private final WarehouseVersion version;
  private final LogicalSpec spec;
  private final QueryNode node;
  private final boolean usesDate;
  private final Tables tables;
  private final EvaluationContext context;
  private final Map<Long, PlannedQuery> plans = new HashMap<>();
  private long viewsVersion;

  DatedQuery(
      Warehouse warehouse, WarehouseVersion version, LogicalSpec spec, Rights rights, Instant now) {
    this.warehouse = warehouse;
    this.version = version;
    this.spec = spec;
    String text = BusinessDateMarks.toParameter(spec.query());
    usesDate = !text.equals(spec.query());
    node = Parser.parseQuery(text);
    tables =
        new Tables(version, List.of(TableName.DEFAULT_SCHEMA), () -> rights)
            .forRefreshes(warehouse);
    context = new EvaluationContext(now, spec.calendar().zone());
  }

  /** Groups days by the plan that computes them. One pass over the sources serves a whole group. */
  List<DatedPlan> plansFor(Collection<Long> days, ForeignReader foreign) {
    if (days.isEmpty()) {
      return List.of();
    }
    Stream<Collection<Long>> groups =
        usesDate || spec.isDimension() ? days.stream().map(List::of) : Stream.of(days);
    return groups
        .map(group -> planFor(group.iterator().next(), group, foreign))
        .collect(Collectors.toList());
  }

  /** The plan that computes one day, as it bears on some. */
  DatedPlan planFor(long day, Collection<Long> days, ForeignReader foreign) {
    return new DatedPlan(warehouse.reader(), foreign, version, plan(day), days, context);
  }

  /** The query's columns, and last the business date. */
  PlannedQuery plan(long day) {
    return plans.computeIfAbsent(day, this::planAnew);
  }

  /** The warehouse version in which a view in the plans so far last changed. */
  long viewsVersion() {
    return viewsVersion;
  }

  private PlannedQuery planAnew(long day) {
    Literal date = Literal.of(SqlType.DATE, day);
    TableResolver resolver =
        TableResolver.of(
            tables,
            name -> {
              tables.stored(name).ifPresent(this::noteViews);
              return tables.find(name);
            });
    var planned = new QueryPlanner(resolver, Parameters.bound(List.of(date)), context).query(node);
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    Map<String, Expression> byName = new HashMap<>();
    for (int i = 0; i < planned.columnNames().size(); i++) {
      String name = planned.columnNames().get(i);
      Expression column = new ColumnReference(i, planned.plan().types().get(i));
      byName.put(name, column);
      if (!name.equals(LogicalSpec.DATE_COLUMN)) {
        names.add(name);
        values.add(column);
      }
    }
    names.add(LogicalSpec.DATE_COLUMN);
    values.add(spec.isDimension() ? date : dateOfFact(byName, date));
    return new PlannedQuery(
            spec.query(), names, new Project(planned.plan(), values), context.zone())
        .partitionedBy(LogicalSpec.DATE_COLUMN);
  }

  private Expression dateOfFact(Map<String, Expression> columns, Literal date) {
    String name = spec.eventTime().orElse(LogicalSpec.DATE_COLUMN);
    Expression time = columns.get(name);
    if (time == null && spec.eventTime().isEmpty() && usesDate) {
      return date;
    }
    if (time == null) {
      throw LogicalSpec.invalid(
          "spec.eventTime",
          spec.eventTime().isPresent()
              ? "the query has no column \"" + name + "\""
              : "a Fact needs one, unless its query uses ${bizdate} or has a column ds");
    }
    try {
      return Casts.explicit(time, SqlType.DATE);
    } catch (FreshetException e) {
      throw e.in("spec.eventTime: column \"" + name + "\"");
    }
  }

  private void noteViews(Table table) {
    if (table.isView()) {
      viewsVersion = Math.max(viewsVersion, table.version());
      table.sourceIds().forEach(id -> noteViews(version.table(id).orElseThrow()));
    }
  }
}
