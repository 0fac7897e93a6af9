package dev.freshet.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanText;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.CallNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class QueryPlannerTest {
  private MemoryTables tables;

  @BeforeEach
  void createTables(@TempDir Path scratch) {
    tables = new MemoryTables(scratch);
    tables.load(
        "create table t (id int primary key, name varchar(5), price numeric(6,2), day date);"
            + "insert into t values (1, 'a', 1.5, '2021-06-01'), (2, 'b', 2.5, null)");
  }

  private List<String> run(String sql, Literal... parameters) {
    return tables.lines(tables.plan(sql, Parameters.bound(List.of(parameters))).plan());
  }

  private QueryPlanner planner(Parameters parameters) {
    return new QueryPlanner(tables, parameters, MemoryTables.CONTEXT);
  }

  private FreshetException failure(String sql) {
    return catchThrowableOfType(() -> run(sql), FreshetException.class);
  }

  @Test
  void plansChangesAsTheRowsToWrite() {
    assertThat(run("insert into t (price, id) values (1.005, 3), (default, 2 + 2)"))
        .containsExactly("3|null|1.01|null", "4|null|null|null");
    assertThat(run("delete from t x where x.id in (select max(id) from t)"))
        .containsExactly("2|b|2.50|null");
    assertThat(
            run("update t set price = (select sum(price) from t) + id, day = default where id = 1"))
        .containsExactly("1|a|1.50|2021-06-01|1|a|5.00|null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select $1, $3::bigint|[text, text, bigint]",
        "select * from t where price > $1 and day between $2 and $3 and $4 limit $5|[numeric, date, date, boolean, bigint]",
        "select * from t where id in ($1, $2) or $3 in (select day from t) or name like $4|[integer, integer, date, text]",
        "select id + $1, coalesce($2, day), case when $3 then 1 end from t union select $4, null, 1|[integer, date, boolean, integer]",
        "insert into t values ($1, $2, $3, $4)|[integer, character varying, numeric, date]",
        "select $3::text[] from t, unnest($2::date[]) where id = any($1) and name like all($4)|[integer[], date[], text[], text[]]",
        "select (array[id])[$1], array[id] @> $2, '{}'::jsonb -> $3 from t, generate_series($4, 5)|[integer, integer[], text, integer]",
        "insert into t (day) select $1|[date]",
        "update t set day = $1 where id = $2|[date, integer]"
      })
  void infersParameterTypesFromTheirContext(String sql, String types) {
    assertThat(tables.plan(sql, Parameters.declared(List.of())).parameterTypes())
        .hasToString(types);
  }

  @Test
  void keepsTheTypesThatTheClientDeclares() {
    PlannedQuery query =
        tables.plan(
            "select id + $1 from t where day = $2",
            Parameters.declared(List.of(SqlType.BIGINT, SqlType.UNKNOWN)));
    assertThat(query.parameterTypes()).containsExactly(SqlType.BIGINT, SqlType.DATE);
    assertThat(query.plan().types()).containsExactly(SqlType.BIGINT);
  }

  @Test
  void plansBoundParametersAsValuesNeverAsPositions() {
    assertThat(
            run(
                "select name, id from t where id >= $1 order by $2, id desc",
                Literal.of(SqlType.UNKNOWN, "1"),
                Literal.of(SqlType.INTEGER, 1)))
        .containsExactly("b|2", "a|1");
  }

  @Test
  void convertsTheArgumentsOfACall() {
    CallNode call = (CallNode) Parser.parse(Parser.split("call p($1, 'yes')").get(0));
    PlannedQuery arguments =
        planner(Parameters.bound(List.of(Literal.of(SqlType.VARCHAR, "x"))))
            .arguments(call, List.of(SqlType.TEXT, SqlType.BOOLEAN));
    assertThat(tables.lines(arguments.plan())).containsExactly("x|t");
    assertThatThrownBy(() -> planner(Parameters.none()).arguments(call, List.of()))
        .hasMessageContaining("takes 0 arguments, not 2");
  }

  @Test
  void storesNeitherAnOrderNorTheTimeInADynamicTable() {
    Plan plan =
        planner(Parameters.none())
            .dynamicTable(
                Parser.parseQuery("select id from t where day < current_date order by name"))
            .plan();
    assertThat(String.join("\n", PlanText.describe(plan)))
        .containsIgnoringCase("current_date")
        .doesNotContain("Sort")
        .doesNotContain("name");
  }

  @Test
  void plansManyInsertedRowsAsOneBatch() {
    String rows =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "(" + i + ", 'a', 1.5, current_date)")
            .collect(Collectors.joining(", "));
    Plan plan = tables.plan("insert into t values " + rows, Parameters.none()).plan();
    assertThat(PlanText.describe(plan)).containsExactly("Values: 10000 rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select lag(id, id) over () from t|lag with a value that is not constant",
        "select xmlagg(id) from t|the aggregate xmlagg",
        "select rank(1) within group (order by id) from t|rank WITHIN GROUP",
        "with recursive a as (table b), b as (table a) select 1|mutual recursion between WITH items",
        "select json_each('{}')|json_each outside FROM",
        "select array[[1], [2]]|an array of more than one dimension",
        "select id from t order by id using <|ORDER BY with USING",
        "select 1 from t join t u using (id) as j|an alias after USING",
        "select abs(x => 1)|a named argument of this function",
        "select t from t|a whole row as a value",
        "select (1, 2) + (3, 4)|a row as a value",
        "select (t).id from t|a field of a composite value"
      })
  void refusesByName(String sql, String feature) {
    FreshetException error = failure(sql);
    assertThat(error.state()).isEqualTo(SqlState.FEATURE_NOT_SUPPORTED);
    assertThat(error).hasMessageStartingWith(feature + " is not supported (line 1, column ");
  }

  @Test
  void takesLongFlatLists() {
    assertThat(run("select id from t where id = 2" + " or id = 3".repeat(5000)))
        .containsExactly("2");
    assertThat(run("select 1" + " union all select 1".repeat(1000))).hasSize(1001);
    assertThat(run("select 0" + " + id".repeat(250) + " from t where id = 1"))
        .containsExactly("250");
    assertThat(
            run(
                "select id from "
                    + "(select id + id - id as id from ".repeat(90)
                    + "t"
                    + ") q".repeat(90)
                    + " where id = 2"))
        .containsExactly("2");
  }

  static Stream<String> tooComplex() {
    String doublings =
        IntStream.range(0, 60)
            .mapToObj(i -> ", c" + (i + 1) + " as (select 1 from c" + i + " x, c" + i + " y)")
            .collect(Collectors.joining());
    return Stream.of(
        "select 1" + " + 1".repeat(100_000),
        "select 1" + "::int".repeat(100_000),
        "select 1" + " except select 1".repeat(20_000),
        "select 1 from t" + ", t".repeat(20_000),
        "select 1" + ", 1".repeat(2000),
        IntStream.range(0, 1000)
            .mapToObj(i -> "(select " + i + " from t)")
            .collect(Collectors.joining(", ", "select ", "")),
        "with c0 as (select 1)" + doublings + " select 1 from c60",
        "select " + "(".repeat(90) + "(id > 0)" + " between true and true)".repeat(90) + " from t",
        "select " + "case ".repeat(90) + "1" + " when 1 then 1 when 2 then 2 end".repeat(90));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooComplex")
  void refusesWhatIsTooComplex(String sql) {
    assertThat(failure(sql).state()).isEqualTo(SqlState.LIMIT_EXCEEDED);
  }
}
