package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;

/** The names that an expression can use: those of its query, and of the queries around that. */
final class Scope {
  static final Scope TOP =
      new Scope(null, FromItem.NONE, Map.of(), Clause.plain("this context"), List.of(), null);

  /** Beyond this many, the outermost are dropped, which only has a subquery asked for more rows. */
  private static final int MAX_GUARDS = 16;

  private final Scope outer;
  private final FromItem from;
  private final Map<String, CommonTable> commonTables;
  private final Clause clause;

  /** Null unless the scope is that of a select list, or of a clause that must match one. */
  private final SameSubqueries same;

  /** The conditions under which a CASE, within the clause, reaches the expression. */
  final List<Expression> guards;

  private Scope(
      Scope outer,
      FromItem from,
      Map<String, CommonTable> commonTables,
      Clause clause,
      List<Expression> guards,
      SameSubqueries same) {
    this.same = same;
    this.guards = guards;
    this.outer = outer;
    this.from = from;
    this.commonTables = commonTables;
    this.clause = clause;
  }

  /** The scope of a {@link Clause#plain} clause of a query inside this one. */
  Scope inner(FromItem innerFrom, String clauseName) {
    return new Scope(this, innerFrom, commonTables, Clause.plain(clauseName), List.of(), null);
  }

  /** The same names, in another part of the query. */
  Scope in(Clause other) {
    return new Scope(outer, from, commonTables, other, List.of(), same);
  }

  Scope guardedBy(Expression condition) {
    List<Expression> more =
        new ArrayList<>(guards.subList(guards.size() < MAX_GUARDS ? 0 : 1, guards.size()));
    more.add(condition);
    return new Scope(outer, from, commonTables, clause, more, same);
  }

  /** The scope of the select list of a query inside this one. */
  Scope selectList(FromItem innerFrom, Clause selectList) {
    return new Scope(this, innerFrom, commonTables, selectList, List.of(), new SameSubqueries());
  }

  Optional<SameSubqueries> sameSubqueries() {
    return Optional.ofNullable(same);
  }

  Clause clause() {
    return clause;
  }

  Scope with(Map<String, CommonTable> tables) {
    Map<String, CommonTable> more = new HashMap<>(commonTables);
    more.putAll(tables);
    return new Scope(outer, from, more, clause, guards, null);
  }

  Optional<CommonTable> commonTable(String name) {
    return Optional.ofNullable(commonTables.get(name));
  }

  /** An aggregate belongs to the innermost query whose columns it reads, or else to this one. */
  Clause ownerOf(Set<ColumnReference> columns) {
    Scope owner = this;
    while (owner != null && Collections.disjoint(owner.from.relation.columns(), columns)) {
      owner = owner.outer;
    }
    return (owner == null ? this : owner).clause;
  }

  /** The columns of {@code *} or {@code t.*}, given the names before the star. */
  List<Field> expand(List<String> qualifier) {
    if (!qualifier.isEmpty()) {
      return table(qualifier);
    }
    if (from == FromItem.NONE) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR, "SELECT * with no tables specified is not valid");
    }
    return from.fields;
  }

  private List<Field> table(List<String> qualifier) {
    return findTable(String.join(".", qualifier))
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.UNDEFINED_TABLE,
                    "missing FROM-clause entry for table \""
                        + qualifier.get(qualifier.size() - 1)
                        + "\""));
  }

  private Optional<List<Field>> findTable(String name) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      if (scope.from.tables.containsKey(name)) {
        return Optional.of(scope.from.tables.get(name));
      }
    }
    return Optional.empty();
  }

  /** The columns of the table that {@code t} or {@code t.*} means as a value, if it means one. */
  Optional<List<Field>> wholeRow(SqlIdentifier identifier) {
    List<String> names = identifier.names;
    if (identifier.isStar() && names.size() > 1) {
      return Optional.of(table(names.subList(0, names.size() - 1)));
    }
    return names.size() == 1 && innermost(names.get(0)).isEmpty()
        ? findTable(names.get(0))
            .filter(fields -> fields.stream().noneMatch(field -> field.isWholeRow))
        : Optional.empty();
  }

  Field field(List<String> names) {
    String name = names.get(names.size() - 1);
    List<Field> found =
        names.size() > 1
            ? FromItem.named(name, table(names.subList(0, names.size() - 1)))
            : innermost(name);
    if (found.size() > 1) {
      throw new FreshetException(
          SqlState.AMBIGUOUS_COLUMN, "column reference \"" + name + "\" is ambiguous");
    }
    Optional<List<Field>> row =
        found.isEmpty() && names.size() == 1 ? findTable(name) : Optional.empty();
    if (row.isPresent()) {
      return row.get().stream()
          .filter(field -> field.isWholeRow)
          .findAny()
          .orElseThrow(
              () ->
                  new FreshetException(
                      SqlState.FEATURE_NOT_SUPPORTED, "a whole row as a value is not supported"));
    }
    if (found.isEmpty()) {
      String shown =
          names.size() > 1 ? names.get(names.size() - 2) + "." + name : "\"" + name + "\"";
      throw new FreshetException(SqlState.UNDEFINED_COLUMN, "column " + shown + " does not exist");
    }
    return found.get(0);
  }

  private List<Field> innermost(String name) {
    List<Field> found = List.of();
    for (Scope scope = this; scope != null && found.isEmpty(); scope = scope.outer) {
      found = FromItem.named(name, scope.from.fields);
    }
    return found;
  }
}
