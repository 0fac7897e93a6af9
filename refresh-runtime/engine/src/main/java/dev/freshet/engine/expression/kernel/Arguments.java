package dev.freshet.engine.expression.kernel;

import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.value.Interval;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import java.math.BigDecimal;

/** A function's arguments in the current row, by position from 0. */
public final class Arguments {
  private final Call call;
  private final Operand[] operands;
  private final LastArray[] arrays;
  private int row;

  Arguments(Call call, Operand[] operands) {
    this.call = call;
    this.operands = operands;
    arrays = new LastArray[operands.length];
  }

  void moveTo(int newRow) {
    row = newRow;
  }

  public int count() {
    return operands.length;
  }

  public boolean isNull(int argument) {
    return operands[argument].isNull(row);
  }

  public Vector vector(int argument) {
    return operands[argument].vector();
  }

  /** The current row's place in {@link #vector}. */
  public int index(int argument) {
    return operands[argument].index(row);
  }

  /** An integer, a boolean, a date or a timestamp. */
  public long whole(int argument) {
    return operands[argument].fixed().value(index(argument));
  }

  /** As {@link #whole}, of an argument that the call may leave out. */
  public long wholeOr(int argument, long absent) {
    return argument < count() ? whole(argument) : absent;
  }

  public double floating(int argument) {
    return Double.longBitsToDouble(whole(argument));
  }

  /** A numeric or an integer. */
  public BigDecimal decimal(int argument) {
    return Decimals.get(
        operands[argument].fixed(), index(argument), call.argumentType(argument).scale());
  }

  public Interval interval(int argument) {
    return Interval.get(operands[argument].fixed(), index(argument));
  }

  /** The elements of an array. */
  public Vector elements(int argument) {
    if (arrays[argument] == null) {
      arrays[argument] = new LastArray(new ArrayCodec(call.argumentType(argument)));
    }
    return arrays[argument].elements((BytesVector) vector(argument), index(argument));
  }

  /** The argument as a vector of one row. */
  public Vector alone(int argument) {
    return vector(argument).gather(new int[] {index(argument)}, 1);
  }

  public String string(int argument) {
    return operands[argument].bytes().string(index(argument));
  }

  /** As {@link #string}, of an argument that the call may leave out. */
  public String stringOr(int argument, String absent) {
    return argument < count() ? string(argument) : absent;
  }

  /** A copy of a string's bytes. */
  public byte[] bytes(int argument) {
    return operands[argument].bytes().bytes(index(argument));
  }

  /** The array in which a string lies, from {@link #start} to {@link #end}. */
  public byte[] data(int argument) {
    return operands[argument].bytes().data();
  }

  public int start(int argument) {
    return operands[argument].bytes().start(index(argument));
  }

  public int end(int argument) {
    return operands[argument].bytes().end(index(argument));
  }

  public int length(int argument) {
    return end(argument) - start(argument);
  }

  /**
   * A constant, or an array that was joined to its own subscripts, is decoded once for many rows.
   */
  private static final class LastArray {
    private final ArrayCodec codec;
    private int start = -1;
    private int end;
    private Vector elements;

    LastArray(ArrayCodec codec) {
      this.codec = codec;
    }

    Vector elements(BytesVector arrays, int row) {
      if (arrays.start(row) != start || arrays.end(row) != end) {
        start = arrays.start(row);
        end = arrays.end(row);
        elements = codec.elements(arrays, row);
      }
      return elements;
    }
  }
}
