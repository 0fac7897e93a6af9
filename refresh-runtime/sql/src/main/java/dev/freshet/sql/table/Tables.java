package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.planner.ViewQuery;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the tables of one version by the names in a statement. Errors are placed at the name. */
public final class Tables implements TableResolver {
  private final WarehouseVersion version;
  private final List<String> searchPath;

  /** Null unless the query is a dynamic table's. */
  private final Warehouse refreshedIn;

  /** With only the default schema on the search path. */
  public Tables(WarehouseVersion version) {
    this(version, List.of(TableName.DEFAULT_SCHEMA));
  }

  public Tables(WarehouseVersion version, List<String> searchPath) {
    this(version, searchPath, null);
  }

  private Tables(WarehouseVersion version, List<String> searchPath, Warehouse refreshedIn) {
    this.refreshedIn = refreshedIn;
    this.version = version;
    this.searchPath = searchPath;
  }

  @Override
  public Optional<TableSchema> find(Name name) {
    if (isInSystemSchema(name)) {
      if (refreshedIn != null) {
        throw name.error(SqlState.FEATURE_NOT_SUPPORTED, "a dynamic table cannot read " + name);
      }
      return SystemTables.find(name.text())
          .map(table -> new TableSchema(table.columns(), List.of(), version.tables().size()));
    }
    return stored(name)
        .map(this::schemaOf)
        .or(() -> child(name).map(child -> schemaOf(child.parent(), child.values())));
  }

  /**
   * For a query that is to be refreshed. System tables have no changes to follow, and a dynamic
   * table will have the columns of its newest query by then.
   */
  public Tables forRefreshes(Warehouse warehouse) {
    return new Tables(version, searchPath, warehouse);
  }

  /** For the stored query of a view or a dynamic table: the tables as that query knows them. */
  TableResolver asBoundBy(Table owner) {
    Bindings bindings = Bindings.of(owner);
    return TableResolver.of(
        this,
        name ->
            bindings
                .find(name)
                .flatMap(
                    known -> {
                      Optional<Table> table =
                          version
                              .table(known.tableId())
                              .filter(
                                  found ->
                                      found.isView() || owner.sourceIds().contains(found.id()));
                      // It is a system table, or another table has taken over a dynamic table's
                      // source.
                      TableName stored = TableName.parse(known.tableName());
                      return table.isPresent()
                          ? table.map(found -> schemaOf(found).knownAs(known))
                          : find(new Name(stored.schema(), stored.name(), name.source(), 0));
                    })
                .map(table -> bindings.confine(name, table)));
  }

  /** For a statement that may also read past versions. */
  public TableResolver with(PastTables past) {
    return new TableResolver() {
      @Override
      public Optional<TableSchema> find(Name name) {
        return Tables.this.find(name);
      }

      @Override
      public TableSchema findPast(Name name, Literal moment) {
        if (stored(name).isEmpty() && find(name).isPresent()) {
          throw TableResolver.hasNoPast(name);
        }
        String schema =
            schemaHolding(name).or(this::currentSchema).orElseThrow(() -> missing(name));
        return past.find(new TableName(schema, name.text()), moment);
      }

      @Override
      public Optional<String> currentSchema() {
        return Tables.this.currentSchema();
      }
    };
  }

  static List<Integer> keyOf(Table table) {
    return Arrays.stream(table.schema().keyIndexes()).boxed().collect(Collectors.toList());
  }

  /** A scan of every column. */
  public static Scan scanOf(Table table) {
    return new Scan(
        table.id(),
        table.name().toString(),
        table.schema().fieldIds(),
        table.schema().names(),
        table.schema().types());
  }

  private TableSchema schemaOf(Table stored) {
    return schemaOf(stored, List.of());
  }

  private TableSchema schemaOf(Table stored, List<Literal> partitionValues) {
    if (stored.isView()) {
      return TableSchema.ofView(
          scanOf(stored),
          new ViewQuery(Parser.parseQuery(Views.queryOf(stored).orElseThrow()), asBoundBy(stored)));
    }
    Table table =
        refreshedIn == null ? stored : DynamicTables.withComingColumns(refreshedIn, stored);
    Map<Integer, String> defaults = new TreeMap<>();
    for (Column column : table.columns()) {
      Annotations.defaultOf(table, column)
          .ifPresent(text -> defaults.put(table.schema().indexOf(column.fieldId()), text));
    }

    TableSchema schema =
        new TableSchema(scanOf(table), keyOf(table), table.rowCount()).withDefaults(defaults);
    return table
        .schema()
        .partitioning()
        .map(by -> schema.withPartitions(by.index(), partitionValues))
        .orElse(schema);
  }

  /** The partitions that have these values, which are of the partition column's type. */
  public static List<Partition> partitions(Table table, List<Literal> values) {
    return values.stream()
        .map(value -> table.schema().partitioning().orElseThrow().of(value.value())[0])
        .collect(Collectors.toList());
  }

  public Optional<ChildTable> child(Name name) {
    return schemaHolding(name)
        .filter(any -> stored(name).isEmpty())
        .flatMap(schema -> ChildTable.find(version, new TableName(schema, name.text())));
  }

  /** A stored table, or the parent of a child. */
  public Table holder(Name name) {
    return child(name).map(ChildTable::parent).orElseGet(() -> existing(name));
  }

  public Optional<Table> stored(Name name) {
    return schemaHolding(name).flatMap(schema -> version.table(new TableName(schema, name.text())));
  }

  /** A stored or system table. */
  public TableSchema readable(Name name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  /** A stored table, for a statement that changes it. */
  public Table existing(Name name) {
    schemaHolding(name).ifPresent(schema -> name.placing(() -> Schemas.refuseSystem(schema)));
    Optional<ChildTable> child = child(name);
    if (child.isPresent()) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "\""
              + name
              + "\" only names a partition of \""
              + child.get().parent().name()
              + "\": use that table");
    }
    return stored(name).orElseThrow(() -> missing(name));
  }

  /** A table whose rows statements may change; for a child, its parent. */
  public Table writable(Name name) {
    return child(name).map(ChildTable::parent).orElseGet(() -> wholeWritable(name));
  }

  /** As {@link #writable}, but it refuses a child. */
  public Table wholeWritable(Name name) {
    Table table = existing(name);
    if (table.isView()) {
      throw name.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "changing the rows of view \""
              + name
              + "\" is not supported: change the tables that it reads");
    }
    if (Definition.isDynamic(table)) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot change dynamic table \""
              + name
              + "\": change the tables that it reads, or its query with ALTER DYNAMIC TABLE ... AS");
    }
    return table;
  }

  public Table dynamic(Name name) {
    Table table = existing(name);
    if (!Definition.isDynamic(table)) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a dynamic table");
    }
    return table;
  }

  public static Table requireView(Table table, Name name) {
    if (!table.isView()) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a view");
    }
    return table;
  }

  public static Column column(Table table, Name name) {
    return table
        .schema()
        .column(name.text())
        .orElseThrow(() -> name.error(SqlState.UNDEFINED_COLUMN, missingColumn(table, name)));
  }

  public static String missingColumn(Table table, Name name) {
    return "column \"" + name + "\" of relation \"" + table.name().name() + "\" does not exist";
  }

  /** The first schema on the path that exists. */
  @Override
  public Optional<String> currentSchema() {
    return searchPath.stream().filter(schema -> Schemas.exists(version, schema)).findFirst();
  }

  /** Whether a new table of this name would meet one that exists. */
  public boolean isTaken(Name name) {
    return isTaken(ofNewTable(name));
  }

  public boolean isTaken(TableName name) {
    return version.table(name).isPresent() || ChildTable.find(version, name).isPresent();
  }

  /** What a new table of this name would meet. */
  public Optional<Table> inPlaceOf(Name name) {
    return version.table(ofNewTable(name));
  }

  /** A name that a new table may take. */
  public TableName unused(Name name) {
    if (isTaken(name)) {
      throw name.error(SqlState.DUPLICATE_TABLE, alreadyExists(name));
    }
    return ofNewTable(name);
  }

  private TableName ofNewTable(Name name) {
    String schema =
        name.schema()
            .or(this::currentSchema)
            .orElseThrow(
                () ->
                    name.error(
                        SqlState.UNKNOWN_SCHEMA, "no schema has been selected to create in"));
    name.placing(() -> Schemas.requireWritable(version, schema));
    return new TableName(schema, name.text());
  }

  public static String alreadyExists(Name name) {
    return "relation \"" + name + "\" already exists";
  }

  private static FreshetException missing(Name name) {
    return name.error(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
  }

  private boolean isInSystemSchema(Name name) {
    return schemaHolding(name).equals(Optional.of(SystemTables.SCHEMA));
  }

  /** The schema that is written, or else the first on the path with such a table. */
  private Optional<String> schemaHolding(Name name) {
    return name.schema()
        .or(() -> searchPath.stream().filter(schema -> has(schema, name.text())).findFirst());
  }

  private boolean has(String schema, String table) {
    return schema.equals(SystemTables.SCHEMA)
        ? SystemTables.find(table).isPresent()
        : isTaken(new TableName(schema, table));
  }
}
