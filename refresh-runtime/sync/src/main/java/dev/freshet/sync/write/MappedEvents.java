package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.storage.catalog.Column;
import dev.freshet.sync.mapping.ColumnValues;
import dev.freshet.sync.mapping.EventRows;
import dev.freshet.sync.mapping.RowMapping;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.SourceRow;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Some events, with their rows as the table's columns. */
final class MappedEvents {
  final List<ChangeEvent> events;
  final RowMapping mapping;
  /** The new rows, and those of deletes. */
  final Image rows;

  private final EvaluationContext context;
  private final BiConsumer<ChangeEvent, FreshetException> onBadRecord;
  private Image oldRows;

  MappedEvents(
      List<ChangeEvent> events,
      RowMapping mapping,
      EvaluationContext context,
      BiConsumer<ChangeEvent, FreshetException> onBadRecord) {
    this.events = events;
    this.mapping = mapping;
    this.context = context;
    this.onBadRecord = onBadRecord;
    rows = new Image(ChangeEvent::row);
  }

  /** The rows before updates. */
  Image oldRows() {
    if (oldRows == null) {
      oldRows = new Image(ChangeEvent::before);
    }
    return oldRows;
  }

  void reject(int event, FreshetException error) {
    onBadRecord.accept(events.get(event), error);
  }

  /** One row of each event. A column is computed when it is first asked for. */
  final class Image {
    private final EventRows source;
    private final ColumnValues[] columns = new ColumnValues[mapping.schema().columns().size()];
    private int[] doubtfulColumns;

    Image(Function<ChangeEvent, SourceRow> row) {
      source = new EventRows(events, row, context);
    }

    ColumnValues column(int index) {
      if (columns[index] == null) {
        columns[index] = mapping.column(index, source);
      }
      return columns[index];
    }

    boolean tells(int column, int event) {
      return mapping.tells(column, source, event);
    }

    Batch batch() {
      Vector[] vectors = new Vector[columns.length];
      Arrays.setAll(vectors, index -> column(index).vector());
      return Batch.of(events.size(), vectors);
    }

    /** Whole rows, in which only the key has values. */
    Batch keys() {
      Vector[] vectors = new Vector[columns.length];
      for (int index : mapping.schema().keyIndexes()) {
        vectors[index] = column(index).vector();
      }
      List<SqlType> types = mapping.schema().types();
      Arrays.setAll(
          vectors,
          index ->
              vectors[index] != null
                  ? vectors[index]
                  : Vector.ofNulls(types.get(index), events.size()));
      return Batch.of(events.size(), vectors);
    }

    /** Whether the filter is true, or cannot have changed. */
    boolean passes(int event) {
      ColumnValues filter = mapping.filter(source);
      return filter == null
          || filter.isUnchanged(event)
          || !filter.vector().isNull(event) && ((FixedVector) filter.vector()).value(event) != 0;
    }

    boolean passesAsBefore(int event) {
      ColumnValues filter = mapping.filter(source);
      return filter != null && filter.isUnchanged(event);
    }

    /** Why the filter cannot be decided, or a row that passes it cannot be stored; or null. */
    FreshetException fault(int event) {
      ColumnValues filter = mapping.filter(source);
      if (filter != null && (filter.error(event) != null || !passes(event))) {
        return filter.error(event);
      }
      for (int index : doubtfulColumns()) {
        ColumnValues values = column(index);
        Column column = mapping.schema().columns().get(index);
        if (values.error(event) != null) {
          return values.error(event);
        }
        if (!column.isNullable() && values.vector().isNull(event) && !values.isUnchanged(event)) {
          return new FreshetException(
                  SqlState.NOT_NULL_VIOLATION, "null value violates not-null constraint")
              .in("column " + column.name());
        }
      }
      return null;
    }

    /** The first column from this one on whose value the source left out, or -1. */
    int unchangedColumn(int event, int from) {
      for (int index : doubtfulColumns()) {
        if (index >= from && column(index).isUnchanged(event)) {
          return index;
        }
      }
      return -1;
    }

    /** As {@link #fault}, for a writer that has no stored row to complete this one from. */
    FreshetException faultOfWhole(int event) {
      FreshetException fault = fault(event);
      if (fault != null || !passes(event)) {
        return fault;
      }
      int unchanged = unchangedColumn(event, 0);
      return unchanged >= 0
          ? notSent(unchanged)
          : passesAsBefore(event) ? RowMapping.valueNotSent().in("filter") : null;
    }

    FreshetException notSent(int column) {
      return RowMapping.valueNotSent()
          .in("column " + mapping.schema().columns().get(column).name());
    }

    private int[] doubtfulColumns() {
      if (doubtfulColumns == null) {
        doubtfulColumns =
            IntStream.range(0, columns.length)
                .filter(
                    index ->
                        !column(index).isWhole()
                            || !mapping.schema().columns().get(index).isNullable()
                                && column(index).vector().nulls() != null)
                .toArray();
      }
      return doubtfulColumns;
    }
  }
}
