package dev.freshet.sync.mapping;

import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.SourceRow;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The old or the new rows of some events, and the values that were computed from them. */
public final class EventRows {
  private static final SourceRow NOTHING = SourceRow.of();

  final List<ChangeEvent> events;
  final SourceRow[] rows;
  final EvaluationContext context;
  private final Map<Formula, ColumnValues> computed = new IdentityHashMap<>();

  public EventRows(
      List<ChangeEvent> events, Function<ChangeEvent, SourceRow> image, EvaluationContext context) {
    this.events = events;
    this.context = context;
    rows = new SourceRow[events.size()];
    Arrays.setAll(rows, row -> Objects.requireNonNullElse(image.apply(events.get(row)), NOTHING));
  }

  public ColumnValues valuesOf(Formula source) {
    ColumnValues values = computed.get(source);
    if (values == null) {
      values = source.compute(this);
      computed.put(source, values);
    }
    return values;
  }
}
