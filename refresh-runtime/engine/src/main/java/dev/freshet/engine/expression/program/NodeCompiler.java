package dev.freshet.engine.expression.program;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.function.CastKernels;
import dev.freshet.engine.expression.function.Kernels;
import dev.freshet.engine.expression.function.compare.SetSelector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns expressions into nodes, giving equal expressions the same node. */
final class NodeCompiler {
  private final EvaluationContext context;
  private final Map<Expression, Node> nodes = new HashMap<>();
  private int slotCount;

  NodeCompiler(EvaluationContext context) {
    this.context = context;
  }

  int slotCount() {
    return slotCount;
  }

  Node[] compileAll(List<Expression> expressions) {
    Node[] compiled = new Node[expressions.size()];
    for (int i = 0; i < compiled.length; i++) {
      compiled[i] = compile(expressions.get(i));
    }
    return compiled;
  }

  private Node compile(Expression expression) {
    if (expression instanceof Literal) {
      return new ConstantNode((Literal) expression);
    }
    Node node = nodes.get(expression);
    if (node == null) {
      node =
          expression instanceof Call
              ? compileCall((Call) expression)
              : new ColumnNode(slotCount++, ((ColumnReference) expression).index());
      nodes.put(expression, node);
    }
    return node;
  }

  private Node compileCall(Call call) {
    if ("in".equals(call.name())) {
      return compileIn(
          call.arguments().get(0), call.arguments().subList(1, call.arguments().size()));
    }
    Node[] arguments = compileAll(call.arguments());
    if (Casts.NAME.equals(call.name())
        && CastKernels.changesNothing(call.argumentType(0), call.type())) {
      return arguments[0];
    }
    switch (call.name()) {
      case "and":
        return JunctionNode.and(slotCount++, arguments);
      case "or":
        return JunctionNode.or(slotCount++, arguments);
      case "case":
        return new CaseNode(slotCount++, call.type(), arguments);
      case "unless_failed":
        return new UnlessFailedNode(slotCount++, arguments[0]);
      case "coalesce":
        return new CoalesceNode(slotCount++, call.type(), arguments);
      default:
        return new KernelNode(slotCount++, Kernels.of(call, context), arguments);
    }
  }

  /** One look-up for all the constants, or else equality with one of the other items. */
  private Node compileIn(Expression value, List<Expression> items) {
    VectorBuilder constants = VectorBuilder.of(value.type(), items.size());
    List<Node> tests = new ArrayList<>();
    for (Expression item : items) {
      if (item instanceof Literal && !((Literal) item).isNull()) {
        constants.append(((Literal) item).value(), 0);
      } else {
        tests.add(compile(new Call("=", List.of(value, item), SqlType.BOOLEAN)));
      }
    }
    if (constants.size() > 0) {
      Node tested = compile(value);
      tests.add(
          0, new KernelNode(slotCount++, new SetSelector(value.type(), constants.build()), tested));
    }
    return tests.size() == 1
        ? tests.get(0)
        : JunctionNode.or(slotCount++, tests.toArray(new Node[0]));
  }
}
