package dev.freshet.data.text;

import dev.freshet.data.value.Interval;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** Intervals in PostgreSQL's default style, such as {@code 1 year 2 mons -3 days +04:05:06}. */
final class IntervalForm extends TextForm {
  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    new IntervalReader(Input.quote(utf8, from, to))
        .read(Input.scalar(utf8, from, to))
        .appendTo((FixedBuilder) out);
  }

  @Override
  String spell(Vector vector, int row) {
    Interval interval = Interval.get((FixedVector) vector, row);
    long[] amounts = {interval.months() / 12, interval.months() % 12, interval.days()};
    String[] units = {" year", " mon", " day"};
    StringBuilder text = new StringBuilder();
    // After a negative field, a plus sign shows that the minus does not carry on.
    String plus = "";
    for (int i = 0; i < amounts.length; i++) {
      if (amounts[i] != 0) {
        text.append(amounts[i] > 0 ? plus : "").append(amounts[i]).append(units[i]);
        text.append(amounts[i] == 1 ? " " : "s ");
        plus = amounts[i] < 0 ? "+" : "";
      }
    }
    if (interval.micros() != 0 || text.length() == 0) {
      Digits.appendClock(interval.micros(), text.append(interval.micros() < 0 ? "-" : plus));
    }
    return text.toString().strip();
  }
}
