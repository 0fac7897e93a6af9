package dev.freshet.sql.client;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Cursor;
import dev.freshet.sql.result.Result;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A session's cursors, which last until its transaction ends, and its prepared statements. */
public final class Holdings {
  private static final int MAX_CURSORS = 100;

  private final Map<String, Cursor> cursors = new HashMap<>();
  private Set<String> preparedNames = new HashSet<>();

  /** The protocol keeps the prepared statements. Removing a name from this set must free one. */
  public void trackPrepared(Set<String> names) {
    preparedNames = names;
  }

  public void deallocate(Optional<Name> name) {
    if (name.isEmpty()) {
      preparedNames.clear();
    } else if (!preparedNames.remove(name.get().text())) {
      throw name.get()
          .error(
              SqlState.UNKNOWN_PREPARED_STATEMENT,
              "prepared statement \"" + name.get() + "\" does not exist");
    }
  }

  public void declare(Name name, Result rows) {
    if (cursors.containsKey(name.text())) {
      throw name.error(SqlState.DUPLICATE_PORTAL, "cursor \"" + name + "\" already exists");
    }
    if (cursors.size() == MAX_CURSORS) {
      throw name.error(
          SqlState.LIMIT_EXCEEDED, "a session may hold at most " + MAX_CURSORS + " cursors");
    }
    cursors.put(name.text(), new Cursor(rows));
  }

  public Cursor cursor(Name name) {
    return Optional.ofNullable(cursors.get(name.text()))
        .orElseThrow(
            () -> name.error(SqlState.UNKNOWN_PORTAL, "cursor \"" + name + "\" does not exist"));
  }

  public void close(Name name) {
    cursor(name).close();
    cursors.remove(name.text());
  }

  public void closeCursors() {
    cursors.values().forEach(Cursor::close);
    cursors.clear();
  }
}
