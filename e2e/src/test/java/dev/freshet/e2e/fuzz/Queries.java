package dev.freshet.e2e.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Whole queries, nested to a limited depth and with a limited number of scans. */
final class Queries {
  private static final int MAX_SCANS = 5;
  private static final int MAX_DEPTH = 4;

  private final Dice dice;
  private final Selects selects;
  private final List<Relation> readable = new ArrayList<>(Tables.relations());
  private int scansLeft;
  private int depth;

  Queries(Dice dice) {
    this.dice = dice;
    selects = new Selects(dice, this);
  }

  /** A new query. Its columns are named as in {@link Value#columns}. */
  Relation next() {
    int allowed = dice.between(1, MAX_SCANS);
    scansLeft = allowed;
    List<Type> types = rowType();
    String sql = query(types, Scope.EMPTY);
    return new Relation(sql, Value.columns(types), Math.max(1, allowed - scansLeft));
  }

  /** Lets later queries read a query's result under a name. */
  void publish(String name, Relation query) {
    readable.add(new Relation(name, query.columns, query.scans));
  }

  List<Type> rowType() {
    return dice.several(2, 4, () -> Type.any(dice));
  }

  boolean mayScan() {
    return scansLeft > 0;
  }

  boolean mayNest() {
    return depth < MAX_DEPTH;
  }

  String withoutScans(Supplier<String> part) {
    int saved = scansLeft;
    scansLeft = 0;
    String sql = part.get();
    scansLeft = saved;
    return sql;
  }

  /** Picks a table, a dynamic table or a WITH query, with a liking for the newest. */
  Relation scan() {
    Relation newest = readable.get(readable.size() - 1);
    Relation picked = dice.percent(25) ? newest : dice.pick(readable);
    if (picked.scans > Math.max(1, scansLeft) || dice.percent(30)) {
      picked = dice.pick(Tables.relations());
    }
    scansLeft -= picked.scans;
    return picked;
  }

  /** A query of one column and at most one row. */
  String singleValue(Type type, Scope enclosing) {
    return dice.percent(65)
        ? selects.total(type, enclosing)
        : ordered(List.of(type), enclosing) + " LIMIT 1" + dice.maybe(20, () -> " OFFSET 1");
  }

  String query(List<Type> types, Scope enclosing) {
    depth++;
    int kind = dice.between(1, mayNest() ? 100 : 66);
    String sql = kind <= 66 ? select(kind, types, enclosing) : compound(kind, types, enclosing);
    depth--;
    return sql;
  }

  private String select(int kind, List<Type> types, Scope enclosing) {
    if (kind <= 26) {
      return selects.plain(types, enclosing);
    }
    if (kind <= 46) {
      return selects.grouped(types, enclosing);
    }
    if (kind <= 58) {
      return selects.windowed(types, enclosing);
    }
    return kind <= 63
        ? selects.topOfEachGroup(types, enclosing)
        : selects.distinctOn(types, enclosing);
  }

  private String compound(int kind, List<Type> types, Scope enclosing) {
    if (kind <= 76) {
      String offset = " OFFSET " + dice.between(1, 3);
      return ordered(types, enclosing)
          + (dice.percent(10)
              ? offset
              : " LIMIT " + dice.between(0, 5) + dice.maybe(30, () -> offset));
    }
    if (scansLeft < 2) {
      return selects.plain(types, enclosing);
    }
    if (kind <= 92) {
      scansLeft--;
      String left = query(types, enclosing);
      scansLeft++;
      String operator =
          dice.oneOf("UNION", "UNION", "INTERSECT", "EXCEPT") + dice.oneOf("", " ALL");
      return "(" + left + ") " + operator + " (" + query(types, enclosing) + ")";
    }
    String name = dice.newName("w");
    if (kind <= 96) {
      return with("WITH", name, common(enclosing), types, enclosing);
    }
    Relation recursion = selects.recursion(name, dice.pick(Tables.relations()));
    return with("WITH RECURSIVE", name, recursion, types, enclosing);
  }

  private Relation common(Scope enclosing) {
    int saved = scansLeft;
    scansLeft = 2;
    List<Type> types = rowType();
    String sql = query(types, enclosing);
    Relation common = new Relation(sql, Value.columns(types), Math.max(1, 2 - scansLeft));
    scansLeft = saved;
    return common;
  }

  private String with(
      String keyword, String name, Relation common, List<Type> types, Scope enclosing) {
    publish(name, common);
    String body = select(dice.between(1, 66), types, enclosing);
    readable.remove(readable.size() - 1);
    return String.format(
        "%s %s (%s) AS (%s) %s", keyword, name, Value.list(common.columns), common.sql, body);
  }

  private String ordered(List<Type> types, Scope enclosing) {
    String query = query(types, enclosing);
    List<String> keys = Value.texts(dice.shuffled(Value.columns(types)));
    // A query can have only one ORDER BY.
    String unordered =
        query.contains("ORDER BY") ? "SELECT * FROM (" + query + ") " + dice.newName("t") : query;
    return unordered + " ORDER BY " + dice.sortKeys(keys);
  }
}
