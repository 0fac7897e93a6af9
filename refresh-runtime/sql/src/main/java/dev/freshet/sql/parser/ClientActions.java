package dev.freshet.sql.parser;

import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/**
 * What the grammar needs for roles, grants and cursors, and for the queries of PostgreSQL's
 * catalogs.
 */
abstract class ClientActions extends StatementActions {
  private static final int MOST_TOKENS_BEFORE_OWNER = 7;

  /** Whether the statement is about roles, owners or grants. */
  final boolean atAccess() {
    return at(GRANT)
        || atWord("revoke", "reassign")
        || at(CREATE, ALTER, DROP) && isRoleWord(getToken(2)) && !isMapping()
        || at(ALTER) && (getToken(2).kind == DEFAULT_ || changesOwner());
  }

  static boolean isRoleWord(Token token) {
    return token.kind == USER || token.kind == GROUP || isWord(token, "role");
  }

  private boolean isMapping() {
    return isWord(getToken(3), "mapping") && List.of(FOR, IF).contains(getToken(4).kind);
  }

  private boolean changesOwner() {
    boolean renames = false;
    for (int ahead = 4; ahead <= MOST_TOKENS_BEFORE_OWNER + 1; ahead++) {
      renames |= isWord(getToken(ahead), "rename");
      if (!renames && isWord(getToken(ahead), "owner") && getToken(ahead + 1).kind == TO) {
        return true;
      }
    }
    return false;
  }

  /** Tells {@code ON SCHEMA s} from a table of that name. */
  final boolean atKindOfObject(String word) {
    return atWord(word) && !List.of(TO, FROM, COMMA, DOT).contains(getToken(2).kind);
  }

  private static boolean isWord(Token token, String word) {
    return token.kind == IDENTIFIER && word.equals(token.image);
  }

  /** The number of a FETCH, which is the last token. */
  final long rowCount() {
    if (!getToken(0).image.matches("[1-9]\\d{0,17}")) {
      refuse("a fetch of other than a whole number of rows from 1");
    }
    return Long.parseLong(getToken(0).image);
  }

  /** Whether a type such as regclass comes next. */
  final boolean atObjectType() {
    Token type = getToken(atWord("pg_catalog") ? 3 : 1);
    return type.kind == IDENTIFIER && FunctionCall.OBJECT_TYPES.contains(type.image);
  }

  final boolean atQualifiedOperator() {
    return atWord("operator") && getToken(2).kind == LPAREN && isWord(getToken(3), "pg_catalog");
  }

  /**
   * The one composite value is the pair that {@code _pg_expandarray} makes of each element x and
   * its position n. It is held as an array of the two.
   */
  final SqlNode expandingArray(SqlNode node, Token at) {
    FunctionCall call = (FunctionCall) node;
    if (!"information_schema._pg_expandarray".equals(call.name()) || call.operandCount() != 1) {
      return call;
    }
    return operation(
        Operation.ARRAY,
        at,
        function("unnest", at, call.<SqlNode>operand(0)),
        function("generate_subscripts", at, call.operand(0), number(1)));
  }

  /** The field is the last token. */
  final SqlNode fieldOf(SqlNode pair) {
    int position = List.of("x", "n").indexOf(getToken(0).image) + 1;
    if (position == 0) {
      refuse("a field of a composite value");
    }
    return operation(Operation.SUBSCRIPT, getToken(0), pair, number(position));
  }
}
