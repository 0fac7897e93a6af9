package dev.freshet.sql.procedure;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.dml.Destination;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import java.util.List;

/**
 * {@code insert_overwrite(table, [partitions,] query)}. The partitions are one value, or an array.
 */
final class InsertOverwrite implements Procedure {
  private final boolean namesPartitions;

  InsertOverwrite(int argumentCount) {
    namesPartitions = argumentCount > 2;
  }

  @Override
  public List<SqlType> parameterTypes() {
    return namesPartitions
        ? List.of(SqlType.TEXT, SqlType.UNKNOWN, SqlType.TEXT)
        : List.of(SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Overwrite overwrite =
        new Overwrite(context, arguments.text(0), arguments.text(namesPartitions ? 2 : 1));
    Destination destination = overwrite.destination();
    if (namesPartitions) {
      destination =
          destination.narrowedTo(
              partitions(arguments.value(1), overwrite.partitioning(), context.evaluation()));
    }
    TableWriter writer = destination.overwrite();
    context.run(overwrite.rows(), writer::write);
    writer.finish();
  }

  private static List<Partition> partitions(
      Literal given, Partitioning partitioning, EvaluationContext context) {
    boolean spellsArray =
        given.type().kind().isText() && given.text().startsWith("{") && given.text().endsWith("}");
    Literal named =
        spellsArray
            ? Constants.evaluate(Casts.explicit(given, SqlType.arrayOf(SqlType.TEXT)), context)
            : given;
    Vector values =
        named.type().isArray()
            ? new ArrayCodec(named.type()).elements(named.value(), 0)
            : named.value();
    // By way of their text, so that neither 20210601 nor '20210601' depends on the column's type.
    TextForm written = TextForm.of(named.type().element(), context.zone());
    TextForm stored = TextForm.of(partitioning.column().type(), context.zone());
    VectorBuilder converted = VectorBuilder.of(partitioning.column().type(), values.size());
    for (int i = 0; i < values.size(); i++) {
      if (values.isNull(i)) {
        converted.appendNull();
      } else {
        stored.parse(written.format(values, i), converted);
      }
    }
    return List.of(partitioning.of(converted.build()));
  }
}
