package dev.freshet.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.ColumnDefinition;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.CreateDynamicTableNode;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.statement.SetNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static <T extends StatementNode> T parse(Class<T> kind, String sql) {
    return kind.cast(Parser.parse(Parser.split(sql).get(0)));
  }

  private static FreshetException failure(String sql) {
    return catchThrowableOfType(
        () -> Parser.split(sql).forEach(Parser::parse), FreshetException.class);
  }

  private static String describe(List<Option> options) {
    return options.stream()
        .map(option -> option.name() + "=" + option.values())
        .collect(Collectors.joining(" "));
  }

  @Test
  void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
    String script =
        "\uFEFFselect ';', \";\" -- ;\n;; /* ; /* ; */ ; */ select $a$;$$;$a$, E'\\';'; select 'open; select 1";
    assertThat(Parser.split(script))
        .extracting(SourceText::text)
        .containsExactly(
            "select ';', \";\"", "select $a$;$$;$a$, E'\\';'", "select 'open; select 1");
    assertThat(Parser.split(" -- nothing\n;")).isEmpty();
  }

  @Test
  void placesAnErrorInTheWholeScriptByCharacters() {
    FreshetException error = failure("select 1;\nselect '😀' from from");
    assertThat(error).hasMessage("syntax error at or near \"from\" (line 2, column 17)");
    assertThat(error.position()).isEqualTo(27);
  }

  @Test
  void readsATableWithUnreservedNames() {
    CreateTableNode node =
        parse(
            CreateTableNode.class,
            "CREATE TABLE IF NOT EXISTS public.\"T\" (Day date NOT NULL, value DOUBLE PRECISION, position float(24),"
                + " key character varying(3), time timestamp(6) with time zone, values dec(12,2), CONSTRAINT k PRIMARY KEY (day, key))");
    assertThat(node.table()).hasToString("public.T");
    assertThat(node.has(Modifier.IF_NOT_EXISTS)).isTrue();
    assertThat(node.elements())
        .map(ColumnDefinition.class::cast)
        .extracting(column -> column.name() + " " + column.type())
        .containsExactly(
            "day date",
            "value double precision",
            "position real",
            "key character varying(3)",
            "time timestamp with time zone",
            "values numeric(12,2)");
    assertThat(((ColumnDefinition) node.elements().get(0)).has(Modifier.NOT_NULL)).isTrue();
    assertThat(node.primaryKey().orElseThrow().columns())
        .extracting(Name::text)
        .containsExactly("day", "key");
  }

  @Test
  void keepsTheExactTextOfADynamicTablesQuery() {
    CreateDynamicTableNode node =
        parse(
            CreateDynamicTableNode.class,
            "create dynamic table d with (freshness = '5 minutes', refresh_mode = Full) as  (SELECT  1 /* one */ + 2) -- end\n;");
    assertThat(node.query().source().text()).isEqualTo("(SELECT  1 /* one */ + 2)");
    assertThat(describe(node.options())).isEqualTo("freshness=[5 minutes] refresh_mode=[full]");
  }

  @Test
  void readsBothSyntaxesOfCopyOptions() {
    String expected = "format=[csv] header=[] delimiter=[;] null=[] force_not_null=[a, b]";
    CopyNode older =
        parse(
            CopyNode.class,
            "COPY  t ( a, b ) FROM STDIN with csv header delimiter as ';' null '' force not null a, b");
    CopyNode newer =
        parse(
            CopyNode.class,
            "COPY (select 1) TO 'f' (FORMAT csv, HEADER, DELIMITER ';', NULL '', FORCE_NOT_NULL (a, b))");
    assertThat(describe(older.options())).isEqualTo(expected);
    assertThat(describe(newer.options())).isEqualTo(expected);
    assertThat(older.file()).isEmpty();
    assertThat(newer.file()).contains("f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SET application_name = E'a\\tb\\303\\251\\u00e9\\\\'|application_name|a\tbéé\\",
        "SET x TO U&'\\4e2d\\+01F600'|x|中😀",
        "SET SESSION TIME ZONE 'Asia/Tokyo'|timezone|Asia/Tokyo",
        "SET extra_float_digits = -3|extra_float_digits|-3",
        "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED|transaction_isolation|read committed"
      })
  void readsSettings(String sql, String name, String value) {
    SetNode node = parse(SetNode.class, sql);
    assertThat(node.setting().text()).isEqualTo(name);
    assertThat(node.values()).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "drop dynamic table if exists a, b cascade|DropTableNode",
        "truncate table a, b|TruncateNode",
        "insert into t (select 1)|InsertNode",
        "insert into t (a, b) values (1, default), ($1, -2)|InsertNode",
        "update t set set = 1, b = b + 1 where a != 2|UpdateNode",
        "delete from t x where x.a<-1|DeleteNode",
        "refresh dynamic table d|RefreshNode",
        "explain dynamic table d|ExplainDynamicTableNode",
        "explain (select 1)|ExplainNode",
        "alter dynamic table d set (freshness = '1m')|AlterTableNode",
        "alter dynamic table d as select 1|AlterTableNode",
        "call system.p($1, 'x')|CallNode",
        "reset all|SetNode",
        "show transaction isolation level|ShowNode",
        "begin isolation level serializable, read only|TransactionNode",
        "end|TransactionNode",
        "select ((select 1) + 2), ((select 1) union (select 2)) from ((select 1) a cross join b)|QueryNode",
        "select sum(a) over (partition by b order by c rows unbounded preceding), rollup from t group by rollup (a), cube|QueryNode"
      })
  void readsEveryKindOfStatement(String sql, String kind) {
    assertThat(parse(StatementNode.class, sql).getClass().getSimpleName()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select 1 +|42601|syntax error at end of input (line 1, column 11)",
        "selec 1|42601|syntax error at or near \"selec\" (line 1, column 1)",
        "select 1 < 2 < 3|42601|syntax error at or near \"<\" (line 1, column 14)",
        "select 'a|42601|unterminated quoted string (line 1, column 8)",
        "select 1 /* a|42601|unterminated /* comment (line 1, column 10)",
        "select 1x|42601|trailing junk after numeric literal (line 1, column 8)",
        "select E'\\xff'|22021|invalid byte sequence for encoding \"UTF8\" (line 1, column 8)",
        "select $0|42P02|parameters go from $1 to $65535 (line 1, column 8)",
        "select 1::money|42704|type \"money\" is not supported (line 1, column 11)",
        "create or replace temp view v as select 1|0A000|CREATE TEMP is not supported (line 1, column 1)",
        "create table t (a int unique)|0A000|UNIQUE on a column is not supported (line 1, column 23)",
        "create table t (a int primary key, primary key (a))|42P16|multiple primary keys are not allowed (line 1, column 36)",
        "create user x createdb|0A000|the role option CREATEDB is not supported (line 1, column 15)"
      })
  void refusesWithTheCauseAndThePlace(String sql, String code, String message) {
    FreshetException error = failure(sql);
    assertThat(error).hasMessage(message);
    assertThat(error.state().code()).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "not ", "- ", "case when ", "f(", "(select "})
  void refusesDeepNesting(String opening) {
    assertThat(failure("select " + opening.repeat(100_000) + "1").state())
        .isEqualTo(SqlState.LIMIT_EXCEEDED);
  }

  @Test
  void readsExactlyOneQuery() {
    assertThat(Parser.parseQuery(" select 1; ").source().text()).isEqualTo("select 1");
    assertThatThrownBy(() -> Parser.parseQuery("select 1; drop table t"))
        .hasMessageContaining("another statement");
    assertThatThrownBy(() -> Parser.parseQuery("drop table t"))
        .hasMessageContaining("near \"drop\"");
    assertThatThrownBy(() -> Parser.parseQuery("")).hasMessageContaining("end of input");
  }
}
