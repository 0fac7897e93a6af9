package dev.freshet.sync.mapping;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.storage.catalog.Column;
import dev.freshet.sync.record.ChangeEvent;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** What an event says of itself, as fields beside those of its row. */
public final class EventValue extends Formula {
  static final Column OPERATION = Column.of("_op", SqlType.TEXT);
  static final Column TIME = Column.of("_event_time", SqlType.TIMESTAMPTZ);
  public static final List<Column> COLUMNS = List.of(OPERATION, TIME);

  private EventValue(Column column) {
    super(column.type());
  }

  public static boolean isNamed(String name) {
    return named(name).isPresent();
  }

  static Optional<Formula> named(String name) {
    return COLUMNS.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .map(EventValue::new);
  }

  @Override
  BitSet fields() {
    return new BitSet();
  }

  @Override
  ColumnValues compute(EventRows rows) {
    VectorBuilder out = VectorBuilder.of(type, rows.rows.length);
    RowErrors errors = new RowErrors(rows.rows.length);
    for (ChangeEvent event : rows.events) {
      if (type.equals(OPERATION.type())) {
        ((BytesBuilder) out).appendString(event.kind().label());
      } else if (event.timeMillis() == ChangeEvent.NO_TIME) {
        ((FixedBuilder) out).appendLong(Dates.micros(rows.context.now()));
      } else {
        try {
          long millis = Math.min(event.timeMillis(), Long.MAX_VALUE / 1000);
          ((FixedBuilder) out).appendLong(Dates.checkTimestamp(millis * 1000));
        } catch (FreshetException e) {
          errors.mark(out.size(), e.in("field " + TIME.name()));
          out.appendNull();
        }
      }
    }
    return new ColumnValues(out.build(), errors, new BitSet(), new BitSet());
  }
}
