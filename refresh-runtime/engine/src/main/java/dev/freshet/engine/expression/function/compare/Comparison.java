package dev.freshet.engine.expression.function.compare;

import java.util.Optional;

/** The six comparison operators, each as the orders that it accepts. */
enum Comparison {
  LESS("<", 0b001),
  EQUAL("=", 0b010),
  LESS_OR_EQUAL("<=", 0b011),
  GREATER(">", 0b100),
  NOT_EQUAL("<>", 0b101),
  GREATER_OR_EQUAL(">=", 0b110);

  private final String symbol;

  /** From the lowest bit: less, equal, greater. */
  private final int accepted;

  Comparison(String symbol, int accepted) {
    this.symbol = symbol;
    this.accepted = accepted;
  }

  static Optional<Comparison> find(String name) {
    for (Comparison comparison : values()) {
      if (comparison.symbol.equals(name)) {
        return Optional.of(comparison);
      }
    }
    return Optional.empty();
  }

  /** 1 if it holds for operands in this order, else 0. */
  int accepts(int order) {
    return accepted >> (Integer.signum(order) + 1) & 1;
  }
}
