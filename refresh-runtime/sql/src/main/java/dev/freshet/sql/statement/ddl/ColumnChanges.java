package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.Dependants;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.Alteration;
import dev.freshet.sql.parser.statement.ColumnDefinition;
import dev.freshet.sql.parser.statement.ExpressionText;
import dev.freshet.sql.parser.statement.KeyDefinition;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.Removal;
import dev.freshet.sql.table.Tables;
import dev.freshet.sql.table.Views;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** What one action of ALTER does to an ordinary table. */
final class ColumnChanges {
  private final StatementContext context;
  private final Transaction transaction;
  private final Name name;
  private final Table table;
  private final TableSchema schema;

  ColumnChanges(StatementContext context, Name name, Table table) {
    this.context = context;
    this.name = name;
    this.table = table;
    transaction = context.transaction();
    schema = table.schema();
  }

  static Column columnOf(ColumnDefinition definition) {
    Column column = Column.of(definition.name().text(), definition.type());
    return definition.has(Modifier.NOT_NULL) ? column.notNull() : column;
  }

  /** The text to store, or null for a default of NULL, which is the same as none. */
  static String checkDefault(StatementContext context, Column column, ExpressionText value) {
    return checkDefault(context, column, value.source(), value.tree(), value.source().text());
  }

  private static String checkDefault(
      StatementContext context, Column column, SourceText place, SqlNode value, String text) {
    return "null".equalsIgnoreCase(text)
        ? null
        : context.planner().columns(place).checkDefault(column.name(), column.type(), value, text);
  }

  static void requireUnused(Table table, Name column) {
    if (table.schema().column(column.text()).isPresent()) {
      throw column.error(SqlState.DUPLICATE_COLUMN, alreadyExists(table, column));
    }
  }

  private static String alreadyExists(Table table, Name column) {
    return "column \"" + column + "\" of relation \"" + table.name().name() + "\" already exists";
  }

  void apply(Alteration alteration) {
    switch (alteration.action()) {
      case ADD_COLUMN:
        add(alteration);
        break;
      case ADD_KEY:
        addKey(alteration.key());
        break;
      case DROP_CONSTRAINT:
        dropKey(alteration);
        break;
      case SET_OPTIONS:
        TableOptions.apply(context, table, alteration.options());
        break;
      default:
        if (alteration.has(Modifier.IF_EXISTS)
            && schema.column(alteration.name().text()).isEmpty()) {
          context.notice(Tables.missingColumn(table, alteration.name()) + ", skipping");
        } else {
          change(Tables.column(table, alteration.name()), alteration);
        }
    }
  }

  private void change(Column column, Alteration alteration) {
    switch (alteration.action()) {
      case RENAME_COLUMN:
        requireUnused(table, alteration.newName());
        alter(schema.replacing(column, column.renamed(alteration.newName().text())));
        break;
      case DROP_COLUMN:
        refusePartitionColumn(column, "drop");
        dropReaders(List.of(column.fieldId()), "column \"" + column.name() + "\"", alteration);
        Annotations.forget(transaction, table, column);
        alter(schema.without(column));
        break;
      case SET_TYPE:
        retype(column, alteration);
        break;
      case SET_DEFAULT:
        String text =
            alteration.value().map(value -> checkDefault(context, column, value)).orElse(null);
        Annotations.setDefault(transaction, table, column, text);
        break;
      case SET_NOT_NULL:
        requireNoNulls(column);
        alter(schema.replacing(column, column.notNull()));
        break;
      default:
        if (schema.keyFieldIds().contains(column.fieldId())) {
          throw alteration
              .name()
              .error(
                  SqlState.INVALID_TABLE_DEFINITION,
                  "column \"" + column.name() + "\" is in a primary key");
        }
        alter(schema.replacing(column, column.nullable()));
    }
  }

  private void add(Alteration alteration) {
    ColumnDefinition definition = alteration.column();
    Name columnName = definition.name();
    if (alteration.has(Modifier.IF_NOT_EXISTS) && schema.column(columnName.text()).isPresent()) {
      context.notice(alreadyExists(table, columnName) + ", skipping");
      return;
    }
    requireUnused(table, columnName);
    TableSchema wider = schema.with(columnOf(definition));
    Column column = wider.column(columnName.text()).orElseThrow();
    Optional<ExpressionText> value = definition.defaultValue();
    String text = value.map(written -> checkDefault(context, column, written)).orElse(null);
    if (text != null) {
      // Other engines know nothing of defaults, so the rows themselves must have the value.
      rewrite(wider, recomputed(columnName, column.type(), value));
      Annotations.setDefault(transaction, table, column, text);
    } else if (!column.isNullable() && table.rowCount() > 0) {
      throw containsNulls(column);
    } else {
      alter(wider);
    }
    if (alteration.key() != null) {
      new ColumnChanges(context, name, context.tables().existing(name)).addKey(alteration.key());
    }
  }

  private void retype(Column column, Alteration alteration) {
    SqlType type = alteration.type();
    if (type.equals(column.type()) && alteration.value().isEmpty()) {
      return;
    }
    refusePartitionColumn(column, "alter");
    Column retyped = Column.of(column.name(), type);
    TableSchema changed =
        schema.replacing(column, column.isNullable() ? retyped : retyped.notNull());
    Column newColumn = changed.column(column.name()).orElseThrow();
    List<Table> readers = readersOf(List.of(column.fieldId()));
    if (newColumn.fieldId() != column.fieldId() && !readers.isEmpty()) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          String.format(
              "cannot alter the type of column \"%s\" because other tables read it: %s;"
                  + " add a new column, and change their queries to read that",
              column.name(), Removal.names(readers)));
    }
    String text =
        Annotations.defaultOf(table, column)
            .map(
                old ->
                    checkDefault(
                        context, newColumn, name.source(), Parser.parseExpression(old), old))
            .orElse(null);
    rewrite(changed, recomputed(alteration.name(), type, alteration.value()));
    Annotations.forget(transaction, table, column);
    Annotations.setDefault(transaction, table, newColumn, text);
    Annotations.setComment(
        transaction, table, newColumn, Annotations.commentOf(table, column).orElse(null));
  }

  private void refusePartitionColumn(Column column, String verb) {
    if (column.fieldId() == schema.partitionFieldId()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          String.format(
              "cannot %s column \"%s\" because it is the partition key of relation \"%s\"",
              verb, column.name(), table.name()));
    }
  }

  private void addKey(KeyDefinition key) {
    if (schema.hasKey()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "multiple primary keys for table \"" + table.name() + "\" are not allowed");
    }
    key.columns().forEach(column -> Tables.column(table, column));
    rewrite(schema.withKey(ColumnNames.distinct(key.columns())), Tables.scanOf(table));
    Annotations.setKeyName(transaction, table, key.name());
  }

  private void dropKey(Alteration alteration) {
    Name constraint = alteration.name();
    String missing =
        "constraint \"" + constraint + "\" of relation \"" + table.name() + "\" does not exist";
    if (Annotations.namesKey(table, constraint.text())) {
      // A plan that reads the whole key may rely on its being unique.
      dropReaders(schema.keyFieldIds(), "constraint \"" + constraint + "\"", alteration);
      alter(schema.withKey(List.of()));
    } else if (alteration.has(Modifier.IF_EXISTS)) {
      context.notice(missing + ", skipping");
    } else {
      throw constraint.error(SqlState.UNDEFINED_OBJECT, missing);
    }
  }

  private List<Table> readersOf(List<Integer> fieldIds) {
    WarehouseVersion version = transaction.current();
    List<Table> readers =
        new ArrayList<>(
            Dependants.reading(context.services().warehouse(), version, table, fieldIds));
    readers.addAll(Views.reading(version, table, fieldIds));
    return readers;
  }

  private void dropReaders(List<Integer> fieldIds, String what, Alteration alteration) {
    Removal removal =
        Removal.ofDependants(
            transaction, what + " of table \"" + table.name() + "\"", readersOf(fieldIds));
    removal.dropUnmanaged(alteration.has(Modifier.CASCADE), context::notice);
  }

  private void requireNoNulls(Column column) {
    if (column.isNullable()) {
      Scan scan =
          new Scan(
              table.id(),
              table.name().toString(),
              List.of(column.fieldId()),
              List.of(column.name()),
              List.of(column.type()));
      context.run(
          scan,
          rows -> {
            if (rows.filter(rows.column(0)::isNull).size() > 0) {
              throw containsNulls(column);
            }
          });
    }
  }

  private FreshetException containsNulls(Column column) {
    return new FreshetException(
        SqlState.NOT_NULL_VIOLATION,
        String.format(
            "column \"%s\" of relation \"%s\" contains null values",
            column.name(), table.name().name()));
  }

  private Plan recomputed(Name column, SqlType type, Optional<ExpressionText> value) {
    return context
        .planner()
        .columns(name.source())
        .recomputed(name, column, type, value.map(ExpressionText::tree).orElse(null));
  }

  private void alter(TableSchema newSchema) {
    transaction.alterColumns(table.id(), newSchema);
  }

  /** Dependants see every row go and come, which cancels out in the columns that they read. */
  private void rewrite(TableSchema newSchema, Plan newRows) {
    Result.Rows rows = context.rowsOf(newRows);
    transaction.truncate(table.id());
    alter(newSchema);
    TableWriter writer = transaction.insert(table.id());
    rows.read(writer::write);
    writer.finish();
  }
}
