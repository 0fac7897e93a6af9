package dev.freshet.engine.aggregate;

import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;

/** An exact sum for each group, which is stored as text. */
final class DecimalSums {
  private BigDecimal[] sums = new BigDecimal[0];

  void reserve(int groupCount) {
    int known = sums.length;
    if (known < groupCount) {
      sums = Arrays.copyOf(sums, groupCount + groupCount / 2);
      Arrays.fill(sums, known, sums.length, BigDecimal.ZERO);
    }
  }

  void add(int group, BigDecimal term) {
    sums[group] = sums[group].add(term);
  }

  void merge(int[] groups, Vector states) {
    for (int row = 0; row < groups.length; row++) {
      add(groups[row], valueOf(states, row));
    }
  }

  Vector state(int groupCount) {
    BytesBuilder texts = new BytesBuilder(groupCount);
    Arrays.stream(sums, 0, groupCount).map(BigDecimal::toString).forEach(texts::appendString);
    return texts.build();
  }

  static BigDecimal valueOf(Vector states, int row) {
    return new BigDecimal(((BytesVector) states).string(row));
  }
}
