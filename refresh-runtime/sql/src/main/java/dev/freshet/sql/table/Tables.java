package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.planner.ViewQuery;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Finds the tables of one version by the names in a statement, for a role that has the right to use
 * them so. Errors are placed at the name.
 */
public final class Tables implements TableResolver {
  private final WarehouseVersion version;
  private final NameLookup lookup;

  /** Null unless the query is a dynamic table's. */
  private final Warehouse refreshedIn;

  private final Supplier<Rights> rights;

  /** For an administrator, with only the default schema on the search path. */
  public Tables(WarehouseVersion version) {
    this(version, List.of(TableName.DEFAULT_SCHEMA), () -> Rights.at(version, Role.ADMIN));
  }

  public Tables(WarehouseVersion version, List<String> searchPath, Supplier<Rights> rights) {
    this(version, new NameLookup(version, searchPath), rights, null);
  }

  private Tables(
      WarehouseVersion version, NameLookup lookup, Supplier<Rights> rights, Warehouse refreshedIn) {
    this.rights = rights;
    this.refreshedIn = refreshedIn;
    this.version = version;
    this.lookup = lookup;
  }

  @Override
  public Optional<TableSchema> find(Name name) {
    return find(name, Privilege.SELECT);
  }

  /** The statement asks for the privileges that it needs when it runs. */
  @Override
  public Optional<TableSchema> findTarget(Name name) {
    return find(name, Privilege.INSERT, Privilege.UPDATE, Privilege.DELETE);
  }

  private Optional<TableSchema> find(Name name, Privilege... anyOf) {
    Optional<String> builtIn = lookup.schemaHolding(name).filter(Schemas::isBuiltIn);
    if (builtIn.isPresent()) {
      if (refreshedIn != null) {
        throw name.error(SqlState.FEATURE_NOT_SUPPORTED, "a dynamic table cannot read " + name);
      }
      return lookup.builtIn(builtIn.get(), name.text());
    }
    return stored(name)
        .map(table -> schemaOf(permitted(name, table, anyOf)))
        .or(
            () ->
                child(name)
                    .map(
                        child -> schemaOf(permitted(name, child.parent(), anyOf), child.values())));
  }

  /** The table, if the role has any one of the privileges on it. */
  public Table permitted(Name name, Table table, Privilege... anyOf) {
    name.placing(() -> rights.get().require(table, anyOf));
    return table;
  }

  /** The table, if the role may act as its owner. */
  public Table owned(Name name, Table table) {
    name.placing(() -> rights.get().requireOwner(table));
    return table;
  }

  /**
   * For a query that is to be refreshed. System tables have no changes to follow, and a dynamic
   * table will have the columns of its newest query by then.
   */
  public Tables forRefreshes(Warehouse warehouse) {
    return new Tables(version, lookup, rights, warehouse);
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
                          ? table.map(
                              found ->
                                  schemaOf(permitted(name, found, Privilege.SELECT)).knownAs(known))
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
      public Optional<TableSchema> findTarget(Name name) {
        return Tables.this.findTarget(name);
      }

      @Override
      public TableSchema findPast(Name name, Literal moment) {
        if (stored(name).map(Table::isForeign).orElseGet(() -> find(name).isPresent())) {
          throw TableResolver.hasNoPast(name);
        }
        String schema =
            lookup.schemaHolding(name).or(this::currentSchema).orElseThrow(() -> missing(name));
        return past.find(
            new TableName(schema, name.text()),
            moment,
            then ->
                version
                    .table(then.id())
                    .ifPresentOrElse(
                        now -> permitted(name, now, Privilege.SELECT),
                        () ->
                            rights
                                .get()
                                .requireAdministrator("read a table that has been dropped")));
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
    if (stored.isForeign()) {
      return TableSchema.ofForeign(scanOf(stored));
    }
    if (stored.isView()) {
      Tables ofOwner = new Tables(version, lookup, () -> rights.get().ofOwner(stored), refreshedIn);
      return TableSchema.ofView(
          scanOf(stored),
          new ViewQuery(
              Parser.parseQuery(Views.queryOf(stored).orElseThrow()), ofOwner.asBoundBy(stored)));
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
    return lookup
        .schemaHolding(name)
        .filter(any -> stored(name).isEmpty())
        .flatMap(schema -> ChildTable.find(version, new TableName(schema, name.text())));
  }

  /** A stored table, or the parent of a child, for its owner. */
  public Table holder(Name name) {
    return owned(name, child(name).map(ChildTable::parent).orElseGet(() -> named(name)));
  }

  /** The caller checks the right to use it. */
  public Optional<Table> stored(Name name) {
    return lookup
        .schemaHolding(name)
        .flatMap(schema -> version.table(new TableName(schema, name.text())));
  }

  /** A stored or system table. */
  public TableSchema readable(Name name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  /** A stored table, for a statement that only its owner may run. */
  public Table existing(Name name) {
    return owned(name, named(name));
  }

  /** A stored table, for a statement that changes it, and checks the right to do so itself. */
  public Table named(Name name) {
    lookup
        .schemaHolding(name)
        .ifPresent(schema -> name.placing(() -> Schemas.refuseSystem(schema)));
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

  /** A table whose rows are to be changed with all these privileges; for a child, its parent. */
  public Table writable(Name name, Set<Privilege> needed) {
    return permitted(
        name, child(name).map(ChildTable::parent).orElseGet(() -> holdingOwnRows(name)), needed);
  }

  /** A table, and not a child, all of whose rows are to be replaced. */
  public Table wholeWritable(Name name) {
    return permitted(name, holdingOwnRows(name), Privilege.TO_REPLACE_ROWS);
  }

  private Table permitted(Name name, Table table, Set<Privilege> allOf) {
    new TreeSet<>(allOf).forEach(privilege -> permitted(name, table, privilege));
    return table;
  }

  private Table holdingOwnRows(Name name) {
    return TableKinds.requireOwnRows(version, named(name), name);
  }

  /** A dynamic table, for its owner. */
  public Table dynamic(Name name) {
    return TableKinds.requireDynamic(existing(name), name);
  }

  /** A dynamic table, for one who has any privilege to change rows on it. */
  public Table refreshable(Name name) {
    return permitted(
        name,
        TableKinds.requireDynamic(named(name), name),
        Privilege.INSERT,
        Privilege.UPDATE,
        Privilege.DELETE);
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

  @Override
  public Optional<String> currentSchema() {
    return lookup.currentSchema();
  }

  /** Whether a new table of this name would meet one that exists. */
  public boolean isTaken(Name name) {
    return isTaken(lookup.ofNewTable(name));
  }

  public boolean isTaken(TableName name) {
    return lookup.isTaken(name);
  }

  /** What a new table of this name would meet. */
  public Optional<Table> inPlaceOf(Name name) {
    return version.table(lookup.ofNewTable(name));
  }

  /** A name that a new table may take. */
  public TableName unused(Name name) {
    if (isTaken(name)) {
      throw name.error(SqlState.DUPLICATE_TABLE, alreadyExists(name));
    }
    TableName free = lookup.ofNewTable(name);
    name.placing(() -> rights.get().requireOnSchema(free.schema(), Privilege.CREATE));
    return free;
  }

  public static String alreadyExists(Name name) {
    return "relation \"" + name + "\" already exists";
  }

  private static FreshetException missing(Name name) {
    return name.error(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
  }
}
