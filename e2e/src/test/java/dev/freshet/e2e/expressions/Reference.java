package dev.freshet.e2e.expressions;

import dev.freshet.data.type.SqlType;
import dev.freshet.e2e.support.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Asks PostgreSQL for the outcomes of many expressions at once. */
final class Reference {
  private final Connection connection;

  Reference(Connection connection) throws SQLException {
    this.connection = connection;
    Sql.execute(
        connection,
        "CREATE FUNCTION outcome(expression text, OUT type text, OUT value text, OUT state text) AS $$ BEGIN"
            + " EXECUTE 'SELECT pg_typeof(x), CASE WHEN x IS NOT NULL THEN concat(x) END FROM (SELECT '"
            + " || expression || ') AS one (x)' INTO type, value;"
            + " EXCEPTION WHEN OTHERS THEN state := SQLSTATE; END $$ LANGUAGE plpgsql");
  }

  List<Outcome> outcomes(List<String> expressions, ZoneId zone) throws SQLException {
    Sql.execute(connection, "SET TimeZone = '" + zone.getId() + "'");
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT type, value, state FROM unnest(?) WITH ORDINALITY AS asked (text, place), outcome(text) ORDER BY place")) {
      query.setArray(1, connection.createArrayOf("text", expressions.toArray()));
      ResultSet rows = query.executeQuery();
      List<Outcome> outcomes = new ArrayList<>();
      while (rows.next()) {
        String state = rows.getString("state");
        outcomes.add(
            state != null
                ? Outcome.error(state)
                : Outcome.value(SqlType.parse(rows.getString("type")), rows.getString("value")));
      }
      return outcomes;
    }
  }
}
