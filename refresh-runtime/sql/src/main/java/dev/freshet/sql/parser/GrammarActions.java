package dev.freshet.sql.parser;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Hint;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.SourceText;
import dev.freshet.sql.parser.tree.Subquery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.Span;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds nodes for the grammar. Calcite's productions fix the names of the first three methods. */
abstract class GrammarActions extends Lookahead {
  private static final int MAX_PARAMETERS = 65535;

  /** The parenthesis that opened the last query in parentheses to have ended. */
  Token startOfQuery;

  /** Those that no SELECT has taken yet. */
  NavigableMap<Integer, SourceText> hintComments;

  /** The hints from a place up to the last token read. */
  final List<Hint> takeHintsAfter(SqlParserPos start) {
    Map<Integer, SourceText> own = hintComments.subMap(start.getColumnNum(), getToken(0).endColumn);
    List<Hint> hints = new ArrayList<>();
    own.values().forEach(comment -> hints.addAll(HintReader.read(comment)));
    own.clear();
    return hints;
  }

  final SqlParserPos getPos() {
    return pos(getToken(0));
  }

  final Span span() {
    return Span.of(getPos());
  }

  static List<SqlNode> startList(SqlNode first) {
    List<SqlNode> list = new ArrayList<>();
    list.add(first);
    return list;
  }

  static SqlParserPos pos(Token token) {
    return new SqlParserPos(1, token.beginColumn + 1);
  }

  /** The text from a token to the last one read. */
  final SourceText textFrom(Token first) {
    return new SourceText(source.script(), first.beginColumn, getToken(0).endColumn);
  }

  /** The last token, as a message names it. */
  final String keyword() {
    return getToken(0).image.toUpperCase(Locale.ROOT);
  }

  final Name name(String text) {
    return new Name(null, text, source, getToken(0).beginColumn);
  }

  static Set<Modifier> noModifiers() {
    return new HashSet<>();
  }

  final SqlNode string(String text) {
    return new Constant(Constant.Form.STRING, text, getPos());
  }

  final SqlNode number(int value) {
    return new Constant(Constant.Form.NUMBER, Integer.toString(value), getPos());
  }

  /** The query is the one in parentheses that has just been read. */
  final SqlNode subquery(
      Subquery.Form form, SqlNode left, String comparison, SqlNode query, Token at) {
    List<String> spelling = new ArrayList<>();
    for (Token token = startOfQuery; token != getToken(0); token = token.next) {
      spelling.add(token.kind + ":" + token.image);
    }
    return new Subquery(form, left, comparison, query, spelling, pos(at));
  }

  final SqlNode arrayOf(SqlNode query, Token at) {
    return subquery(Subquery.Form.ARRAY, null, null, query, at);
  }

  /** Only a comparison is a join's condition. Any other operator takes the rows as an array. */
  final SqlNode overQuery(SqlNode left, Token operator, Subquery.Form form, SqlNode query) {
    return operator.kind == EQUALS || operator.kind == COMPARISON
        ? subquery(form, left, operator.image, query, operator)
        : overArray(left, operator, form, arrayOf(query, operator));
  }

  static SqlNode overArray(SqlNode left, Token operator, Subquery.Form form, SqlNode array) {
    return operation(
        operator.image + " " + form.name().toLowerCase(Locale.ROOT), operator, left, array);
  }

  final SqlNode parameter() {
    String digits = getToken(0).image;
    int number = digits.length() > 5 ? 0 : Integer.parseInt(digits);
    if (number < 1 || number > MAX_PARAMETERS) {
      throw error(
          SqlState.UNDEFINED_PARAMETER, "parameters go from $1 to $" + MAX_PARAMETERS, getToken(0));
    }
    return new SqlDynamicParam(number - 1, getPos());
  }

  static SqlNode operation(String name, Token at, SqlNode... operands) {
    return new Operation(name, List.of(operands), pos(at));
  }

  static SqlNode function(String name, Token at, SqlNode... arguments) {
    return new FunctionCall(name, List.of(arguments), new FunctionCall.Clauses(), pos(at));
  }

  static SqlNode call(SqlOperator operator, SqlParserPos position, SqlNode... operands) {
    return new SqlBasicCall(operator, operands, position);
  }

  /** The condition, under NOT if that token is not null. */
  static SqlNode negated(Token not, SqlNode condition) {
    return not == null ? condition : operation("not", not, condition);
  }

  /** A minus is part of a number, so that the least integer is an integer. */
  static SqlNode signed(Token sign, SqlNode operand) {
    if ("-".equals(sign.image)
        && operand instanceof Constant
        && ((Constant) operand).form() == Constant.Form.NUMBER) {
      String digits = ((Constant) operand).text();
      return new Constant(
          Constant.Form.NUMBER,
          digits.startsWith("-") ? digits.substring(1) : "-" + digits,
          pos(sign));
    }
    return operation(sign.image, sign, operand);
  }

  /** The text of an interval whose unit, the last token, stands after its string. */
  final String withUnit(String amount) {
    String unit = getToken(0).image;
    if (!amount.strip().matches("second".equals(unit) ? "[-+]?\\d+(\\.\\d*)?" : "[-+]?\\d+")) {
      refuse("an interval field after anything but a whole number");
    }
    return amount + " " + unit;
  }

  /** Built-in functions are in {@code pg_catalog}. */
  static String functionName(SqlIdentifier identifier) {
    List<String> parts = identifier.names;
    return parts.size() == 2 && "pg_catalog".equals(parts.get(0))
        ? parts.get(1)
        : String.join(".", parts);
  }

  static SqlNode join(
      SqlNode left,
      SqlLiteral natural,
      SqlLiteral type,
      SqlNode right,
      JoinConditionType form,
      SqlNode condition) {
    SqlParserPos position = type.getParserPosition();
    return new SqlJoin(position, left, natural, type, right, form.symbol(position), condition);
  }

  final void checkCollation() {
    if (!List.of("C", "POSIX", "default").contains(getToken(0).image)) {
      refuse("a collation other than \"C\"");
    }
  }

  final void checkRow(SqlNode row) {
    if (!Operation.is(row, Operation.ROW)) {
      refuse("a row of one value");
    }
  }
}
