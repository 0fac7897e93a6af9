package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.statement.ColumnDefinition;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.KeyDefinition;
import dev.freshet.sql.parser.statement.LikeClause;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.TableElement;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Annotations;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** CREATE TABLE with its columns, or LIKE another. */
public final class CreateTable extends DefinitionStatement {
  private final CreateTableNode node;

  public CreateTable(CreateTableNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    if (!NewTables.skips(context, node.table(), node.has(Modifier.IF_NOT_EXISTS))) {
      new Creation(context).run();
    }
    return Result.ofCommand("CREATE TABLE");
  }

  private final class Creation {
    private final StatementContext context;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<String, String> defaults = new HashMap<>();
    private final Map<String, String> comments = new HashMap<>();
    private List<String> key = List.of();

    Creation(StatementContext context) {
      this.context = context;
    }

    void run() {
      for (TableElement element : node.elements()) {
        if (element instanceof LikeClause) {
          copy((LikeClause) element);
        } else {
          define((ColumnDefinition) element);
        }
      }
      Optional<KeyDefinition> written = node.primaryKey();
      if (written.isPresent()) {
        List<Name> names = written.get().columns();
        ColumnNames.positions(names, List.copyOf(columns.keySet()));
        setKey(ColumnNames.distinct(names), names.get(0));
      }
      Table table =
          NewTables.partition(
              context,
              NewTables.create(context, node.table(), List.copyOf(columns.values()), key),
              node.partitionColumn());
      Transaction transaction = context.transaction();
      for (Column column : table.columns()) {
        Annotations.setDefault(transaction, table, column, defaults.get(column.name()));
        Annotations.setComment(transaction, table, column, comments.get(column.name()));
      }
      if (!key.isEmpty()) {
        Annotations.setKeyName(transaction, table, written.flatMap(KeyDefinition::name));
      }
      TableOptions.apply(context, table, node.options());
      NewTables.announce(context, table);
    }

    private void define(ColumnDefinition definition) {
      Column column = ColumnChanges.columnOf(definition);
      add(column, definition.name());
      definition
          .defaultValue()
          .map(value -> ColumnChanges.checkDefault(context, column, value))
          .ifPresent(text -> defaults.put(column.name(), text));
    }

    private void copy(LikeClause like) {
      Optional<Table> stored = context.tables().stored(like.table());
      if (stored.isEmpty()) {
        Scan all = context.tables().readable(like.table()).columns();
        for (int i = 0; i < all.types().size(); i++) {
          add(Column.of(all.columnNames().get(i), all.types().get(i)), like.table());
        }
        return;
      }
      Table model = context.tables().permitted(like.table(), stored.get(), Privilege.SELECT);
      for (Column column : model.columns()) {
        add(column.withFieldId(0), like.table());
        if (like.includes(LikeClause.Part.DEFAULTS)) {
          defaults.put(column.name(), Annotations.defaultOf(model, column).orElse(null));
        }
        if (like.includes(LikeClause.Part.COMMENTS)) {
          comments.put(column.name(), Annotations.commentOf(model, column).orElse(null));
        }
      }
      if (like.includes(LikeClause.Part.INDEXES) && model.schema().hasKey()) {
        setKey(model.schema().keyNames(), like.table());
      }
    }

    private void add(Column column, Name place) {
      if (columns.put(column.name(), column) != null) {
        throw place.error(
            SqlState.DUPLICATE_COLUMN, "column \"" + column.name() + "\" specified more than once");
      }
    }

    private void setKey(List<String> names, Name place) {
      if (!key.isEmpty()) {
        throw place.error(
            SqlState.INVALID_TABLE_DEFINITION, "multiple primary keys are not allowed");
      }
      key = names;
    }
  }
}
