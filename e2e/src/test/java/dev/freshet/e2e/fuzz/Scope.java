package dev.freshet.e2e.fuzz;

import java.util.List;

/** What an expression may refer to. */
final class Scope {
  static final Scope EMPTY = new Scope(List.of(), List.of(), List.of());

  /** The columns of the query itself. */
  final List<Value> columns;
  /** The columns of enclosing queries. */
  final List<Value> outer;
  /** Aggregate and window calls, which would mean something else inside a subquery. */
  private final List<Value> calls;

  private Scope(List<Value> columns, List<Value> outer, List<Value> calls) {
    this.columns = columns;
    this.outer = outer;
    this.calls = calls;
  }

  /** The scope of a subquery of this one, which has these columns. */
  Scope nested(List<Value> ownColumns) {
    return new Scope(ownColumns, Value.concat(columns, outer), List.of());
  }

  Scope withCalls(List<Value> newCalls) {
    return new Scope(columns, outer, newCalls);
  }

  /** A value of the type, or a constant if there is none. */
  String leaf(Dice dice, Type type) {
    List<Value> own = Value.ofType(type, Value.concat(columns, calls));
    List<Value> enclosing = Value.ofType(type, outer);
    List<Value> choices =
        own.isEmpty() || !enclosing.isEmpty() && dice.percent(15) ? enclosing : own;
    return choices.isEmpty() ? type.constant(dice) + "::" + type.sql : dice.pick(choices).sql;
  }
}
