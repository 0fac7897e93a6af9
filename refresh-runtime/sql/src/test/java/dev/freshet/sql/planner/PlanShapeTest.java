package dev.freshet.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.engine.plan.ClockUse;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanText;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.Parser;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The plans of queries over the tables of TPC-H, cut down to the columns that are read here. */
class PlanShapeTest {
  private static final String LOCAL_SUPPLIERS =
      "select n_name, sum(l_price) from customer, orders, lineitem, supplier, nation, region"
          + " where c_custkey = o_custkey and l_orderkey = o_orderkey and l_suppkey = s_suppkey"
          + " and c_nationkey = s_nationkey and s_nationkey = n_nationkey and n_regionkey = r_regionkey"
          + " and r_name = 'ASIA' and o_date >= date '1994-01-01' and o_date < date '1995-01-01' group by n_name";

  private static final String TABLES =
      "create table region (r_regionkey int primary key, r_name text);"
          + "create table nation (n_nationkey int primary key, n_name text, n_regionkey int);"
          + "create table supplier (s_suppkey int primary key, s_nationkey int);"
          + "create table customer (c_custkey int primary key, c_nationkey int, c_name text);"
          + "create table orders (o_orderkey int primary key, o_custkey bigint, o_date date, o_comment text);"
          + "create table lineitem (l_orderkey int, l_number int, l_suppkey int, l_price numeric(12,2), primary key (l_orderkey, l_number))";

  @TempDir Path scratch;
  private MemoryTables tables;

  @BeforeEach
  void createTables() {
    tables = new MemoryTables(scratch);
    tables.load(TABLES);
  }

  private void claimScaleOne() {
    Map.of(
            "region",
            5,
            "nation",
            25,
            "supplier",
            10_000,
            "customer",
            150_000,
            "orders",
            1_500_000,
            "lineitem",
            6_000_000)
        .forEach(tables::claimRows);
  }

  private Plan plan(String sql) {
    return tables.plan(sql, Parameters.none()).plan();
  }

  private static String joinOrder(Plan plan) {
    if (plan instanceof Join) {
      return plan.inputs().stream()
          .map(PlanShapeTest::joinOrder)
          .sorted()
          .collect(Collectors.joining(" ", "(", ")"));
    }
    return plan instanceof Scan ? ((Scan) plan).tableName() : joinOrder(plan.input());
  }

  @Test
  void joinsOnKeysWithAndWithoutRowCounts() {
    String order = "(((customer orders) lineitem) ((nation region) supplier))";
    assertThat(joinOrder(plan(LOCAL_SUPPLIERS))).isEqualTo(order);
    claimScaleOne();
    assertThat(joinOrder(plan(LOCAL_SUPPLIERS))).isEqualTo(order);
  }

  @Test
  void avoidsAManyToManyJoinByRowCountsAlone() {
    tables.load(TABLES.replaceAll(",? primary key( \\(.*?\\))?", ""));
    claimScaleOne();
    assertThat(joinOrder(plan(LOCAL_SUPPLIERS)))
        .isEqualTo("(((customer orders) lineitem) ((nation region) supplier))");
  }

  @Test
  void filtersAndPrunesBelowAnOuterJoin() {
    assertThat(
            PlanText.describe(
                plan(
                    "select c_custkey, count(o_orderkey) from customer left join orders on c_custkey = o_custkey and o_comment <> 'x' group by 1")))
        .containsExactly(
            "Aggregate: count(o_orderkey) by c_custkey",
            "  Project: c_custkey, o_orderkey",
            "    Join (left): c_custkey = o_custkey",
            "      Scan customer (c_custkey)",
            "      Project: o_orderkey, o_custkey",
            "        Filter: o_comment <> 'x'",
            "          Scan orders (o_orderkey, o_custkey, o_comment)");
  }

  @Test
  void movesASelectiveSemiJoinOntoItsTable() {
    assertThat(
            joinOrder(
                plan(
                    "select c_name from customer, orders, nation where c_custkey = o_custkey and c_nationkey = n_nationkey"
                        + " and o_orderkey in (select l_orderkey from lineitem group by 1 having sum(l_price) > 300)")))
        .contains("(lineitem orders)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1 from orders where o_custkey < any (select l_suppkey from lineitem)",
        "select 1 from orders where not exists (select from lineitem where l_orderkey = o_orderkey and l_suppkey > o_custkey)",
        "select o_custkey > all (select l_suppkey from lineitem) from orders"
      })
  void comparesWithTheGreatestInsteadOfEveryRow(String sql) {
    assertThat(PlanText.describe(plan(sql)))
        .anyMatch(line -> line.contains("Aggregate: max(l_suppkey)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select 1 from orders where current_date - o_date < 30 or o_custkey = 1|",
        "select 1 from orders where o_date not in (current_date, current_date - 7)|",
        "select count(*) filter (where o_date > now() - interval $$7 days$$) from orders|",
        "select case when current_date - o_date between 1 and 30 then 1 end from orders|",
        "select 1 from orders join customer on o_custkey = c_custkey and (o_date > current_date or c_nationkey = 1)|",
        "select count(o_date) from generate_series(current_date - 6, current_date, $$1 day$$) d left join orders on o_date = d|",
        "select current_date - o_date from orders|current_date",
        "select case when o_custkey > 0 then o_comment::date > current_date end from orders|",
        "select 1 from orders full join customer on o_custkey = c_custkey and o_date > current_date|",
        "select random()|random"
      })
  void followsTheClockInComparisons(String sql, String beyondIncrements) {
    QueryPlanner planner = new QueryPlanner(tables, Parameters.none(), MemoryTables.CONTEXT);
    assertThat(ClockUse.beyondIncrements(planner.dynamicTable(Parser.parseQuery(sql)).plan()))
        .isEqualTo(Optional.ofNullable(beyondIncrements));
  }

  @Test
  void findsAKeyInEveryBranchOfAnOr() {
    assertThat(
            PlanText.describe(
                plan(
                    "select 1 from nation, region where n_regionkey = r_regionkey and n_name = 'a' or n_regionkey = r_regionkey and r_name = 'b'")))
        .anyMatch(line -> line.contains("Join (inner): n_regionkey = r_regionkey AND "));
  }

  @Test
  void doesNotCarryAValueBesideEachOfItsParts() {
    Plan plan = plan("select (select count(*) from string_to_table(o_comment, ' ')) from orders");
    assertThat(PlanText.describe(plan))
        .anyMatch(line -> line.contains("Aggregate: count(*) by sha256("));
  }

  @Test
  void filtersEachSideByWhatAnOrAsksOfIt() {
    assertThat(
            PlanText.describe(
                plan(
                    "select 1 from nation, region where n_name = 'a' and r_name = 'b' or n_name = 'c' and r_name = 'd'")))
        .anyMatch(line -> line.endsWith("Filter: (n_name = 'a') OR (n_name = 'c')"));
  }

  @Test
  void sharesEqualAggregatesAndDropsUnusedOnes() {
    assertThat(
            PlanText.describe(
                plan(
                    "select s, a from (select sum(l_price * 2) s, avg(l_price * 2) a, max(l_number) from lineitem) q")))
        .containsExactly(
            "Project: sum(l_price * 2), sum(l_price * 2) / count(l_price * 2)::numeric(19,0)",
            "  Aggregate: sum(l_price * 2), count(l_price * 2)",
            "    Project: l_price * 2",
            "      Scan lineitem (l_price)");
  }

  @Test
  void readsTheOuterTableOnceForASubqueryCorrelatedByEquality() {
    Plan plan =
        plan(
            "select 1 from orders where 1 < (select avg(l_price) from lineitem where l_orderkey = o_orderkey)"
                + " and not exists (select 1 from customer where c_custkey = o_custkey)");
    assertThat(plan.scans())
        .extracting(Scan::tableName)
        .containsExactlyInAnyOrder("orders", "lineitem", "customer");
  }
}
