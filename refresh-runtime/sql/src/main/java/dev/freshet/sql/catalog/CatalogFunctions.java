package dev.freshet.sql.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.SessionFunctions;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.session.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The functions whose values depend on the session or the catalog. */
public final class CatalogFunctions implements SessionFunctions {
  private static final Map<String, Overload> BY_NAME = new HashMap<>();

  /** Only these are called with a null after their first argument. */
  private static final Set<String> LENIENT = Set.of("format_type");

  private static final long SLEEP_STEP_NANOS = 10_000_000;

  private final Supplier<Catalog> source;
  private final Cancellation cancellation;
  private Catalog catalog;

  /** The catalog is asked for once, and only if it is needed. */
  public CatalogFunctions(Supplier<Catalog> source, Cancellation cancellation) {
    this.source = source;
    this.cancellation = cancellation;
  }

  static {
    defineForSessions();
    defineForObjects();
    defineForNames();
  }

  private static void defineForSessions() {
    text("version", 0, 0, call -> "PostgreSQL " + call.catalog.settings.get("server_version"));
    text("current_database current_catalog", 0, 0, call -> Database.NAME);
    text("current_user current_role user", 0, 0, call -> call.catalog.rights.roleName());
    text(
        "session_user",
        0,
        0,
        call -> call.catalog.settings.identity().ofSessionUser(call.catalog.rights).roleName());
    text("current_setting", 1, 2, CatalogFunctions::setting);
    text("pg_sleep", 1, 1, CatalogFunctions::sleep);
    text("pg_encoding_to_char pg_client_encoding", 0, 1, call -> "UTF8");
    define("current_schemas", 1, 1, SqlType.arrayOf(SqlType.TEXT), CatalogFunctions::schemas);
    define("pg_backend_pid", 0, 0, SqlType.INTEGER, call -> call.catalog.settings.processId());
    test("pg_is_in_recovery", 0, 0, call -> false);
    test("has_table_privilege has_any_column_privilege", 2, 3, PrivilegeInquiries::ofTable);
    test("has_column_privilege", 3, 4, PrivilegeInquiries::ofColumn);
    test("has_schema_privilege", 2, 3, PrivilegeInquiries::ofSchema);
    test("has_database_privilege", 2, 3, PrivilegeInquiries::ofDatabase);
    test("pg_has_role", 2, 3, PrivilegeInquiries::ofRole);
  }

  private static void defineForObjects() {
    text("format_type", 2, 2, Definitions::formatType);
    text("pg_get_constraintdef", 1, 2, Definitions::constraint);
    text("pg_get_indexdef", 1, 3, Definitions::index);
    text(
        "pg_get_viewdef",
        1,
        2,
        call -> call.relation(0).flatMap(relation -> relation.query).orElse(null));
    text("pg_get_expr", 2, 3, call -> call.text(0));
    text("pg_get_userbyid", 1, 1, call -> call.catalog.rights.roles().nameOf(call.whole(0)));
    text("obj_description", 1, 2, Definitions::comment);
    text(
        "col_description",
        2,
        2,
        call ->
            call.relation(0)
                .flatMap(relation -> relation.comment((int) call.whole(1)))
                .orElse(null));
    text("pg_size_pretty", 1, 1, Definitions::prettySize);
    text("quote_ident", 1, 1, call -> Parser.quoteIfNeeded(call.text(0)));
    test(
        "pg_table_is_visible",
        1,
        1,
        call -> call.relation(0).map(call.catalog::isOnPath).orElse(null));
    test(
        "pg_type_is_visible",
        1,
        1,
        call -> WireType.withOid(call.whole(0)).map(type -> true).orElse(null));
    test("pg_relation_is_publishable", 1, 1, call -> false);
    define(
        "pg_table_size pg_relation_size pg_total_relation_size",
        1,
        1,
        SqlType.BIGINT,
        call -> call.relation(0).map(call.catalog::bytesOf).orElse(null));
    define(
        "pg_database_size",
        1,
        1,
        SqlType.BIGINT,
        call -> call.catalog.relations().stream().mapToLong(call.catalog::bytesOf).sum());
    // These ask about kinds of objects of which there are none.
    text(
        "shobj_description pg_get_serial_sequence pg_get_triggerdef pg_get_ruledef pg_get_partkeydef",
        1,
        2,
        call -> null);
    text(
        "pg_get_function_result pg_get_function_arguments pg_tablespace_location",
        1,
        1,
        call -> null);
    test("pg_function_is_visible pg_collation_is_visible", 1, 1, call -> null);
  }

  /** The planner makes the casts to regclass and its like out of these. */
  private static void defineForNames() {
    for (String type : List.of("regclass", "regtype", "regnamespace", "regrole")) {
      define(type + "in", 1, 1, SqlType.BIGINT, call -> call.names().oid(type, call.text(0)));
      define(
          "to_" + type + "in",
          1,
          1,
          SqlType.BIGINT,
          call -> call.names().find(type, call.text(0)).orElse(null));
      text(type + "out", 1, 1, call -> call.names().name(type, call.whole(0)));
    }
    text("regproc", 1, 1, call -> call.text(0).replaceFirst("^pg_catalog\\.", ""));
  }

  private static void text(String names, int least, int most, Function<Inquiry, Object> body) {
    define(names, least, most, SqlType.TEXT, body);
  }

  private static void test(String names, int least, int most, Function<Inquiry, Object> body) {
    define(names, least, most, SqlType.BOOLEAN, body);
  }

  private static void define(
      String names, int least, int most, SqlType result, Function<Inquiry, Object> body) {
    for (String name : names.split(" ")) {
      BY_NAME.put(name, new Overload(least, most, result, body));
    }
  }

  /** Empty unless one of these functions has the name, and takes so many arguments. */
  public static Optional<SqlType> resultType(String name, int argumentCount) {
    return Optional.ofNullable(BY_NAME.get(name))
        .filter(overload -> argumentCount >= overload.least && argumentCount <= overload.most)
        .map(overload -> overload.result);
  }

  private synchronized Catalog catalog() {
    if (catalog == null) {
      catalog = source.get();
    }
    return catalog;
  }

  @Override
  public String call(String name, List<String> arguments) {
    if ((LENIENT.contains(name) ? arguments.subList(0, 1) : arguments).contains(null)) {
      return null;
    }
    return RowList.textOf(
        BY_NAME.get(name).body.apply(new Inquiry(catalog(), cancellation, arguments)));
  }

  private static String setting(Inquiry call) {
    try {
      return call.catalog.settings.get(call.text(0));
    } catch (FreshetException unknown) {
      if (call.isTrue(1)) {
        return null;
      }
      throw unknown;
    }
  }

  private static List<String> schemas(Inquiry call) {
    return (call.isTrue(0) ? call.catalog.fullSearchPath() : call.catalog.searchPath)
        .stream().filter(call.catalog.schemas()::containsKey).collect(Collectors.toList());
  }

  private static String sleep(Inquiry call) {
    double nanos = call.number(0).doubleValue() * TimeUnit.SECONDS.toNanos(1);
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      call.cancellation.check();
      LockSupport.parkNanos((long) Math.min(SLEEP_STEP_NANOS, nanos));
    }
    return "";
  }

  private static final class Overload {
    private final int least;
    private final int most;
    private final SqlType result;
    private final Function<Inquiry, Object> body;

    Overload(int least, int most, SqlType result, Function<Inquiry, Object> body) {
      this.least = least;
      this.most = most;
      this.result = result;
      this.body = body;
    }
  }
}
