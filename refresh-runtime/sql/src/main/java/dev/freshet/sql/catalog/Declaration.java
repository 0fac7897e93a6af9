package dev.freshet.sql.catalog;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.ColumnDefinition;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.TableElement;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.planner.ViewQuery;
import dev.freshet.storage.catalog.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table or a view of {@code catalog.sql}. It is parsed when it is first used. */
public final class Declaration {
  public static final String PG_CATALOG = "pg_catalog";
  public static final String INFORMATION_SCHEMA = "information_schema";

  /** Ids count down from here, between those of the system tables and of past versions. */
  private static final long FIRST_ID = -500;

  private static final Pattern STATEMENT =
      Pattern.compile("^CREATE (TABLE|VIEW) (\\w+)\\.(\\w+) (?:AS\\s)?[^;]*", Pattern.MULTILINE);
  private static final Map<TableName, Declaration> ALL = load();

  private final long id;
  private final TableName name;
  private final boolean isView;
  private final String text;
  private final List<String> defaults = new ArrayList<>();
  private TableSchema schema;

  private Declaration(long id, TableName name, boolean isView, String text) {
    this.id = id;
    this.name = name;
    this.isView = isView;
    this.text = text;
  }

  private static Map<TableName, Declaration> load() {
    Map<TableName, Declaration> all = new LinkedHashMap<>();
    try (InputStream file = Declaration.class.getResourceAsStream("catalog.sql")) {
      Matcher statement =
          STATEMENT.matcher(new String(file.readAllBytes(), StandardCharsets.UTF_8));
      while (statement.find()) {
        TableName name = new TableName(statement.group(2), statement.group(3));
        boolean isView = "VIEW".equals(statement.group(1));
        String text =
            isView
                ? statement.group().substring(statement.group().indexOf("SELECT"))
                : statement.group();
        all.put(name, new Declaration(FIRST_ID - all.size(), name, isView, text));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all;
  }

  public static Optional<Declaration> find(String schema, String name) {
    return Optional.ofNullable(ALL.get(new TableName(schema, name)));
  }

  public static Optional<Declaration> find(long tableId) {
    return all().stream().filter(declaration -> declaration.id == tableId).findAny();
  }

  static Collection<Declaration> all() {
    return ALL.values();
  }

  long id() {
    return id;
  }

  TableName name() {
    return name;
  }

  Optional<String> viewQuery() {
    return isView ? Optional.of(text) : Optional.empty();
  }

  /** A column's field id is its position. A view locks only declarations that come before it. */
  public synchronized TableSchema schema() {
    if (schema == null) {
      schema = isView ? view() : table();
    }
    return schema;
  }

  /** The text of each column's value where a row gives none, or null. */
  List<String> defaults() {
    schema();
    return defaults;
  }

  private TableSchema view() {
    TableResolver declared =
        other -> find(other.schema().orElseThrow(), other.text()).map(Declaration::schema);
    QueryNode query = Parser.parseQuery(text);
    var planned = new QueryPlanner(declared, Parameters.none(), null).view(query);
    return TableSchema.ofView(
        scan(planned.columnNames(), planned.plan().types()), new ViewQuery(query, declared));
  }

  private TableSchema table() {
    List<String> names = new ArrayList<>();
    List<SqlType> types = new ArrayList<>();
    for (TableElement element :
        ((CreateTableNode) Parser.parse(Parser.split(text).get(0))).elements()) {
      ColumnDefinition column = (ColumnDefinition) element;
      names.add(column.name().text());
      types.add(column.type());
      defaults.add(
          column.defaultValue().map(value -> ((Constant) value.tree()).text()).orElse(null));
    }
    return new TableSchema(scan(names, types), List.of(), 100);
  }

  private Scan scan(List<String> names, List<SqlType> types) {
    List<Integer> fieldIds = IntStream.range(0, names.size()).boxed().collect(Collectors.toList());
    return new Scan(id, name.toString(), fieldIds, names, types);
  }
}
