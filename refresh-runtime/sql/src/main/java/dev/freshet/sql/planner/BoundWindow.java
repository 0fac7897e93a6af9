package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Exclusion;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.sql.parser.tree.Frame;
import dev.freshet.sql.parser.tree.FrameEdge;
import dev.freshet.sql.parser.tree.WindowSpecification;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** A window's keys and frame, in the engine's terms. */
final class BoundWindow {
  /** No partition has more rows, so a larger offset reaches no further. */
  static final int MAX_OFFSET = Integer.MAX_VALUE - 1;

  /** For the calls that have no frame. */
  final WindowKeys keys;

  /** For those that have one. A RANGE with an offset orders in the type of its bounds. */
  final WindowKeys frameKeys;

  /** What the frame's bounds read. They are a call's first operands. */
  final List<Expression> boundValues = new ArrayList<>();

  final FrameBound start;
  final FrameBound end;
  final Exclusion exclusion;

  private final Planning planning;
  private final Scope scope;

  BoundWindow(Planning planning, Scope scope, WindowSpecification window) {
    this.planning = planning;
    this.scope = scope;
    ExpressionBinder binder =
        new ExpressionBinder(planning, scope.in(scope.clause().overGroups("window definitions")));
    Function<SqlNode, Expression> key =
        node -> planning.at(node, () -> planning.key(binder.bind(node)));
    keys =
        new WindowKeys(
            Expressions.map(window.getOperandList(), key), Tail.bind(window.order(), key));
    Frame frame = window.frame().orElse(null);
    exclusion = window.frame().map(Frame::exclusion).orElse(Exclusion.NO_OTHERS);
    if (frame == null) {
      start = FrameBound.UNBOUNDED;
      end = peers();
    } else {
      check(frame, window);
      start = bound(frame.unit(), frame.start(), "starting");
      end = bound(frame.unit(), frame.end(), "ending");
    }
    frameKeys = boundValues.isEmpty() ? keys : inTypeOfBounds();
  }

  private void check(Frame frame, WindowSpecification window) {
    FrameEdge.Side first = frame.start().side();
    FrameEdge.Side last = frame.end().side();
    if (first == FrameEdge.Side.UNBOUNDED_FOLLOWING) {
      throw error("frame start cannot be UNBOUNDED FOLLOWING", frame.start());
    }
    if (last == FrameEdge.Side.UNBOUNDED_PRECEDING) {
      throw error("frame end cannot be UNBOUNDED PRECEDING", frame.end());
    }
    if (first.compareTo(last) > 0) {
      String from = first == FrameEdge.Side.CURRENT_ROW ? "current" : "following";
      throw error("frame starting from " + from + " row cannot have preceding rows", frame.end());
    }
    if (frame.unit() == Frame.Unit.GROUPS && window.order().isEmpty()) {
      throw error("GROUPS mode requires an ORDER BY clause", window);
    }
    if (frame.unit() == Frame.Unit.RANGE
        && frame.start().operandCount() + frame.end().operandCount() > 0
        && keys.order.size() != 1) {
      throw error(
          "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column", window);
    }
  }

  private FreshetException error(String message, SqlNode place) {
    return planning.error(SqlState.WINDOWING_ERROR, message, place);
  }

  /** Without an order, all rows are peers. */
  private FrameBound peers() {
    return keys.order.isEmpty() ? FrameBound.UNBOUNDED : new FrameBound(FrameBound.Kind.PEERS, 0);
  }

  private FrameBound bound(Frame.Unit unit, FrameEdge edge, String which) {
    if (edge.side() == FrameEdge.Side.CURRENT_ROW) {
      return unit == Frame.Unit.ROWS ? new FrameBound(FrameBound.Kind.ROWS, 0) : peers();
    }
    if (edge.operandCount() == 0) {
      return FrameBound.UNBOUNDED;
    }
    SqlNode node = edge.operand(0);
    Expression written =
        new ExpressionBinder(planning, scope.in(Clause.plain("window " + unit))).bind(node);
    if (unit == Frame.Unit.RANGE) {
      boundValues.add(planning.at(node, () -> boundingValue(written, edge, which)));
      return new FrameBound(FrameBound.Kind.VALUE, boundValues.size() - 1);
    }
    long offset =
        planning.wholeNumber(offset(written, SqlType.BIGINT, node, which), "", node).orElse(0);
    if (offset < 0) {
      throw planning.error(
          SqlState.INVALID_FRAME_OFFSET, "frame " + which + " offset must not be negative", node);
    }
    int amount = (int) Math.min(offset, MAX_OFFSET);
    return new FrameBound(
        unit == Frame.Unit.ROWS ? FrameBound.Kind.ROWS : FrameBound.Kind.PEERS,
        edge.side() == FrameEdge.Side.PRECEDING ? -amount : amount);
  }

  private Literal offset(Expression written, SqlType type, SqlNode node, String which) {
    Literal offset = planning.constant(written, type, "a frame's offset", node);
    if (offset.isNull() && planning.parameters.haveValues()) {
      throw planning.error(
          SqlState.NULL_VALUE_NOT_ALLOWED, "frame " + which + " offset must not be null", node);
    }
    return offset;
  }

  /** The order key moved by an offset, in a type in which that cannot overflow. */
  private Expression boundingValue(Expression written, FrameEdge edge, String which) {
    Map.Entry<Expression, SortOrder> key = keys.order.entrySet().iterator().next();
    TypeKind kind = key.getKey().type().kind();
    Literal offset = offset(written, offsetType(kind, written), edge.operand(0), which);
    Expression zero = Casts.implicit(Literal.of(SqlType.UNKNOWN, "0"), offset.type());
    boolean isNaN = kind.isFloat() && "NaN".equals(offset.text());
    if (isNaN || planning.fold(Functions.call("<", offset, zero)).equals(Conditions.TRUE)) {
      throw new FreshetException(
          SqlState.INVALID_FRAME_OFFSET, "invalid preceding or following size in window function");
    }
    Expression value = key.getKey();
    if (kind.isInteger()) {
      boolean fitsBigint = kind != TypeKind.BIGINT && offset.type().kind() != TypeKind.BIGINT;
      value = Casts.toKind(value, fitsBigint ? TypeKind.BIGINT : TypeKind.NUMERIC);
    }
    boolean lower = edge.side() == FrameEdge.Side.PRECEDING != key.getValue().isDescending();
    return Functions.call(lower ? "-" : "+", value, offset);
  }

  private static SqlType offsetType(TypeKind key, Expression offset) {
    String refusal =
        "RANGE with offset PRECEDING/FOLLOWING is not supported for column type " + key.sqlName();
    boolean temporal =
        Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ, TypeKind.INTERVAL)
            .contains(key);
    if (!temporal && !key.isNumber()) {
      throw new FreshetException(SqlState.FEATURE_NOT_SUPPORTED, refusal);
    }
    TypeKind given = offset.type().kind();
    boolean fits =
        temporal
            ? given == TypeKind.INTERVAL
            : given.isInteger()
                || given == TypeKind.NUMERIC && !key.isInteger()
                || given.isFloat() && key.isFloat();
    if (!fits && given != TypeKind.UNKNOWN) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, refusal + " and offset type " + given.sqlName());
    }
    if (temporal || key.isFloat()) {
      return temporal ? SqlType.INTERVAL : SqlType.DOUBLE;
    }
    return fits ? offset.type() : SqlType.of(key);
  }

  private WindowKeys inTypeOfBounds() {
    Map.Entry<Expression, SortOrder> key = keys.order.entrySet().iterator().next();
    List<Expression> values = new ArrayList<>(boundValues);
    values.add(key.getKey());
    List<Expression> unified = Casts.unify(values);
    Collections.copy(boundValues, unified.subList(0, boundValues.size()));
    return new WindowKeys(keys.partition, Map.of(unified.get(boundValues.size()), key.getValue()));
  }
}
